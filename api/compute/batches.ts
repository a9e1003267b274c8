import { type BatchJob, type BatchOutcome, checkBatch, planClusterSteps } from '../../engine/index.ts';
import { BatchRequest } from '../../schemas/batch.ts';
import type { BatchReport } from '../../schemas/batch-report.ts';
import type { Cluster } from '../../schemas/cluster.ts';
import type { Problem } from '../../schemas/problem.ts';
import type { Labels } from '../../schemas/resource.ts';
import type { InputIds } from '../../schemas/run.ts';
import { encodeJson } from '../http/json.ts';
import { ApiError } from '../http/problem.ts';
import { parseBody, parseJson } from '../validation/parse.ts';
import { type Context, drive } from './compute.ts';
import { InputLoader, inputIdsOf } from './inputs.ts';
import { knowledgeOf } from './observations.ts';
import { encodePlan, type Submission } from './runs.ts';
import { storedJobsOf } from './shared-cluster.ts';
import { checkBatchSize } from './size.ts';

export interface BatchRun extends Submission {
  request: Uint8Array;
  error?: Problem;
}

export interface PlannedBatch {
  readonly name?: string;
  readonly runs: BatchRun[];
  readonly report: BatchReport;
  /** With every input and stored job inline. */
  readonly request: Uint8Array;
}

/** A batch with its inputs inline, and the ids of those that were stored ones. */
export interface InlineBatch extends Omit<BatchRequest, 'cluster' | 'clusterName' | 'jobs'> {
  readonly cluster: Cluster;
  readonly jobs: (BatchJob & Labels)[];
  readonly inputs: InputIds[];
}

async function withInputsInline({ cluster, jobs: sent = [] }: BatchRequest, loader: InputLoader) {
  const jobs: InlineBatch['jobs'] = [];
  for (const [index, { topology, traffic, ...job }] of sent.entries())
    jobs.push({
      ...job,
      topology: topology === undefined ? undefined : await loader.load('topology', topology, 'jobs', index, 'topology'),
      traffic: await loader.loadTraffic(traffic, 'jobs', index, 'traffic'),
    });
  return { cluster: cluster === undefined ? undefined : await loader.load('cluster', cluster, 'cluster'), jobs };
}

async function readBatch(body: Uint8Array, context: Context): Promise<InlineBatch> {
  const { clusterName, ...sent }: BatchRequest = parseBody(BatchRequest, body, context.limits);
  const inline = await InputLoader.gather(body, context, (loader) => withInputsInline(sent, loader));
  const stored =
    clusterName === undefined ? null : await storedJobsOf(clusterName, inline.cluster, inline.jobs.length, context);
  const cluster = stored?.cluster ?? inline.cluster;
  const jobs = [...inline.jobs, ...(stored?.jobs ?? [])];
  if (!cluster || jobs.length === 0) {
    const missing = (['cluster', 'jobs'] as const).filter((field) => sent[field] === undefined);
    const detail = 'It is required, unless `clusterName` names stored jobs.';
    throw new ApiError(
      'invalid-request',
      missing.map((field) => ({ pointer: `/${field}`, detail })),
    );
  }
  return {
    ...sent,
    name: sent.name ?? clusterName,
    cluster,
    jobs,
    inputs: jobs.map((_, at) => inputIdsOf({ ...sent.jobs?.[at], cluster: sent.cluster })),
  };
}

function toRun({ jobs, inputs }: InlineBatch, index: number, { request, plan, refusal }: BatchOutcome): BatchRun {
  const { name, job, scheduler = 'auto' } = jobs[index];
  return {
    name,
    job,
    scheduler,
    inputs: inputs[index],
    request: encodeJson(request),
    planned: plan ? encodePlan(plan) : undefined,
    error: refusal ? new ApiError(refusal.kind, refusal.faults).toProblem() : undefined,
  };
}

/** A calibration that steers a plan is stored with its request. */
async function withCalibration(job: BatchJob & Labels, context: Context): Promise<BatchJob & Labels> {
  return { ...job, calibration: job.calibration ?? (await knowledgeOf(job, context)).calibration ?? undefined };
}

async function planInline(batch: InlineBatch, context: Context): Promise<PlannedBatch> {
  checkBatchSize(batch, context.limits);
  const jobs = await Promise.all(
    batch.jobs.map((job) =>
      (job.options?.goal ?? batch.options?.goal) === 'throughput' ? withCalibration(job, context) : job,
    ),
  );
  const contexts = await Promise.all(jobs.map((job) => knowledgeOf(job, context)));
  const { outcomes, report } = await drive(planClusterSteps({ ...batch, jobs }, contexts), context);
  return {
    name: batch.name,
    runs: outcomes.map((outcome, index) => toRun(batch, index, outcome)),
    report,
    request: encodeJson({ ...batch, jobs, inputs: undefined }),
  };
}

export const planBatch = async (body: Uint8Array, context: Context): Promise<PlannedBatch> =>
  planInline(await readBatch(body, context), context);

/** Checks a batch that is to be queued, and gives what to store of it. */
export async function submitBatch(body: Uint8Array, context: Context): Promise<{ name?: string; request: Uint8Array }> {
  const batch = await readBatch(body, context);
  checkBatchSize(batch, context.limits);
  checkBatch(batch);
  return { name: batch.name, request: encodeJson(batch) };
}

export const planQueuedBatch = (request: Uint8Array, context: Context): Promise<PlannedBatch> =>
  planInline(parseJson(request) as InlineBatch, context);
