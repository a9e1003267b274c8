// Kubernetes' own scheduling rules. Here pods move for locality alone and may gather, so that only those rules stop them.
import { expect, test } from 'vitest';
import { HOSTNAME, ZONE } from '../cluster/objects.ts';
import { budget, node, replicas, required, service, spread, term } from '../testing/objects.ts';
import { flow, NODES, plannedCounts, reported as reportedBy } from '../testing/reports.ts';

const FLOW = flow('web', 'api');
const FREE = { minSaving: 0, allowConcentration: ['node'] };
const reported = (pods, options?) => reportedBy(pods, { ...FREE, ...options });
const planned = (pods, options?) => plannedCounts(pods, { ...FREE, ...options });

const web = replicas('web', ['a1']);
const anchored = { pin: ['shop/web'] };

test('reports bytes, and the saving over 730 hours', async () => {
  const report = await reported([web, replicas('api', ['b1'])]);
  expect(report.now).toEqual({ betweenNodes: 1e6, betweenZones: 1e6, monthlySaving: 0 });
  expect(report.planned).toEqual({ betweenNodes: 0, betweenZones: 0, monthlySaving: expect.closeTo(52.56) });
  expect(report.moves).toBe(1);
});

test('keeps the zones of a replicated workload unless allowed, and even then two nodes', async () => {
  const pods = [web, replicas('api', ['a2', 'b1', 'b2'])];
  const { a1, ...others } = (await planned(pods, anchored)).api;
  expect([a1, Object.keys(others)]).toEqual([2, [expect.stringMatching(/^[bc]/)]]);
  expect((await planned(pods, { ...anchored, allowFewerZones: true })).api).toEqual({ a1: 2, a2: 1 });
});

test('leaves the room that other pods take, and the headroom', async () => {
  const pods = (cpu: string) => [web, replicas('api', ['b1']), replicas('other', ['a1'], { cpu })];
  expect((await planned(pods('2600m'), anchored)).api).toEqual({ a1: 1 });
  expect((await planned(pods('2700m'), anchored)).api).toEqual({ a2: 1 });
});

test('a node past the headroom, or cordoned, forces no move and takes no more', async () => {
  const full = await reported([web, replicas('api', ['a1']), replicas('other', ['a1'], { cpu: '3' })]);
  expect([full.moves, full.verdict?.action]).toEqual([0, 'keep']);
  const nodes = [node('a1', { unschedulable: true }), ...NODES.slice(1)];
  expect(await planned([web, replicas('api', ['b1'])], { nodes })).toEqual({ web: { a1: 1 }, api: { a2: 1 } });
});

test('keeps to the move budget', async () => {
  const pods = [web, replicas('api', ['b1', 'b1', 'b1'])];
  expect((await reported(pods, { ...anchored, maxMoves: 2 })).moves).toBe(2);
});

test('a gain is weighed against the traffic that the plan can reach', async () => {
  const pods = [web, replicas('api', ['b1']), replicas('feed', ['a2']), replicas('store', ['c1'])];
  const flows = [FLOW, { from: 'feed', to: 'store', rate: 1e6, bytes: 2000 }];
  expect((await reported(pods, { flows, pin: ['shop/feed', 'shop/store'] })).verdict?.action).toBe('apply');
});

const preferring = (kind: string, app: string) => ({
  affinity: { [kind]: { preferredDuringSchedulingIgnoredDuringExecution: [{ podAffinityTerm: term(app, HOSTNAME) }] } },
});

