// A lower bound on the cost within a budget for moves and restarts, by Lagrangian decomposition of the linear relaxation
// of metric labelling (Kleinberg and Tardos), with subgradient steps as in dual decomposition for Markov random fields
// (Komodakis, Paragios and Tziritas).
//
// Each flow has a multiplier for each of its tasks in each block. Think of it as what the task earns there: the earnings
// always cover the cost that the flow avoids by being kept. Tasks then choose their places independently, and the budget
// is a knapsack over what each gains by moving. The cost is at least that of cutting everything, less the most that can
// be earned. Any multipliers give a bound; the steps only tighten it. We keep it near linear by telling apart only the
// blocks where a flow's tasks are now.

import { greatest, sum } from 'd3-array';
import type { Effort } from '../../../schemas/options.ts';
import { descending } from '../../lib/collections.ts';
import { type Flow, isBudgeted, type Model, NOWHERE, type Placement } from '../../model/model.ts';
import { listsByTask } from '../../model/task-range.ts';
import type { LevelCapacities } from '../bound/limits.ts';
import { pairGraph } from '../bound/pair-graph.ts';
import { type BlockTree, blockTreeOf, Earnings, ELSEWHERE, NO_HOME } from './block-tree.ts';
import { MigrationBudget } from './budget.ts';
import { FixedMultipliers, type FlowMultipliers, RoutedMultipliers } from './flow-multipliers.ts';
import { PairMultipliers } from './pair-multipliers.ts';

/** The rounds of the search: as many as `work` pays for, in tasks and their edges visited, from `least` to `most`. */
const ROUNDS: Record<Effort, { least: number; most: number; work: number }> = {
  fast: { least: 2, most: 8, work: 1e5 },
  default: { least: 10, most: 40, work: 1e6 },
  thorough: { least: 40, most: 400, work: 2e7 },
};
/** A task at the end of a wide flow takes as long as this many edges. */
const FLOW_END_WORK = 4;
/** Steps shrink quadratically from the first to the last. Multipliers range from 0 to 1. */
const FIRST_STEP = 0.35;
const LAST_STEP = 0.004;
/** A `fixed` flow is read pair by pair if it has no more than this many for each task at its ends. */
const MOST_PAIRS_PER_TASK = 4;
/** Bounds memory: wide flows may have multipliers in this many blocks in all, and in one more for each task. */
const MOST_MULTIPLIERD_BLOCKS = 30_000;

/** 0 without a budget. It holds for every placement that places the tasks which this one does. */
export function budgetBound(model: Model, { slotOf }: Placement, capacities: readonly LevelCapacities[]): number {
  const { current, settings, snapshots } = model;
  if (!current || !isBudgeted(settings)) return 0;
  const budget = new MigrationBudget(model, current, slotOf);
  const tree = blockTreeOf(model, current);
  if (tree.tiers.length === 0 || !budget.binds) return 0;
  const relaxation = new Relaxation(model, tree, budget, new CapacityMultipliers(tree, capacities, slotOf));
  const { least, most, work } = ROUNDS[settings.effort];
  const rounds = Math.max(least, Math.min(most, Math.floor(work / relaxation.workPerRound)));
  let best = 0;
  for (let round = 0; round < rounds; round++) {
    const left = 1 - round / rounds;
    const bound = relaxation.improve(round === 0 ? 0 : LAST_STEP + FIRST_STEP * left * left);
    // Sizes many orders of magnitude apart can overflow a multiplier.
    if (bound > best && bound < Infinity) best = bound;
  }
  return best / snapshots.length;
}

const endsOf = ({ from, to }: Flow): number => from.count + to.count;

/** Routing makes no difference with one receiver, nor under `local` with one sender. */
function isReadAsPairs(flow: Flow): boolean {
  const { from, to, routing } = flow;
  if (routing === 'fixed') return from.count * to.count <= MOST_PAIRS_PER_TASK * endsOf(flow);
  return to.count === 1 || (from.count === 1 && routing === 'local');
}

/** The heaviest wide flows that memory allows. The bound counts no cost for the others. */
function affordableFlows({ snapshots, tasks, slots }: Model, { tiers }: BlockTree): Flow[] {
  let left = MOST_MULTIPLIERD_BLOCKS + tasks.count;
  return descending(
    snapshots.flatMap((snapshot) => snapshot.flows),
    (flow) => flow.weight,
  ).filter((flow) => {
    const blocks = isReadAsPairs(flow) ? endsOf(flow) : tiers.length * Math.min(endsOf(flow), slots.count);
    if (blocks > left) return false;
    left -= blocks;
    return true;
  });
}

/** Lagrange multipliers on the tightest limit: a task pays its size times that of its block in the lowest tier. */
class CapacityMultipliers {
  /** By task. One that the placement leaves out takes no room. */
  readonly size: Float64Array;
  /** By block. */
  readonly multiplier: Float64Array;
  readonly used: Float64Array;
  private readonly capacity: number;
  private readonly total: number;

