// Races and faults that a running service cannot be made to show on cue, on real SQLite.
import { afterEach, expect, test, vi } from 'vitest';
import type { Compute } from '../compute/compute.ts';
import { ApiError } from '../http/problem.ts';
import { openSqlite } from '../node/sqlite.ts';
import { RUN } from '../routes/examples.ts';
import { appOn } from '../testing/in-process.ts';
import { ASYNC } from '../testing/jobs.ts';
import { executeRun } from './execute.ts';

const MINUTE_MS = 60_000;
const letAMinutePass = () => vi.setSystemTime(Date.now() + MINUTE_MS);
afterEach(() => void vi.useRealTimers());

async function withQueuedRun(variables?: Record<string, string>) {
  const database = await openSqlite(':memory:');
  const { services, send, records } = appOn(database, variables);
  const { id } = (await send('POST', '/v1/runs', { ...RUN, scheduler: 'even' }, ASYNC)).body;
  const rows = (text: string) => database.connection.prepare(text).all();
  /** Plans the run, and lets something happen before its plan is stored. */
  function execute(meanwhile: () => unknown = () => {}): Promise<void> {
    const compute: Compute = async (name, input, asker) => {
      const output = await services.compute(name, input, asker);
      await meanwhile();
      return output;
    };
    return executeRun({ ...services, compute }, id);
  }
  return { database, services, send, records, id, rows, execute };
}

test('a run that two processes plan to the end is stored once', async () => {
  const { database, rows, execute } = await withQueuedRun();
  await execute(() => {
    database.connection.exec('update runs set due_at = 1');
    return execute();
  });
  expect(rows('select status, attempts from runs')).toEqual([{ status: 'succeeded', attempts: 2 }]);
  expect(rows('select name from documents order by name')).toEqual([{ name: 'plan' }, { name: 'request' }]);
});

test.each([
  ['cancelled', 'POST', '/cancel', [{ status: 'cancelled' }], [{ name: 'request' }]],
  ['deleted', 'DELETE', '', [], []],
])('a run that is %s as its plan is finished leaves no plan', async (_, method, path, runs, documents) => {
  const { send, id, rows, execute } = await withQueuedRun();
  await execute(() => send(method, `/v1/runs/${id}${path}`));
  expect([rows('select status from runs'), rows('select name from documents')]).toEqual([runs, documents]);
});

test.each([
  ['finds no free thread', new ApiError('queue-full', 'No thread is free.')],
  ['cannot read the database', new Error('SQLITE_IOERR')],
  ['meets an export of D1', new Error('D1_ERROR: Currently processing a long-running export.')],
])('a run that %s lets others go first, and the attempt is not counted', async (_, error) => {
  const { services, id, rows, execute } = await withQueuedRun();
  const before = Date.now();
  await execute(() => Promise.reject(error));
  expect(rows('select status, attempts from runs')).toEqual([{ status: 'queued', attempts: 0 }]);
  expect(await services.store.queue.dueAt(id)).toBeGreaterThanOrEqual(before + 1000);
});

test("a long plan outlasts a moment's fault of the database", async () => {
  const { services, rows, execute } = await withQueuedRun();
  await execute(() => {
    letAMinutePass();
    vi.spyOn(services.store, 'atomic').mockRejectedValueOnce(new Error('SQLITE_BUSY'));
  });
  expect(rows('select status, attempts from runs')).toEqual([{ status: 'succeeded', attempts: 1 }]);
});

test('a plan that never fits on the disk does not hold the head of the queue', async () => {
  const { database, services, id, rows, execute } = await withQueuedRun();
  database.connection.exec(
    "create trigger full before insert on documents begin select raise(abort, 'SQLITE_FULL'); end",
  );
  await expect(execute(letAMinutePass)).rejects.toThrow('SQLITE_FULL');
  expect(rows('select status, attempts from runs')).toEqual([{ status: 'queued', attempts: 0 }]);
  expect(await services.store.queue.dueAt(id)).toBeGreaterThanOrEqual(Date.now() + MINUTE_MS);
});

test('a run that is stored is answered with 202, even if waiting for it fails', async () => {
  const { services, send, rows } = await withQueuedRun();
  vi.spyOn(services.store.runs, 'find').mockRejectedValueOnce(new Error('SQLITE_IOERR'));
  const { status, body } = await send('POST', '/v1/runs', RUN, { prefer: 'respond-async, wait=5' });
  expect(status).toBe(202);
  expect(rows('select id from runs')).toContainEqual({ id: body.id });
});

test('a 202 after a wait says that the preference was applied', async () => {
  const { send } = await withQueuedRun();
  const { status, headers } = await send('POST', '/v1/runs', RUN, { prefer: 'respond-async, wait=1' });
  expect([status, headers.get('preference-applied')]).toEqual([202, 'respond-async']);
});

test('a full queue refuses a run without parsing it', async () => {
  const { send } = await withQueuedRun({ BERTH_QUEUE_DEPTH: '1' });
  expect((await send('POST', '/v1/runs', '{ broken', ASYNC)).status).toBe(429);
});
