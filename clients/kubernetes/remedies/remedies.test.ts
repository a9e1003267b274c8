import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { HOSTNAME, ZONE } from '../cluster/objects.ts';
import { node, replicas, service } from '../testing/objects.ts';
import { flow, NODES, reported, textOfReport } from '../testing/reports.ts';
import { sharedNamesOf, writeComponent } from './kustomize.ts';
import { ranked } from './ranking.ts';

const everywhere = ['a1', 'b1', 'c1'];
const shop = [replicas('web', everywhere), replicas('api', everywhere)];
const services = [service('api')];
const podSpecOf = (change) => change.patch.spec.template.spec;

test('leads with routing, which restarts nothing, and guards it with a spread', async () => {
  const report = await reported(shop, { services, kubernetesVersion: 34 });
  expect(report.remedies).toMatchObject([
    { id: 'routing', monthlySaving: expect.closeTo(35.04), restarts: 0 },
    { id: 'component', monthlySaving: expect.closeTo(35.04), restarts: 3 },
  ]);
  expect(textOfReport(report)).toMatch(
    /^Best: Set PreferSameZone on 1 Service\. That saves 35 a month, and restarts no pod\./,
  );
  expect(podSpecOf(report.changes[1]).topologySpreadConstraints).toMatchObject([
    { topologyKey: ZONE, labelSelector: { matchLabels: { app: 'api' } } },
    { topologyKey: HOSTNAME },
  ]);
  expect(report.alternatives.map(({ now }) => now.monthlySaving)).toEqual([
    expect.closeTo(35.04),
    expect.closeTo(35.04),
  ]);
});

test('a remedy that restarts more must gain noticeably more', () => {
  const order = (netGain: number) =>
    ranked([
      { netGain, restarts: 40 },
      { netGain: 100, restarts: 0 },
    ]).map(({ restarts }) => restarts);
  expect([order(102), order(120)]).toEqual([
    [0, 40],
    [40, 0],
  ]);
});

test.each([
  ['v1.34.1-eks-1', {}, 'PreferSameZone'],
  ['v1.33.5-gke.1', {}, 'PreferClose'],
  ['v1.34.1', { containers: [{ name: 'istio-proxy', image: 'proxyv2:1.26.0' }] }, 'PreferClose'],
  [undefined, {}, 'PreferClose'],
  ['v1.30.9', {}, undefined],
])('on %s with %j the value is %s', async (version, spec, value) => {
  const nodes = everywhere.map((name) => node(name, { version }));
  const { changes } = await reported([replicas('web', everywhere, spec), shop[1]], { services, nodes });
  expect(changes[0]?.patch.spec.trafficDistribution).toBe(value);
});

test('in one zone the value is PreferSameNode', async () => {
  const both = ['a1', 'a2'];
  const { remedies } = await reported([replicas('web', both), replicas('api', both)], {
    services,
    nodes: NODES.slice(0, 2),
  });
  expect(remedies[0]).toMatchObject({ summary: 'Set PreferSameNode on 1 Service', betweenNodes: 0 });
});

test('routing that would overload a replica is withheld, until a spread makes it safe', async () => {
  const single = await reported([replicas('web', ['a1']), shop[1]], { services });
  expect([single.changes, single.withheld]).toMatchObject([
    [],
    [{ reason: 'It would give a replica of shop/api 3 times its share.', isSafeAfterRollout: false }],
  ]);
  const lopsided = replicas('api', ['a1', 'a1', 'a1', 'a2', 'a2', 'a2', 'a2', 'b1', 'c1'], { cpu: '100m' });
  const { changes, withheld } = await reported([shop[0], lopsided], { services });
  expect([changes, withheld]).toMatchObject([[{ name: 'api', purpose: 'spread' }], [{ isSafeAfterRollout: true }]]);
});

test('routing that would send a canary more is withheld', async () => {
  const version = (name: string, nodes: string[]) => replicas(name, nodes, { labels: { app: 'api' } });
  const pods = [shop[0], version('stable', everywhere), version('canary', ['a2'])];
  const { changes, withheld } = await reported(pods, {
    services,
    flows: [flow('web', 'stable'), flow('web', 'canary', 0.01)],
  });
  expect([changes, withheld[0].reason]).toEqual([[], expect.stringContaining('shop/canary a larger part')]);
});

