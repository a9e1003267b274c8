// What a share achieved, by the definitions of a timetable's metrics.
import { max, mean, sum } from 'd3-array';
import type { Schemas } from '../../typescript/index.ts';
import type { Figures, JournalHeader } from './journal.ts';
import { isOver, type Progress, slotsOf, turnOf } from './progress.ts';
import { type Measured, measuredOf } from './replan.ts';

export interface Report {
  readonly slots: number;
  readonly predicted: Figures;
  readonly measured: Figures;
  readonly jobs: readonly (Measured & Pick<Progress, 'status' | 'savepoint' | 'failure'> & { id: string })[];
}

export function predictedBy({ metrics, jobs }: Schemas['StoredTimetable']): Figures {
  const { meanWaitingSeconds, meanTurnaroundSeconds, weightedTurnaroundSeconds } = metrics;
  const { makespanSeconds, utilisation, preemptions } = metrics;
  return {
    ...{
      meanWaitingSeconds,
      meanTurnaroundSeconds,
      weightedTurnaroundSeconds,
      makespanSeconds,
      utilisation,
      preemptions,
    },
    jobs: jobs.map(({ id, waitingSeconds, turnaroundSeconds, preemptions }) => ({
      id,
      waitingSeconds,
      turnaroundSeconds,
      preemptions,
    })),
  };
}

const arrivalOf = ({ job }: Progress): number => job.arrival ?? 0;
const endOf = (progress: Progress, now: number): number => (isOver(progress) ? (turnOf(progress).end ?? now) : now);

function outcomeOf(progress: Progress, now: number): Figures['jobs'][number] {
  const present = Math.max(0, endOf(progress, now) - arrivalOf(progress));
  return {
    id: progress.job.id,
    waitingSeconds: Math.max(0, present - sum(progress.turns.map(({ start, end = now }) => end - start))),
    turnaroundSeconds: progress.status === 'finished' ? present : null,
    preemptions: progress.turns.filter(({ isPreempted }) => isPreempted).length,
  };
}

function figuresOf(all: readonly Progress[], slots: number, now: number): Figures {
  const jobs = all.map((progress) => outcomeOf(progress, now));
  const turnarounds = jobs.flatMap(({ turnaroundSeconds }) => turnaroundSeconds ?? []);
  const weights = all.map(({ job }) => job.priority ?? 1);
  const weighted = sum(turnarounds.map((seconds, at) => seconds * weights[at])) / sum(weights);
  const makespanSeconds = Math.max(0, (max(all, (each) => endOf(each, now)) ?? 0) - Math.min(...all.map(arrivalOf)));
  const running = ({ turns }: Progress): number =>
    sum(turns.map(({ runUntil = now, runFrom = runUntil }) => runUntil - runFrom));
  return {
    meanWaitingSeconds: mean(jobs.map(({ waitingSeconds }) => waitingSeconds)) ?? 0,
    meanTurnaroundSeconds: mean(turnarounds) ?? null,
    weightedTurnaroundSeconds: turnarounds.length === all.length ? weighted : null,
    makespanSeconds,
    utilisation:
      makespanSeconds > 0 ? sum(all.map((each) => slotsOf(each) * running(each))) / (slots * makespanSeconds) : 0,
    preemptions: sum(jobs.map(({ preemptions }) => preemptions)),
    jobs,
  };
}

export const reportOf = ({ slots, predicted }: JournalHeader, all: readonly Progress[], now: number): Report => ({
  slots,
  predicted,
  measured: figuresOf(all, slots, now),
  jobs: all.map((progress) => {
    const { job, status, savepoint, failure } = progress;
    return { id: job.id, status, savepoint, failure, ...measuredOf(progress) };
  }),
});
