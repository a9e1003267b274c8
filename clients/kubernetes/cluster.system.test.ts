import { sum } from 'd3-array';
import getPort from 'get-port';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { connect } from './cluster/api.ts';
import { HOSTNAME, isLive, isReady, ZONE } from './cluster/objects.ts';
import { nodeNameOf, workloadIdOf } from './cluster/workloads.ts';
import { applyPlan } from './steer/apply.ts';
import { PlanConfigMap } from './steer/layout.ts';
import { ControlPlane } from './testing/control-plane.ts';
import { Kubelet } from './testing/kubelet.ts';
import { startPrometheus } from './testing/prometheus.ts';
import {
  budgetObject,
  FLOWS,
  flowsCsv,
  flowsOf,
  NODES,
  namespaceObjects,
  nodeObjects,
  SHOPS,
  shareKeptOnNode,
  shopObjects,
} from './testing/shops.ts';

const PODS = 300;
const FROZEN = 'shop-0/search';

const plane = new ControlPlane();
const ending = new AbortController();
let kubelet: Kubelet;
let prometheus: string;
let live: string[];
let traffic: string[];

const pods = () => kubelet.pods.all().filter((pod) => isLive(pod) && pod.metadata.namespace.startsWith('shop-'));
const podsOf = (id: string) => pods().filter((pod) => workloadIdOf(pod) === id);
const nodesOf = (id: string) => podsOf(id).map(nodeNameOf).sort();
const uids = (some = pods()) => some.map(({ metadata }) => metadata.uid).sort();
const zonesOf = (nodes: string[]) => new Set(NODES.filter(({ name }) => nodes.includes(name)).map(({ zone }) => zone));
const expand = (counts: Record<string, number>) =>
  Object.entries(counts).flatMap(([node, count]) => Array(count).fill(node));
const settled = () => plane.daemons.waitFor('the pods', () => pods().filter(isReady).length === PODS);
const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

const berth = (...args: string[]) => plane.plan(...args);
const report = (...args: string[]) => plane.report(...args);

/** Applies a plan, made here, that gathers one workload on a node. */
async function gather(id: string, node: string, options = {}) {
  const layout = {
    id: crypto.randomUUID(),
    counts: new Map([[id, new Map([[node, podsOf(id).length]])]]),
    zones: new Map(),
  };
  const api = await connect({ kubeconfig: plane.file('berth-planner') });
  const configMap = new PlanConfigMap('berth-system/berth-plan');
  const defaults = { configMap, maxMoves: Infinity, waitSeconds: 4, onMove() {}, signal: ending.signal };
  return applyPlan(api, { layout, fewestZones: new Map() }, { ...defaults, ...options });
}

beforeAll(async () => {
  prometheus = await startPrometheus(plane);
  await plane.start();
  kubelet = new Kubelet(plane.admin);
  await kubelet.pods.start(ending.signal);
  await plane.addNodes(nodeObjects());
  // Locality is the aim here, so that the extender has many pods to steer.
  traffic = ['--traffic', plane.file('flows.csv', flowsCsv(flowsOf(SHOPS))), '--min-saving', '0'];
  live = ['--in-cluster'];
});

afterEach(() => plane.daemons.assertAlive());

afterAll(async () => {
  ending.abort();
  await plane.stop();
});

test('with the extender down, pods are scheduled as usual', async () => {
  await plane.create([...namespaceObjects(SHOPS), ...shopObjects(), budgetObject('shop-0', 'search', 0)]);
  await settled();
  expect(new Set(pods().map(nodeNameOf)).size).toBe(NODES.length);
  await plane.daemons.waitFor('the budgets', async () => {
    const { items } = await plane.admin.send('/apis/policy/v1/poddisruptionbudgets');
    return items.every(({ spec, status }) => status.disruptionsAllowed === spec.maxUnavailable);
  });
});

