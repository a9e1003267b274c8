import { expect, test } from 'vitest';
import { Batch, StoredBatch } from '../../schemas/batch.ts';
import { ASYNC, slowJob } from '../testing/jobs.ts';
import { onBothRuntimes } from '../testing/service.ts';
import { CLUSTER, TOPOLOGY } from './examples.ts';

const BATCH = { cluster: CLUSTER, jobs: ['x', 'y'].map((name) => ({ name, topology: TOPOLOGY, scheduler: 'even' })) };

onBothRuntimes('a queued batch', (berth) => {
  test('ends as one that was planned at once, and is no run itself', async () => {
    const queued = await berth.post('/v1/batches', BATCH, ASYNC);
    const { id, status, runIds } = Batch.parse(queued.body);
    expect([queued.status, queued.headers.get('location'), status, runIds]).toEqual([
      202,
      `/v1/batches/${id}`,
      'queued',
      [],
    ]);
    const ended = StoredBatch.parse((await berth.get(`/v1/batches/${id}?wait=60`)).body);
    const direct = Batch.parse((await berth.post('/v1/batches', BATCH)).body);
    expect(ended).toMatchObject({ status: 'succeeded', names: ['x', 'y'], totals: direct.totals, order: direct.order });
    expect((await berth.get(`/v1/runs/${ended.runIds[1]}`)).body).toMatchObject({
      batch: id,
      plan: direct.runs[1].plan,
    });
    expect((await berth.get(`/v1/batches/${id}/request`)).body).toEqual(BATCH);
    expect((await berth.post(`/v1/batches/${id}/cancel`)).status).toBe(409);
  });

  test('is a 201 with its runs in order, for a sender who waits', async () => {
    const { status, body } = await berth.post('/v1/batches', BATCH, { prefer: 'respond-async, wait=60' });
    expect([status, Batch.parse(body).runs.map(({ id }) => id)]).toEqual([201, body.runIds]);
  });

  test('is refused at once for an invalid job', async () => {
    const { status, body } = await berth.post('/v1/batches', { ...BATCH, jobs: [{}] }, ASYNC);
    expect([status, body.errors[0].pointer]).toEqual([422, '/jobs/0/topology']);
  });

  test('can be cancelled and deleted, and never shows among the runs', async () => {
    const { cluster, ...job } = slowJob();
    const { id } = (await berth.post('/v1/batches', { cluster, jobs: [job] }, ASYNC)).body;
    expect((await berth.post(`/v1/batches/${id}/cancel`)).body.status).toBe('cancelled');
    expect((await berth.get(`/v1/batches/${id}`)).body).toMatchObject({ status: 'cancelled', runIds: [] });
    expect((await berth.get('/v1/runs?status=cancelled')).body.items).toEqual([]);
    expect((await berth.get(`/v1/runs/${id}`)).status).toBe(404);
    expect((await berth.delete(`/v1/batches/${id}`)).status).toBe(204);
    expect(await berth.sql('SELECT id FROM runs WHERE id = ?', id)).toEqual([]);
  });
});
