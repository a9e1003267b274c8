import { purgeSteps } from '../operations/purge.ts';
import { executeRun } from '../runs/execute.ts';
import type { Services } from '../runtime/services.ts';
import { deliver } from '../webhooks/deliver.ts';
import { type Queues, type RunMessage, sendFor } from './queues.ts';

/** Work that has been due for this long has probably lost its message. */
const OVERDUE_MS = 60_000;
const SWEPT_AT_ONCE = 100;
/** An invocation may have six connections open. A further delivery would spend its time waiting for one. */
const DELIVERIES_AT_ONCE = 5;
/** A step takes three queries, and an invocation may make 1,000. */
const MOST_PURGE_STEPS = 200;

/** The run of another tenant that has a better claim to this invocation than the message's. */
async function rivalOf({ store }: Services, { runId, gaveWay }: RunMessage): Promise<string | undefined> {
  const [first] = gaveWay ? [] : await store.queue.firstDue();
  if (!first || (await store.runs.findQueued({ id: runId, tenant: first.tenant }))) return undefined;
  return first.id;
}

/** Cloudflare's queue is first in, first out. So that no tenant waits for all of another's runs, a message gives way once. */
async function plan(services: Services, queues: Queues, message: RunMessage): Promise<void> {
  const rival = await rivalOf(services, message);
  if (!rival) {
    await executeRun(services, message.runId);
    return sendFor(services.store, queues, message.runId, 1);
  }
  await queues.RUNS.send({ runId: message.runId, gaveWay: true });
  await executeRun(services, rival);
  await sendFor(services.store, queues, rival, 1);
}

/** One round of attempts, which fits the 30 s that work may go on after its invocation. */
async function deliverSome(services: Services, queues: Queues, runId: string): Promise<void> {
  const due = (await services.store.deliveries.ofRun(runId))
    .filter(({ dueAt }) => dueAt !== null && dueAt <= Date.now())
    .sort((a, b) => a.attempts - b.attempts);
  await Promise.all(due.slice(0, DELIVERIES_AT_ONCE).map((delivery) => deliver(services, delivery)));
  await sendFor(services.store, queues, runId);
}

/** Does what a message asks, and sends another for whatever the run still has waiting. */
export const consume = (services: Services, queues: Queues, message: RunMessage): Promise<void> =>
  message.delivers ? deliverSome(services, queues, message.runId) : plan(services, queues, message);

/** The database is the record of what must be done, and the queue only says when. This mends what the queue lost. */
export async function sweep(services: Services): Promise<void> {
  const { store, config, enqueue } = services;
  for (const runId of await store.queue.due(SWEPT_AT_ONCE, Date.now() - OVERDUE_MS)) await enqueue(runId);
  for (const { runId } of await store.deliveries.due(SWEPT_AT_ONCE, Date.now() - OVERDUE_MS)) await enqueue(runId);
  const purge = purgeSteps(store, config.retentionDays);
  for (let step = 0; step < MOST_PURGE_STEPS && !(await purge.next()).done; step++);
}