test('the scheduler’s pod is admitted where critical pods need a quota, as on GKE', () =>
  plane.daemons.waitFor('the pod', () =>
    kubelet.pods.all().some((pod) => workloadIdOf(pod) === 'berth-system/berth-scheduler'),
  ));

test('the API with Prometheus, and files, give the same figures and change nothing', async () => {
  const before = uids();
  const dump = await plane.kubectl('get', 'nodes,namespaces,pods,services,pdb,hpa', '-A', '-o', 'json');
  const fromFiles = await report(plane.file('cluster.json', dump), ...traffic, '--effort', 'fast');
  const bytes = sum(FLOWS, (flow) => flow.bytes);
  // Prometheus gives too low a rate until its window is full, and whenever a scrape at the window's edge was late.
  const fromApi = await plane.daemons.waitFor('Prometheus to give the whole rate', async () => {
    const answer = await report(...live, '--prometheus', prometheus, '--window', '8s', '--effort', 'fast');
    return answer.bytesPerSecond > 0.9996 * bytes && answer;
  });
  for (const { bytesPerSecond, now } of [fromFiles, fromApi]) {
    expect(bytesPerSecond / bytes).toBeCloseTo(1, 3);
    expect(1 - now.betweenNodes / bytes).toBeCloseTo(shareKeptOnNode(nodesOf), 3);
  }
  expect(uids()).toEqual(before);
  await plane.daemons.kill('prometheus');
});

test('--apply evicts nothing when Berth or the extender is down', async () => {
  const before = uids();
  const closed = await getPort({ host: '127.0.0.1' });
  expect((await berth(...live, ...traffic, '--apply', '--url', `http://127.0.0.1:${closed}`)).exitCode).toBe(4);
  const { exitCode, stderr } = await berth(
    ...live,
    ...traffic,
    '--apply',
    '--wait',
    '1',
    '--effort',
    'fast',
    '-n',
    'shop-1',
  );
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('No extender has taken up the plan')]);
  expect(uids()).toEqual(before);
});

test('--apply evicts nothing in a namespace that has not allowed it', async () => {
  await plane.startExtender();
  const before = uids();
  const { exitCode, stderr } = await berth(
    ...live,
    ...traffic,
    '--apply',
    '--wait',
    '5',
    '--effort',
    'fast',
    '-n',
    'shop-1',
  );
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('Bind the role berth-evict in shop-1')]);
  expect(uids()).toEqual(before);
});

test('--apply reaches the plan, one pod at a time, within budgets and zones', async () => {
  await plane.allowEvictions(SHOPS);
  const frozen = uids(podsOf(FROZEN));
  const before = shareKeptOnNode(nodesOf);
  const zonesBefore = new Map(
    pods()
      .map(workloadIdOf)
      .map((id) => [id, zonesOf(nodesOf(id)).size]),
  );
  let fewestReady = PODS;
  kubelet.pods.onChange(() => {
    fewestReady = Math.min(fewestReady, pods().filter(isReady).length);
  });
  const startedAt = Date.now();
  const { workloads, applied, moves, now, planned } = await report(...live, ...traffic, '--apply');
  const seconds = (Date.now() - startedAt) / 1000;
  await settled();

  const plan = new Map<string, string[]>(workloads.map((each) => [each.id, expand(each.planned)]));
  const onPlan = sum(
    workloads.flatMap(({ id, planned }) =>
      Object.entries<number>(planned).map(([node, count]) =>
        Math.min(count, nodesOf(id).filter((each) => each === node).length),
      ),
    ),
  );
  const [after, promised] = [shareKeptOnNode(nodesOf), shareKeptOnNode((id) => plan.get(id) ?? [])];
  const gained = (after - before) / (promised - before);
  console.log(
    `Kept on a node: ${percent(before)} by the scheduler alone, ${percent(promised)} planned, ${percent(after)} reached.\n` +
      `${onPlan} of ${PODS} pods on plan, ${percent(gained)} of the planned gain, ${applied.evictions} evictions, ${seconds} s.`,
    { now, planned },
  );
  expect(promised).toBeGreaterThan(before * 1.5);
  expect(onPlan / PODS).toBeGreaterThanOrEqual(0.95);
  expect(gained).toBeGreaterThanOrEqual(0.9);
  expect(applied).toEqual({ evictions: moves, remaining: 0, stoppedBecause: null });
  expect(fewestReady).toBe(PODS - 1);
  expect(uids(podsOf(FROZEN))).toEqual(frozen);
  for (const [id, zones] of zonesBefore) expect(zonesOf(nodesOf(id)).size, id).toBeGreaterThanOrEqual(zones);
});

