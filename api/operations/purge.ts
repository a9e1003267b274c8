import type { Store } from '../../db/store.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

/** Deletes what has expired, and pauses after each small transaction. Whoever drives it may stop at any pause. */
export async function* purgeSteps(store: Store, retentionDays: number | null): AsyncGenerator<void> {
  for (const expiring of [store.replays, store.reports]) while (await expiring.purge()) yield;
  if (retentionDays === null) return;
  const expiry = Date.now() - retentionDays * DAY_MS;
  while (await store.jobEvents.purgeBefore(expiry)) yield;
  yield* store.retention.purgeBefore(expiry);
}
