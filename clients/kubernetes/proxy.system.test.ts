// Holds Berth's figures to the bytes that real kube-proxies deliver. `npm run bench:kube` runs the shops on a larger cluster.
import { sum } from 'd3-array';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { ControlPlane } from './testing/control-plane.ts';
import { DataPlane } from './testing/data-plane.ts';
import { Kubelet } from './testing/kubelet.ts';
import { POD_PORT } from './testing/network.ts';
import { program } from './testing/programs.ts';
import {
  deploymentObjects,
  flowsCsv,
  flowsOf,
  NODES,
  namespaceObjects,
  nodeObjects,
  SHOPS,
  shopObjects,
} from './testing/shops.ts';

const IS_FULL = Boolean(process.env.BERTH_KUBE_FULL);
const nodes = NODES.slice(0, IS_FULL ? undefined : 6);
const shops = SHOPS.slice(0, IS_FULL ? undefined : 3);
const TOLERANCE = 0.03;
/** kube-proxy chooses at random. With these, the tolerance is at least 4.5 standard deviations. */
const CONNECTIONS = 6000;

const plane = new ControlPlane();
const ending = new AbortController();
const rows: object[] = [];
let kubelet: Kubelet;
let network: DataPlane;

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

/** `figures` are Berth's, for `bytes` a second in all. */
function compare(name: string, figures, bytes: number, measured) {
  const [nodes, zones] = [figures.betweenNodes / bytes, figures.betweenZones / bytes];
  const cell = (predicted: number, real: number) => `${percent(predicted)} / ${percent(real)}`;
  rows.push({
    name,
    'nodes: predicted / measured': cell(nodes, measured.betweenNodes),
    zones: cell(zones, measured.betweenZones),
  });
  expect(Math.abs(nodes - measured.betweenNodes), `${name}, between nodes`).toBeLessThan(TOLERANCE);
  expect(Math.abs(zones - measured.betweenZones), `${name}, between zones`).toBeLessThan(TOLERANCE);
}

async function clear() {
  const kinds = 'deployments,replicasets,statefulsets,pods,services,poddisruptionbudgets';
  await plane.daemons.waitFor('the pods to go', async () => {
    const deleted = await plane.kubectl(
      'delete',
      kinds,
      '-A',
      '--field-selector=metadata.namespace!=default,metadata.namespace!=berth-system',
      '--wait=false',
    );
    // A controller that lags may replace what was just deleted, and nothing here collects garbage.
    if (deleted.includes(' deleted')) return false;
    return kubelet.pods.all().every(({ metadata }) => metadata.namespace === 'berth-system');
  });
}

beforeAll(async () => {
  await plane.start('endpointslice');
  plane.startDaemon(
    'default-scheduler',
    ['--kubeconfig=admin', '--secure-port=0', '--leader-elect=false'],
    program('kube-scheduler'),
  );
  kubelet = new Kubelet(plane.admin);
  await kubelet.pods.start(ending.signal);
  await plane.addNodes(nodeObjects(nodes));
  await plane.create(namespaceObjects(['kinds', ...shops]));
  await plane.allowEvictions(shops);
  network = new DataPlane(plane, kubelet, nodes);
  await network.start();
});

afterEach(() => plane.daemons.assertAlive());

afterAll(async () => {
  console.table(rows);
  ending.abort();
  await plane.stop();
});

