import { afterEach, expect, test, vi } from 'vitest';
import { openSqlite } from '../node/sqlite.ts';
import { CLUSTER } from '../routes/examples.ts';
import { appOn } from '../testing/in-process.ts';

afterEach(() => void vi.useRealTimers());

test('a key is held for as long as its request lives, and soon lets a retry in once that is dropped', async () => {
  vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'] });
  const { services, send } = appOn(await openSqlite(':memory:'));
  const post = () => send('POST', '/v1/clusters', CLUSTER, { 'idempotency-key': 'k' });
  await new Promise<void>((started) => {
    vi.spyOn(services, 'compute').mockImplementationOnce(() => new Promise<never>(() => started()));
    post();
  });
  vi.advanceTimersByTime(3_600_000);
  expect((await post()).status).toBe(409);

  // As Workers drop a request: it never ends, and its timers stop.
  const droppedAt = Date.now();
  vi.clearAllTimers();
  vi.setSystemTime(droppedAt + 5000);
  expect((await post()).status).toBe(201);
});