test.each([
  ['persistentVolumeClaim', { volumes: [{ name: 'data', persistentVolumeClaim: {} }] }, {}],
  ['port of its node', { containers: [{ ports: [{ hostPort: 80 }] }] }, {}],
  [
    'DaemonSet',
    { metadata: { ownerReferences: [{ kind: 'DaemonSet', name: 'api', uid: 'x', controller: true }] } },
    {},
  ],
  ['not all of its pods are ready', { status: { conditions: [] } }, {}],
  ['safe-to-evict', { metadata: { annotations: { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' } } }, {}],
  ['anti-affinity over row', required('podAntiAffinity', 'api', 'row'), {}],
  ['to another zone', required('podAntiAffinity', 'api', ZONE), {}],
  ['preferred pod affinity', preferring('podAffinity', 'web'), {}],
  ['stay away from other workloads', preferring('podAntiAffinity', 'web'), {}],
  ['allows no eviction', {}, { budgets: [budget('api', 0)] }],
  ['two PodDisruptionBudgets', {}, { budgets: [budget('api', 1), budget('api', 1)] }],
  ['schedulerName: berth', {}, { schedulerName: 'berth' }],
  ['internalTrafficPolicy', {}, { services: [service('api', { internalTrafficPolicy: 'Local' })] }],
])('pins a workload, and warns of "%s"', async (reason, spec, options) => {
  const { moves, warnings } = await reported([web, replicas('api', ['b1'], spec)], { ...anchored, ...options });
  expect(moves).toBe(0);
  expect(warnings).toContainEqual({ code: 'pinned', detail: expect.stringContaining(reason), subjects: ['shop/api'] });
});

test('anti-affinity holds, whichever pod states it', async () => {
  const api = (spec = {}) => replicas('api', ['b1'], spec);
  const hermit = replicas('hermit', ['a1'], required('podAntiAffinity', 'api', HOSTNAME));
  expect((await planned([web, api(), hermit], anchored)).api).toEqual({ a2: 1 });
  expect((await planned([web, api(required('podAntiAffinity', 'web', HOSTNAME))], anchored)).api).toEqual({ a2: 1 });
  const pair = replicas('api', ['b1', 'b2'], required('podAntiAffinity', 'api', HOSTNAME));
  expect((await planned([web, pair], anchored)).api).toEqual({ a1: 1, a2: 1 });
});

test('what another workload prefers to avoid stays, even if that one has no traffic', async () => {
  const pods = [web, replicas('api', ['b1']), replicas('shy', ['a1'], preferring('podAntiAffinity', 'api'))];
  expect((await planned(pods, anchored)).api).toEqual({ b1: 1 });
});

test('a pod stays within reach of what it has affinity to', async () => {
  const pods = [web, replicas('api', ['b1'], required('podAffinity', 'db', ZONE)), replicas('db', ['b2'])];
  expect((await planned(pods, anchored)).api).toEqual({ b1: 1 });
  expect((await planned(pods)).web).toEqual({ b1: 1 });
});

test.each([
  [['a2', 'a2', 'b1', 'c1'], 1, 2],
  [['a2', 'b1', 'b1', 'c1', 'c1'], 1, 2],
  [['a2', 'a2', 'a2', 'b1', 'b1', 'c1', 'c1'], 1, 3],
  [['a2', 'b1', 'b1', 'c1', 'c1'], 2, 3],
])('pods on %j under a maxSkew of %d over zones gather only to %d', async (nodes, maxSkew, most) => {
  const pods = [web, replicas('api', nodes, { cpu: '100m', ...spread('api', ZONE, maxSkew) })];
  expect((await planned(pods, { ...anchored, allowFewerZones: true })).api.a1).toBe(most);
});

test('the spread of a workload without traffic holds the pods that it counts', async () => {
  const pods = [web, replicas('api', ['b1'])];
  expect((await planned(pods, anchored)).api).toEqual({ a1: 1 });
  const watcher = replicas('watcher', ['c1'], spread('api', ZONE, 1));
  expect(Object.keys((await planned([...pods, watcher], anchored)).api)).toEqual([expect.stringMatching(/^b/)]);
});

test('a preferred spread gets no worse', async () => {
  const pods = [web, replicas('api', ['a2', 'b1', 'b2'], spread('api', HOSTNAME, 1, 'ScheduleAnyway'))];
  expect((await planned(pods, anchored)).api).toMatchObject({ a1: 1, a2: 1 });
});
