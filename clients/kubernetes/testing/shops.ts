// The cluster of the system test: twelve shops of 25 pods each, on twelve nodes in three zones.
import { HOSTNAME, ZONE } from '../cluster/objects.ts';
import { nodeAddress, POD_PORT } from './network.ts';

export const SHOPS = Array.from({ length: 12 }, (_, at) => `shop-${at}`);
export const NODES = Array.from({ length: 12 }, (_, at) => ({ name: `node-${at}`, zone: `zone-${at % 3}` }));

const own = (app: string) => ({ labelSelector: { matchLabels: { app } } });

export const TIERS = {
  web: {
    replicas: 6,
    cpu: '250m',
    spec: {
      topologySpreadConstraints: [{ ...own('web'), topologyKey: ZONE, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' }],
    },
  },
  api: { replicas: 6, cpu: '300m', trafficDistribution: 'PreferSameNode' },
  cache: {
    replicas: 3,
    cpu: '200m',
    trafficDistribution: 'PreferSameNode',
    spec: {
      affinity: {
        podAntiAffinity: {
          requiredDuringSchedulingIgnoredDuringExecution: [{ ...own('cache'), topologyKey: HOSTNAME }],
        },
      },
    },
  },
  search: { replicas: 4, cpu: '250m' },
  queue: { replicas: 2, cpu: '200m', kind: 'StatefulSet' },
  worker: { replicas: 3, cpu: '200m' },
  report: { replicas: 1, cpu: '300m' },
};

const KILOBYTES_A_SECOND = [
  ['web', 'api', 900],
  ['api', 'cache', 700],
  ['api', 'search', 400],
  ['api', 'queue', 200],
  ['worker', 'queue', 300],
  ['worker', 'report', 250],
] as const;

export const FLOWS = SHOPS.flatMap((shop, at) =>
  KILOBYTES_A_SECOND.map(([from, to, kilobytes]) => ({ shop, from, to, bytes: kilobytes * 1000 * (1 + (at % 4)) })),
);

export const nodeObjects = (nodes = NODES) =>
  nodes.map(({ name, zone }) => ({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels: { [HOSTNAME]: name, [ZONE]: zone } },
    status: {
      allocatable: { cpu: '8', memory: '32Gi', pods: '110' },
      addresses: [{ type: 'InternalIP', address: nodeAddress(name) }],
      conditions: [{ type: 'Ready', status: 'True' }],
      nodeInfo: { kubeletVersion: 'v1.34.3' },
    },
  }));

export const budgetObject = (namespace: string, app: string, maxUnavailable: number) => ({
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { namespace, name: app },
  spec: { maxUnavailable, selector: { matchLabels: { app } } },
});

/** A workload and its Service. */
export function deploymentObjects(
  namespace: string,
  app: string,
  replicas: number,
  spec = {},
  { cpu = '100m', kind = 'Deployment', trafficDistribution } = {},
) {
  const metadata = { namespace, name: app };
  const containers = [{ name: app, image: 'none.invalid/none', resources: { requests: { cpu, memory: '512Mi' } } }];
  const template = { metadata: { labels: { app } }, spec: { containers, ...spec } };
  return [
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata,
      spec: { selector: { app }, ports: [{ port: POD_PORT }], trafficDistribution },
    },
    { apiVersion: 'apps/v1', kind, metadata, spec: { replicas, selector: { matchLabels: { app } }, template } },
  ];
}

function tierObjects(namespace: string, app: string, { schedulerName = 'berth', isTuned = true }) {
  const { replicas, spec, trafficDistribution, ...tier } = TIERS[app];
  return deploymentObjects(
    namespace,
    app,
    replicas,
    { schedulerName, ...spec },
    { ...tier, ...(isTuned && { trafficDistribution }) },
  );
}

/** A shop that is not tuned has plain Services only. */
export const shopObjects = (shops = SHOPS, options: { schedulerName?: string; isTuned?: boolean } = {}) => [
  ...shops.flatMap((shop) => Object.keys(TIERS).flatMap((app) => tierObjects(shop, app, options))),
  ...shops.map((shop) => budgetObject(shop, 'api', 1)),
];

export const namespaceObjects = (names: string[]) =>
  names.map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }));

export const flowsCsv = (flows: readonly { from: string; to: string; bytes: number }[]) =>
  `from,to,rate,bytes\n${flows.map(({ from, to, bytes }) => `${from},${to},${bytes / 500},500\n`).join('')}`;

export const flowsOf = (shops: string[]) =>
  FLOWS.filter(({ shop }) => shops.includes(shop)).map(({ shop, from, to, bytes }) => ({
    from: `${shop}/${from}`,
    to: `${shop}/${to}`,
    bytes,
  }));

/** Sender by sender, sharing no code with the planner. `nodesOf` lists the node of each replica. */
export function shareKeptOnNode(nodesOf: (workload: string) => string[]) {
  let [kept, all] = [0, 0];
  for (const { shop, from, to, bytes } of FLOWS) {
    const [senders, receivers] = [nodesOf(`${shop}/${from}`), nodesOf(`${shop}/${to}`)];
    for (const node of senders) {
      const near = receivers.filter((each) => each === node).length;
      kept += (bytes / senders.length) * (TIERS[to].trafficDistribution ? Math.min(near, 1) : near / receivers.length);
    }
    all += bytes;
  }
  return kept / all;
}
