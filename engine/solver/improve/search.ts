import type { Effort } from '../../../schemas/options.ts';
import { Random } from '../../lib/random.ts';
import type { Steps } from '../../lib/steps.ts';
import { asPart } from '../../lib/steps.ts';
import { isBudgeted } from '../../model/model.ts';
import type { Found, Score, SearchInput } from '../problem/input.ts';
import { type Clustering, contract, expand, type Problem, problemOf } from '../problem/problem.ts';
import { SearchState } from '../problem/search-state.ts';
import type { Candidate } from './anneal.ts';
import { fillGreedily } from './greedy-fill.ts';
import { LargeNeighbourhoodSearch, violatesLimits } from './large-neighbourhood.ts';
import { bestOf, evolve } from './population.ts';
import { remap, remapTwins } from './remap.ts';
import { isWorthChanging, standingPlacement } from './standing.ts';
import { startsOf } from './starts.ts';

/** Steps for each unit of the root of a job's size, at the default effort. */
const WORK = 3e4;
const EFFORTS: Record<Effort, number> = { fast: 0.03, default: 1, thorough: 11 };
/** How much more a job gets when the partitioner cannot see what makes it hard. */
const UNAIDED = 3;
const START_SHARE = 0.25;
/** The share of the work that a brief search gets. */
const PROBE_SHARE = 0.1;

/** Places every task on the brief's workers, with as good a `Score` as the effort finds. */
export function* search(input: SearchInput): Steps<Found> {
  const problem = problemOf(input);
  const lns = new LargeNeighbourhoodSearch(problem, new Random(input.model.settings.seed));
  const trivial = problem.count === 0 || problem.hierarchy.workers === 1;
  const best = trivial ? lns.evaluate(new Int32Array(problem.count)) : yield* exploreAsNeeded(lns, workFor(problem));
  // Judged afresh, so that nothing rests on sums that were kept up step by step.
  const { workerOf, score } = lns.evaluate(best.workerOf);
  return { slotOf: workerOf.map((worker) => input.workers[worker]), score };
}

export function scoreOf(input: SearchInput, slotOf: Int32Array): Score {
  const problem = problemOf(input);
  return new SearchState(problem).load(slotOf.map((slot) => problem.hierarchy.workerAt[slot])).score();
}

/** Grows with the root of the size: the larger the job, the more of the result is the partitioner's. */
function workFor({ input, count, pairs, hierarchy }: Problem): number {
  const { settings, rules } = input.model;
  const bySize = Math.min(150 * count * count, WORK * Math.sqrt(count + pairs.column.length / 16));

  const unaided = isBudgeted(settings) || rules.length > 0 || hierarchy.dimensions.some(({ hard }) => hard);
  const work = bySize * EFFORTS[settings.effort];
  return (unaided ? Math.max(WORK, UNAIDED * work) : work) * input.workShare;
}

/**
 * A running job is replanned again and again. If each time had a whole search, luck alone would now and then beat a good
 * placement by enough to restart it. So the whole search runs only when a brief one shows that there is something to win.
 */
function* exploreAsNeeded(lns: LargeNeighbourhoodSearch, work: number): Steps<Candidate> {
  const { problem } = lns;
  const standing = isBudgeted(problem.input.model.settings) ? null : standingPlacement(problem);
  if (!standing) return yield* explore(lns, work, 1);
  const probed = yield* asPart(explore(lns, work, PROBE_SHARE), 0, 2);
  if (!isWorthChanging(problem, lns.evaluate(standing), probed)) return probed;
  return bestOf([probed, yield* asPart(explore(lns, work, 1), 1, 2)]);
}

function* explore(lns: LargeNeighbourhoodSearch, fullWork: number, share: number): Steps<Candidate> {
  const work = fullWork * share;
  const { problem } = lns;
  const talkers = talkersOf(problem);
  let best = yield* talkers ? placeTalkersFirst(lns, talkers, work) : improve(lns, work, share);
  if (best.score.hardExcess > 0 || (talkers && violatesLimits(best.score))) {
    const packed = lns.evaluate(fillGreedily(problem, new Int32Array(problem.count).fill(-1)));
    const mended = [best, packed].map(({ workerOf }) =>
      lns.polish(workerOf, { heat: 0.02, range: 10, sweeps: Math.max(100, work / problem.count / 4) }),
    );
    best = yield* evolve(lns, mended, work / 2);
  }
  return problem.input.model.current ? minimiseMigration(lns, best) : best;
}

function* improve(lns: LargeNeighbourhoodSearch, work: number, share = 1): Steps<Candidate> {
  const starts = yield* asPart(startsOf(lns, START_SHARE * work, share), 0, 2);
  return yield* asPart(evolve(lns, starts, (1 - START_SHARE) * work), 1, 2);
}

/** The tasks with traffic, when the others take up room and nothing else ties them to a place. */
function talkersOf({ input, count, strength, demand, hierarchy }: Problem): Clustering | null {
  if (input.constraints || input.model.current) return null;
  const width = hierarchy.dimensions.length;
  if (!demand.some((amount, at) => amount > 0 && strength[Math.floor(at / width)] === 0)) return null;
  let talkers = 0;
  const clusterOf = new Int32Array(count).map((_, task) => (strength[task] > 0 ? talkers++ : -1));
  return talkers > 0 ? { clusterOf, count: talkers } : null;
}

/** Silent tasks only get in the way of the search. They fill the gaps afterwards. */
function* placeTalkersFirst(lns: LargeNeighbourhoodSearch, talkers: Clustering, work: number): Steps<Candidate> {
  const { problem, random } = lns;
  const { workerOf } = yield* improve(new LargeNeighbourhoodSearch(contract(problem, talkers), random), work);
  const filled = lns.evaluate(fillGreedily(problem, expand(talkers, workerOf)));
  return violatesLimits(filled.score) ? lns.polish(filled.workerOf, { heat: 1e-3, range: 10, sweeps: 100 }) : filled;
}

/** Undoes the moves and restarts that buy nothing. */
function minimiseMigration(lns: LargeNeighbourhoodSearch, candidate: Candidate): Candidate {
  const { problem } = lns;
  const sweeps = Math.min(20, 2 + 2e5 / problem.count);
  let best = candidate;
  for (let round = 0; round < 2; round++) {
    const alike = [best.workerOf, remap(problem.hierarchy, problem.homes, best.workerOf)].map((workerOf) =>
      lns.evaluate(remapTwins(problem, workerOf)),
    );
    best = lns.polish(bestOf([best, ...alike]).workerOf, { heat: 0, range: 1, sweeps, strict: true });
  }
  return best;
}
