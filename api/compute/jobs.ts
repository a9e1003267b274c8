// Reads a job, takes one write through the engine's control loop, and gives back all that is to be stored.
import type { JobDocument, JobRow } from '../../db/jobs.ts';
import {
  type ControlledJob,
  type Decision,
  decideSteps,
  differ,
  type JobWrite,
  newJob,
  reportsDueAt,
  reportsSince,
  summaryOf,
  VersionConflict,
  withoutBusy,
  writeOfReports,
} from '../../engine/control/index.ts';
import { SAMPLES_KEPT } from '../../engine/index.ts';
import { JobApplied, JobRejected, JobRequest, type JobSummary, JobTraffic } from '../../schemas/job.ts';
import type { ServiceLimits } from '../../schemas/service-limits.ts';
import { encodeJson } from '../http/json.ts';
import { ApiError } from '../http/problem.ts';
import { parseBody } from '../validation/parse.ts';
import { type Context, drive } from './compute.ts';
import { InputLoader, withInputsInline } from './inputs.ts';
import { type Learned, learnedFrom } from './observations.ts';
import { readReports } from './reports.ts';
import { encodePlan, type Submission } from './runs.ts';
import { amongOthers, type Shared } from './shared-cluster.ts';
import { announceSize, checkSize } from './size.ts';
import { readStoredJob } from './stored-job.ts';

const DEFAULT_SECONDS = 60;
/** A job holds several means of its traffic at once, so a snapshot may have this share of a run's flows. */
const SHARE_OF_FLOWS = 0.1;

export type JobMessage =
  | { readonly kind: Exclude<JobWrite['kind'], 'cluster'>; readonly body: Uint8Array }
  | Extract<JobWrite, { kind: 'cluster' }>
  /** A worker's report has been stored. */
  | { readonly kind: 'reports'; readonly end: number; readonly seconds: number };

export interface JobOrder {
  readonly job: string;
  readonly message: JobMessage;
  readonly now: number;
  /** The id for a run, should the decision make one. */
  readonly runId: string;
}

export interface Decided extends Pick<Decision, 'at' | 'events' | 'point'> {
  /** The job as it was read. Undefined for a new one. */
  readonly last: JobRow | undefined;
  readonly name: string | null;
  /** With its stamp as it was before the decision. */
  readonly cluster: { readonly name: string; readonly stamp: string } | null;
  /** Whether it is new, or described anew in more than `busy`. */
  readonly isAltered: boolean;
  /** Whether the jobs that share its cluster are concerned. */
  readonly isShared: boolean;
  readonly shared: Shared | null;
  readonly summary: JobSummary;
  readonly reportsDueAt: number;
  /** Those that have changed. */
  readonly documents: Map<JobDocument, Uint8Array>;
  readonly run: (Submission & Required<Pick<Submission, 'request' | 'planned'>>) | null;
  readonly observation: (Learned & { readonly run: string }) | null;
}

export interface Ignored {
  readonly last: JobRow;
  readonly ignored: string;
}

export const unregistered = (job: string): ApiError =>
  new ApiError('not-found', `There is no job ${JSON.stringify(job)}. Register it with PUT /v1/jobs/{id}.`);

const timeOf = (at: string | undefined, now: number): number => (at === undefined ? now : Date.parse(at));

const trafficLimits = (limits: ServiceLimits): ServiceLimits => ({
  ...limits,
  flows: Math.ceil(limits.flows * SHARE_OF_FLOWS),
});

async function readDescription(body: Uint8Array, now: number, context: Context): Promise<JobWrite & { name?: string }> {
  const sent = parseBody(JobRequest, body, context.limits);
  const { current, at, name, topology = { components: [] }, ...rest } = await withInputsInline(sent, body, context);
  const description = { ...rest, topology };
  checkSize({ ...description, current }, context.limits);
  return { kind: 'describe', description, current, name, at: timeOf(at, now) };
}

