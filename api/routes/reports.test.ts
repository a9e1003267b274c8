import { expect, test } from 'vitest';
import { onBothRuntimes } from '../testing/service.ts';
import { CLUSTER, TOPOLOGY } from './examples.ts';

const report = (task: string, messages: number, rest = {}) => ({
  worker: task,
  seconds: 10,
  tasks: [{ task, sourceMessages: messages, sent: [{ to: 'split:0', messages }] }],
  ...rest,
});

onBothRuntimes('reports', (berth) => {
  const merge = (job: string, rest = {}) => berth.post(`/v1/jobs/${job}/snapshots`, { topology: TOPOLOGY, ...rest });

  test("of one job merge into a snapshot that a run can name, and into no other job's", async () => {
    const job = encodeURIComponent('clicks/é 1');
    expect((await berth.post(`/v1/jobs/${job}/reports`, report('spout:0', 1000))).status).toBe(204);
    await berth.post(`/v1/jobs/${job}/reports`, report('spout:1', 3000));
    const { status, body } = await merge(job);
    expect([status, body.sourceRate, body.coverage.workers]).toEqual([201, 400, ['spout:0', 'spout:1']]);
    expect((await berth.get(`/v1/snapshots/${body.id}`)).body).toMatchObject({ job: 'clicks/é 1', ...body.snapshot });
    expect((await berth.post('/v1/runs', { cluster: CLUSTER, topology: TOPOLOGY, traffic: body.id })).status).toBe(201);
    expect(await merge('clicks')).toMatchObject({ status: 200, body: { id: null, snapshot: null } });
  });

  test('are all read, however many ended at one moment, and only those in the window', async () => {
    const end = Date.now() - 100_000;
    await Promise.all(
      Array.from({ length: 55 }, () => berth.post('/v1/jobs/many/reports', report('spout:0', 10, { end }))),
    );
    await berth.post('/v1/jobs/many/reports', report('spout:1', 10, { end }));
    expect((await merge('many', { until: end })).body.coverage.workers).toEqual(['spout:0', 'spout:1']);
    expect((await merge('many')).body.coverage.reports).toBe(0);
  });

  test('of a minute count by default, and an empty merge says why', async () => {
    await berth.post('/v1/jobs/slow/reports', report('spout:0', 600, { seconds: 60, end: Date.now() - 1000 }));
    expect((await merge('slow')).body.coverage.reports).toBe(1);
    expect((await merge('slow', { windowSeconds: 60 })).body.reason).toMatch(/began before/);
    expect((await merge('silent')).body.reason).toMatch(/No report/);
  });

  test('are refused when their time is in seconds', async () => {
    const refused = await berth.post(
      '/v1/jobs/j/reports',
      report('spout:0', 1, { end: Math.round(Date.now() / 1000) }),
    );
    expect(refused).toMatchObject({ status: 422, body: { errors: [{ pointer: '/end' }] } });
  });
});
