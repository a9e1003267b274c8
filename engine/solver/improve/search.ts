import { Random } from '../../lib/random.ts';
import { asPart, type Steps } from '../../lib/steps.ts';
import { isBudgeted } from '../../model/model.ts';
import { decisiveDifference, standingOf } from '../../objective/margins.ts';
import type { Solution } from '../../objective/objective.ts';
import { bestOf, isBetter, violatesLimits } from '../../objective/order.ts';
import { presetOf } from '../presets.ts';
import type { SearchInput } from '../problem/input.ts';
import { type Clustering, contract, expand, type Problem, problemOf } from '../problem/problem.ts';
import type { Candidate } from './anneal.ts';
import { fillGreedily } from './greedy-fill.ts';
import { LargeNeighbourhoodSearch } from './large-neighbourhood.ts';
import { evolve, isPerfect, NOTABLE_GAIN, type StoppingRule } from './population.ts';
import { remap, remapTwins } from './remap.ts';
import { incumbentOf, restart, startsOf } from './starts.ts';

/** At the default effort, a search's usual work is this times the square root of the job's size. */
const WORK = 3e4;
/** How much more a job gets when the partitioner cannot see what makes it hard. */
const UNAIDED = 3;
/** In multiples of the usual work: that for the starts, and the stopping rule without and with restarts. */
const START_SHARE = 0.25;
const SINGLE_RUN: StoppingRule = { patience: 0.3, most: 0.9 };
const WITH_RESTARTS: StoppingRule = { patience: 0.4, most: 2 };
/** The share of the work that a first look at a running job gets. */
const PROBE_SHARE = 0.1;
/** A restart's patience, for each unit. */
const RESTART_PATIENCE = 1500;
/** Up to this many units, single tasks are large against a worker, and a restart is cheap. */
const SMALL_PROBLEM = 50;
const MOST_FRUITLESS_RESTARTS = 4;

/** The local search: places every task on the input's workers. The result may break hard limits, as its score tells. */
export function* search(input: SearchInput): Steps<Solution> {
  const problem = problemOf(input);
  const lns = new LargeNeighbourhoodSearch(problem, new Random(input.model.settings.seed));
  const trivial = problem.count === 0 || problem.hierarchy.workers === 1;
  const best = trivial ? lns.evaluate(new Int32Array(problem.count)) : yield* exploreAsNeeded(lns, workFor(problem));
  // Evaluated afresh, so that nothing rests on sums that were kept up move by move.
  return solutionOf(input, lns.evaluate(best.workerOf));
}

const solutionOf = ({ workers }: SearchInput, { workerOf, score }: Candidate): Solution => ({
  slotOf: workerOf.map((worker) => workers[worker]),
  workers,
  score,
});

/** Budgets and capacities make the problem rugged, and the partitioner sees neither. */
const isUnaided = ({ input, dimensions }: Problem): boolean =>
  isBudgeted(input.model.settings) || dimensions.some(({ hard }) => hard);

/** Grows with the square root of the size: the larger the job, the more of the result is the partitioner's. */
function workFor(problem: Problem): number {
  const { input, count, pairs } = problem;
  const bySize = Math.min(300 * count * count, WORK * Math.sqrt(count + pairs.column.length / 16));
  const work = bySize * presetOf(input.model).searchWork;
  const least = isUnaided(problem) || input.model.rules.length > 0 ? WORK : 0;
  return Math.max(least, isUnaided(problem) ? UNAIDED * work : work) * input.workShare;
}

/**
 * A running job is replanned again and again. If each time had a whole search, luck alone would now and then beat a good
 * placement by enough to restart it. So the whole search runs only when a short one shows that there is something to win.
 */
function* exploreAsNeeded(lns: LargeNeighbourhoodSearch, work: number): Steps<Candidate> {
  const { input, homes, elsewhere } = lns.problem;
  const { model } = input;
  const canStay = model.current && !isBudgeted(model.settings) && homes.column.every((home) => home < elsewhere);
  if (!canStay) return yield* explore(lns, work, 1);
  const probed = yield* asPart(explore(lns, work, PROBE_SHARE), 0, 2);
  const [running, found] = [lns.evaluate(homes.column), probed].map((each) =>
    standingOf(model, solutionOf(input, each)),
  );
  if (running.score.hardExcess === 0 && !decisiveDifference(model.settings, running, found)?.isBetter) return probed;
  return bestOf([probed, yield* asPart(explore(lns, work, 1), 1, 2)]);
}

