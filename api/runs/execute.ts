import type { Statement } from '../../db/database.ts';
import { isConflict, isUnavailable } from '../../db/errors.ts';
import { isBatch, type RunRow } from '../../db/runs.ts';
import { ENGINE_VERSION } from '../../engine/index.ts';
import { lookupsFor } from '../compute/lookups.ts';
import { ApiError, explain } from '../http/problem.ts';
import type { Services } from '../runtime/services.ts';
import { batchEndingWrites } from './batch.ts';
import { endingWrites } from './end.ts';
import { Lease } from './lease.ts';
import { readRunDocument } from './present.ts';

/** A run that takes its process down leaves no trace but a lapsed lease. After this many, it is taken to be the cause. */
const MOST_ATTEMPTS = 5;
const WRITE_TRIES = 3;
const PAUSE_MS = 1000;

const failure = ({ store }: Services, run: RunRow, error: ApiError): Statement[] =>
  endingWrites(store, run, { status: 'failed', error: error.toProblem() });

async function plan(services: Services, run: RunRow, lease: Lease): Promise<Statement[]> {
  const { store, compute } = services;
  if (run.attempts > MOST_ATTEMPTS)
    throw new ApiError(
      'exhausted',
      `Planning stopped without an answer ${MOST_ATTEMPTS} times, most likely for want of memory or time. ` +
        'Lower `options.effort`, or send a smaller job.',
    );
  const request = await readRunDocument(store, run, 'request');
  const asker = {
    tenant: run.tenant,
    lookups: lookupsFor(store, run.tenant),
    onProgress: (progress: number) => lease.checkIn(progress),
    signal: lease.signal,
  };
  if (isBatch(run)) return batchEndingWrites(store, run, await compute('planQueuedBatch', request, asker));
  const planned = await compute('planQueuedRun', request, asker);
  return [
    ...endingWrites(store, run, { status: 'succeeded', summary: planned.summary, progress: 1, engine: ENGINE_VERSION }),
    ...store.documents.insert(run, 'plan', await store.documents.pack(planned.plan)),
  ];
}

const timeSpentOn = ({ startedAt }: RunRow): number => (startedAt === null ? 0 : Date.now() - startedAt);

/** Lets other runs go first, for as long as this attempt took: at once, it would most likely meet the same fault. */
const postponement = ({ store }: Services, run: RunRow): Statement =>
  store.queue.release(run, Date.now() + Math.max(PAUSE_MS, timeSpentOn(run)));

/** A run that stopped through no fault of its own goes back into the queue, if it is still ours to give back. */
function afterError(services: Services, run: RunRow, lease: Lease, error: unknown): Statement[] {
  if (lease.signal.aborted || services.stopping?.aborted) return [services.store.queue.release(run)];
  const cause = explain(error, services.reportError);
  const mayPass = cause.kind === 'queue-full' || cause.kind === 'unavailable';
  return mayPass ? [postponement(services, run)] : failure(services, run, cause);
}

/** A plan that took long to make is not thrown away for a moment's fault of the database. */
async function save({ store }: Services, run: RunRow, lease: Lease, writes: Statement[]): Promise<void> {
  const mostTries = timeSpentOn(run) > WRITE_TRIES * PAUSE_MS ? WRITE_TRIES : 1;
  for (let tries = 1; ; tries++) {
    try {
      return await store.atomic(writes);
    } catch (error) {
      if (!isUnavailable(error) || tries === mostTries || lease.signal.aborted) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

/** Plans a queued run, if it can be claimed. Safe to call any number of times, from any number of processes. */
export async function executeRun(services: Services, runId: string): Promise<void> {
  const { store, config } = services;
  const run = await store.queue.claim(runId, config.leaseSeconds * 1000);
  if (!run) return;
  const lease = new Lease(services, run);
  try {
    const writes = await plan(services, run, lease).catch((error) => afterError(services, run, lease, error));
    await save(services, run, lease, writes);
  } catch (error) {
    if (isUnavailable(error)) await store.atomic([postponement(services, run)]);
    if (!isConflict(error)) throw error;
  } finally {
    lease.stop();
  }
}
