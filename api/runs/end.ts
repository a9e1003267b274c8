import type { Statement } from '../../db/database.ts';
import type { Ending } from '../../db/queue.ts';
import { isBatch, type RunRow } from '../../db/runs.ts';
import type { Store } from '../../db/store.ts';

/** Ends a queued run and tells its webhooks. The writes conflict if it has already ended. */
export const endingWrites = (store: Store, run: RunRow, ending: Ending, finishedAt?: number): Statement[] => [
  ...store.queue.end(run, ending, finishedAt),
  ...(isBatch(run) ? [] : [store.deliveries.insertFor(run)]),
];