/** Searches, repairs the result if it must, and then takes back the moves that buy nothing. */
function* explore(lns: LargeNeighbourhoodSearch, fullWork: number, share: number): Steps<Candidate> {
  const work = fullWork * share;
  const { problem } = lns;
  const active = tasksWithTraffic(problem);
  let best = yield* active ? placeSilentTasksLast(lns, active, work) : improve(lns, work, share);
  if (best.score.hardExcess > 0 || (active && violatesLimits(best.score))) {
    const packed = lns.evaluate(fillGreedily(problem, new Int32Array(problem.count).fill(-1)));
    const cooling = { heat: 0.02, range: 10, sweeps: Math.max(100, work / problem.count / 4) };
    best = yield* iterate(
      lns,
      [best, packed].map(({ workerOf }) => lns.polish(workerOf, cooling)),
      work / 2,
    );
  }
  return problem.input.model.current ? minimiseMigration(lns, best) : best;
}

function* improve(lns: LargeNeighbourhoodSearch, work: number, share = 1): Steps<Candidate> {
  const starts = yield* asPart(startsOf(lns, START_SHARE * work, share), 0, 2);
  return yield* asPart(iterate(lns, starts, work), 1, 2);
}

/**
 * Evolves the starts until they stop gaining. On a rugged or small problem that is often in the wrong basin, so while work is
 * left it restarts, evolves the new placement alone, and crosses it with the best.
 */
function* iterate(lns: LargeNeighbourhoodSearch, starts: readonly Candidate[], work: number): Steps<Candidate> {
  const restarts = isUnaided(lns.problem) || lns.problem.count <= SMALL_PROBLEM;
  const rule = restarts ? WITH_RESTARTS : SINGLE_RUN;
  const end = lns.work + rule.most * work;
  const within = (patience: number): StoppingRule => ({ patience, most: end - lns.work });
  let best = yield* evolve(lns, starts, within(rule.patience * work));
  const patience = Math.min(rule.patience * work, RESTART_PATIENCE * lns.problem.count);
  const mostFruitless = restarts
    ? MOST_FRUITLESS_RESTARTS * Math.max(1, presetOf(lns.problem.input.model).searchWork)
    : 0;
  for (let fruitless = 0; fruitless < mostFruitless && lns.work + 3 * patience < end && !isPerfect(best); ) {
    const fresh = yield* evolve(lns, [yield* restart(lns, patience / 2)], within(patience));
    const crossed = yield* evolve(lns, [best, fresh], within(patience / 2));
    // To find the very same score again suggests that it is the optimum.
    fruitless = isBetter(crossed.score, best.score) ? 0 : fruitless + (isBetter(best.score, fresh.score) ? 1 : 2);
    best = bestOf([best, crossed]);
  }
  return best;
}

/** Null unless there are silent tasks, which have no traffic, that take up room and that nothing else ties to a place. */
function tasksWithTraffic({ input, count, strength, size }: Problem): Clustering | null {
  if (input.constraints || input.model.current) return null;
  if (!size.some((amount, task) => amount > 0 && strength[task] === 0)) return null;
  let active = 0;
  const clusterOf = new Int32Array(count).map((_, task) => (strength[task] > 0 ? active++ : -1));
  return active > 0 ? { clusterOf, count: active } : null;
}

/** Silent tasks only get in the way of the search, so they fill the gaps afterwards. If that costs, it goes on with them. */
function* placeSilentTasksLast(lns: LargeNeighbourhoodSearch, active: Clustering, work: number): Steps<Candidate> {
  const { problem, random } = lns;
  const { workerOf } = yield* improve(new LargeNeighbourhoodSearch(contract(problem, active), random), work);
  const filled = lns.evaluate(fillGreedily(problem, expand(active, workerOf)));
  if (!violatesLimits(filled.score)) return filled;
  const repaired = lns.polish(filled.workerOf, { heat: 1e-3, range: 10, sweeps: 100 });
  const isFree = repaired.score.cost <= filled.score.cost * (1 + NOTABLE_GAIN);
  return isFree ? repaired : yield* iterate(lns, [repaired, ...incumbentOf(lns)], work);
}

/** Undoes the moves and restarts that buy nothing. */
function minimiseMigration(lns: LargeNeighbourhoodSearch, candidate: Candidate): Candidate {
  const { problem } = lns;
  const sweeps = Math.min(20, 2 + 2e5 / problem.count);
  let best = candidate;
  for (let round = 0; round < 2; round++) {
    const alike = [best.workerOf, remap(problem, problem.homes, best.workerOf)].map((workerOf) =>
      lns.evaluate(remapTwins(problem, workerOf)),
    );
    best = lns.polish(bestOf([best, ...alike]).workerOf, { heat: 0, range: 1, sweeps, strict: true });
  }
  return best;
}
