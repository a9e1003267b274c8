// Real etcd, kube-apiserver, kube-controller-manager and kube-scheduler in the sandbox, with the manifests installed.

import { randomUUID } from 'node:crypto';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { range } from 'd3-array';
import { execa } from 'execa';
import getPort from 'get-port';
import { parse } from 'yaml';
import { Daemons } from '../../testing/daemons.ts';
import { connect, type KubeApi } from '../cluster/api.ts';
import { BRIDGE_ADDRESS } from './network.ts';
import { program } from './programs.ts';

const LOOPBACK = '127.0.0.1';
/** Without node-lifecycle, which would taint nodes that have no kubelet. */
const CONTROLLERS = 'deployment,replicaset,statefulset,disruption,serviceaccount,resourcequota';
const BERTH = resolve('dist/berth.js');
/** GKE's rule: a pod may be critical only in a namespace that has a quota for such pods. */
const ADMISSION = {
  apiVersion: 'apiserver.config.k8s.io/v1',
  kind: 'AdmissionConfiguration',
  plugins: [
    {
      name: 'ResourceQuota',
      configuration: {
        apiVersion: 'apiserver.config.k8s.io/v1',
        kind: 'ResourceQuotaConfiguration',
        limitedResources: [
          {
            resource: 'pods',
            matchScopes: [{ scopeName: 'PriorityClass', operator: 'In', values: ['system-cluster-critical'] }],
          },
        ],
      },
    },
  ],
};

export class ControlPlane {
  readonly folder = mkdtempSync(join(tmpdir(), 'berth-kube-'));
  readonly daemons = new Daemons(join(this.folder, 'logs'));
  admin!: KubeApi;
  extenderPort = 0;
  #server = '';

  file(name: string, content?: unknown) {
    const path = join(this.folder, name);
    if (content !== undefined) writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
    return path;
  }

  /** Keeps the developer's own KUBECONFIG and home folder from every program. */
  readonly isolated = { cwd: this.folder, env: { HOME: this.folder, PATH: process.env.PATH }, extendEnv: false };

  startDaemon(name: string, args: string[], file = program(name)) {
    this.daemons.start(name, [file, ...args], this.isolated);
  }

  async kubectl(...args: string[]) {
    return (await execa(program('kubectl'), ['--kubeconfig', this.file('admin'), ...args], this.isolated)).stdout;
  }

  create = (items: unknown[]) =>
    this.kubectl(
      'create',
      '--validate=false',
      '-f',
      this.file('objects.json', { apiVersion: 'v1', kind: 'List', items }),
    );

  /** `berth`, as in a pod of the account: with its token where the kubelet would mount it, and the server's address. */
  inPod(account: string, args: string[]) {
    const { hostname, port } = new URL(this.#server);
    const mount = 'mount --bind "$0" /var/run/secrets/kubernetes.io/serviceaccount && exec "$@"';
    const env = ['env', `KUBERNETES_SERVICE_HOST=${hostname}`, `KUBERNETES_SERVICE_PORT=${port}`];
    return ['--mount', 'sh', '-c', mount, this.file(`${account}.secrets`), ...env, process.execPath, BERTH, ...args];
  }

  /** `berth kube plan`. With `--in-cluster` it runs as the planner's pod would. */
  plan(...args: string[]) {
    const options = { ...this.isolated, reject: false };
    return args.includes('--in-cluster')
      ? execa('unshare', this.inPod('berth-planner', ['kube', 'plan', ...args]), options)
      : execa(process.execPath, [BERTH, 'kube', 'plan', ...args], options);
  }

  async report(...args: string[]) {
    const { exitCode, stdout, stderr } = await this.plan(...args, '--json');
    if (exitCode !== 0) throw new Error(`berth exited with code ${exitCode}: ${stderr.slice(-1000)}`);
    return JSON.parse(stdout);
  }

  /** With the arguments of its manifest. */
  async startExtender() {
    const { spec } = await this.admin.send('/apis/apps/v1/namespaces/berth-system/deployments/berth-extender');
    const args = [...spec.template.spec.containers[0].args, '--port', `${this.extenderPort}`];
    this.startDaemon('extender', this.inPod('berth-extender', args), 'unshare');
    await this.daemons.waitFor('the extender', () => fetch(`http://${LOOPBACK}:${this.extenderPort}/healthz`));
  }

  async addNodes(nodes: { metadata: { name: string } }[]) {
    await this.create(nodes);
    for (const { metadata } of nodes)
      await this.admin.send(`/api/v1/nodes/${metadata.name}`, { method: 'PATCH', body: { spec: { taints: null } } });
  }

  allowEvictions = (namespaces: string[]) =>
    this.create(
      namespaces.map((namespace) => ({
        apiVersion: 'rbac.authorization.k8s.io/v1',
        kind: 'RoleBinding',
        metadata: { namespace, name: 'berth-evict' },
        roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'berth-evict' },
        subjects: [{ kind: 'ServiceAccount', name: 'berth-planner', namespace: 'berth-system' }],
      })),
    );

