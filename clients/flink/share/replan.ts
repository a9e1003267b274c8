// The timetable request for this moment, with what was measured in place of what the file guessed.
import { mean, sum } from 'd3-array';
import { LIMITS } from '../../../schemas/limits.ts';
import type { Schemas } from '../../typescript/index.ts';
import { isOver, type Progress, queuedAt, type Turn, turnOf } from './progress.ts';
import type { SharedJob, Workload } from './workload.ts';

type Job = Schemas['TimetableJob'];

/** Less running than this says little about a speed. */
const LEAST_SECONDS = 2;
const ENDING_SECONDS = 1.5;

export interface Measured {
  readonly processingRate: number | null;
  readonly snapshotSeconds: number | null;
  readonly restoreSeconds: number | null;
  readonly startSeconds: number | null;
}

function arrivedBy(
  { arrival = 0, backlog = 0, streamRate = 0, streamEnd = Infinity }: SharedJob,
  time: number,
): number {
  return backlog + streamRate * Math.max(0, Math.min(time, streamEnd) - arrival);
}

/** A job that has caught up with its stream shows the stream's speed, which is only a floor for its own. */
function speedOf({ job, turns, live }: Progress): number | null {
  const all = { processed: 0, seconds: 0 };
  let total = 0;
  let isFloor = false;
  for (const turn of turns) {
    const [processed, until] = turn.end === undefined ? [live?.processed, live?.at] : [turn.processed, turn.runUntil];
    if (!processed || until === undefined) continue;
    total += processed;
    if (turn.runFrom === undefined) continue;
    if (job.streamRate && arrivedBy(job, until) - total < job.streamRate * LEAST_SECONDS) isFloor = true;
    all.processed += processed;
    all.seconds += until - turn.runFrom;
  }
  if (all.seconds < LEAST_SECONDS) return null;
  return Math.max(all.processed / all.seconds, isFloor ? job.processingRate : 0);
}

function meanSpan(turns: readonly Turn[], from: 'start' | 'runUntil', to: 'runFrom' | 'end'): number | null {
  const spans = turns.map((turn) => (turn[to] ?? Number.NaN) - (turn[from] ?? Number.NaN));
  return mean(spans.filter((span) => span >= 0)) ?? null;
}

export function measuredOf(progress: Progress): Measured {
  const { turns, job } = progress;
  const fresh = job.savepoint === undefined ? 1 : 0;
  const stopped = turns.filter(({ isPreempted }) => isPreempted);
  return {
    processingRate: speedOf(progress),
    snapshotSeconds: meanSpan(stopped, 'runUntil', 'end'),
    restoreSeconds: meanSpan(turns.slice(fresh), 'start', 'runFrom'),
    startSeconds: meanSpan(turns.slice(0, fresh), 'start', 'runFrom'),
  };
}

const isFed = ({ streamRate, streamEnd = Infinity }: SharedJob, now: number): boolean =>
  Boolean(streamRate) && now < streamEnd;

/** Below zero once it has outlasted its stated backlog. */
function leftOf(progress: Progress, speed: number, now: number): number {
  const { job, turns, live } = progress;
  const { runFrom = now, runUntil = now, end } = turns.at(-1) ?? {};
  const inThisTurn =
    end === undefined ? (live?.processed ?? 0) + speed * Math.max(0, runUntil - (live?.at ?? runFrom)) : 0;
  return arrivedBy(job, now) - sum(turns.map(({ processed = 0 }) => processed)) - inThisTurn;
}

export function isAboutToEnd(progress: Progress, now: number): boolean {
  const speed = speedOf(progress) ?? progress.job.processingRate;
  return !isFed(progress.job, now) && Math.abs(leftOf(progress, speed, now)) < speed * ENDING_SECONDS;
}

function backlogOf(progress: Progress, speed: number, now: number): number {
  const left = leftOf(progress, speed, now);
  if (isFed(progress.job, now) || progress.turns.length === 0) return Math.max(0, left);
  // Only Flink can say that a job is done. If it has overrun its stated backlog by n messages, n more are assumed.
  return Math.max(Math.abs(left), speed);
}

function stateOf(progress: Progress, startSeconds: number, now: number): Job['state'] {
  if (progress.turns.length === 0) return undefined;
  if (progress.status === 'waiting') return { status: 'suspended', since: Math.min(now, queuedAt(progress)) };
  if (progress.status === 'stopping') return { status: 'saving' };
  const { start, runFrom, stopFailedAt } = turnOf(progress);
  return { status: 'running', since: stopFailedAt ?? runFrom ?? Math.max(now + 0.1, start + startSeconds) };
}

function jobAt(progress: Progress, startSeconds: number, now: number): Job {
  const { id, priority, arrival = 0, streamRate, streamEnd, slots, stateMb, deadline, ...guessed } = progress.job;
  const measured = measuredOf(progress);
  const processingRate = measured.processingRate ?? guessed.processingRate;
  const restoreSeconds = measured.restoreSeconds ?? guessed.restoreSeconds;
  return {
    ...{ id, priority, arrival, streamRate, streamEnd, slots, stateMb, deadline, processingRate, restoreSeconds },
    snapshotSeconds: measured.snapshotSeconds ?? guessed.snapshotSeconds,
    backlog: backlogOf(progress, processingRate, now),
    state: stateOf(progress, restoreSeconds ?? startSeconds, now),
  };
}

/** Flink chooses which TaskManagers a job gets, so the slots are one pool. */
const poolOf = (slots: number): Schemas['TimetableWorker'][] =>
  Array.from({ length: Math.ceil(slots / LIMITS.slotsPerNode) }, (_, at) => ({
    id: at === 0 ? 'flink' : `flink-${at + 1}`,
    slots: Math.min(LIMITS.slotsPerNode, slots - at * LIMITS.slotsPerNode),
  }));

export function requestAt(
  workload: Workload,
  slots: number,
  all: readonly Progress[],
  now: number,
): Schemas['NewTimetable'] {
  const { savepoints: _savepoints, slots: _slots, checkpointSeconds: _interval, jobs: _jobs, ...rules } = workload;
  const startSeconds = mean(all.flatMap((each) => measuredOf(each).startSeconds ?? [])) ?? rules.startSeconds;
  const jobs = all.filter((each) => !isOver(each)).map((each) => jobAt(each, startSeconds ?? 0, now));
  return { ...rules, workers: poolOf(slots), jobs, now, startSeconds };
}
