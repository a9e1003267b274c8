import type { Queue } from '@cloudflare/workers-types';
import { purgeSteps } from '../operations/purge.ts';
import { executeRun } from '../runs/execute.ts';
import type { Services } from '../runtime/services.ts';
import { deliver } from '../webhooks/deliver.ts';
import type { RunMessage } from './services.ts';

const LONGEST_DELAY_SECONDS = 12 * 60 * 60;
/** Work that has been due for this long has probably lost its message. */
const OVERDUE_MS = 60_000;
const SWEPT_AT_ONCE = 100;
/** An invocation may have six connections open. A further delivery would spend its time waiting for one. */
const DELIVERIES_AT_ONCE = 5;
/** A step takes three queries, and an invocation may make 1,000. */
const MOST_PURGE_STEPS = 200;

/** Does what a run has waiting, and sends itself a message for whatever must wait longer. */
export async function consume(services: Services, queue: Queue<RunMessage>, { runId }: RunMessage): Promise<void> {
  await executeRun(services, runId);
  const { store } = services;
  const due = (await store.deliveries.ofRun(runId)).filter(({ dueAt }) => dueAt !== null && dueAt <= Date.now());
  for (let first = 0; first < due.length; first += DELIVERIES_AT_ONCE)
    await Promise.all(due.slice(first, first + DELIVERIES_AT_ONCE).map((delivery) => deliver(services, delivery)));
  const deliveries = await store.deliveries.ofRun(runId);
  const dueAt = Math.min(
    (await store.queue.dueAt(runId)) ?? Infinity,
    ...deliveries.map((row) => row.dueAt ?? Infinity),
  );
  if (dueAt === Infinity) return;
  const delaySeconds = Math.min(Math.max(Math.ceil((dueAt - Date.now()) / 1000), 1), LONGEST_DELAY_SECONDS);
  await queue.send({ runId }, { delaySeconds });
}

/** The database is the record of what must be done, and the queue only says when. This mends what the queue lost. */
export async function sweep(services: Services): Promise<void> {
  const { store, config, enqueue } = services;
  for (const runId of await store.queue.due(SWEPT_AT_ONCE, Date.now() - OVERDUE_MS)) await enqueue(runId);
  for (const { runId } of await store.deliveries.due(SWEPT_AT_ONCE, Date.now() - OVERDUE_MS)) await enqueue(runId);
  const purge = purgeSteps(store, config.retentionDays);
  for (let step = 0; step < MOST_PURGE_STEPS && !(await purge.next()).done; step++);
}
