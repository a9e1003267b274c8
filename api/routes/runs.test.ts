import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { plan } from '../../engine/index.ts';
import { Run } from '../../schemas/run.ts';
import { onBothRuntimes, problemType } from '../testing/service.ts';
import { ASSIGNMENTS, CLUSTER, RUN, SNAPSHOT, TOPOLOGY } from './examples.ts';

onBothRuntimes('runs', (berth) => {
  const idsOf = (page: { items: { id: string }[] }) => page.items.map(({ id }) => id);

  test("a run holds the engine's own plan, and reads back the same", async () => {
    const made = await berth.post('/v1/runs', { ...RUN, name: 'first' });
    expect(made.status).toBe(201);
    expect(Run.parse(made.body)).toMatchObject({ status: 'succeeded', scheduler: 'auto', name: 'first', job: null });
    expect(made.body.plan).toEqual(JSON.parse(JSON.stringify(plan(RUN))));
    expect(made.body.summary).toMatchObject({ tasks: 6, cost: made.body.plan.metrics.cost });
    expect((await berth.get(made.headers.get('location') as string)).text).toBe(made.text);
    expect((await berth.get(`/v1/runs/${made.body.id}/plan`)).body).toEqual(made.body.plan);
  });

  test('the request is kept as it came, without its gzip and byte order mark', async () => {
    const text = JSON.stringify(RUN, null, 3);
    const made = await berth.post('/v1/runs', gzipSync(`\ufeff${text}`), { 'content-encoding': 'gzip' });
    expect((await berth.get(`/v1/runs/${made.body.id}/request`)).text).toBe(text);
  });

  test('a run keeps the stored inputs that it names, after they are deleted', async () => {
    const inputs = { clusters: CLUSTER, topologies: TOPOLOGY, snapshots: SNAPSHOT };
    const stored = await Promise.all(Object.entries(inputs).map(([path, body]) => berth.post(`/v1/${path}`, body)));
    const [cluster, topology, snapshot] = stored.map(({ body }) => body.id);
    const made = await berth.post('/v1/runs', { cluster, topology, traffic: [snapshot, SNAPSHOT] });
    expect(made.body.inputs).toEqual({ cluster, topology, traffic: [snapshot] });
    for (const { headers } of stored) expect((await berth.delete(headers.get('location') as string)).status).toBe(204);
    expect((await berth.get(`/v1/runs/${made.body.id}/request`)).body).toEqual({
      ...RUN,
      traffic: [SNAPSHOT, SNAPSHOT],
    });
    const late = await berth.post('/v1/runs', { ...RUN, traffic: [SNAPSHOT, snapshot] });
    expect([late.status, late.body.errors[0].pointer]).toEqual([422, '/traffic/1']);
  });

  test('the id of one kind of input does not pass for another', async () => {
    const { id } = (await berth.post('/v1/topologies', TOPOLOGY)).body;
    expect((await berth.post('/v1/runs', { ...RUN, cluster: id })).body.errors[0].pointer).toBe('/cluster');
    expect((await berth.get(`/v1/clusters/${id}`)).status).toBe(404);
  });

  test('every id that names nothing is pointed at', async () => {
    const { body } = await berth.post('/v1/runs', { cluster: 'prod', topology: 'topology_gone', traffic: [{}, 'x'] });
    expect(body.errors).toMatchObject([
      { pointer: '/cluster', detail: expect.stringContaining('starts with "cluster_"') },
      { pointer: '/topology' },
      { pointer: '/traffic/1' },
    ]);
  });

  test.each([
    ['cursor=undefined', '`nextCursor`'],
    ['cursor=2', '`nextCursor`'],
    ['since=2026-01-31T12:00:00+01:00', '%2B'],
  ])('a list refuses %s, and says what to send', async (query, fix) => {
    const { status, body } = await berth.get(`/v1/runs?${query}`);
    expect([status, body.errors[0].detail]).toEqual([422, expect.stringContaining(fix)]);
  });

  test('lists page newest first, undisturbed by new runs, and filter', async () => {
    const job = "it's 100% __proto__";
    const made = [];
    for (const scheduler of ['even', 'bss', 'even', 'bss', 'even'])
      made.unshift((await berth.post('/v1/runs', { ...RUN, job, scheduler })).body);
    const list = async (query: string) => (await berth.get(`/v1/runs?job=${encodeURIComponent(job)}&${query}`)).body;
    const first = await list('limit=3');
    await berth.post('/v1/runs', { ...RUN, job });
    const second = await list(`limit=2&cursor=${first.nextCursor}`);
    expect([...idsOf(first), ...idsOf(second)]).toEqual(made.map(({ id }) => id));
    expect(second.nextCursor).toBeNull();
    expect(first.items[0]).not.toHaveProperty('plan');
    expect(idsOf(await list('scheduler=bss'))).toEqual([made[1].id, made[3].id]);
    expect(idsOf(await list('status=failed'))).toEqual([]);
    expect(idsOf(await list(`since=${made[3].createdAt}&before=${made[1].createdAt}`))).toEqual([
      made[2].id,
      made[3].id,
    ]);
  });

  test('a search finds part of a name or job, and takes no character for a wildcard', async () => {
    const long = `Night_${'x'.repeat(60)}`;
    const made = [];
    for (const labels of [{ name: `The ${long}` }, { job: long.toUpperCase() }, { name: long.replace('_', '-') }])
      made.unshift((await berth.post('/v1/runs', { ...RUN, ...labels, scheduler: 'even' })).body.id);
    expect(idsOf((await berth.get(`/v1/runs?search=${long.toLowerCase()}`)).body)).toEqual(made.slice(1));
  });

  test('deleting a run leaves none of its documents', async () => {
    const { id } = (await berth.post('/v1/runs', RUN)).body;
    expect(await berth.sql('select name from documents where owner_id = ?', id)).toHaveLength(2);
    expect((await berth.delete(`/v1/runs/${id}`)).status).toBe(204);
    expect((await berth.get(`/v1/runs/${id}`)).body.type).toBe(problemType('not-found'));
    expect(await berth.sql('select name from documents where owner_id = ?', id)).toEqual([]);
  });

  test('an evaluation measures the placement that it is given', async () => {
    const { status, body } = await berth.post('/v1/evaluations', { ...RUN, assignments: ASSIGNMENTS });
    // Half of the shuffle and half of the fields grouping cross nodes, at a cost of 3.
    expect([status, body.metrics.cost]).toEqual([200, 3 * (500 + 4000)]);
  });

  test('runs are still there after a restart', async () => {
    const made = await berth.post('/v1/runs', RUN);
    await berth.restart();
    expect((await berth.get(`/v1/runs/${made.body.id}`)).text).toBe(made.text);
  });
});
