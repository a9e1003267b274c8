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
  const adopt = (slotOf: Int32Array): Candidate =>
    bestOf(
      labellingsOf(problem, workersOn(problem, slotOf)).map((workerOf) => lns.evaluate(repairRules(problem, workerOf))),
    );
  const partition = (share: number): Steps<Int32Array> =>
    partitionStart({ ...input, workShare: input.workShare * splitShare * share }, random);
  // The partitioner cannot see rules, so it gets the rest of its work only if they leave a first partition much as it is.
  const hasRules = input.model.rules.length > 0 && presetOf(input.model).partitioning !== 'single';
  const first = yield* partition(hasRules ? FIRST_PARTITION_SHARE : 1);
  let split = adopt(first);
  if (hasRules && split.score.cost <= (1 + MOST_LOSS) * lns.evaluate(workersOn(problem, first)).score.cost)
    split = bestOf([split, adopt(yield* partition(1 - FIRST_PARTITION_SHARE))]);
  const starts = [
    violatesLimits(split.score) ? lns.polish(split.workerOf, { ...COLD, sweeps: work / count / 2 }) : split,
  ];
  if (problem.flows.count === 0) return starts;
  // A partitioner sees component flows as pairs of its own choosing, where these two see them as they are.
  const line = lineStart(input);
  if (line) starts.push(adopt(line));
  const scratchWork = Math.max(work, LEAST_SWEEPS * count);
  if (scratchWork < MOST_OVERRUN * work) starts.push(lns.fromScratch(scratchWork));
  return starts;
}

/** The input's incumbent, as a list of one or none. */
export function incumbentOf(lns: LargeNeighbourhoodSearch): Candidate[] {
  const { problem } = lns;
  const { incumbent } = problem.input;
  return incumbent ? [lns.evaluate(withinRules(problem, workersOn(problem, incumbent)))] : [];
}

/** A placement that owes nothing to the search so far. Under a budget it must still begin at `current`. */
export function restart(lns: LargeNeighbourhoodSearch, work: number): Candidate {
  const { input, count } = lns.problem;
  const given = isBudgeted(input.model.settings) ? givenStart(lns) : null;
  return given ? lns.polish(given.workerOf, { ...HOT, sweeps: work / count }) : lns.fromScratch(work);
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
