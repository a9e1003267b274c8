import type { JobState } from '../../schemas/timetable.ts';

/** A job with its defaults filled in. Its messages are a fluid: they arrive and are processed at steady rates. */
export interface FluidJob {
  readonly index: number;
  readonly id: string;
  readonly priority: number;
  readonly arrival: number;
  /** When `backlog` holds: the later of its arrival and `now`. */
  readonly from: number;
  readonly backlog: number;
  readonly streamRate: number;
  /** Infinity for an unbounded stream, and 0 without a stream. */
  readonly streamEnd: number;
  readonly processingRate: number;
  readonly slots: number;
  readonly startSeconds: number;
  readonly snapshotSeconds: number;
  readonly restoreSeconds: number;
  readonly deadline: number;
  readonly state: JobState | undefined;
}

/** Moments closer than this to `time` are the same moment, but for rounding. */
export const instant = (time: number): number => 1e-9 + time * 1e-14;

export const isUnbounded = (job: FluidJob): boolean => job.streamEnd === Infinity;

export const switchSeconds = (job: FluidJob): number => job.snapshotSeconds + job.restoreSeconds;

export const arrivedBy = (job: FluidJob, time: number): number =>
  job.backlog + job.streamRate * Math.max(0, Math.min(time, job.streamEnd) - job.from);

/** What it has processed in all at `until`, having processed `done` when it began to run at `from`. */
export const processedBy = (job: FluidJob, done: number, from: number, until: number): number =>
  Math.min(done + job.processingRate * Math.max(0, until - from), arrivedBy(job, until));

/** When it finishes if it runs from `time` without a break. */
export const finishFrom = (job: FluidJob, done: number, time: number): number =>
  Math.max(job.streamEnd, time + Math.max(0, arrivedBy(job, job.streamEnd) - done) / job.processingRate);

/** SMERAS's burst time: how long it must run from `time` until no message waits, counting those that arrive meanwhile. */
export function burstSeconds(job: FluidJob, done: number, time: number): number {
  const backlog = Math.max(0, arrivedBy(job, time) - done);
  const gain = job.processingRate - job.streamRate;
  if (backlog <= job.processingRate * instant(time) && gain >= 0) return 0;
  return Math.min(gain > 0 ? backlog / gain : Infinity, finishFrom(job, done, time) - time);
}

/** The age of its oldest waiting message. The first backlog is taken to have built up at the stream's rate. */
export function lagSeconds(job: FluidJob, done: number, time: number): number {
  if (job.streamRate === 0) return 0;
  return Math.max(0, time - Math.min(job.from, job.streamEnd) - (done - job.backlog) / job.streamRate);
}
