import { expect, test } from 'vitest';
import { Batch } from '../../schemas/batch.ts';
import { JobAssignment } from '../../schemas/job.ts';
import { onBothRuntimes } from '../testing/service.ts';

const topology = { workers: 1, components: [{ id: 't', parallelism: 4 }] };
const clusterOf = (ids: string, slots = 1) => ({ nodes: [...ids].map((id) => ({ id, rack: id, slots, cores: 4 })) });

onBothRuntimes('stored jobs of one cluster', (berth) => {
  const put = (job: string, clusterName: string, cluster: object, more: object = {}) =>
    berth.send('PUT', `/v1/jobs/${job}`, { cluster, clusterName, topology, ...more });

  async function placeOf(job: string): Promise<string> {
    const [{ node, slot }] = JobAssignment.parse((await berth.get(`/v1/jobs/${job}/assignment`)).body).assignments;
    return `${node}/${slot}`;
  }

  test('are never handed one slot, even when they arrive together', async () => {
    const jobs = ['p', 'q', 'r'];
    const answers = await Promise.all(jobs.map((job) => put(job, 'race', clusterOf('abc'))));
    expect(answers.map(({ status }) => status)).toEqual([201, 201, 201]);
    expect((await Promise.all(jobs.map(placeOf))).sort()).toEqual(['a/0', 'b/0', 'c/0']);
    expect((await put('s', 'race', clusterOf('abc'))).status).toBe(422);
    expect((await berth.get('/v1/jobs/r')).body.description.cluster).toEqual(clusterOf('abc'));
    for (const job of jobs) await berth.delete(`/v1/jobs/${job}`);
    expect(await berth.sql("SELECT name FROM documents WHERE name IN ('nodes', 'claim')")).toEqual([]);
  });

  test("follow the nodes of another's description", async () => {
    for (const job of ['u', 'v']) {
      await put(job, 'shrinking', clusterOf('abc'));
      await berth.post(`/v1/jobs/${job}/applied`, { version: 1 });
    }
    await put('v', 'shrinking', clusterOf('bc'));
    expect([await placeOf('u'), await placeOf('v')]).toEqual(['c/0', 'b/0']);
    await put('u', 'shrinking', clusterOf('bc'));
    expect((await berth.get('/v1/jobs/u')).body.description.cluster).toEqual(clusterOf('bc'));
  });

  test('keep a lost slot while blocked, and are repaired as soon as another brings room', async () => {
    const on = (node: string) => ({ current: [0, 1, 2, 3].map((at) => ({ task: `t:${at}`, node, slot: 0 })) });
    await put('g', 'growing', clusterOf('ab'), on('a'));
    await put('h', 'growing', clusterOf('ab'), on('b'));
    await put('h', 'growing', clusterOf('b'));
    expect((await berth.get('/v1/jobs/g')).body.status).toBe('blocked');
    expect((await put('k', 'growing', clusterOf('ab'))).status).toBe(422);
    await put('h', 'growing', clusterOf('bc'));
    expect([await placeOf('g'), await placeOf('h')]).toEqual(['c/0', 'b/0']);
  });

  test("see each other's CPU, and answer a batch's questions by name", async () => {
    await put('x', 'busy', clusterOf('ab', 2));
    await berth.post('/v1/jobs/x/applied', { version: 1 });
    await berth.post('/v1/jobs/x/traffic', { traffic: { cpu: { t: 0.75 } } });
    const current = [0, 1, 2, 3].map((at) => ({ task: `t:${at}`, node: 'a', slot: 1 }));
    await put('y', 'busy', clusterOf('ab', 2), { current, policy: { mode: 'advise' } });
    const { latest } = (await berth.post('/v1/jobs/y/traffic', { traffic: { cpu: { t: 0.75 } } })).body;
    expect(latest.headroom).toBeLessThan(1);
    const { cluster } = (await berth.get('/v1/jobs/y/request')).body;
    expect(cluster.nodes[0].busy).toMatchObject({ slots: [0], observedCores: 3 });
    const asked = { clusterName: 'busy', options: { maxMoves: 0 }, whatIf: { load: 1 } };
    const { names, totals, whatIf } = Batch.parse((await berth.post('/v1/batches', asked)).body);
    expect([names, totals?.utilisation[0].cpu, whatIf?.givesWay?.id]).toEqual([['x', 'y'], 1.5, 'a']);
    expect((await berth.post('/v1/batches', { clusterName: 'none' })).body.errors[0].pointer).toBe('/clusterName');
  });
});