test("an affinity follows the plan and keeps off spot nodes, and the changes' savings add up", async () => {
  const nodes = [...NODES, node('a3', { labels: { 'karpenter.sh/capacity-type': 'spot' } })];
  const pods = [...shop, replicas('billing', ['b2']), replicas('db', ['a2'])];
  const { changes, remedies } = await reported(pods, {
    nodes,
    services,
    pin: ['shop/db'],
    flows: [flow('web', 'api'), flow('billing', 'db')],
  });
  expect(changes.map(({ name, monthlySaving }) => [name, Math.round(monthlySaving)])).toEqual([
    ['billing', 53],
    ['api', 35],
    ['api', 0],
  ]);
  expect(remedies.find(({ id }) => id === 'component')?.monthlySaving).toBeCloseTo(87.6);
  expect(podSpecOf(changes[0]).affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution).toMatchObject([
    { preference: { matchExpressions: [{ key: ZONE, operator: 'In', values: ['a'] }] } },
    { preference: { matchExpressions: [{ key: 'karpenter.sh/capacity-type', operator: 'NotIn', values: ['spot'] }] } },
  ]);
});

test('names the nodes that could go, counting pods without traffic but not those of a DaemonSet', async () => {
  const daemon = { metadata: { ownerReferences: [{ kind: 'DaemonSet', name: 'log', uid: 'log', controller: true }] } };
  const pods = [
    replicas('web', ['a1'], { cpu: '2' }),
    replicas('api', ['a2'], { cpu: '1' }),
    replicas('idle', ['a3'], { cpu: '2' }),
    replicas('log', ['a1', 'a2', 'a3'], { cpu: '100m', ...daemon }),
  ];
  const nodes = ['a1', 'a2', 'a3'].map((name) => node(name));
  const nodePrice = new Map([
    ['', 0.1],
    ['a2', 0.2],
  ]);
  const { spareNodes, remedies } = await reported(pods, { nodes, nodePrice });
  expect(spareNodes).toEqual([{ name: 'a2', monthlyPrice: 146 }]);
  expect(remedies[0]).toMatchObject({ id: 'nodes', monthlySaving: 146, restarts: 1, betweenNodes: 0 });
  const free = await reported(pods, { nodes: [...nodes, node('b1', { cpu: '10m' })], nodePrice, pricePerGb: 0 });
  expect(free.spareNodes.map(({ name }) => name)).toEqual(['a2', 'b1']);
  await expect(reported(pods, { nodes, nodePrice: new Map([['m5', 1]]) })).rejects.toThrow(
    '--node-price m5 names no node',
  );
});

test('the component keeps its earlier patches, and never overwrites a kustomization of the user', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'berth-component-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  const { changes } = await reported(shop, { services });
  for (const some of [changes, changes.slice(0, 1), []]) await writeComponent(folder, some, () => false);
  expect(parse(read('kustomization.yaml')).patches).toEqual([
    { path: 'shop.deployment.api.spread.yaml', target: { kind: 'Deployment', name: 'api', namespace: 'shop|default' } },
    { path: 'shop.service.api.routing.yaml', target: { kind: 'Service', name: 'api', namespace: 'shop|default' } },
  ]);
  expect(read('shop.service.api.routing.yaml')).toMatch(/^# Saves 35 a month\. Restarts nothing\.\n/);
  writeFileSync(join(folder, 'kustomization.yaml'), 'resources: [app.yaml]\n');
  await expect(writeComponent(folder, changes, () => false)).rejects.toThrow('was not written by Berth');
});

test('a patch matches its own object and no other', async () => {
  const other = replicas('api', ['a1'], { metadata: { namespace: 'blog' } });
  const inventory = { nodes: NODES, pods: [...shop.flat(), ...other], services, budgets: [] };
  expect([...sharedNamesOf(inventory, undefined)]).toEqual(['api']);
  expect([...sharedNamesOf(inventory, ['shop'])]).toEqual([]);
  const folder = mkdtempSync(join(tmpdir(), 'berth-component-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [change] = (await reported(shop, { services })).changes;
  await writeComponent(folder, [change, { ...change, name: 'a|.*' }], (name) => name === 'api');
  const { patches } = parse(readFileSync(join(folder, 'kustomization.yaml'), 'utf8'));
  expect(patches.map(({ target }) => target)).toEqual([
    { kind: 'Service', name: 'api', namespace: 'shop' },
    { kind: 'Service', name: 'a\\|\\.\\*', namespace: 'shop|default' },
  ]);
});

test('warns when a restart may move a workload with preferences of its own to spot nodes', async () => {
  const nodes = [...NODES, node('a3', { labels: { 'karpenter.sh/capacity-type': 'spot' } })];
  const preference = { matchExpressions: [{ key: 'disk', operator: 'Exists' }] };
  const affinity = { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, preference }] } };
  const { warnings } = await reported([shop[0], replicas('api', everywhere, { affinity })], { nodes, services });
  expect(warnings).toContainEqual(expect.objectContaining({ code: 'restart-on-spot', subjects: ['shop/api'] }));
});
