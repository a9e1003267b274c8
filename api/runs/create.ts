import { isConflict } from '../../db/errors.ts';
import { newOwned, type Owned } from '../../db/ids.ts';
import type { RunRow } from '../../db/runs.ts';
import { ENGINE_VERSION } from '../../engine/index.ts';
import type { Submission } from '../compute/runs.ts';
import type { Call, Reply } from '../dispatch/route.ts';
import { encodeJson } from '../http/json.ts';
import { ApiError, expectedError } from '../http/problem.ts';
import { endingWrites } from './end.ts';
import { encodeRun, runContent } from './present.ts';
import { awaitRun, hasEnded } from './wait.ts';

const LONGEST_WAIT_SECONDS = 60;
const PACKED_EARLY_BYTES = 256 * 1024;

interface Preference {
  async: boolean;
  waitSeconds: number;
}

/** RFC 7240. Whoever did not ask for a 202 is kept waiting as long as is safe before getting one. */
export function preferenceOf(request: Request): Preference {
  const header = request.headers.get('prefer') ?? '';
  const async = /(^|,)\s*respond-async\s*($|[,;])/i.test(header);
  const wait = header.match(/(?:^|[,;])\s*wait\s*=\s*"?(\d+)/i)?.[1] ?? (async ? 0 : Infinity);
  return { async, waitSeconds: Math.min(Number(wait), LONGEST_WAIT_SECONDS) };
}

/** The row of a run that is already planned, or else is to be queued. */
export function newRun(owned: Owned, { name, job, scheduler, inputs, planned }: Submission): RunRow {
  return {
    ...owned,
    name: name ?? null,
    job: job ?? null,
    batch: null,
    status: planned ? 'succeeded' : 'queued',
    scheduler,
    engine: ENGINE_VERSION,
    inputs,
    progress: planned ? 1 : 0,
    startedAt: planned ? owned.createdAt : null,
    finishedAt: planned ? Date.now() : null,
    summary: planned?.summary ?? null,
    error: null,
    dueAt: planned ? null : owned.createdAt,
    attempts: 0,
  };
}

export async function requireRoomInQueue({ services, caller }: Call): Promise<void> {
  const { queueDepth } = services.config.limits;
  if ((await services.store.queue.depth(caller.tenant)) < queueDepth) return;
  throw new ApiError('queue-full', `${queueDepth} runs are unfinished. Wait for one to end, or cancel one.`, {
    'retry-after': '5',
  });
}

/** Nobody will ask for a run whose sender did not want it queued, has hung up, and has no key to get its id by. */
const isAbandoned = (request: Request): boolean =>
  request.signal.aborted && !preferenceOf(request).async && !request.headers.has('idempotency-key');

async function cancel({ services: { store, enqueue } }: Call, run: RunRow): Promise<void> {
  try {
    await store.atomic(endingWrites(store, run, { status: 'cancelled', progress: run.progress }));
    await enqueue(run.id);
  } catch (error) {
    if (!isConflict(error)) throw error;
  }
}

/** Answers as if the run had been planned inside the request, if it ends in time. */
async function awaitAnswer(call: Call, queued: RunRow, seconds: number, accepted: Reply['headers']): Promise<Reply> {
  const run = await awaitRun(call, queued, seconds);
  if (!hasEnded(run) && isAbandoned(call.request)) await cancel(call, run);
  const headers = { location: `/v1/runs/${run.id}` };
  if (run.error) {
    const problemHeaders = { ...headers, 'content-type': 'application/problem+json' };
    return { status: run.error.status, headers: problemHeaders, body: encodeJson(run.error) };
  }
  const content = await runContent(call.services.store, run);
  return run.status === 'succeeded'
    ? { status: 201, headers, ...content }
    : { status: 202, headers: accepted, ...content };
}

/** The run is stored by now, so a fault leaves the 202 standing: an error would have the sender queue it twice. */
async function startQueuedRun(call: Call, run: RunRow, waitSeconds: number, accepted: Reply['headers']) {
  const { enqueue, reportError } = call.services;
  await enqueue(run.id).catch(reportError);
  if (waitSeconds === 0) return undefined;
  return awaitAnswer(call, run, waitSeconds, accepted).catch((error: unknown) => {
    if (!expectedError(error)) reportError(error);
    return undefined;
  });
}

export async function createRun(call: Call): Promise<Reply> {
  const { documents, runs } = call.services.store;
  const preference = preferenceOf(call.request);
  const receivedAt = Date.now();
  // Asked again below. Here it spares a full queue the reading of the body.
  if (preference.async) await requireRoomInQueue(call);
  // A body is compressed while it is planned, unless that would take a core from others for long.
  const [submission, packedBody] = await Promise.all([
    call.compute('submitRun', { body: call.body, queue: preference.async }),
    call.body.length <= PACKED_EARLY_BYTES ? documents.pack(call.body) : undefined,
  ]);
  const { planned, request } = submission;
  const run = newRun(newOwned('run', call.caller, receivedAt), submission);
  const headers: Record<string, string> = { location: `/v1/runs/${run.id}` };
  const writes = [
    runs.insert(run),
    ...documents.insert(run, 'request', (!request && packedBody) || (await documents.pack(request ?? call.body))),
  ];
  const change = { subject: run.id, writes };
  if (planned) {
    writes.push(...documents.insert(run, 'plan', await documents.pack(planned.plan)));
    return { status: 201, headers, body: encodeRun(run, planned.plan), change };
  }
  await requireRoomInQueue(call);
  if (preference.async) headers['preference-applied'] = 'respond-async';
  const afterCommit = () => startQueuedRun(call, run, preference.waitSeconds, headers);
  return { status: 202, headers, body: encodeRun(run), change, afterCommit };
}
