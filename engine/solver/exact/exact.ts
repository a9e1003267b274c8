import { max, sum } from 'd3-array';
import { levelOf } from '../../constraints/kinds/registry.ts';
import type { Steps } from '../../lib/steps.ts';
import { excessOver } from '../../lib/tolerance.ts';
import { cpuLimitOf } from '../../measure/overload.ts';
import type { Model } from '../../model/model.ts';
import { slotCountOf, workersByNode } from '../../model/network.ts';
import type { Objective, Solution } from '../../objective/objective.ts';
import { compareScores, isBetter, type Score, ZERO_SCORE } from '../../objective/order.ts';
import { presetOf } from '../presets.ts';
import { proportionalWorkers } from '../select/spread.ts';
import { neighboursOf } from './neighbours.ts';
import { Optimiser } from './optimiser.ts';
import type { WorkLimit } from './subset-dp.ts';
import { type WorkerRange, workerSetLister } from './worker-sets.ts';

// The exact search, for small jobs: an enumeration of the sets of workers up to symmetry, and on each a branch and bound
// whose bounds come from dynamic programming over subsets of the tasks.

const MOST_TASKS = 12;
/** Each flow that is not `fixed`, and each rule, costs a pass over all sets of tasks. */
const MOST_PASSES = 2000;

/** The work for a proof that no placement exists. That matters at every effort, so it does not follow the preset. */
export const newWorkLimit = (): WorkLimit => ({ left: 1e8 });

export interface ExactResult {
  readonly best: Solution | null;
  /** True when nothing is left untried: `best` is the optimum, or there is no placement. */
  readonly isProved: boolean;
}

/** Whether the exact search supports the model. */
export const isSmall = ({ tasks, snapshots, rules }: Model): boolean =>
  tasks.count <= MOST_TASKS && rules.length + sum(snapshots, ({ flows }) => flows.length) <= MOST_PASSES;

/** The best placement of a small model, over every choice of workers. */
export function* optimumOf(objective: Objective, workLimit: WorkLimit = newWorkLimit()): Steps<ExactResult> {
  const { model } = objective;
  if (model.workerCount === 0) return { best: null, isProved: true };
  const optimiser = new Optimiser(objective, workLimit);
  const listedAll = yield* (model.settings.placement === 'pack' ? tryPacked : trySpread)(optimiser);
  return { best: optimiser.best, isProved: listedAll && workLimit.left >= 0 };
}

/** The best placement of a small model on these workers, as far as its effort's work goes. */
export function optimumOn(objective: Objective, workers: Int32Array): Solution | null {
  const optimiser = new Optimiser(objective, { left: presetOf(objective.model).exactWork });
  optimiser.tryWorkers(workers);
  return optimiser.best;
}

/** The best on the workers of these solutions, and then on workers that differ by one, for as long as that gains. */
export function* bestNear(
  objective: Objective,
  solutions: readonly Solution[],
  workLimit: WorkLimit = newWorkLimit(),
): Steps<Solution> {
  const optimiser = new Optimiser(objective, workLimit);
  let best = solutions[0];
  optimiser.best = best;
  for (const { workers } of solutions) optimiser.tryWorkers(workers);
  do {
    best = optimiser.best ?? best;
    yield* tryAll(optimiser, neighboursOf(objective.model, optimiser.symmetry, best.workers));
  } while (optimiser.best !== best);
  return best;
}

function* trySpread(optimiser: Optimiser): Steps<boolean> {
  const { objective, symmetry } = optimiser;
  const { model, usable } = objective;
  const ideal = proportionalWorkers(model, usable);
  optimiser.tryWorkers(ideal);
  if (model.workerCount === model.slots.count) return true;
  const counts = workersByNode(model, ideal);
  // Every set that is spread as well as the ideal one is within one worker of it on each node.
  const nearIdeal: WorkerRange = (node) => {
    const count = counts.get(node) ?? 0;
    if (model.workerCount <= usable.nodes.length) return [0, Math.sign(usable.weight[node])];
    return usable.weight[node] > 0 ? [Math.max(1, count - 1), count + 1] : anyCount(model)(node);
  };
  const idealBound = objective.bound(ideal);
  const isIdeal = (score: Score | undefined): boolean => !isBetter(idealBound, score, 'overload');
  const near = workerSetLister(model, symmetry, nearIdeal)(model.workerCount);
  if (!(yield* tryAll(optimiser, near?.filter((workers) => isIdeal(objective.bound(workers))) ?? null))) return false;
  if (isIdeal(optimiser.best?.score)) return true;
  return yield* tryAll(optimiser, workerSetLister(model, symmetry, anyCount(model))(model.workerCount));
}

function* tryPacked(optimiser: Optimiser): Steps<boolean> {
  const { objective, symmetry } = optimiser;
  const { model } = objective;
  const splitsNodes = mayNeedSeveralWorkersOnNode(model);
  // The workers of `current` may stay as they are, with one more for newcomers.
  const fewOnNode: WorkerRange = (node) => [
    0,
    Math.min(slotCountOf(model, node), symmetry.slotsOf(node).special.length + 1),
  ];
  const setsOf = workerSetLister(model, symmetry, splitsNodes ? anyCount(model) : fewOnNode);
  const floor = { ...ZERO_SCORE, overload: leastOverloadOf(objective) };
  let mostNodes = Infinity;
  for (let count = 1; count <= model.workerCount; count++) {
    const score = optimiser.best?.score;
    if (score && !isBetter(floor, score, 'packedNodes')) mostNodes = score.packedNodes;
    if (!splitsNodes && !model.current && count > mostNodes) break;
    if (!(yield* tryAll(optimiser, setsOf(count, mostNodes)))) return false;
  }
  return true;
}

/** The best bounds first, and among equals the largest nodes, which therefore win ties. */
function* tryAll(optimiser: Optimiser, sets: Int32Array[] | null): Steps<boolean> {
  const { objective, workLimit } = optimiser;
  const { model, usable } = objective;
  const entries = (sets ?? []).map((workers) => ({
    workers,
    bound: objective.bound(workers),
    weight: sum(workersByNode(model, workers).keys(), (node) => usable.weight[node]),
  }));
  entries.sort((a, b) => compareScores(a.bound, b.bound) || b.weight - a.weight);
  for (const { workers } of entries) {
    if (workLimit.left < 0) break;
    optimiser.tryWorkers(workers);
    yield 0;
  }
  return sets !== null && workLimit.left >= 0;
}

const anyCount =
  (model: Model): WorkerRange =>
  (node) => [0, Math.min(model.workerCount, slotCountOf(model, node))];

/** Otherwise merging the workers of a node breaks no limit, and costs no more. */
function mayNeedSeveralWorkersOnNode({ workerMemoryMb, rules, snapshots }: Model): boolean {
  return (
    workerMemoryMb < Infinity ||
    rules.some((rule) => levelOf(rule) === 'worker') ||
    snapshots.some(({ flows }) => flows.some(({ routing, within }) => routing === 'sticky' && within[0] === 'worker'))
  );
}

/** The overload that is left when each task has the largest node to itself. */
function leastOverloadOf({ model, usable }: Objective): number {
  if (!usable.weighsUtilisation) return 0;
  const limit = max(usable.nodes, (node) => cpuLimitOf(model, node)) ?? 0;
  return sum(model.snapshots, ({ cpu }) => sum(cpu ?? [], (cores) => excessOver(cores, limit)));
}
