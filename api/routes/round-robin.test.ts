import { expect, test } from 'vitest';
import { onBothRuntimes, problemType } from '../testing/service.ts';
import { RUN } from './examples.ts';

/** Round robin starts at the node with most slots, so dealing in the order of the nodes would cost something else. */
const UNEQUAL = {
  cluster: { nodes: [{ id: 'small' }, { id: 'large', slots: 3 }] },
  topology: { workers: 3, components: ['a', 'b', 'c', 'd'].map((id) => ({ id })) },
  traffic: { flows: [{ from: 'a', to: 'c', rate: 100 }] },
};

onBothRuntimes('round robin', (berth) => {
  const ROUTE = '/v1/evaluations/round-robin';

  test("is `even`'s placement, at one cost for a run, a request and a comparison, and is not stored", async () => {
    const even = (await berth.post('/v1/runs', { ...UNEQUAL, scheduler: 'even' })).body.plan;
    const { rows } = (await berth.post('/v1/comparisons', { ...UNEQUAL, schedulers: ['even'] })).body;
    const run = (await berth.post('/v1/runs', UNEQUAL)).body;
    const documents = await berth.sql('select name from documents');
    const ofRun = (await berth.get(`/v1/runs/${run.id}/round-robin`)).body;
    expect(ofRun).toMatchObject({ valid: true, assignments: even.assignments, metrics: { cost: 100 } });
    expect([even.metrics.cost, rows[0].metrics.cost]).toEqual([100, 100]);
    expect((await berth.post(ROUTE, UNEQUAL)).body).toEqual(ofRun);
    expect(await berth.sql('select name from documents')).toEqual(documents);
  });

  test('passes over what `even` cannot honour, and lists the constraints that it breaks', async () => {
    const { body } = await berth.post(ROUTE, {
      ...RUN,
      constraints: [{ type: 'together', components: ['spout'] }],
      options: { placement: 'pack' },
    });
    expect(body.assignments).toEqual((await berth.post(ROUTE, RUN)).body.assignments);
    expect(body).toMatchObject({ valid: false, violations: [{ pointer: '/constraints/0' }] });
  });

  test('a refusal points into the request as it was sent', async () => {
    const constraints = [{ type: 'failover' }, { type: 'pin', component: 'nothing', node: 'a' }];
    const { status, body } = await berth.post(ROUTE, { ...RUN, constraints });
    expect([status, body.errors[0].pointer]).toEqual([422, '/constraints/1/component']);
  });

  test('a run that does not exist has none', async () => {
    expect((await berth.get('/v1/runs/run_gone/round-robin')).body.type).toBe(problemType('not-found'));
  });
});
