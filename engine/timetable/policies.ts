import type { Timetable } from '../../schemas/timetable.ts';
import type { FluidJob } from './job.ts';
import type { TimetableProblem } from './problem.ts';

/** A running job whose quantum is up, and the job at the head of the buffer. */
export interface PreemptionChoice {
  readonly holder: FluidJob;
  /** How long the holder must still run: to its end, or until an unbounded stream has caught up. */
  readonly holderSeconds: number;
  readonly next: FluidJob;
  readonly nextSeconds: number;
  /** The next job would come first if the holder went back into the buffer now. */
  readonly outranked: boolean;
  /** The priorities of all jobs in the buffer, summed. */
  readonly waitingPriority: number;
}

/**
 * A policy. The buffer is ordered by the time at which a job joined it plus its handicap. That is ageing without ever
 * re-sorting, and no job can be overtaken by one that joins later by more than the largest handicap.
 */
export interface QueuePolicy {
  readonly strategy: Timetable['strategy'];
  /** From 0 to `strategy.overtakeSeconds`. */
  handicap(job: FluidJob, secondsLeft: number): number;
  /** How long the job runs before each contest. */
  quantum(job: FluidJob, time: number): number;
  givesWay(contest: PreemptionChoice): boolean;
}

export const fifo: QueuePolicy = {
  strategy: {
    order: 'arrival',
    quantumSeconds: null,
    overtakeSeconds: 0,
    detail: 'Jobs start in order of arrival and run to their end.',
  },
  handicap: () => 0,
  quantum: () => Infinity,
  givesWay: () => false,
};

export function smeras({ jobs, ageing }: TimetableProblem, quantum: number): QueuePolicy {
  const highest = jobs.reduce((most, job) => Math.max(most, job.priority), 0);
  const lowest = jobs.reduce((least, job) => Math.min(least, job.priority), highest);
  return {
    strategy: {
      order: 'priority',
      quantumSeconds: quantum,
      overtakeSeconds: (highest - lowest) * ageing,
      detail: `Round robin by priority, with a quantum of ${quantum} s. Waiting ${ageing} s raises a priority by 1.`,
    },
    handicap: (job) => (highest - job.priority) * ageing,
    quantum: () => quantum,
    givesWay: ({ outranked }) => outranked,
  };
}
