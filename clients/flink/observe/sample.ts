// Reads a running job's counters, twice.

import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from 'd3-array';
import { CommandError, EXIT } from '../../cli/failure.ts';
import { hasEnded, inputsOf, isProcessing, type Job, type JobSummary, type Subtask } from '../answers.ts';
import type { Flink } from '../flink.ts';

export interface VertexSample {
  readonly subtasks: readonly Subtask[];
  /** A source only, if its connector reports them: messages waiting outside the job, and read so far. */
  readonly backlog: number | null;
  readonly read: number | null;
}

export interface Sample {
  readonly job: Job;
  /** On this machine's clock. */
  readonly atMs: number;
  /** In the order of `job.vertices`. */
  readonly vertices: readonly VertexSample[];
}

const POLL_MS = 300;
/** Flink fetches metrics at most every 10 s by default. */
const REFRESH_WAIT_MS = 15_000;

/** By id or name. Without either, the only job that is running. */
export function chooseJob(jobs: readonly JobSummary[], wanted: string | undefined): string {
  const live = jobs.filter((job) => !hasEnded(job));
  const matches = live.filter(({ jid, name }) => wanted === undefined || wanted === jid || wanted === name);
  if (matches.length === 1) return matches[0].jid;
  if (live.length === 0) throw new CommandError('No job is running on this Flink cluster.');
  const fault = matches.length === 0 ? `No running job has the id or name "${wanted}".` : 'Several jobs match.';
  throw new CommandError([`${fault} Give one of these ids:`, ...live.map(({ jid, name }) => `${jid}  ${name}`)]);
}

/** How long the subtask had run when its counters were read. Null for a source that does not time itself. */
export function clockMs({ metrics }: Subtask): number | null {
  const busy = metrics['accumulated-busy-time'];
  if (busy === null) return null;
  return busy + (metrics['accumulated-idle-time'] ?? 0) + (metrics['accumulated-backpressured-time'] ?? 0);
}

async function readVertex(flink: Flink, job: Job, id: string, triesLeft = 3): Promise<VertexSample> {
  const subtasks = await flink.subtasks(job.jid, id);
  if (inputsOf(job, id).length > 0) return { subtasks, backlog: null, read: null };
  const metrics = await flink.metrics(job.jid, id, /\.pendingRecords$|^Source__.*\.numRecordsOut$/);
  // Counters that Flink fetched after the clocks would make the source look faster or slower than it is.
  const clocks = (await flink.subtasks(job.jid, id)).map(clockMs);
  if (triesLeft > 0 && subtasks.some((subtask, at) => clockMs(subtask) !== clocks[at]))
    return readVertex(flink, job, id, triesLeft - 1);
  const total = (ending: string): number | null => {
    const values = metrics.flatMap((metric) => (metric.id.endsWith(ending) ? (metric.sum ?? []) : []));
    return values.length > 0 ? sum(values) : null;
  };
  return { subtasks, backlog: total('pendingRecords'), read: total('numRecordsOut') };
}

async function readSample(flink: Flink, id: string): Promise<Sample> {
  const job = await flink.job(id);
  if (!job || !isProcessing(job))
    throw new CommandError(
      `Not every subtask of the job is running (the job is ${job?.state ?? 'gone'}). Try again when they are.`,
      EXIT.failed,
    );
  const vertices = await Promise.all(job.vertices.map((vertex) => readVertex(flink, job, vertex.id)));
  return { job, atMs: performance.now(), vertices };
}

const clocksOf = ({ job, vertices }: Sample): (number | null)[] =>
  vertices.flatMap(({ subtasks }, at) => (job.vertices[at].status === 'RUNNING' ? subtasks.map(clockMs) : []));

/** Flink answers with the metrics that the previous request made it fetch, so this polls until they change. */
async function freshSample(flink: Flink, id: string): Promise<Sample> {
  const stale = clocksOf(await readSample(flink, id));
  const deadline = performance.now() + REFRESH_WAIT_MS;
  for (;;) {
    await sleep(POLL_MS);
    const sample = await readSample(flink, id);
    const timed = clocksOf(sample).flatMap((clock, at) => (clock === null ? [] : [clock !== stale[at]]));
    if ((timed.length > 0 && timed.every(Boolean)) || sample.atMs > deadline) return sample;
  }
}

export async function sampleTwice(flink: Flink, id: string, seconds: number): Promise<[Sample, Sample]> {
  const first = await freshSample(flink, id);
  await sleep(seconds * 1000);
  return [first, await freshSample(flink, id)];
}
