import { expect, it } from 'vitest';
import { StoredObservation } from '../../schemas/observation.ts';
import { onBothRuntimes } from '../testing/service.ts';

const REQUEST = {
  cluster: { nodes: ['a', 'b'].map((id) => ({ id, cores: 1 })) },
  traffic: { flows: [{ from: 'p', to: 'q', rate: 100 }], cpu: { p: 0.1, q: 0.1 } },
  options: { effort: 'fast' },
};
const MEASURED = { throughput: 500, saturated: true };

onBothRuntimes('observations', (berth) => {
  const run = async (job?: string) => (await berth.post('/v1/runs', { ...REQUEST, job })).body;

  it("calibrate their job's later runs and evaluations, and no other's, until they are deleted", async () => {
    const first = await run('a job');
    const { status, body } = await berth.post(`/v1/runs/${first.id}/observations`, MEASURED);
    expect(status).toBe(201);
    expect(StoredObservation.parse(body).predicted.throughput).toBe(first.plan.prediction.throughput);
    expect((await berth.get(`/v1/runs/${first.id}/observations`)).body.items).toEqual([body]);
    expect((await berth.get(`/v1/runs/${first.id}`)).body.plan).toEqual(first.plan);
    await berth.delete(`/v1/runs/${first.id}`);

    const { prediction, assignments } = (await run('a job')).plan;
    expect(prediction).toMatchObject({ calibrated: true, calibration: body.calibration });
    expect(Math.abs(prediction.throughput / 500 - 1)).toBeLessThan(0.05);
    const evaluation = await berth.post('/v1/evaluations', { ...REQUEST, job: 'a job', assignments });
    expect(evaluation.body.prediction).toEqual(prediction);
    expect((await berth.get('/v1/jobs/a%20job/calibration')).body.calibration).toEqual(body.calibration);
    expect((await run('another')).plan.prediction.calibrated).toBe(false);

    expect((await berth.delete('/v1/jobs/a%20job/observations')).status).toBe(204);
    expect((await run('a job')).plan.prediction).toEqual(first.plan.prediction);
  });

  it('are stored in the request of a run that they steer, so that it can be repeated', async () => {
    const { calibration } = (await berth.post(`/v1/runs/${(await run('steered')).id}/observations`, MEASURED)).body;
    const options = { goal: 'throughput' };
    const { id, plan } = (await berth.post('/v1/runs', { ...REQUEST, job: 'steered', options })).body;
    await berth.delete('/v1/jobs/steered/observations');
    const stored = (await berth.get(`/v1/runs/${id}/request`)).body;
    expect(stored.calibration).toEqual(calibration);
    expect((await berth.post('/v1/runs', stored)).body.plan).toEqual(plan);
  });

  it('are scored against the placement that ran, which after `keep` is the current one', async () => {
    const on = (node: string) => ['p', 'q'].map((task) => ({ task, node, slot: 0 }));
    const current = [...on('a'), { task: 'gone', node: 'a', slot: 0 }];
    const options = { imbalance: null };
    const { id, plan } = (await berth.post('/v1/runs', { ...REQUEST, scheduler: 'even', current, options })).body;
    const [kept, planned] = [plan.currentPrediction.throughput, plan.prediction.throughput];
    expect([plan.verdict.action, kept < planned]).toEqual(['keep', true]);
    const observed = async (said: object) =>
      (await berth.post(`/v1/runs/${id}/observations`, { ...MEASURED, ...said })).body;
    expect(await observed({})).toMatchObject({ ran: 'current', predicted: { throughput: kept } });
    expect(await observed({ ran: 'plan' })).toMatchObject({ ran: 'plan', predicted: { throughput: planned } });
    expect(await observed({ assignments: on('b') })).toMatchObject({
      ran: 'assignments',
      predicted: { throughput: kept },
    });
    expect(await observed({ assignments: on('z') })).toMatchObject({ status: 422 });
    expect(await observed({ ran: 'plan', assignments: on('b') })).toMatchObject({ errors: [{ pointer: '/ran' }] });
  });

  it('of a run without a job are kept, and teach nothing', async () => {
    const { body } = await berth.post(`/v1/runs/${(await run()).id}/observations`, MEASURED);
    expect(body).toMatchObject({ ...MEASURED, job: null, calibration: null });
    expect((await run()).plan.prediction.calibrated).toBe(false);
  });

  it('are refused when they are wrong or their run is unknown, and nothing is stored', async () => {
    const path = `/v1/runs/${(await run('refused')).id}/observations`;
    expect(await berth.post(path, { throughput: -1 })).toMatchObject({
      status: 422,
      body: { errors: [{ pointer: '/throughput' }] },
    });
    expect((await berth.post(path, { ...MEASURED, ran: 'current' })).body.errors).toMatchObject([{ pointer: '/ran' }]);
    expect((await berth.post('/v1/runs/run_none/observations', MEASURED)).status).toBe(404);
    expect((await berth.get(path)).body.items).toEqual([]);
  });
});