test('pods that are made all at once return to the plan', async () => {
  const ids = ['shop-1/api', 'shop-2/api', 'shop-3/api'];
  const [before, old] = [ids.map(nodesOf), uids(ids.flatMap(podsOf))];
  const scale = (replicas: number) =>
    Promise.all(
      ids.map((id) =>
        plane.admin.send(`/apis/apps/v1/namespaces/${id.replace('/', '/deployments/')}`, {
          method: 'PATCH',
          body: { spec: { replicas } },
        }),
      ),
    );
  await scale(0);
  await plane.daemons.waitFor('the pods to go', () => old.every((uid) => !kubelet.pods.items.has(uid)));
  await scale(6);
  await settled();
  expect(ids.map(nodesOf)).toEqual(before);
});

test('--apply stops at a spent disruption budget, and at --max-moves', async () => {
  const [spare] = nodeObjects();
  await plane.addNodes([{ ...spare, metadata: { name: 'spare', labels: { [HOSTNAME]: 'spare', [ZONE]: 'zone-0' } } }]);
  expect(await gather(FROZEN, 'spare')).toEqual({
    evictions: 0,
    remaining: 4,
    stoppedBecause: expect.stringContaining('disruption budget'),
  });
  const outcome = await gather('shop-1/search', 'spare', { maxMoves: 2, waitSeconds: 30 });
  expect(outcome).toEqual({ evictions: 2, remaining: 2, stoppedBecause: '--max-moves is spent.' });
});

test('--apply stops when a replacement does not become ready', async () => {
  kubelet.isStalled = true;
  const outcome = await gather('shop-2/search', 'spare');
  expect(outcome).toMatchObject({ evictions: 1, stoppedBecause: expect.stringContaining('No replacement') });
  kubelet.isStalled = false;
  kubelet.tend();
  await settled();
});

test('--apply stops when the extender dies and a replacement lands off the plan', async () => {
  // Left to itself, the scheduler avoids a node that has a replica already and that one more would fill.
  const body = { status: { allocatable: { cpu: '1250m', memory: '2560Mi' } } };
  await plane.admin.send('/api/v1/nodes/spare/status', { method: 'PATCH', body });
  const outcome = await gather('shop-3/search', 'spare', {
    waitSeconds: 30,
    onMove: () => plane.daemons.kill('extender'),
  });
  expect(outcome).toMatchObject({ evictions: 2, stoppedBecause: expect.stringContaining('off the plan') });
  await settled();
});

test('the service accounts can do no more than they need', async () => {
  const { namespace, name } = pods()[0].metadata;
  const pod = `/api/v1/namespaces/${namespace}/pods/${name}`;
  const [planner, extender] = await Promise.all(
    ['berth-planner', 'berth-extender'].map((account) => connect({ kubeconfig: plane.file(account) })),
  );
  const refused = { status: 403 };
  await expect(planner.send(pod, { method: 'DELETE' })).rejects.toMatchObject(refused);
  await expect(extender.send(`${pod}/eviction`, { method: 'POST', body: {} })).rejects.toMatchObject(refused);
  for (const api of [planner, extender])
    for (const path of ['/api/v1/secrets', '/api/v1/namespaces/berth-system/configmaps/berth-scheduler'])
      await expect(api.send(path)).rejects.toMatchObject(refused);
});
