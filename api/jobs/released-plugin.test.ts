// The first release's Storm plug-in registers no job. These are its four calls, with the fields that it sends and reads.
import { expect, test } from 'vitest';
import { openSqlite } from '../node/sqlite.ts';
import { appOn } from '../testing/in-process.ts';

const nodeOf = (id: string) => ({
  id,
  rack: 'default-rack',
  slots: 2,
  labels: { host: id },
  busy: { slots: [] },
  cores: 2,
  memoryMb: 1000,
});
const cluster = { nodes: ['host-a', 'host-b'].map(nodeOf) };
const topology = {
  workers: 2,
  components: [
    { id: '__acker', tasks: ['__acker:0'] },
    { id: 'count', tasks: ['count:0'] },
    { id: 'spout', tasks: ['spout:0', 'spout:1'] },
  ],
  streams: [
    { from: 'spout', to: 'count', grouping: 'shuffle' },
    { from: 'count', to: '__acker', grouping: 'fields' },
    { from: 'spout', to: '__acker', grouping: 'fields' },
  ],
};
const TASKS = topology.components.flatMap(({ tasks }) => tasks);

const acks = { to: '__acker:0', messages: 1000, bytes: 16, uniform: true };
const spoutOf = (task: string) => ({
  task,
  sent: [acks, ...['count:0', 'count:1'].map((to) => ({ to, messages: 500, bytes: 24, routing: 'local' }))],
  cpuSeconds: 1,
  sourceMessages: 1000,
  latency: { messages: 50, meanMs: 4 },
});
const REPORTS = [
  [spoutOf('spout:0'), { task: 'count:0', sent: [acks], cpuSeconds: 2 }, { task: 'count:1', sent: [acks] }],
  [spoutOf('spout:1'), { task: '__acker:0', sent: [{ to: 'spout:0', messages: 1000, bytes: 24 }], cpuSeconds: 1 }],
].map((tasks, at) => ({ worker: `t-1-1/6700/${at}`, seconds: 10, tasks, cpuSeconds: 6 }));

test('the released Storm plug-in places, measures, replans, observes and repairs', async () => {
  const { send } = appOn(await openSqlite(':memory:'));
  async function post(path: string, body: object) {
    const answer = await send('POST', path, body);
    expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
    return answer.body;
  }
  async function run(rest: object) {
    const { id, plan } = await post('/v1/runs', { job: 't', scheduler: 'auto', cluster, topology, ...rest });
    expect(plan.assignments.map(({ task }: { task: string }) => task).sort()).toEqual(TASKS);
    return { id, ...plan };
  }
  const measure = () =>
    post('/v1/jobs/t/snapshots', { topology, aliases: { 'count:1': 'count:0' }, windowSeconds: 120 });

  const first = await run({ options: {} });
  expect(first.reasons.summary).toBeTypeOf('string');
  expect((await measure()).coverage.tasks).toBe(0);

  for (const report of REPORTS) await post('/v1/jobs/t/reports', report);
  const measured = await measure();
  expect(measured).toMatchObject({ coverage: { tasks: 1 }, sourceRate: 200, latencyMs: 4, cores: 1.2 });
  const { snapshot: traffic } = measured;
  expect(traffic.cpu['count:0'] ?? traffic.cpu.count).toBeGreaterThanOrEqual(0.2);
  await post(`/v1/runs/${first.id}/observations`, { throughput: 200, saturated: false, latencyMs: 4, cores: 1.2 });

  const current = first.assignments;
  for (const asked of [{ options: { maxRestarts: 2, spill: false, seed: 2 } }, { scheduler: 'a3', options: {} }])
    expect((await run({ traffic, current, ...asked })).verdict).toMatchObject({
      action: expect.stringMatching(/^(apply|keep)$/),
      reason: expect.any(String),
    });

  const repair = await run({
    cluster: { nodes: [nodeOf('host-a'), { id: 'host-b', slots: 0, cores: 1, memoryMb: 0 }] },
    constraints: [{ type: 'avoid', nodes: ['host-b'] }],
    traffic,
    current: current.filter(({ node }: { node: string }) => node === 'host-a'),
    options: { maxRestarts: 0 },
  });
  expect(repair.verdict.action).toBe('apply');
  expect((await send('GET', '/v1/jobs')).body.items).toEqual([]);
});