describe('the predicted shares between nodes and between zones are within three points of the measured ones', () => {
  const auto = { annotations: { 'service.kubernetes.io/topology-mode': 'Auto' } };
  // By the numbers of the nodes, whose zone is that number modulo 3. No two kinds of routing give the same shares.
  const KINDS = [
    { name: 'plain', senders: [0, 0, 3, 1, 2], pools: [[0, 3, 3, 4]] },
    { name: 'same-zone', senders: [0, 0, 3, 1, 2], pools: [[0, 3, 3, 4]], trafficDistribution: 'PreferSameZone' },
    { name: 'close', senders: [0, 1, 2, 5], pools: [[0, 3, 4]], trafficDistribution: 'PreferClose' },
    { name: 'same-node', senders: [0, 0, 3, 1, 2], pools: [[0, 3, 3, 4]], trafficDistribution: 'PreferSameNode' },
    { name: 'local', senders: [0, 0, 4], pools: [[0, 3, 4]], internalTrafficPolicy: 'Local' },
    { name: 'auto', senders: [0, 0, 1, 2], pools: [[0, 3, 4, 4, 2, 5]], metadata: auto },
    { name: 'auto-borrowing', senders: [0, 1, 2, 5], pools: [[0, 0, 0, 0, 4, 2]], metadata: auto },
    { name: 'auto-too-few', senders: [0, 0, 1, 2], pools: [[0, 3, 4, 2]], metadata: auto },
    { name: 'two-workloads', senders: [0, 1, 2], pools: [[0, 3], [4]], trafficDistribution: 'PreferSameZone' },
  ];
  const podsOf = (app: string, workload: string, places: number[]) =>
    places.map((place, at) => ({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: {
        ...{ namespace: 'kinds', name: `${workload}-${at}`, labels: { app } },
        ownerReferences: [{ apiVersion: 'test/v1', kind: 'Set', name: workload, uid: workload, controller: true }],
      },
      spec: { nodeName: `node-${place}`, containers: [{ name: 'app', image: 'none.invalid/none' }] },
    }));
  let predicted: { from: string }[];

  beforeAll(async () => {
    const objects = KINDS.flatMap(({ name, senders, pools, metadata, ...spec }) => [
      {
        apiVersion: 'v1',
        kind: 'Service',
        metadata: { namespace: 'kinds', name, ...metadata },
        spec: { selector: { app: name }, ports: [{ port: POD_PORT }], ...spec },
      },
      ...podsOf('sender', `to-${name}`, senders),
      ...pools.flatMap((places, at) => podsOf(name, `${name}-v${at}`, places)),
    ]);
    await plane.daemons.waitFor('the service account', () =>
      plane.admin.send('/api/v1/namespaces/kinds/serviceaccounts/default'),
    );
    await plane.create(objects);
    const serving = () => kubelet.serving().filter(({ pod }) => pod.metadata.namespace === 'kinds');
    await plane.daemons.waitFor('the pods', () => serving().length === objects.length - KINDS.length);
    await network.catchUp();
    // As a mesh reports it: by the workload, here the first behind each Service.
    const flows = KINDS.map(({ name }) => ({ from: `kinds/to-${name}`, to: `kinds/${name}-v0`, bytes: 1e6 }));
    predicted = (await plane.report('--in-cluster', '--traffic', plane.file('kinds.csv', flowsCsv(flows)))).flows;
  });

  afterAll(clear);

  test.each(KINDS)('$name', async ({ name }) => {
    const from = `kinds/to-${name}`;
    const measured = await network.measure([{ from, to: `kinds/${name}`, bytes: 1 }], CONNECTIONS);
    compare(
      name,
      predicted.find((flow) => flow.from === from),
      1e6,
      measured,
    );
  });
});

