import { sum } from 'd3-array';
import { Refusal } from '../../schemas/refusal.ts';
import type { Timetable } from '../../schemas/timetable.ts';
import type { Steps } from '../lib/steps.ts';
import { type FluidJob, finishFrom, switchSeconds } from './job.ts';
import { fifo, type QueuePolicy, smeras } from './policies.ts';
import type { TimetableProblem } from './problem.ts';
import { shortestFirst, type Tuning } from './shortest.ts';
import { type Trial, tryOut } from './trial.ts';

const DEADLINE_ROUNDS = 3;

/**
 * An algorithm portfolio. It simulates both baselines and several orders and quanta of its own. Of those that are no
 * worse than either baseline on weighted turnaround, it keeps the one with fewest missed deadlines, then least
 * weighted turnaround.
 */
export function* auto(problem: TimetableProblem): Steps<{ trial: Trial; baselines: Timetable['baselines'] }> {
  const trials = new BestTrial(problem);
  const baselines = { fifo: trials.baseline(fifo), smeras: trials.baseline(smeras(problem, problem.quantum)) };
  const tunings = tuningsFor(problem);
  let best = { tuning: tunings[0], turnaround: Infinity, late: [] as FluidJob[] };
  for (const [index, tuning] of tunings.entries()) {
    yield (0.8 * (index + 1)) / tunings.length;
    const trial = trials.enter(shortestFirst(problem, tuning));
    const turnaround = trial?.metrics.weightedTurnaroundSeconds ?? Infinity;
    if (turnaround < best.turnaround) best = { tuning, turnaround, late: lateJobs(problem, trial) };
  }
  for (const quantum of streamQuanta(problem)) {
    yield 0.8;
    if (quantum !== problem.quantum) trials.enter(smeras(problem, quantum));
  }
  yield* rescueDeadlines(problem, trials, best.tuning, best.late);
  return { trial: trials.winner(), baselines };
}

/** Moves late jobs ahead. That may make others late, who are moved in the next round. */
function* rescueDeadlines(
  problem: TimetableProblem,
  trials: BestTrial,
  tuning: Tuning,
  firstLate: readonly FluidJob[],
): Steps<void> {
  let urgent = new Set<FluidJob>();
  let late = firstLate;
  for (let round = 0; round < DEADLINE_ROUNDS && late.some((job) => !urgent.has(job)); round++) {
    yield 0.9;
    urgent = new Set([...urgent, ...late]);
    late = lateJobs(problem, trials.enter(shortestFirst(problem, { ...tuning, urgent })));
  }
}

/** Those that missed a deadline which they could have met. */
function lateJobs({ jobs }: TimetableProblem, trial: Trial | undefined): FluidJob[] {
  return jobs.filter(
    (job) => trial?.jobs[job.index].deadlineMet === false && finishFrom(job, 0, job.from) <= job.deadline,
  );
}

function tuningsFor(problem: TimetableProblem): Tuning[] {
  const urgent = new Set<FluidJob>();
  return [
    { quantum: Infinity, caution: 1, urgent },
    ...[1, 3, 9].map((caution) => ({ quantum: problem.quantum / 4, caution, urgent })),
    ...streamQuanta(problem).map((quantum) => ({ quantum, caution: 2, urgent })),
  ];
}

/** Live streams must take turns, and their lag hangs on the quantum: short ones burn time on switches. */
function streamQuanta({ jobs, quantum }: TimetableProblem): number[] {
  const streams = jobs.filter((job) => job.streamEnd > job.from);
  if (streams.length === 0) return [];
  const meanSwitch = sum(streams, (job) => switchSeconds(job)) / streams.length;
  const fromCost = [2, 8].map((times) => Math.ceil(times * meanSwitch * 1000) / 1000).filter((seconds) => seconds > 0);
  return [...new Set([quantum / 4, quantum, 4 * quantum, ...fromCost])];
}

/** Keeps the best trial so far. One that is too large drops out; if all do, so does the request. */
class BestTrial {
  private readonly problem: TimetableProblem;
  private best: Trial | undefined;
  private ceiling = Infinity;
  private refusal: Refusal | undefined;

  constructor(problem: TimetableProblem) {
    this.problem = problem;
  }

  baseline(rules: QueuePolicy): Trial['metrics'] | undefined {
    const trial = this.play(rules);
    if (!trial) return undefined;
    if (trial.metrics.weightedTurnaroundSeconds < this.ceiling) this.best = undefined;
    this.ceiling = Math.min(this.ceiling, trial.metrics.weightedTurnaroundSeconds);
    this.consider(trial);
    return trial.metrics;
  }

  enter(rules: QueuePolicy): Trial | undefined {
    const trial = this.play(rules);
    if (trial) this.consider(trial);
    return trial;
  }

  winner(): Trial {
    if (!this.best) throw this.refusal;
    return this.best;
  }

  private consider(trial: Trial): void {
    const { missedDeadlines, weightedTurnaroundSeconds, preemptions } = trial.metrics;
    if (weightedTurnaroundSeconds > this.ceiling) return;
    const best = this.best?.metrics;
    const difference = best
      ? missedDeadlines - best.missedDeadlines ||
        weightedTurnaroundSeconds - best.weightedTurnaroundSeconds ||
        preemptions - best.preemptions
      : -1;
    if (difference < 0) this.best = trial;
  }

  private play(rules: QueuePolicy): Trial | undefined {
    try {
      return tryOut(this.problem, rules);
    } catch (error) {
      if (!(error instanceof Refusal) || error.kind !== 'too-large') throw error;
      this.refusal ??= error;
      return undefined;
    }
  }
}
