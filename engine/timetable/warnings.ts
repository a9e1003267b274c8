import type { Warning } from '../../schemas/plan.ts';
import { listed } from '../lib/words.ts';
import { staysByJob } from './figures.ts';
import { arrivedBy, type FluidJob, isUnbounded } from './job.ts';
import type { TimetableProblem } from './problem.ts';
import type { Stay } from './simulation.ts';
import type { Trial } from './trial.ts';

export function warningsOf(problem: TimetableProblem, trial: Trial): Warning[] {
  const { jobs, horizon } = problem;
  const stays = staysByJob(problem, trial.history);
  const about = (code: string, detail: string, test: (job: FluidJob) => boolean): Warning[] => {
    const subjects = jobs.filter(test).map((job) => job.id);
    return subjects.length > 0 ? [{ code, detail: `${listed(subjects)}: ${detail}`, subjects }] : [];
  };
  return [
    ...overload(problem),
    ...about(
      'job-too-slow',
      'the stream is faster than the job can process even when it never stops. Raise its parallelism.',
      (job) => job.streamEnd > job.from && job.streamRate > job.processingRate,
    ),
    ...about(
      'falling-behind',
      'the backlog grows, for lack of slot time. Add workers, or switch less often.',
      (job) => isUnbounded(job) && job.from < horizon && fallsBehind(job, stays[job.index], horizon),
    ),
    ...about(
      'starved',
      'no turn comes before the horizon. Add workers, or use `smeras` with a shorter quantum or quicker ageing.',
      (job) => job.from < horizon && stays[job.index].length === 0,
    ),
    ...about(
      'after-horizon',
      'the arrival is after the horizon. Set `now` to the present time on the same clock, or raise `horizonSeconds`.',
      (job) => job.from >= horizon,
    ),
    ...about(
      'unfinished',
      'the horizon comes before the work is finished.',
      (job) => !isUnbounded(job) && trial.jobs[job.index].finish === null,
    ),
    ...about('deadline-missed', 'the deadline is missed.', (job) => trial.jobs[job.index].deadlineMet === false),
  ];
}

/** Finds the moment at which the live streams need most slots just to keep up. */
function overload({ jobs, horizon, slots }: TimetableProblem): Warning[] {
  const streams = jobs.filter((job) => Math.min(job.streamEnd, horizon) > job.from);
  const changes = streams
    .flatMap((job) => {
      const need = (job.slots * job.streamRate) / job.processingRate;
      return [
        { time: job.from, need },
        { time: Math.min(job.streamEnd, horizon), need: -need },
      ];
    })
    .sort((a, b) => a.time - b.time || a.need - b.need);
  let peak = { time: 0, need: 0 };
  let need = 0;
  for (const change of changes) {
    need += change.need;
    if (need > peak.need) peak = { time: change.time, need };
  }
  if (peak.need <= slots * (1 + 1e-9)) return [];
  const subjects = streams.filter((job) => job.from <= peak.time && peak.time < job.streamEnd).map((job) => job.id);
  const detail =
    `Arrivals exceed capacity: at ${peak.time} s the streams of ${listed(subjects)} need ${Number(peak.need.toPrecision(4))} slots ` +
    `to keep up, and the workers have ${slots}. No policy can stop their lag growing; add workers.`;
  return [{ code: 'overload', detail, subjects }];
}

/** Its backlog rises and falls with each turn, so this compares the lowest points of the two halves of its time. */
function fallsBehind(job: FluidJob, stays: readonly Stay[], horizon: number): boolean {
  const middle = (job.from + horizon) / 2;
  const lowest = [job.backlog, Infinity];
  let done = 0;
  for (const { processed, runUntil } of [...stays, { processed: 0, runUntil: horizon }]) {
    done += processed;
    const half = runUntil <= middle ? 0 : 1;
    lowest[half] = Math.min(lowest[half], arrivedBy(job, runUntil) - done);
  }
  return lowest[1] > lowest[0] + 0.01 * job.streamRate * Math.max(0, horizon - job.from);
}
