import type { Steps } from '../../lib/steps.ts';
import { bestOf, violatesLimits } from '../../objective/order.ts';
import type { Problem } from '../problem/problem.ts';
import { allows } from '../problem/search-state.ts';
import type { Candidate } from './anneal.ts';
import { fillGreedily } from './greedy-fill.ts';
import type { LargeNeighbourhoodSearch } from './large-neighbourhood.ts';
import { partitionStart } from './partition-start.ts';
import { relocateLostWorkers } from './relocate.ts';
import { remap, remapTwins } from './remap.ts';

const HOT = { heat: 0.4, range: 50 };
const COLD = { heat: 0.03, range: 10 };
/** Annealing from scratch needs this many sweeps to be of use, and may overrun its work so far to have them. */
const LEAST_SWEEPS = 20;
const MOST_OVERRUN = 8;
const TRIES_UNDER_BUDGET = 3;

/** Placements to evolve from, each made in another way, in about this much work and this share of the partitioner's. */
export function* startsOf(lns: LargeNeighbourhoodSearch, work: number, splitShare: number): Steps<Candidate[]> {
  const { problem, random } = lns;
  const { input, count, hierarchy } = problem;
  const { settings } = input.model;
  const sweeps = work / count;
  const given = givenStart(lns);
  if (given && (settings.maxRestarts < hierarchy.workers || settings.maxMoves === 0))
    return [violatesLimits(given.score) ? lns.polish(given.workerOf, { ...COLD, sweeps, strict: true }) : given];
  const starts: Candidate[] = [];
  if (given && settings.maxMoves < count) {
    for (let tries = 0; tries < TRIES_UNDER_BUDGET; tries++) {
      starts.push(lns.polish(given.workerOf, { ...HOT, sweeps: (2 * sweeps) / TRIES_UNDER_BUDGET }));
      yield tries / TRIES_UNDER_BUDGET;
    }
    // A placement made afresh moves most tasks, however it is relabelled.
    if (settings.maxMoves < count / 2) return starts;
  } else if (given) starts.push(lns.polish(given.workerOf, { ...HOT, sweeps: sweeps / 2 }));

  const split = yield* partitionStart({ ...input, workShare: input.workShare * splitShare }, random);
  const start = bestOf(labellingsOf(problem, workersOn(problem, split)).map((workerOf) => lns.evaluate(workerOf)));
  starts.push(violatesLimits(start.score) ? lns.polish(start.workerOf, { ...COLD, sweeps: sweeps / 2 }) : start);
  // A partitioner sees component flows as pairs of its own choosing, where annealing sees them as they are.
  const scratchWork = Math.max(work, LEAST_SWEEPS * count);
  if (problem.flows.count > 0 && scratchWork < MOST_OVERRUN * work) starts.push(lns.fromScratch(scratchWork));
  return starts;
}

/** The input's start or `current`, unless it is better to move whole workers. */
function givenStart(lns: LargeNeighbourhoodSearch): Candidate | null {
  const { problem } = lns;
  const { input } = problem;
  const { current } = input.model;
  const candidates = [input.start ?? current?.slotOf, current && relocateLostWorkers(input, current)].flatMap(
    (slotOf) => (slotOf ? lns.evaluate(withinRules(problem, workersOn(problem, slotOf))) : []),
  );
  return candidates.length > 0 ? bestOf(candidates) : null;
}

/** By unit: the worker in its task's slot, or -1. */
function workersOn({ tasks, hierarchy, count }: Problem, slotOf: Int32Array): Int32Array {
  return new Int32Array(count).map((_, unit) => hierarchy.workerAt[slotOf[tasks.column[tasks.start[unit]]]] ?? -1);
}

/** Keeps each unit where it is if it may be there, and finds room for the rest. */
function withinRules(problem: Problem, workerOf: Int32Array): Int32Array {
  return fillGreedily(
    problem,
    workerOf.map((worker, unit) => (worker >= 0 && allows(problem, unit, worker) ? worker : -1)),
  );
}

/** The partitioner names its blocks at random. Other names may leave tasks where they run, or where rules want them. */
function labellingsOf(problem: Problem, split: Int32Array): Int32Array[] {
  const { input, homes, strength } = problem;
  const allowed = withinRules(problem, split);
  const others = input.model.current ? [remapTwins(problem, remap(problem, homes, split))] : [];
  if (allowed.some((worker, unit) => worker !== split[unit])) {
    const column = allowed.map((worker, unit) => (worker === split[unit] ? problem.forced : worker));
    others.push(remap(problem, { column, value: strength }, split));
  }
  return [allowed, ...others.map((workerOf) => withinRules(problem, workerOf))];
}