  constructor({ tiers: [{ level }], parent }: BlockTree, capacities: readonly LevelCapacities[], slotOf: Int32Array) {
    const tightest = greatest(capacities, ({ total, capacity }) => total / capacity[level]);
    this.size = Float64Array.from(slotOf, (slot, task) => (tightest && slot !== NOWHERE ? tightest.size[task] : 0));
    this.multiplier = new Float64Array(parent.length);
    this.used = new Float64Array(parent.length);
    this.capacity = tightest?.capacity[level] ?? 1;
    this.total = tightest?.total ?? 1;
  }

  /** Raises the multipliers of overfull blocks and lowers the rest. Returns what all the blocks charge when full. */
  step(cost: number): number {
    const { multiplier, used, capacity, total } = this;
    for (let block = 0; block < multiplier.length; block++)
      multiplier[block] = Math.max(0, multiplier[block] + (cost / total) * Math.min(1, used[block] / capacity - 1));
    used.fill(0);
    return capacity * sum(multiplier);
  }
}

class Relaxation {
  readonly workPerRound: number;
  private readonly tree: BlockTree;
  private readonly budget: MigrationBudget;
  private readonly onCapacity: CapacityMultipliers;
  private readonly pairs: PairMultipliers;
  private readonly flows: readonly FlowMultipliers[];
  private readonly flowsOf: readonly (readonly FlowMultipliers[])[];
  /** The cost were every message that has multipliers to cross every tier, summed over the snapshots. */
  private readonly allCut: number;
  private readonly earnings: Earnings;
  /** Where the last round put each task, laid out like the tree's `home`. */
  private readonly position: Int32Array;
  /** By task: its best move, what that gains, and whether the budget takes it. */
  private readonly destination: Int32Array;
  private readonly gains: Float64Array;
  private readonly moved: Uint8Array;

  constructor(model: Model, tree: BlockTree, budget: MigrationBudget, onCapacity: CapacityMultipliers) {
    const { count } = model.tasks;
    const affordable = affordableFlows(model, tree);
    const graph = pairGraph(model, affordable.filter(isReadAsPairs));
    const wide = affordable.filter((flow) => !isReadAsPairs(flow));
    this.tree = tree;
    this.budget = budget;
    this.onCapacity = onCapacity;
    this.pairs = new PairMultipliers(graph, tree);
    this.flows = wide.flatMap((flow) =>
      tree.tiers.map((_, tier) =>
        flow.routing === 'fixed'
          ? new FixedMultipliers(flow, tier, tree, budget)
          : new RoutedMultipliers(flow, tier, tree),
      ),
    );
    this.flowsOf = listsByTask(count, this.flows, ({ anchors, members }) => [anchors, members]);
    this.allCut = (sum(graph.value) / 2 + sum(wide, (flow) => flow.weight)) * sum(tree.tiers, (tier) => tier.cost);
    this.earnings = new Earnings(tree);
    this.position = new Int32Array(tree.home.length).fill(ELSEWHERE);
    this.destination = new Int32Array(count);
    this.gains = new Float64Array(count);
    this.moved = new Uint8Array(count);
    this.workPerRound = tree.tiers.length * (count + graph.value.length + FLOW_END_WORK * sum(wide, endsOf));
  }

  /** Steps every multiplier against the last round's placement, and returns the bound that they now prove. */
  improve(step: number): number {
    const { tree, onCapacity, earnings, position, gains } = this;
    let earned = onCapacity.step(step * this.allCut);
    for (const flow of this.flows) {
      flow.step(position, step);
      earned -= flow.overstated;
    }
    for (let task = 0; task < gains.length; task++) {
      earnings.clear();
      this.pairs.stepAndOffer(task, position, step, earnings);
      for (const flow of this.flowsOf[task]) flow.offer(task, earnings);
      const home = tree.home[task * tree.tiers.length];
      const away = earnings.bestMove(home, onCapacity.size[task], onCapacity.multiplier);
      const forFree = home === NO_HOME ? away : earnings.at(home) - onCapacity.size[task] * onCapacity.multiplier[home];
      earned += forFree;
      gains[task] = away - forFree;
      this.destination[task] = earnings.destination;
    }
    earned += this.budget.mostGained(gains, this.moved);
    this.placeTasks();
    return this.allCut - earned;
  }

  private placeTasks(): void {
    const { position, moved, onCapacity } = this;
    const { tiers, home, parent, tierOf } = this.tree;
    position.fill(ELSEWHERE);
    for (let task = 0; task < moved.length; task++) {
      const at = task * tiers.length;
      const place = moved[task] || home[at] === NO_HOME ? this.destination[task] : home[at];
      if (place >= 0 && tierOf[place] === 0) onCapacity.used[place] += onCapacity.size[task];
      for (let block = place; block >= 0; block = parent[block]) position[at + tierOf[block]] = block;
    }
  }
}
