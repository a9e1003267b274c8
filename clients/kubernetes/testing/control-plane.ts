// Real etcd, kube-apiserver, kube-controller-manager and kube-scheduler on loopback, with the manifests installed.

import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { range } from 'd3-array';
import { execa } from 'execa';
import getPort from 'get-port';
import { parse } from 'yaml';
import { Daemons } from '../../testing/daemons.ts';
import { connect, type KubeApi } from '../cluster/api.ts';
import { program } from './programs.ts';

const LOOPBACK = '127.0.0.1';
/** Without node-lifecycle, which would taint nodes that have no kubelet. */
const CONTROLLERS = 'deployment,replicaset,statefulset,disruption,serviceaccount';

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
  readonly isolated = { cwd: this.folder, env: { HOME: this.folder }, extendEnv: false };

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

  async start() {
    const [client, peer, secure, extender] = await Promise.all(range(4).map(() => getPort({ host: LOOPBACK })));
    this.extenderPort = extender;
    this.#server = `https://${LOOPBACK}:${secure}`;
    await this.#startApiServer(`http://${LOOPBACK}:${client}`, `http://${LOOPBACK}:${peer}`, secure);
    this.startDaemon('kube-controller-manager', [
      '--kubeconfig=admin',
      '--secure-port=0',
      '--leader-elect=false',
      '--kube-api-qps=300',
      '--kube-api-burst=300',
      `--controllers=${CONTROLLERS}`,
    ]);
    await this.kubectl('apply', '-k', resolve('clients/kubernetes/manifests'));
    for (const account of ['berth-scheduler', 'berth-extender', 'berth-planner']) {
      const path = `/api/v1/namespaces/berth-system/serviceaccounts/${account}/token`;
      const { status } = await this.admin.send(path, { method: 'POST', body: { spec: {} } });
      this.#writeKubeconfig(account, status.token);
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
    const subject = ['-subj', '/CN=berth-test', '-addext', `subjectAltName=IP:${LOOPBACK}`];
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
      `--bind-address=${LOOPBACK}`,
      `--advertise-address=${LOOPBACK}`,
      `--secure-port=${port}`,
      '--endpoint-reconciler-type=none',
      '--tls-cert-file=cert.pem',
      '--tls-private-key-file=key.pem',
      '--token-auth-file=tokens.csv',
      '--authorization-mode=RBAC',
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
