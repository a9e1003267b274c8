import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Comparison } from '../../schemas/stored-comparison.ts';
import { onBothRuntimes } from '../testing/service.ts';
import { ASSIGNMENTS, CLUSTER, RUN } from './examples.ts';

onBothRuntimes('comparisons', (berth) => {
  it('are ranked, stored, listed and deleted', async () => {
    const example = JSON.parse(readFileSync('examples/comparisons/rolling-count.json', 'utf8'));
    const made = await berth.post('/v1/comparisons', { ...example, job: 'rolling' });
    const { id, summary, rows } = Comparison.parse(made.body);
    expect([made.status, rows.length, summary.failed]).toEqual([201, 12, 0]);
    expect(summary.best).toContain('auto');
    expect((await berth.get(`/v1/comparisons/${id}`)).body).toEqual(made.body);
    expect((await berth.get('/v1/comparisons?job=rolling')).body.items).toMatchObject([{ id, summary }]);
    expect((await berth.delete(`/v1/comparisons/${id}`)).status).toBe(204);
    expect((await berth.get(`/v1/comparisons/${id}`)).status).toBe(404);
  });

  it('take stored inputs, and outlast a scheduler that refuses', async () => {
    const cluster = (await berth.post('/v1/clusters', CLUSTER)).body.id;
    const request = { ...RUN, cluster, current: ASSIGNMENTS, schedulers: ['even', 'auto'], options: { maxMoves: 2 } };
    const { status, body } = await berth.post('/v1/comparisons', request);
    expect([status, body.inputs, body.summary.failed]).toEqual([201, { cluster }, 1]);
    expect((await berth.get(`/v1/comparisons/${body.id}/request`)).body).toEqual({ ...request, cluster: CLUSTER });
    expect(body.rows.at(-1)).toMatchObject({
      scheduler: 'even',
      error: { errors: [{ pointer: '/options/maxMoves' }] },
    });
  });

  it('store nothing for an invalid request', async () => {
    const { status, body } = await berth.post('/v1/comparisons', { ...RUN, job: 'bad', schedulers: ['even', 'even'] });
    expect([status, body.errors[0].pointer]).toEqual([422, '/schedulers/1']);
    expect((await berth.get('/v1/comparisons?job=bad')).body.items).toEqual([]);
  });
});
