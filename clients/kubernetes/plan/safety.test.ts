// What a plan never does unasked, and what an eviction must be worth.
import { expect, test } from 'vitest';
import { SPOT_LABELS } from '../cluster/geography.ts';
import { Autoscaler } from '../cluster/objects.ts';
import { node, replicas, service } from '../testing/objects.ts';
import { flow, NODES, plannedCounts, reported, surveyed, textOfReport } from '../testing/reports.ts';

const web = replicas('web', ['a1']);
const anchored = { pin: ['shop/web'] };

test('no share on a node or in a zone rises, unless a flag allows it and the report shows it', async () => {
  const pods = [web, replicas('api', ['a1', 'a2', 'b1', 'b2', 'c1'])];
  expect((await reported(pods, { ...anchored, minSaving: 0 })).moves).toBe(0);
  const report = await reported(pods, { ...anchored, allowConcentration: ['node', 'zone'] });
  expect(report.remedies.find(({ id }) => id === 'evictions')?.givenUp).toContainEqual({
    workload: 'shop/api',
    risk: 'zone',
    now: 0.4,
    planned: 1,
  });
  expect(textOfReport(report)).toMatch(
    /Given up by "Evict 3 pods", to save 31\.5 a month\n.*shop\/api +40% +100% +in one zone/s,
  );
});

test("a zone is not drained past the scheduler's default spread", async () => {
  const places = Object.entries({ a1: 4, a2: 4, b1: 6, b2: 6, c1: 8 }).flatMap(([name, count]) =>
    Array(count).fill(name),
  );
  const { api } = await plannedCounts([web, replicas('api', places, { cpu: '10m' })], anchored);
  const zones = [api.a1 + api.a2, (api.b1 ?? 0) + (api.b2 ?? 0), api.c1 ?? 0];
  expect(Math.max(...zones) - Math.min(...zones)).toBeLessThanOrEqual(5);
});

test.each(SPOT_LABELS)('nothing moves to a node with %s=%s unasked', async (key, value) => {
  const nodes = [node('a1', { labels: { [key]: value } }), node('b1')];
  const pods = [web, replicas('api', ['b1'])];
  expect((await reported(pods, { ...anchored, nodes })).remedies).toEqual([]);
  const { remedies } = await reported(pods, { ...anchored, nodes, allowConcentration: ['spot'] });
  expect(remedies[0].givenUp).toEqual([{ workload: 'shop/api', risk: 'spot', now: 0, planned: 1 }]);
});

test('a workload that is partly on spot nodes gets no more there', async () => {
  const labels = { 'cloud.google.com/gke-spot': 'true' };
  const nodes = [node('a1', { labels }), node('a2', { labels }), node('b1'), node('b2')];
  const options = { ...anchored, nodes, allowConcentration: ['node', 'zone'] };
  expect((await reported([web, replicas('api', ['a1', 'b1', 'b2'])], options)).moves).toBe(0);
});

test('a canary does not move to where it would take more of the traffic', async () => {
  const version = (name: string, nodes: string[]) => replicas(name, nodes, { labels: { app: 'api' } });
  const pods = [web, version('stable', ['a2']), version('canary', ['b1'])];
  const flows = [flow('web', 'stable', 30), flow('web', 'canary', 0.001)];
  const services = [service('api', { trafficDistribution: 'PreferSameZone' })];
  expect((await plannedCounts(pods, { flows, services, minSaving: 0 })).canary).toEqual({ b1: 1 });
});

test('only the evictions that pay for themselves are advised', async () => {
  const pods = [web, replicas('api', ['b1']), replicas('log', ['c1'])];
  const flows = [flow('web', 'api'), flow('web', 'log', 0.01)];
  expect(await plannedCounts(pods, { ...anchored, flows })).toMatchObject({ api: { a1: 1 }, log: { c1: 1 } });
  const { verdict, moves, remedies } = await reported(pods, { ...anchored, flows, minSaving: 60 });
  expect([verdict.action, moves, remedies]).toEqual(['keep', 0, []]);
  expect(verdict.reason).toBe('2 evictions would save 53.1 a month, and --min-saving asks for 60 from each.');
});

