import { sum } from 'd3-array';
import type { Steps } from '../../lib/steps.ts';
import { differ, excessOver } from '../../lib/tolerance.ts';
import type { Model } from '../../model/model.ts';
import { slotCountOf, workersByNode } from '../../model/network.ts';
import { NODES, OVERLOAD, precedes, rankOfWorkers, type Solution } from '../../objective/objective.ts';
import type { UsableNodes } from '../../objective/usable-nodes.ts';
import { proportionalWorkers } from '../select/spread.ts';
import { neighboursOf } from './neighbours.ts';
import { Optimiser } from './optimiser.ts';
import type { WorkLimit } from './subset-dp.ts';
import { type WorkerRange, WorkerSets } from './worker-sets.ts';

const MOST_TASKS = 12;
/** Each flow that is not `fixed`, and each rule, costs a pass over all sets of tasks. */
const MOST_PASSES = 2000;

/** The steps after which an exact search gives up, the same at every effort. */
export const newWorkLimit = (): WorkLimit => ({ left: 1e8 });

export interface ExactResult {
  readonly best: Solution | null;
  /** True when nothing is left untried: `best` is the optimum, or there is no placement. */
  readonly isProved: boolean;
}

export const isSmall = ({ tasks, snapshots, rules }: Model): boolean =>
  tasks.count <= MOST_TASKS && rules.length + sum(snapshots, ({ flows }) => flows.length) <= MOST_PASSES;

/** The best placement of a small model, over every choice of workers. */
export function* optimumOf(
  model: Model,
  usable: UsableNodes,
  workLimit: WorkLimit = newWorkLimit(),
): Steps<ExactResult> {
  if (model.workerCount === 0) return { best: null, isProved: true };
  const optimiser = new Optimiser(model, usable, workLimit);
  const listedAll = yield* (model.settings.placement === 'pack' ? tryPacked : trySpread)(model, usable, optimiser);
  return { best: optimiser.best, isProved: listedAll && workLimit.left >= 0 };
}

/** The best on the workers of these placements, and then on workers that differ by one, for as long as that gains. */
export function* bestNear(model: Model, usable: UsableNodes, placements: readonly Solution[]): Steps<Solution> {
  const optimiser = new Optimiser(model, usable, newWorkLimit());
  let best = placements[0];
  optimiser.best = best;
  for (const { workers } of placements) optimiser.tryWorkers(workers);
  do {
    best = optimiser.best ?? best;
    yield* tryAll(model, usable, optimiser, neighboursOf(model, optimiser.symmetry, best.workers));
  } while (optimiser.best !== best);
  return best;
}

function* trySpread(model: Model, usable: UsableNodes, optimiser: Optimiser): Steps<boolean> {
  const ideal = proportionalWorkers(model, usable);
  optimiser.tryWorkers(ideal);
  if (model.workerCount === model.slots.count) return true;
  const counts = workersByNode(model, ideal);
  // Every set whose shape is as good as the ideal's is within one worker of it on each node.
  const nearIdeal: WorkerRange = (node) => {
    const count = counts.get(node) ?? 0;
    if (model.workerCount <= usable.nodes.length) return [0, Math.sign(usable.weight[node])];
    return usable.weight[node] > 0 ? [Math.max(1, count - 1), count + 1] : anyCount(model)(node);
  };
  const idealRank = rankOfWorkers(model, usable, ideal);
  const isIdeal = (rank: readonly number[] | undefined): boolean => !precedes(idealRank, rank, OVERLOAD);
  const near = new WorkerSets(model, optimiser.symmetry, nearIdeal).of(model.workerCount);
  const ideals = near?.filter((workers) => isIdeal(rankOfWorkers(model, usable, workers))) ?? null;
  if (!(yield* tryAll(model, usable, optimiser, ideals))) return false;
  if (isIdeal(optimiser.best?.rank)) return true;
  const any = new WorkerSets(model, optimiser.symmetry, anyCount(model)).of(model.workerCount);
  return yield* tryAll(model, usable, optimiser, any);
}

function* tryPacked(model: Model, usable: UsableNodes, optimiser: Optimiser): Steps<boolean> {
  const { symmetry } = optimiser;
  const splitsNodes = mayNeedSeveralWorkersOnNode(model);
  // The workers of `current` may stay as they are, with one more for newcomers.
  const fewOnNode: WorkerRange = (node) => [
    0,
    Math.min(slotCountOf(model, node), symmetry.slotsOf(node).special.length + 1),
  ];
  const sets = new WorkerSets(model, symmetry, splitsNodes ? anyCount(model) : fewOnNode);
  const floor = leastOverloadOf(model, usable);
  for (let count = 1; count <= model.workerCount; count++) {
    const rank = optimiser.best?.rank;
    if (rank && !differ(rank[OVERLOAD], floor)) sets.mostNodes = rank[NODES];
    if (!splitsNodes && !model.current && count > sets.mostNodes) break;
    if (!(yield* tryAll(model, usable, optimiser, sets.of(count)))) return false;
  }
  return true;
}

/** The best shapes first, and among equals the nodes that are busy anyway (when packing) and the largest, which so win ties. */
function* tryAll(model: Model, usable: UsableNodes, optimiser: Optimiser, sets: Int32Array[] | null): Steps<boolean> {
  const entries = (sets ?? []).map((workers) => ({
    workers,
    rank: rankOfWorkers(model, usable, workers),
    shared: model.settings.placement === 'pack' ? sum(workers, (slot) => model.nodes.busy[model.slots.node[slot]]) : 0,
    weight: sum(workersByNode(model, workers).keys(), (node) => usable.weight[node]),
  }));
  entries.sort(
    (a, b) =>
      Number(precedes(b.rank, a.rank)) - Number(precedes(a.rank, b.rank)) || b.shared - a.shared || b.weight - a.weight,
  );
  for (const { workers } of entries) {
    if (optimiser.workLimit.left < 0) break;
    optimiser.tryWorkers(workers);
    yield 0;
  }
  return sets !== null && optimiser.workLimit.left >= 0;
}

const anyCount =
  (model: Model): WorkerRange =>
  (node) => [0, Math.min(model.workerCount, slotCountOf(model, node))];

/** Otherwise merging the workers of a node breaks no limit, and costs no more. */
function mayNeedSeveralWorkersOnNode({ workerMemoryMb, rules, snapshots }: Model): boolean {
  return (
    workerMemoryMb < Infinity ||
    rules.some((rule) => (rule.kind === 'allow' ? rule.slot !== null : 'level' in rule && rule.level === 'worker')) ||
    snapshots.some(({ flows }) => flows.some(({ routing, within }) => routing === 'sticky' && within === 'worker'))
  );
}

/** The overload that is left when each task has the largest node to itself. */
function leastOverloadOf({ nodes, snapshots, settings }: Model, usable: UsableNodes): number {
  if (!usable.weighsUtilisation) return 0;
  const limit = settings.maxUtilisation * usable.nodes.reduce((most, node) => Math.max(most, nodes.cores[node]), 0);
  return sum(snapshots, ({ cpu }) => sum(cpu ?? [], (cores) => excessOver(cores, limit)));
}
