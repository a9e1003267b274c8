import { expect, test } from 'vitest';
import type { Lookups } from '../compute/lookups.ts';
import { encodeJson } from '../http/json.ts';
import { RUN } from '../routes/examples.ts';
import { readConfig } from '../runtime/config.ts';
import { THREAD_FILE } from './files.ts';
import { Pool } from './pool.ts';
import { NODE_DEFAULTS } from './settings.ts';

const { limits } = readConfig({ BERTH_MAX_MEMORY_MB: '16', BERTH_QUEUE_DEPTH: '1' }, NODE_DEFAULTS);
const asker = { lookups: {} as Lookups };
const small = { body: encodeJson(RUN), queue: false };

test('work that runs out of memory fails alone, and work past the queue depth is turned away', async () => {
  const pool = new Pool(THREAD_FILE, 1, limits);
  await pool.warmUp(0);
  // A queued request is not sized again, so this stands for one whose estimate was too low.
  const components = [{ id: 'a'.repeat(250), parallelism: 200_000 }];
  const huge = encodeJson({ cluster: RUN.cluster, topology: { components }, scheduler: 'even' });
  const outcomes = await Promise.allSettled([
    pool.compute('planQueuedRun', huge, asker),
    pool.compute('submitRun', small, asker),
    pool.compute('submitRun', small, asker),
  ]);
  await pool.close();
  expect(outcomes).toMatchObject([
    { reason: { kind: 'exhausted', message: expect.stringContaining('16 MB') } },
    { value: { planned: { summary: { tasks: 6 } } } },
    { reason: { kind: 'queue-full' } },
  ]);
});
