import { type FluidJob, finishFrom, isUnbounded, switchSeconds } from './job.ts';
import type { PreemptionChoice, QueuePolicy } from './policies.ts';
import type { TimetableProblem } from './problem.ts';

/** A live stream may run for this many quanta to catch up, so that busy streams get more time than quiet ones. */
const STREAM_QUANTA = 8;

export interface Tuning {
  /** Infinity never preempts. */
  readonly quantum: number;
  /** How many times over a switch must seem to pay. With many slots, the next job would often have got another soon. */
  readonly caution: number;
  /** Jobs that go ahead of the rest, by deadline, and are not preempted. */
  readonly urgent: ReadonlySet<FluidJob>;
}

/** Smith's rule, least slot time per unit of priority first, preempting only where that pays for the switch. */
export function shortestFirst(problem: TimetableProblem, { quantum, caution, urgent }: Tuning): QueuePolicy {
  const { patience, now } = problem;
  const typical = typicalSize(problem);
  const preempts = quantum < Infinity;
  return {
    strategy: {
      order: 'shortest',
      quantumSeconds: preempts ? quantum : null,
      overtakeSeconds: patience,
      detail:
        'Least slot time per unit of priority goes first. ' +
        (preempts ? `Every ${quantum} s a job gives way if that pays for the switch.` : 'No job is preempted.') +
        (urgent.size > 0 ? ` Jobs moved ahead for their deadlines: ${urgent.size}.` : ''),
    },
    handicap(job, secondsLeft) {
      if (isUnbounded(job)) return 0;
      if (urgent.has(job)) return Math.min(patience, Math.max(0, job.deadline - now) / 1000);
      // Keeps the order of the sizes while staying under `patience`.
      return patience * (1 - typical / (size(job, secondsLeft) + typical));
    },
    quantum: (job, time) => (job.streamEnd > time ? STREAM_QUANTA * quantum : Math.max(quantum, switchSeconds(job))),
    givesWay(contest) {
      if (isUnbounded(contest.holder)) return true;
      if (urgent.has(contest.holder) || !contest.outranked) return false;
      return urgent.has(contest.next) || saving(contest) > caution * price(contest, problem.slots);
    },
  };
}

const size = (job: FluidJob, seconds: number): number => (seconds * job.slots) / job.priority;

function typicalSize({ jobs }: TimetableProblem): number {
  const sizes = jobs
    .filter((job) => !isUnbounded(job))
    .map((job) => size(job, finishFrom(job, 0, job.from) - job.from))
    .sort((a, b) => a - b);
  return sizes[sizes.length >> 1] || 1;
}

/** The weighted wait that the next job is spared. */
function saving({ holder, holderSeconds, next }: PreemptionChoice): number {
  return next.priority * Math.min(1, holder.slots / next.slots) * (holderSeconds - holder.snapshotSeconds);
}

/** The holder's weighted delay, and that of everyone in the buffer from the slot time that the switch burns. */
function price({ holder, next, nextSeconds, waitingPriority }: PreemptionChoice, slots: number): number {
  const switching = switchSeconds(holder);
  const own = holder.priority * (switching + nextSeconds * Math.min(1, next.slots / holder.slots));
  return own + (waitingPriority * switching * holder.slots) / slots;
}
