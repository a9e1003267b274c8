import type { DeliveryRow } from '../../db/deliveries.ts';
import { causesOf } from '../../db/errors.ts';
import type { RunRow } from '../../db/runs.ts';
import type { WebhookRow } from '../../db/webhooks.ts';
import { presentRun } from '../runs/present.ts';
import type { Services } from '../runtime/services.ts';
import { signedHeaders } from './signature.ts';
import { objectionTo } from './target.ts';

const TIMEOUT_SECONDS = 15;
/** If the sender dies, the delivery falls due again after this. */
const HELD_MS = 2 * TIMEOUT_SECONDS * 1000;
const GONE = 410;
const LONGEST_RETRY_AFTER_MS = 12 * 60 * 60 * 1000;
const DISABLED = `The webhook is disabled: its target answered HTTP ${GONE}.`;

interface Attempt {
  status: DeliveryRow['status'];
  lastResult: string;
  /** The target wants no more deliveries. */
  isGone?: boolean;
  /** It wants none before this time. */
  notBefore?: number;
}

/** `Retry-After` is a number of seconds or a date. */
function notBeforeOf({ headers }: Response): number | undefined {
  const [text, now] = [headers.get('retry-after') ?? '', Date.now()];
  const time = /^\d+$/.test(text) ? now + Number(text) * 1000 : Date.parse(text);
  return time > now ? Math.min(time, now + LONGEST_RETRY_AFTER_MS) : undefined;
}

function attemptOf(response: Response): Attempt {
  const lastResult = `HTTP ${response.status}`;
  if (response.ok) return { status: 'delivered', lastResult };
  if (response.status === GONE) return { status: 'failed', lastResult, isGone: true };
  return { status: 'pending', lastResult, notBefore: notBeforeOf(response) };
}

/** Node's code tells a wrong name from a closed port or a bad certificate. The message may quote the address. */
function noConnection(error: unknown): string {
  const [code] = causesOf(error).flatMap((cause) => ('code' in cause ? [cause.code] : []));
  return typeof code === 'string' ? `No connection (${code})` : 'No connection';
}

/** Undefined if the process stopped before the target answered. */
async function post(
  { config, stopping }: Services,
  webhook: WebhookRow,
  run: RunRow,
  { jobEvent }: DeliveryRow,
): Promise<Attempt | undefined> {
  if (webhook.events.length === 0) return { status: 'failed', lastResult: DISABLED };
  // The operator may have narrowed the list since the webhook was made. That may be mended, and another process
  // on the same file may have another list, so it is no reason to give up.
  const objection = objectionTo(webhook.url, config.webhookHosts);
  if (objection) return { status: 'pending', lastResult: objection };
  const data = presentRun(run);
  const body = JSON.stringify(jobEvent ?? { type: `run.${run.status}`, timestamp: data.finishedAt, data });
  const signed = await signedHeaders(webhook.secret, `msg_${run.id}_${webhook.id}`, body, Date.now());
  const stopper = new AbortController();
  const abort = () => stopper.abort();
  const timer = setTimeout(abort, TIMEOUT_SECONDS * 1000);
  stopping?.addEventListener('abort', abort);
  try {
    stopping?.throwIfAborted();
    const headers = { 'content-type': 'application/json', ...signed };
    // A redirect could lead off the allowed hosts, so it is not followed.
    const response = await fetch(webhook.url, {
      method: 'POST',
      headers,
      body,
      redirect: 'manual',
      signal: stopper.signal,
    });
    await response.body?.cancel();
    return attemptOf(response);
  } catch (error) {
    if (stopping?.aborted) return undefined;
    return { status: 'pending', lastResult: stopper.signal.aborted ? 'No answer in time' : noConnection(error) };
  } finally {
    clearTimeout(timer);
    stopping?.removeEventListener('abort', abort);
  }
}

/** Makes one attempt at a delivery that is due, unless another process is making it. */
export async function deliver(services: Services, due: DeliveryRow): Promise<void> {
  const { store, config, monitor } = services;
  const delivery = await store.deliveries.claim(due, Date.now() + HELD_MS);
  if (!delivery) return;
  const webhook = await store.webhooks.find({ id: delivery.webhookId, tenant: delivery.tenant });
  const run = await store.runs.find({ id: delivery.runId, tenant: delivery.tenant });
  if (!webhook || !run) return;
  const attempt = await post(services, webhook, run, delivery);
  if (!attempt) return store.atomic([store.deliveries.release(delivery)]);
  const { status, lastResult, isGone, notBefore } = attempt;
  const retrySeconds = config.webhookRetrySeconds.at(delivery.attempts - 1);
  const result =
    status === 'pending' && retrySeconds !== undefined
      ? { status, dueAt: Date.now() + retrySeconds * 1000 }
      : { status: status === 'pending' ? ('failed' as const) : status, dueAt: null };
  await store.atomic([
    store.deliveries.settle(delivery, { ...result, lastResult }),
    ...(notBefore ? [store.deliveries.postponeAll(webhook.id, notBefore)] : []),
    ...(isGone ? [store.webhooks.disable(webhook), store.deliveries.giveUpAll(webhook.id, DISABLED)] : []),
  ]);
  if (isGone) monitor.log.warn({ tenant: run.tenant, webhook: webhook.id }, 'webhook disabled');
  if (result.status === 'failed')
    monitor.log.warn({ tenant: run.tenant, webhook: webhook.id, subject: run.id, lastResult }, 'delivery given up');
}
