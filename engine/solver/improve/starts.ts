import type { Steps } from '../../lib/steps.ts';
import { isBudgeted } from '../../model/model.ts';
import { bestOf, violatesLimits } from '../../objective/order.ts';
import { presetOf } from '../presets.ts';
import type { Problem } from '../problem/problem.ts';
import { allows } from '../problem/search-state.ts';
import type { Candidate } from './anneal.ts';
import { fillGreedily } from './greedy-fill.ts';
import type { LargeNeighbourhoodSearch } from './large-neighbourhood.ts';
import { lineStart } from './line-start.ts';
import { partitionStart } from './partition-start.ts';
import { relocateLostWorkers } from './relocate.ts';
import { remap, remapTwins } from './remap.ts';
import { repairRules } from './rule-repair.ts';

const HOT = { heat: 0.4, range: 50 };
const COLD = { heat: 0.03, range: 10 };
/** Annealing from scratch needs this many sweeps to be of use, and may overrun its work so far to have them. */
const LEAST_SWEEPS = 20;
const MOST_OVERRUN = 8;
const TRIES_UNDER_BUDGET = 3;
const FIRST_PARTITION_SHARE = 0.2;
const RESTART_PARTITION_SHARE = 0.1;
/** A partition is worth improving if keeping the rules adds no more than this share to its cost. */
const MOST_LOSS = 0.1;

/** Placements to evolve from, each made in another way, in about this much work and this share of the partitioner's. */
export function* startsOf(lns: LargeNeighbourhoodSearch, work: number, splitShare: number): Steps<Candidate[]> {
  const { input, count, hierarchy } = lns.problem;
  const { settings } = input.model;
  const sweeps = work / count;
  const given = givenStart(lns);
  const starts = incumbentOf(lns);
  if (given && (settings.maxRestarts < hierarchy.workers || settings.maxMoves === 0))
    return [
      violatesLimits(given.score) ? lns.polish(given.workerOf, { ...COLD, sweeps, strict: true }) : given,
      ...starts,
    ];
  if (given && settings.maxMoves < count) {
    for (let tries = 0; tries < TRIES_UNDER_BUDGET; tries++) {
      starts.push(lns.polish(given.workerOf, { ...HOT, sweeps: (2 * sweeps) / TRIES_UNDER_BUDGET }));
      yield tries / TRIES_UNDER_BUDGET;
    }
    // A placement made afresh moves most tasks, however it is remapped.
    if (settings.maxMoves < count / 2) return starts;
  } else if (given) {
    // A packing that ignores traffic is only there in case no other start can be made to keep the rules.
    starts.push(input.model.current ? lns.polish(given.workerOf, { ...HOT, sweeps: sweeps / 2 }) : given);
  }
  return [...starts, ...(yield* freshStarts(lns, work, splitShare))];
}

function* freshStarts(lns: LargeNeighbourhoodSearch, work: number, splitShare: number): Steps<Candidate[]> {
  const { problem, random } = lns;
  const { input, count } = problem;
  // The partitioner cannot see rules, so it gets the rest of its work only if they leave a first partition much as it is.
  const hasRules = input.model.rules.length > 0 && presetOf(input.model).partitioning !== 'single';
  const first = yield* partitionStart(input, random, splitShare * (hasRules ? FIRST_PARTITION_SHARE : 1));
  let split = adopt(lns, first);
  if (hasRules && split.score.cost <= (1 + MOST_LOSS) * lns.evaluate(workersOn(problem, first)).score.cost) {
    const second = yield* partitionStart(input, random, splitShare * (1 - FIRST_PARTITION_SHARE));
    split = bestOf([split, adopt(lns, second)]);
  }
  const starts = [withinLimits(lns, split, work / 2)];
  if (problem.flows.count === 0) return starts;
  // A partitioner sees component flows as pairs of its own choosing, where these two see them as they are.
  const line = lineStart(input);
  if (line) starts.push(adopt(lns, line));
  const scratchWork = Math.max(work, LEAST_SWEEPS * count);
  if (scratchWork < MOST_OVERRUN * work) starts.push(lns.fromScratch(scratchWork));
  return starts;
}

/** A placement that was made without regard to the rules or `current`, fitted to both. */
function adopt(lns: LargeNeighbourhoodSearch, slotOf: Int32Array): Candidate {
  const { problem } = lns;
  const labellings = labellingsOf(problem, workersOn(problem, slotOf));
  return bestOf(labellings.map((workerOf) => lns.evaluate(repairRules(problem, workerOf))));
}

const withinLimits = (lns: LargeNeighbourhoodSearch, start: Candidate, work: number): Candidate =>
  violatesLimits(start.score) ? lns.polish(start.workerOf, { ...COLD, sweeps: work / lns.problem.count }) : start;

/** The input's incumbent, as a list of one or none. */
export function incumbentOf(lns: LargeNeighbourhoodSearch): Candidate[] {
  const { problem } = lns;
  const { incumbent } = problem.input;
  return incumbent ? [lns.evaluate(withinRules(problem, workersOn(problem, incumbent)))] : [];
}

/** A placement that owes nothing to the search so far. Under a budget it must still begin at `current`. */
export function* restart(lns: LargeNeighbourhoodSearch, work: number): Steps<Candidate> {
  const { input, count, flows, dimensions } = lns.problem;
  const given = isBudgeted(input.model.settings) ? givenStart(lns) : null;
  if (given) return lns.polish(given.workerOf, { ...HOT, sweeps: work / count });
  // The partitioner sees only pairs and balance. Where that is all there is, it makes every other restart.
  if (flows.count > 0 || dimensions.some(({ hard }) => hard) || lns.random.below(2) === 0) return lns.fromScratch(work);
  const split = workersOn(lns.problem, yield* partitionStart(input, lns.random, RESTART_PARTITION_SHARE));
  // Annealing mends broken rules less surely than `repairRules`, but often more cheaply, and a restart may fail.
  return withinLimits(lns, bestOf(labellingsOf(lns.problem, split).map((workerOf) => lns.evaluate(workerOf))), work);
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
