import { Random } from '../../lib/random.ts';
import type { Steps } from '../../lib/steps.ts';
import { asPart } from '../../lib/steps.ts';
import { isBudgeted } from '../../model/model.ts';
import { isWorthChanging } from '../../objective/margins.ts';
import type { Solution } from '../../objective/objective.ts';
import { bestOf, violatesLimits } from '../../objective/order.ts';
import { presetOf } from '../presets.ts';
import type { SearchInput } from '../problem/input.ts';
import { type Clustering, contract, expand, type Problem, problemOf } from '../problem/problem.ts';
import type { Candidate } from './anneal.ts';
import { fillGreedily } from './greedy-fill.ts';
import { LargeNeighbourhoodSearch } from './large-neighbourhood.ts';
import { evolve } from './population.ts';
import { remap, remapTwins } from './remap.ts';
import { startsOf } from './starts.ts';

/** Work for each unit of the root of a job's size, at the default effort. */
const WORK = 3e4;
/** How much more a job gets when the partitioner cannot see what makes it hard. */
const UNAIDED = 3;
const START_SHARE = 0.25;
/** The share of the work that a brief search gets. */
const PROBE_SHARE = 0.1;

/** The local search: places every task on the input's workers. The result may break hard limits, as its score tells. */
export function* search(input: SearchInput): Steps<Solution> {
  const problem = problemOf(input);
  const lns = new LargeNeighbourhoodSearch(problem, new Random(input.model.settings.seed));
  const trivial = problem.count === 0 || problem.hierarchy.workers === 1;
  const best = trivial ? lns.evaluate(new Int32Array(problem.count)) : yield* exploreAsNeeded(lns, workFor(problem));
  // Evaluated afresh, so that nothing rests on sums that were kept up step by step.
  return solutionOf(input, lns.evaluate(best.workerOf));
}

const solutionOf = ({ workers }: SearchInput, { workerOf, score }: Candidate): Solution => ({
  slotOf: workerOf.map((worker) => workers[worker]),
  workers,
  score,
});

/** Grows with the root of the size: the larger the job, the more of the result is the partitioner's. */
function workFor({ input, count, pairs, dimensions }: Problem): number {
  const { settings, rules } = input.model;
  const bySize = Math.min(150 * count * count, WORK * Math.sqrt(count + pairs.column.length / 16));

  const unaided = isBudgeted(settings) || rules.length > 0 || dimensions.some(({ hard }) => hard);
  const work = bySize * presetOf(input.model).searchWork;
  return (unaided ? Math.max(WORK, UNAIDED * work) : work) * input.workShare;
}

/**
 * A running job is replanned again and again. If each time had a whole search, luck alone would now and then beat a good
 * placement by enough to restart it. So the whole search runs only when a brief one shows that there is something to win.
 */
function* exploreAsNeeded(lns: LargeNeighbourhoodSearch, work: number): Steps<Candidate> {
  const { input, homes, elsewhere } = lns.problem;
  const { model } = input;
  const canStay = model.current && !isBudgeted(model.settings) && homes.column.every((home) => home < elsewhere);
  if (!canStay) return yield* explore(lns, work, 1);
  const probed = yield* asPart(explore(lns, work, PROBE_SHARE), 0, 2);
  if (!isWorthChanging(model, solutionOf(input, lns.evaluate(homes.column)), solutionOf(input, probed))) return probed;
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
function talkersOf({ input, count, strength, demand, dimensions }: Problem): Clustering | null {
  if (input.constraints || input.model.current) return null;
  const width = dimensions.length;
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
    const alike = [best.workerOf, remap(problem, problem.homes, best.workerOf)].map((workerOf) =>
      lns.evaluate(remapTwins(problem, workerOf)),
    );
    best = lns.polish(bestOf([best, ...alike]).workerOf, { heat: 0, range: 1, sweeps, strict: true });
  }
  return best;
}
