import { afterAll, expect, test, vi } from 'vitest';
import type { Lookups } from '../compute/lookups.ts';
import { encodeJson } from '../http/json.ts';
import { RUN } from '../routes/examples.ts';
import { readConfig } from '../runtime/config.ts';
import { THREAD_FILE } from './files.ts';
import { Pool } from './pool.ts';
import { NODE_DEFAULTS } from './settings.ts';

const PATIENCE = { timeout: 40_000 };
const limitsWith = (variables: object) => readConfig(variables, NODE_DEFAULTS).limits;
const asking = (tenant: string, signal?: AbortSignal) => ({ tenant, lookups: {} as Lookups, signal });
const runOf = (request: object) => ({ body: encodeJson({ ...request, scheduler: 'even' }), queue: false });
const small = runOf(RUN);
const large = runOf({ cluster: RUN.cluster, topology: { components: [{ id: 'a', parallelism: 3000 }] } });

const pool = new Pool(THREAD_FILE, 2, limitsWith({ BERTH_QUEUE_DEPTH: '2' }));
afterAll(() => pool.close());

/** Takes a thread without using the processor, and never reaches a step: its stored cluster does not arrive. */
function stuck(tenant: string, signal?: AbortSignal) {
  const content = vi.fn(() => new Promise<never>(() => {}));
  const input = runOf({ ...RUN, cluster: 'cluster_0' });
  const outcome = pool.compute('submitRun', input, { tenant, signal, lookups: { content } as unknown as Lookups });
  const started = () => vi.waitFor(() => expect(content).toHaveBeenCalled(), PATIENCE);
  return { started, failure: outcome.catch((error: unknown) => error) };
}

test('while one tenant holds every planning thread, its small work goes on, and another tenant takes one over', async () => {
  const sender = new AbortController();
  const hogs = [stuck('a', sender.signal), stuck('a', sender.signal)];
  for (const { started } of hogs) await started();
  expect(await pool.compute('submitRun', small, asking('a'))).toMatchObject({ planned: { summary: { tasks: 6 } } });

  // The reserved thread gives large work back, and it waits.
  const behind = pool.compute('submitRun', large, asking('a'));
  await vi.waitFor(() => expect(pool.waiting).toBe(1), PATIENCE);
  expect((await pool.compute('submitRun', large, asking('b'))).planned?.summary.tasks).toBe(3000);

  sender.abort('gone');
  expect(await Promise.all(hogs.map(({ failure }) => failure))).toEqual(['gone', 'gone']);
  expect((await behind).planned?.summary.tasks).toBe(3000);
});

test("the queue depth is each tenant's own, and work that is cut off by closing is `unavailable`", async () => {
  const crowd = Array.from({ length: 6 }, () => stuck('c').failure);
  expect(await crowd[5]).toMatchObject({ kind: 'queue-full' });
  const other = stuck('d').failure;
  await pool.close();
  expect([await crowd[0], await other]).toMatchObject([{ kind: 'unavailable' }, { kind: 'unavailable' }]);
});

test('work that runs out of memory fails alone', async () => {
  const cramped = new Pool(THREAD_FILE, 1, limitsWith({ BERTH_MAX_MEMORY_MB: '16' }));
  // A queued request is not checked again, so this stands for one whose estimate was too low.
  const components = [{ id: 'a'.repeat(250), parallelism: 200_000 }];
  const huge = encodeJson({ cluster: RUN.cluster, topology: { components }, scheduler: 'even' });
  const failure = await cramped.compute('planQueuedRun', huge, asking('a')).catch((error: unknown) => error);
  const { planned } = await cramped.compute('submitRun', small, asking('a'));
  await cramped.close();
  expect(failure).toMatchObject({ kind: 'exhausted', message: expect.stringContaining('16 MB') });
  expect(planned?.summary.tasks).toBe(6);
});
