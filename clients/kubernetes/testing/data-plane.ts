// A network namespace for each node, with a real kube-proxy in it, and the means to count where the bytes go.
import { group, sum } from 'd3-array';
import { build } from 'esbuild';
import { execa } from 'execa';
import { workloadIdOf } from '../cluster/workloads.ts';
import type { Order } from './agent.ts';
import type { ControlPlane } from './control-plane.ts';
import type { Kubelet } from './kubelet.ts';
import { AGENT_PORT, BRIDGE_ADDRESS, nodeAddress, POD_PORT, podRange } from './network.ts';
import { program } from './programs.ts';

/** `from` is a workload and `to` a Service, each as `namespace/name`. */
export interface Flow {
  readonly from: string;
  readonly to: string;
  readonly bytes: number;
}

const BYTES_PER_CONNECTION = 1000;

const ip = (namespace: string[], commands: string[]) =>
  execa('ip', [...namespace, '-batch', '-'], { input: commands.join('\n') });

export class DataPlane {
  #barriers = 0;

  constructor(
    readonly plane: ControlPlane,
    readonly kubelet: Kubelet,
    readonly nodes: readonly { name: string; zone: string }[],
  ) {}

  async start() {
    const { plane, nodes } = this;
    const agent = plane.file('agent.mjs');
    await build({
      entryPoints: ['clients/kubernetes/testing/agent.ts'],
      outfile: agent,
      bundle: true,
      format: 'esm',
      platform: 'node',
    });
    for (const { name } of nodes) {
      await ip(
        [],
        [
          `netns add ${name}`,
          `link add ${name} type veth peer eth0 netns ${name}`,
          `link set ${name} master cluster up`,
        ],
      );
      await ip(
        ['-n', name],
        [
          'link set lo up',
          `address add ${nodeAddress(name)}/24 dev eth0`,
          'link set eth0 up',
          `route add default via ${BRIDGE_ADDRESS}`,
          ...nodes.map((other) =>
            other.name === name
              ? `route add local ${podRange(name)} dev lo`
              : `route add ${podRange(other.name)} via ${nodeAddress(other.name)}`,
          ),
        ],
      );
      const inside = ['netns', 'exec', name];
      const flags = [
        '--kubeconfig=admin',
        `--hostname-override=${name}`,
        '--proxy-mode=nftables',
        '--conntrack-max-per-core=0',
        '--oom-score-adj=0',
      ];
      plane.startDaemon(`kube-proxy-${name}`, [...inside, program('kube-proxy'), ...flags], 'ip');
      plane.startDaemon(`agent-${name}`, [...inside, process.execPath, agent], 'ip');
    }
    for (const { name } of nodes) await plane.daemons.waitFor(`the agent of ${name}`, () => this.#ask(name, 'GET'));
    // The first rules may be written before kube-proxy has read its node's zone.
    await this.#barrier();
  }

  /**
   * Sends the flows in about so many connections, and gives the shares of the bytes that arrived from another node and
   * from another zone.
   */
  async measure(flows: readonly Flow[], connections: number) {
    const { items: services } = await this.plane.admin.send('/api/v1/services');
    const clusterIps = new Map(
      services.map(({ metadata, spec }) => [`${metadata.namespace}/${metadata.name}`, spec.clusterIP]),
    );
    const pods = this.kubelet.serving();
    const byWorkload = group(pods, ({ pod }) => workloadIdOf(pod));
    const allBytes = sum(flows, (flow) => flow.bytes);
    const orders = flows.flatMap(({ from, to, bytes }) =>
      byWorkload.get(from).map(({ node, address }, _, senders) => {
        const share = (connections * bytes) / allBytes / senders.length;
        const count = Math.ceil(share);
        const order: Order = {
          from: address,
          to: clusterIps.get(to),
          connections: count,
          bytes: Math.round((BYTES_PER_CONNECTION * share) / count),
        };
        return { node, order };
      }),
    );
    const sending = [...group(orders, ({ node }) => node)].map(([node, own]) =>
      this.#ask(
        node,
        'POST',
        own.map(({ order }) => order),
      ),
    );
    await this.plane.daemons.whileAlive(Promise.all(sending));

    const places = new Map(pods.map(({ address, node }) => [address, this.nodes.find(({ name }) => name === node)]));
    const counts = await Promise.all(this.nodes.map(({ name }) => this.#ask(name, 'DELETE')));
    const arrivals = counts
      .flatMap(Object.entries<number>)
      .map(([pair, bytes]) => ({ ends: pair.split(' ').map((address) => places.get(address)), bytes }));
    const sent = sum(orders, ({ order }) => order.connections * order.bytes);
    const arrived = sum(arrivals, ({ bytes }) => bytes);
    if (arrived !== sent) throw new Error(`${sent} bytes were sent, and ${arrived} arrived.`);
    const across = (level: 'name' | 'zone') =>
      sum(arrivals, ({ ends: [from, to], bytes }) => (from[level] === to[level] ? 0 : bytes)) / sent;
    return { betweenNodes: across('name'), betweenZones: across('zone') };
  }

  /** Waits until every kube-proxy routes to the pods that serve now, by the Services as they are now. */
  async catchUp() {
    const { admin, daemons } = this.plane;
    await daemons.waitFor('the EndpointSlices', async () => {
      const [services, slices] = [
        await admin.send('/api/v1/services'),
        await admin.send('/apis/discovery.k8s.io/v1/endpointslices'),
      ];
      const pods = this.kubelet.serving();
      return services.items.every(({ metadata: { namespace, name }, spec: { selector, trafficDistribution } }) => {
        if (!selector) return true;
        const endpoints = slices.items
          .filter(
            ({ metadata }) =>
              metadata.namespace === namespace && metadata.labels['kubernetes.io/service-name'] === name,
          )
          .flatMap((slice) => slice.endpoints ?? []);
        const wanted = pods.filter(
          ({ pod: { metadata } }) => metadata.namespace === namespace && metadata.labels.get('app') === selector.app,
        );
        return (
          endpoints.length === wanted.length &&
          endpoints.every(
            ({ addresses, conditions, hints }) =>
              conditions.ready &&
              (hints || !trafficDistribution) &&
              wanted.some(({ address }) => address === addresses[0]),
          )
        );
      });
    });
    await this.#barrier();
  }

  /** Watches deliver in order, so a kube-proxy that routes a new Service has seen all that came before it. */
  async #barrier() {
    const name = `barrier-${++this.#barriers}`;
    const address = `10.99.0.${this.#barriers}`;
    const ports = [{ port: POD_PORT }];
    const post = (path: string, body: object) => this.plane.admin.send(path, { method: 'POST', body });
    await post('/api/v1/namespaces/default/services', { metadata: { name }, spec: { ports } });
    await post('/apis/discovery.k8s.io/v1/namespaces/default/endpointslices', {
      metadata: { name, labels: { 'kubernetes.io/service-name': name } },
      ...{ addressType: 'IPv4', ports, endpoints: [{ addresses: [address] }] },
    });
    for (const node of this.nodes)
      await this.plane.daemons.waitFor(`the rules of ${node.name}`, async () => {
        const { stdout } = await execa('ip', ['netns', 'exec', node.name, 'nft', 'list', 'table', 'ip', 'kube-proxy']);
        return stdout.includes(`${address}:${POD_PORT}`);
      });
  }

  async #ask(node: string, method: string, orders?: Order[]) {
    const response = await fetch(`http://${nodeAddress(node)}:${AGENT_PORT}`, {
      method,
      body: orders && JSON.stringify(orders),
    });
    return response.json();
  }
}