describe('the promised saving is measured', () => {
  const flows = flowsOf(shops);
  const bytes = sum(flows, (flow) => flow.bytes);
  const plan = (...args: string[]) =>
    plane.report('--in-cluster', '--traffic', plane.file('shops.csv', flowsCsv(flows)), ...args);

  async function measure(sent = flows, connections = IS_FULL ? 2 * CONNECTIONS : CONNECTIONS) {
    await plane.daemons.waitFor('the rollouts', async () => {
      const lists = await Promise.all(
        ['deployments', 'statefulsets'].map((kind) => plane.admin.send(`/apis/apps/v1/${kind}`)),
      );
      const workloads = lists
        .flatMap(({ items }) => items)
        .filter(({ metadata }) => shops.includes(metadata.namespace));
      const isDone = ({ metadata, spec, status }) =>
        status.observedGeneration === metadata.generation &&
        [status.replicas, status.updatedReplicas, status.readyReplicas].every((count) => count === spec.replicas);
      const serving = kubelet.serving().filter(({ pod }) => shops.includes(pod.metadata.namespace));
      const { items: budgets } = await plane.admin.send('/apis/policy/v1/poddisruptionbudgets');
      return (
        workloads.every(isDone) &&
        serving.length === sum(workloads, ({ spec }) => spec.replicas) &&
        budgets.every(({ status }) => status.disruptionsAllowed === 1)
      );
    });
    await network.catchUp();
    return network.measure(sent, connections);
  }

  /** As a GitOps tool would: the objects as they were made, with the component. */
  function merge(items: object[], component: string) {
    plane.file('base.json', { apiVersion: 'v1', kind: 'List', items });
    plane.file('kustomization.yaml', { resources: ['base.json'], components: [component] });
    return plane.kubectl('apply', '--validate=false', '-k', plane.folder);
  }

  /** The share of the remedy's promise that was measured. */
  function keptOf(name: string, report, remedy, before, after) {
    const promised = (report.now.betweenZones - remedy.betweenZones) / report.bytesPerSecond;
    const kept = (before.betweenZones - after.betweenZones) / promised;
    const money = (share: number) => Math.round(remedy.monthlySaving * share);
    console.log(
      `${name}: ${remedy.summary}. ${remedy.restarts} restarts. Promised ${money(1)} a month, measured ${money(kept)} (${percent(kept)}).`,
    );
    return kept;
  }

  /** A ledger that cannot leave its zone, and two clients that start in the other zones. */
  async function deployLedger(schedulerName: string) {
    const [shop] = shops;
    const cordon = (unschedulable: boolean) =>
      Promise.all(
        nodes
          .filter(({ zone }) => zone === 'zone-0')
          .map(({ name }) =>
            plane.admin.send(`/api/v1/nodes/${name}`, { method: 'PATCH', body: { spec: { unschedulable } } }),
          ),
      );
    const items = [
      ...deploymentObjects(shop, 'ledger', 1, { nodeName: 'node-0' }),
      ...deploymentObjects(shop, 'billing', 1, { schedulerName }),
      ...deploymentObjects(shop, 'refunds', 2, { schedulerName }),
    ];
    const sent = ['billing', 'refunds'].map((name) => ({ from: `${shop}/${name}`, to: `${shop}/ledger`, bytes: 1e6 }));
    // With one receiver kube-proxy has no choice, so a few connections do.
    const measureLedger = () => measure(sent, 60);
    await cordon(true);
    await plane.create(items);
    const before = await measureLedger();
    await cordon(false);
    const flags = ['--in-cluster', '--traffic', plane.file('ledger.csv', flowsCsv(sent)), '--pin', `${shop}/ledger`];
    return { items, before, flags, measureLedger };
  }

  beforeAll(() => plane.startExtender());

  afterEach(async () => {
    await clear();
    await plane.admin.send('/api/v1/namespaces/berth-system/configmaps/berth-plan', {
      method: 'PATCH',
      body: { data: null },
    });
  });

  test('for preferred affinities, under the default scheduler alone', async () => {
    const { items, before, flags, measureLedger } = await deployLedger('default-scheduler');
    const report = await plane.report(...flags, '-o', plane.file('affinities'));
    expect(report.changes.map(({ name, purpose }) => `${name} ${purpose}`).sort()).toEqual([
      'billing affinity',
      'refunds affinity',
    ]);
    await merge(items, 'affinities');
    const remedy = report.remedies.find(({ id }) => id === 'component');
    expect(keptOf('Affinities', report, remedy, before, await measureLedger())).toBeGreaterThan(0.9);
  });

  test('for --apply', async () => {
    const { before, flags, measureLedger } = await deployLedger('berth');
    const report = await plane.report(...flags, '--apply');
    expect(report.applied).toEqual({ evictions: report.moves, remaining: 0, stoppedBecause: null });
    const remedy = report.remedies.find(({ id }) => id === 'evictions');
    expect(keptOf('--apply', report, remedy, before, await measureLedger())).toBeGreaterThan(0.9);
  });

  test('for the Kustomize component, on plain Services under the default scheduler alone', async () => {
    const items = shopObjects(shops, { schedulerName: 'default-scheduler', isTuned: false });
    await plane.create(items);
    const before = await measure();
    const report = await plan('-o', plane.file('component'));
    compare('plain shops', report.now, bytes, before);
    console.table(
      report.remedies.map(({ summary, monthlySaving, restarts }) => ({ summary, monthlySaving, restarts })),
    );
    await merge(items, 'component');
    const after = await measure();
    compare('with the component', (await plan('--max-moves', '0')).now, bytes, after);
    const remedy = report.remedies.find(({ id }) => id === 'component');
    expect(remedy.betweenZones).toBeLessThan(report.now.betweenZones / 2);
    expect(keptOf('Component', report, remedy, before, after)).toBeGreaterThan(0.8);
  });

  // The scheduler spreads each workload evenly over the zones, which leaves only locality to gain, and on few nodes little.
  test.each(IS_FULL ? ['plain', 'tuned'] : ['tuned'])('for shops with %s Services', async (kind) => {
    await plane.create(shopObjects(shops, { isTuned: kind === 'tuned' }));
    const before = await measure();
    const report = await plan(...(IS_FULL ? ['--apply', '--min-saving', '0', '--min-gain', '0'] : []));
    compare(`${kind} shops`, report.now, bytes, before);
    if (IS_FULL) compare(`${kind} shops, after ${report.moves} evictions`, report.planned, bytes, await measure());
  });
});
