// A decision is stored whole in one transaction: the job, its events, its run, and the deliveries that tell of it.
import type { Statement } from '../../db/database.ts';
import type { Packed } from '../../db/documents.ts';
import { newOwned, type Owned } from '../../db/ids.ts';
import type { JobDocument, JobRow } from '../../db/jobs.ts';
import type { JobUpdate } from '../../schemas/job.ts';
import type { JobWebhookEvent } from '../../schemas/webhook.ts';
import type { Decided, JobMessage } from '../compute/jobs.ts';
import { retryingConflicts } from '../dispatch/retry.ts';
import type { Call, Reply } from '../dispatch/route.ts';
import { encodeJson } from '../http/json.ts';
import { ApiError, expectedError } from '../http/problem.ts';
import { newRun } from '../runs/create.ts';
import { jobOf, presentJob } from './present.ts';

/** A job's older runs are deleted, with what was observed under them. */
const RUNS_KEPT = 100;

async function requireRoom({ services, caller }: Call): Promise<void> {
  const { jobs } = services.config.limits;
  if ((await services.store.jobs.count(caller.tenant)) < jobs) return;
  throw new ApiError(
    'conflict',
    `A tenant may have ${jobs} jobs. Delete one, or ask the operator to raise BERTH_MAX_JOBS.`,
  );
}

function nextRow(call: Call, decided: Decided, runId: string): JobRow {
  const { last, name, cluster, summary, reportsDueAt } = decided;
  const revision = (last?.revision ?? 0) + 1;
  const revisionOf = (document: JobDocument): number =>
    last && !decided.documents.has(document) ? last.documents[document] : revision;
  return {
    ...(last ?? newOwned('job', call.caller)),
    job: jobOf(call),
    name,
    clusterName: cluster?.name ?? null,
    revision,
    documents: {
      description: revisionOf('description'),
      state: revisionOf('state'),
      assignment: revisionOf('assignment'),
    },
    status: summary.status,
    summary,
    reportsDueAt,
    runs: [...(last?.runs ?? []), ...(decided.run ? [runId] : [])].slice(-RUNS_KEPT),
  };
}

function clusterWrites({ services, caller: { tenant } }: Call, { last, cluster, isShared }: Decided): Statement[] {
  if (!isShared) return [];
  const { sharedClusters } = services.store;
  const touched = new Set([last?.clusterName ?? [], cluster?.name ?? []].flat());
  return [
    ...(cluster ? [sharedClusters.unchanged(tenant, cluster.name, cluster.stamp)] : []),
    ...[...touched].flatMap((name) => sharedClusters.touch(tenant, name)),
  ];
}

async function claimWrites({ services }: Call, row: JobRow, { shared }: Decided): Promise<Statement[]> {
  const { sharedClusters, documents } = services.store;
  if (!shared || row.clusterName === null) return [];
  return [
    ...sharedClusters.writeClaim(row, await documents.pack(shared.claim)),
    ...(shared.nodes ? sharedClusters.writeNodes(row.tenant, row.clusterName, await documents.pack(shared.nodes)) : []),
  ];
}

/** For work that follows a write, whose failure the sender can do nothing about. */
function reportUnexpected({ services }: Call, error: unknown): void {
  if (!expectedError(error)) services.reportError(error);
}

/** Has other jobs of the cluster check their placements. One that fails here tries again at its next write. */
async function wake(call: Call, jobs: readonly string[], at: number): Promise<void> {
  for (const id of jobs)
    await retryingConflicts(() =>
      writeAtOnce({ ...call, target: { ...call.target, id } }, { kind: 'cluster', at }),
    ).catch((error: unknown) => reportUnexpected(call, error));
}

/** Offers the room of a job that has left a cluster to those that are blocked there. */
export async function afterLeaving(call: Call, clusterName: string, at: number): Promise<void> {
  await call
    .compute('blockedJobsOf', clusterName)
    .then((jobs) => wake(call, jobs, at))
    .catch((error: unknown) => reportUnexpected(call, error));
}

/** For a write that is no request of its own. */
export async function writeAtOnce(call: Call, message: JobMessage): Promise<void> {
  const reply = await writeJob(call, message);
  const writes = reply.writes ?? reply.change?.writes;
  if (writes) await call.services.store.atomic(writes);
  await reply.afterCommit?.();
}

async function runWrites(
  { services: { store } }: Call,
  row: JobRow,
  decided: Decided,
  owned: Owned,
): Promise<Statement[]> {
  const event = decided.events.findLast(({ run }) => run === owned.id);
  if (!decided.run || !event) return [];
  const run = newRun(owned, decided.run);
  const type = event.action === 'advise' ? 'job.advised' : 'job.changed';
  const news: JobWebhookEvent = { type, timestamp: event.at, data: { job: row.job, ...event } };
  const dropped = (decided.last?.runs ?? []).filter((id) => !row.runs.includes(id)).map((id) => ({ ...owned, id }));
  return [
    store.runs.insert(run),
    ...store.documents.insert(run, 'request', await store.documents.pack(decided.run.request)),
    ...store.documents.insert(run, 'plan', await store.documents.pack(decided.run.planned.plan)),
    store.deliveries.insertFor(run, news),
    ...dropped.flatMap((old) => [...store.runs.delete(old), store.observations.forgetRun(old)]),
  ];
}

async function writesOf(call: Call, row: JobRow, decided: Decided, run: Owned): Promise<Statement[]> {
  const { store } = call.services;
  const { last, events, point, observation } = decided;
  const contents = new Map<JobDocument, Packed>();
  for (const [document, json] of decided.documents) contents.set(document, await store.documents.pack(json));
  return [
    ...store.jobs.write(last, row, contents),
    ...store.jobEvents.append(row, events, point),
    ...clusterWrites(call, decided),
    ...(await claimWrites(call, row, decided)),
    ...(await runWrites(call, row, decided, run)),
    ...(observation
      ? [store.observations.insert({ ...newOwned('observation', call.caller), job: row.job, ...observation })]
      : []),
  ];
}

/** Decides on the job as it is now. The reply's writes conflict if another write comes first. */
export async function writeJob(call: Call, message: JobMessage): Promise<Reply> {
  const { monitor, enqueue, reportError } = call.services;
  const run = newOwned('run', call.caller);
  const decided = await call.compute('decideJob', { job: jobOf(call), message, now: run.createdAt, runId: run.id });
  if ('ignored' in decided) {
    const update: JobUpdate = { ...presentJob(decided.last), events: [], ignored: decided.ignored };
    return { status: 200, body: encodeJson(update) };
  }
  const { last, events, at } = decided;
  if (!last) await requireRoom(call);
  const row = nextRow(call, decided, run.id);
  const writes = await writesOf(call, row, decided, run);
  const update: JobUpdate = { ...presentJob(row), events, ignored: null };
  // The record of changes would grow with every snapshot, so it has only what alters the job or its placement.
  const isRecorded = decided.isAltered || events.some(({ action }) => action !== 'wait' && action !== 'blocked');
  return {
    status: last ? 200 : 201,
    body: encodeJson(update),
    ...(isRecorded ? { change: { subject: row.job, writes } } : { writes }),
    async afterCommit() {
      for (const event of events) monitor.decided(row, event);
      if (decided.run) await enqueue(run.id).catch(reportError);
      if (decided.shared) await wake(call, decided.shared.concerned, at);
      if (last?.clusterName && last.clusterName !== row.clusterName) await afterLeaving(call, last.clusterName, at);
      return undefined;
    },
  };
}