test('within a zone pods move for locality only if the cluster has one zone, or --min-saving is 0', async () => {
  const pods = [web, replicas('api', ['a2'])];
  const moves = async (options: object) => (await reported(pods, options)).moves;
  expect([await moves({}), await moves({ minSaving: 0 }), await moves({ nodes: NODES.slice(0, 2) })]).toEqual([
    0, 1, 1,
  ]);
});

test('traffic without bytes has no price, until its size is given', async () => {
  const pods = [web, replicas('api', ['b1'])];
  const flows = [{ from: 'web', to: 'api', rate: 500 }];
  const report = await reported(pods, { flows });
  expect([report.planned.monthlySaving, report.verdict.action]).toEqual([null, 'keep']);
  expect(textOfReport(report)).not.toMatch(/a month|B\/s/);
  expect((await reported(pods, { flows, messageBytes: 2000 })).planned.monthlySaving).toBeCloseTo(52.56);
});

test('says what will undo the plan', async () => {
  const nodes = ['a1', 'b1'].map((name) => node(name, { labels: { 'karpenter.sh/nodepool': 'general' } }));
  const autoscalers = [
    Autoscaler.parse({ metadata: { namespace: 'shop', name: 'x' }, spec: { scaleTargetRef: { name: 'api' } } }),
  ];
  const { warnings } = await reported([web, replicas('api', ['b1'])], { ...anchored, nodes, autoscalers });
  expect(warnings.filter(({ code }) => code === 'will-be-undone')).toMatchObject([
    { detail: expect.stringContaining('HorizontalPodAutoscaler'), subjects: ['shop/api'] },
    { detail: expect.stringContaining("Karpenter's consolidation"), subjects: ['shop/api'] },
  ]);
});

test("the user's rules hold, and a drain moves even pods without traffic off a cordoned node", async () => {
  const pods = [web, replicas('api', ['b1']), replicas('idle', ['c1'])];
  const nodes = [
    node('a1'),
    node('a2', { labels: { disk: 'ssd' } }),
    node('b1', { labels: { disk: 'ssd' } }),
    node('c1', { unschedulable: true }),
  ];
  const onSsd = { type: 'require', component: 'shop/api', labels: { disk: 'ssd' } };
  expect((await plannedCounts(pods, { ...anchored, nodes, rules: [onSsd] })).api).toEqual({ a2: 1 });
  const { verdict, workloads } = await reported(pods, { ...anchored, nodes, rules: [{ type: 'drain', node: 'c1' }] });
  expect([verdict.action, workloads.filter(({ moves }) => moves > 0).map(({ id }) => id)]).toEqual([
    'apply',
    ['shop/idle'],
  ]);
  await expect(reported(pods, { rules: [{ ...onSsd, component: 'api' }] })).rejects.toThrow(
    '"api" in --constraints names no workload',
  );
});

test('rounding is no saving between zones', async () => {
  const pods = [web, replicas('api', ['a2'])];
  expect(surveyed(pods).aim.savingOf(1e-9)).toBe(0);
  const report = await reported(pods, { minSaving: 0 });
  const text = textOfReport({ ...report, now: { ...report.now, betweenZones: 1e-9 } });
  expect(text).toMatch(/takes\s+the\s+traffic\s+between\s+nodes\s+from\s+100%\s+to\s+0%/);
});

test.each(['service-graph', 'hubble'])('a price from the counts of %s comes with a warning', (observer) => {
  const options = { flows: [{ from: 'web', to: 'api', rate: 500 }], observer, messageBytes: 2000 };
  const { warnings } = surveyed([web, replicas('api', ['b1'])], options);
  expect(warnings.map(({ code }) => code)).toContain('inexact-counts');
});
