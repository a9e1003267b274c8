import { expect, test, vi } from 'vitest';
import { EVENTS_KEPT } from '../../db/job-events.ts';
import { nodes, PAIRS, START, talk } from '../../engine/control/testing/pairs.ts';
import type { JobEvent } from '../../schemas/job.ts';
import { openSqlite } from '../node/sqlite.ts';
import { purgeSteps } from '../operations/purge.ts';
import { appOn } from '../testing/in-process.ts';
import { TestService } from '../testing/service.ts';

const second = (seconds: number): string => new Date(Date.UTC(2020, 0, 1, 0, 0, seconds)).toISOString();
const JOB = { ...PAIRS, options: { effort: 'fast' } };
/** Each describes a cluster that has lost a node which the last one's repair uses. */
const withoutNode = (round: number) => ({ ...JOB, cluster: nodes('x', `n${round}`), at: second(round) });

test("a job's storage is bounded, its waits push out no change, and retention spares its state", async () => {
  const database = await openSqlite(':memory:');
  const { send, services } = appOn(database);
  const count = (rows: string) => database.connection.prepare(`select count(*) from ${rows}`).pluck().get();
  for (let round = 1; round <= 105; round++) {
    await send('PUT', '/v1/jobs/j', withoutNode(round));
    await send('POST', '/v1/jobs/j/applied', { version: round, at: second(round) });
  }
  const changes = count('changes');
  for (let tick = 0; tick < EVENTS_KEPT.all + 5; tick++)
    await send('POST', '/v1/jobs/j/traffic', { traffic: talk('ab'), seconds: 0.1, at: second(110 + tick) });
  const tables = ['job_events where is_wait', 'job_events where not is_wait', 'runs', 'documents', 'changes'];
  expect(tables.map(count)).toEqual([EVENTS_KEPT.all, EVENTS_KEPT.notable, 100, 2 * 100 + 3, changes]);

  const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 2 * 86_400_000);
  for await (const _ of purgeSteps(services.store, 1));
  later.mockRestore();
  expect(['job_events', 'runs', 'documents'].map(count)).toEqual([0, 0, 3]);
  expect((await send('PUT', '/v1/jobs/j', withoutNode(1000))).body).toMatchObject({ version: 106 });
});

test('the record of changes has a new policy, but neither a new `busy` nor a repair that fails', async () => {
  const { send } = appOn(await openSqlite(':memory:'));
  const put = (node: object, rest = {}) =>
    send('PUT', '/v1/jobs/j', { ...JOB, cluster: { nodes: [{ id: 'x', cores: 4, ...node }] }, ...rest });
  await put({});
  for (const busy of [{ observedCores: 1 }, { cores: 1 }]) await put({ busy });
  expect((await put({ busy: { slots: [0] } })).body.status).toBe('blocked');
  await put({}, { policy: { maxMoves: 1 } });
  expect((await send('GET', '/v1/changes')).body.items).toHaveLength(2);
});

test('a decision is made again if another job of its cluster was placed meanwhile, and not for a mere wait', async () => {
  const { send, services } = appOn(await openSqlite(':memory:'));
  const roomy = (...ids: string[]) => ({ nodes: nodes(...ids).nodes.map((node) => ({ ...node, slots: 4 })) });
  const shared = { ...JOB, cluster: roomy('x', 'y', 'z'), clusterName: 'k' };
  const put = (job: string, rest = {}) => send('PUT', `/v1/jobs/${job}`, { ...shared, ...rest });
  await put('rival', { current: START });
  const { stamp } = services.store.sharedClusters;
  async function readsWith(rival: () => Promise<unknown>, job: string): Promise<number> {
    const spy = vi.spyOn(services.store.sharedClusters, 'stamp').mockImplementationOnce(async (...key) => {
      const read = await stamp(...key);
      await rival();
      return read;
    });
    expect((await put(job)).status).toBe(201);
    const reads = spy.mock.calls.length;
    spy.mockRestore();
    return reads;
  }
  expect(await readsWith(() => send('POST', '/v1/jobs/rival/traffic', { traffic: talk('ab') }), 'a')).toBe(2);
  expect(await readsWith(() => put('c'), 'b')).toBe(3);
});

test('kill -9 during writes loses none that was answered, and leaves each job whole', async () => {
  const berth = await new TestService('node').start();
  const told = new Map<string, JobEvent[]>(['a', 'b', 'c'].map((job) => [job, []]));
  let round = 0;
  async function repairForEver(job: string, events: JobEvent[]): Promise<void> {
    for (;;) {
      const { body } = await berth.put(`/v1/jobs/${job}`, withoutNode(++round));
      events.push(...body.events);
      events.push(...(await berth.post(`/v1/jobs/${job}/applied`, { version: body.version })).body.events);
    }
  }
  try {
    for (const job of told.keys()) await berth.put(`/v1/jobs/${job}`, withoutNode(0));
    for (let kills = 0; kills < 2; kills++) {
      const rounds = round + 10;
      const writers = Promise.allSettled([...told].map(([job, events]) => repairForEver(job, events)));
      await vi.waitFor(() => expect(round).toBeGreaterThan(rounds), { timeout: 30_000, interval: 5 });
      await berth.instance.stop('SIGKILL');
      await writers;
      await berth.start();
    }
    for (const [job, events] of told) {
      const stored: JobEvent[] = (await berth.get(`/v1/jobs/${job}/events?limit=200`)).body.items.reverse();
      const { version, run, assignments } = (await berth.get(`/v1/jobs/${job}/assignment`)).body;
      expect(stored).toEqual(expect.arrayContaining(events));
      expect(stored.map(({ sequence }) => sequence)).toEqual(stored.map((_, index) => index + 1));
      expect(stored.at(-1)).toMatchObject({ version, run });
      expect((await berth.get(`/v1/runs/${run}/plan`)).body.assignments).toEqual(assignments);
      expect((await berth.get(`/v1/runs?job=${job}&limit=200`)).body.items).toHaveLength(version);
    }
  } finally {
    await berth.dispose();
  }
});