  async start(...moreControllers: string[]) {
    if (!process.env.BERTH_KUBE_SANDBOX) throw new Error('Start this through `npm run test:kube`.');
    const [client, peer, secure, extender] = await Promise.all(range(4).map(() => getPort({ host: LOOPBACK })));
    this.extenderPort = extender;
    this.#server = `https://${BRIDGE_ADDRESS}:${secure}`;
    await this.#startApiServer(`http://${LOOPBACK}:${client}`, `http://${LOOPBACK}:${peer}`, secure);
    this.startDaemon('kube-controller-manager', [
      '--kubeconfig=admin',
      '--secure-port=0',
      '--leader-elect=false',
      '--kube-api-qps=300',
      '--kube-api-burst=300',
      `--controllers=${[CONTROLLERS, ...moreControllers]}`,
    ]);
    await this.kubectl('apply', '-k', resolve('clients/kubernetes/manifests'));
    for (const account of ['berth-scheduler', 'berth-extender', 'berth-planner']) {
      const path = `/api/v1/namespaces/berth-system/serviceaccounts/${account}/token`;
      const { status } = await this.admin.send(path, { method: 'POST', body: { spec: {} } });
      this.#writeKubeconfig(account, status.token);
      mkdirSync(this.file(`${account}.secrets`));
      this.file(`${account}.secrets/token`, status.token);
      copyFileSync(this.file('cert.pem'), this.file(`${account}.secrets/ca.crt`));
    }
    await this.#startScheduler();
  }

  async stop() {
    await this.daemons.killAll();
    rmSync(this.folder, { recursive: true, force: true });
  }

  #writeKubeconfig(name: string, token: string) {
    return this.file(name, {
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name, cluster: { server: this.#server, 'certificate-authority': this.file('cert.pem') } }],
      users: [{ name, user: { token } }],
      contexts: [{ name, context: { cluster: name, user: name } }],
      'current-context': name,
    });
  }

  async #startApiServer(etcd: string, peer: string, port: number) {
    const subject = ['-subj', '/CN=berth-test', '-addext', `subjectAltName=IP:${BRIDGE_ADDRESS}`];
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes', '-keyout', 'key.pem'];
    await execa('openssl', ['req', '-x509', ...subject, ...key, '-out', 'cert.pem'], {
      cwd: this.folder,
    });
    const token = randomUUID();
    this.file('tokens.csv', `${token},admin,admin,system:masters\n`);
    this.startDaemon('etcd', [
      `--listen-client-urls=${etcd}`,
      `--advertise-client-urls=${etcd}`,
      `--listen-peer-urls=${peer}`,
      '--unsafe-no-fsync',
    ]);
    this.startDaemon('kube-apiserver', [
      `--etcd-servers=${etcd}`,
      `--bind-address=${BRIDGE_ADDRESS}`,
      `--advertise-address=${BRIDGE_ADDRESS}`,
      `--secure-port=${port}`,
      '--endpoint-reconciler-type=none',
      '--tls-cert-file=cert.pem',
      '--tls-private-key-file=key.pem',
      '--token-auth-file=tokens.csv',
      '--authorization-mode=RBAC',
      `--admission-control-config-file=${this.file('admission.json', ADMISSION)}`,
      '--service-account-issuer=berth-test',
      '--service-account-key-file=cert.pem',
      '--service-cluster-ip-range=10.96.0.0/16',
      '--service-account-signing-key-file=key.pem',
    ]);
    this.admin = await connect({ kubeconfig: this.#writeKubeconfig('admin', token) });
    await this.daemons.waitFor('the API server', async () => (await this.admin.open('/readyz')).resume());
  }

  /** With the shipped configuration. Only the two addresses differ. */
  async #startScheduler() {
    const { data } = await this.admin.send('/api/v1/namespaces/berth-system/configmaps/berth-scheduler');
    const config = { ...parse(data['config.yaml']), clientConnection: { kubeconfig: this.file('berth-scheduler') } };
    config.extenders[0].urlPrefix = `http://${LOOPBACK}:${this.extenderPort}`;
    this.startDaemon('kube-scheduler', [`--config=${this.file('scheduler.json', config)}`, '--secure-port=0']);
  }
}
