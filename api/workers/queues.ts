import type { Queue, QueueSendOptions } from '@cloudflare/workers-types';
import { min } from 'd3-array';
import { isBatch } from '../../db/runs.ts';
import type { Store } from '../../db/store.ts';

const LONGEST_DELAY_SECONDS = 12 * 60 * 60;
/** Cloudflare's limit. */
const SENT_AT_ONCE = 100;

export interface RunMessage {
  runId: string;
  /** It is for the run's webhooks, and not for planning. */
  delivers?: boolean;
  /** It has let another tenant's run go first. */
  gaveWay?: boolean;
}

export interface Queues {
  RUNS: Queue<RunMessage>;
  /** Without it, deliveries share the runs' queue. */
  DELIVERIES?: Queue<RunMessage>;
}

const delayUntil = (dueAt: number, leastSeconds = 0): QueueSendOptions => ({
  delaySeconds: Math.min(Math.max(Math.ceil((dueAt - Date.now()) / 1000), leastSeconds), LONGEST_DELAY_SECONDS),
});

async function sendDeliveries(queue: Queue<RunMessage>, runIds: readonly string[]): Promise<void> {
  const messages = runIds.map((runId) => ({ body: { runId, delivers: true } }));
  for (let first = 0; first < messages.length; first += SENT_AT_ONCE)
    await queue.sendBatch(messages.slice(first, first + SENT_AT_ONCE));
}

/** Sends a message for what the run has waiting, if anything, timed for when that is due. */
export async function sendFor(store: Store, queues: Queues, runId: string, leastSecondsToPlan = 0): Promise<void> {
  const { RUNS, DELIVERIES = RUNS } = queues;
  const planAt = await store.queue.dueAt(runId);
  if (planAt !== null) return void (await RUNS.send({ runId }, delayUntil(planAt, leastSecondsToPlan)));
  if (isBatch({ id: runId })) return sendDeliveries(DELIVERIES, await store.deliveries.pendingInBatch(runId));
  const deliverAt = min(await store.deliveries.ofRun(runId), ({ dueAt }) => dueAt);
  if (deliverAt !== undefined) await DELIVERIES.send({ runId, delivers: true }, delayUntil(deliverAt));
}
