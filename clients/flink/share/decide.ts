// Decides which jobs to start and stop now: from a fresh timetable, or without one when Berth is unavailable.
import { sum } from 'd3-array';
import type { Schemas } from '../../typescript/index.ts';
import { holdsSlots, type Progress, queuedAt, slotsOf, turnOf } from './progress.ts';
import { isAboutToEnd } from './replan.ts';

export interface Decision {
  readonly stop: readonly Progress[];
  /** In order. None may pass one that has to wait for slots. */
  readonly start: readonly Progress[];
  /** When to ask again, if nothing happens before. */
  readonly reviewAt: number;
}

const TOLERANCE_SECONDS = 0.001;
const LONGEST_REVIEW_SECONDS = 60;
const RETRY_SECONDS = 5;
const STOP_BACKOFF_SECONDS = 10;

/**
 * A job that could not be stopped is left alone for a while. So is one at the end of its input: Flink may fail a stop that
 * meets the end, and restart the job (FLINK-24161).
 */
function stoppableAt(progress: Progress, now: number): number {
  if (isAboutToEnd(progress, now)) return now + 1;
  return (turnOf(progress).stopFailedAt ?? -Infinity) + STOP_BACKOFF_SECONDS;
}

export function follow(turns: readonly Schemas['Turn'][], all: readonly Progress[], now: number): Decision {
  const byId = new Map(all.map((progress) => [progress.job.id, progress]));
  const stops = new Map<Progress, number>();
  const starts = new Map<Progress, number>();
  for (const { job, begins, outcome, start, runUntil } of turns) {
    const progress = byId.get(job);
    if (progress?.status === 'running' && begins === 'continue' && outcome === 'preempted')
      stops.set(progress, Math.max(runUntil, stoppableAt(progress, now)));
    if (progress?.status === 'waiting' && !starts.has(progress)) starts.set(progress, start);
  }
  const isDue = (time: number): boolean => time <= now + TOLERANCE_SECONDS;
  const due = (times: Map<Progress, number>): Progress[] => [...times].flatMap(([job, at]) => (isDue(at) ? job : []));
  const later = [...stops.values(), ...starts.values()].filter((time) => !isDue(time));
  return { stop: due(stops), start: due(starts), reviewAt: Math.min(now + LONGEST_REVIEW_SECONDS, ...later) };
}

/**
 * Without Berth nothing is stopped, so a job that does not fit now might never fit. It is skipped, and the slots go
 * to the longest waiting of those that fit. A job that is being stopped is about to give its slots back.
 */
export function keepRunning(all: readonly Progress[], slots: number, now: number): Decision {
  const waiting = all.filter((progress) => progress.status === 'waiting' && queuedAt(progress) <= now);
  let free = slots - sum(all.filter((each) => holdsSlots(each) && each.status !== 'stopping').map(slotsOf));
  const start: Progress[] = [];
  for (const progress of waiting.sort((one, other) => queuedAt(one) - queuedAt(other))) {
    if (slotsOf(progress) > free) continue;
    free -= slotsOf(progress);
    start.push(progress);
  }
  return { stop: [], start, reviewAt: now + RETRY_SECONDS };
}