async function readWrite(
  { job: name, message, now }: JobOrder,
  job: ControlledJob | undefined,
  context: Context,
): Promise<(JobWrite & { name?: string }) | null> {
  const { limits } = context;
  if (message.kind === 'describe') return readDescription(message.body, now, context);
  if (!job) throw unregistered(name);
  if (message.kind === 'cluster') return message;
  if (message.kind === 'reports') {
    const { end, seconds } = message;
    const range = { job: name, since: reportsSince(job, end, seconds) + 1, until: end };
    return writeOfReports(job, await readReports(range, context), end);
  }
  const { kind, body } = message;
  if (kind !== 'traffic') {
    const sent = parseBody(kind === 'applied' ? JobApplied : JobRejected, body, limits);
    return { ...sent, kind, at: timeOf(sent.at, now) };
  }
  const sent = parseBody(JobTraffic, body, limits);
  const traffic = await InputLoader.gather(body, context, (loader) => loader.load('snapshot', sent.traffic, 'traffic'));
  return { kind, traffic, seconds: sent.seconds ?? DEFAULT_SECONDS, measured: sent.measured, at: timeOf(sent.at, now) };
}

/** Nodes that another job of the cluster has already brought are no change to the decision, but are to the record. */
const hasOtherNodes = (sent: ControlledJob['description'], stored: ControlledJob['description']): boolean =>
  JSON.stringify(sent.cluster) !== JSON.stringify(stored.cluster);

function changedDocuments(
  before: ControlledJob | undefined,
  { description, state }: ControlledJob,
): Decided['documents'] {
  const documents: Decided['documents'] = new Map([['state', encodeJson(state)]]);
  if (description !== before?.description) documents.set('description', encodeJson(description));
  if (state.assignment !== before?.state.assignment) documents.set('assignment', encodeJson(state.assignment));
  return documents;
}

export async function decideJob(order: JobOrder, context: Context): Promise<Decided | Ignored> {
  const { lookups } = context;
  const stored = await readStoredJob(order.job, context);
  const before = stored?.controlled;
  const last = stored?.row;
  if (before) announceSize(before.description, context.limits);
  const write = await readWrite(order, before, context);
  const job = before ?? (write?.kind === 'describe' ? newJob(write.description, write.at) : undefined);
  if (!job || !write) return ignore(order, last, 'The reports do not yet make a snapshot.');
  if (write.kind === 'traffic')
    checkSize({ ...job.description, traffic: write.traffic }, trafficLimits(context.limits));

  const { clusterName } = write.kind === 'describe' ? write.description : job.description;
  const cluster = clusterName === undefined ? null : { name: clusterName, stamp: await lookups.stamp(clusterName) };
  const calibration = await lookups.calibration(order.job);
  const samples = job.state.trial ? await lookups.samples(order.job, SAMPLES_KEPT) : [];
  const among = cluster && (await amongOthers(cluster.name, order.job, job, write, context));
  const seen = among ?? { job, write };
  const steps = decideSteps(seen.job, seen.write, { runId: order.runId, calibration, samples });
  const decision = await drive(steps, context).catch((error: unknown) => {
    throw error instanceof VersionConflict ? new ApiError('conflict', error.message) : error;
  });
  if (decision.ignored !== null) return ignore(order, last, decision.ignored);

  const { at, events, point, run, observation } = decision;
  const name = write.kind === 'describe' ? write.name : (last?.name ?? undefined);
  // The job is stored as it was described, without the other jobs of its cluster.
  const isRedescribed =
    write.kind === 'describe' &&
    (decision.description !== seen.job.description || hasOtherNodes(write.description, job.description));
  const own = isRedescribed ? { ...write.description, policy: decision.description.policy } : job.description;
  const documents = changedDocuments(before, { description: own, state: decision.state });
  return {
    last,
    name: name ?? null,
    cluster,
    isAltered: !before || (isRedescribed && differ(withoutBusy(own), withoutBusy(before.description))),
    isShared: write.kind === 'describe' || documents.has('assignment') || decision.state.applied !== job.state.applied,
    shared: among?.sharedOf(decision) ?? null,
    summary: summaryOf(decision),
    reportsDueAt: reportsDueAt(decision),
    documents,
    at,
    events,
    point,
    run: run && {
      name,
      job: order.job,
      scheduler: run.request.scheduler ?? 'auto',
      inputs: {},
      request: encodeJson({ ...run.request, name, job: order.job }),
      planned: encodePlan(run.plan),
    },
    observation: observation && { run: observation.run, ...learnedFrom(observation.sample, samples) },
  };
}

function ignore({ job }: JobOrder, last: JobRow | undefined, ignored: string): Ignored {
  if (!last) throw unregistered(job);
  return { last, ignored };
}
