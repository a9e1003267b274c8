import { sum } from 'd3-array';
import { costOf } from '../../measure/cost.ts';
import type { Model } from '../../model/model.ts';
import { workersByNode } from '../../model/network.ts';
import type { Rule } from '../../model/rule.ts';
import {
  betterOf,
  COST,
  EXCESS,
  OVERLOAD,
  precedes,
  type Rank,
  RESTARTS,
  rankOfWorkers,
  SOFT,
  type Solution,
} from '../../objective/objective.ts';
import type { UsableNodes } from '../../objective/usable-nodes.ts';
import { type ConstraintSet, keeperOf } from '../../state/constraint-set.ts';
import { loadLimitsOf } from '../phases/briefing.ts';
import { Symmetry } from '../symmetry.ts';
import { branchAndBound } from './branch-and-bound.ts';
import { budgetsOf, stoppedBy } from './budgets.ts';
import { SubsetBounds, type WorkLimit } from './subset-dp.ts';
import { type Tables, tablesOf } from './tables.ts';
import { type ExactInput, loadExcessOf } from './terms.ts';
import { treeOf } from './tree.ts';

const STEPS_PER_VISIT = 400;

/** Finds the best placement of a small model on each set of workers that it is given, and keeps the best of all. */
export class Optimiser {
  best: Solution | null = null;
  readonly symmetry: Symmetry;
  readonly workLimit: WorkLimit;
  private readonly model: Model;
  private readonly usable: UsableNodes;
  private readonly tables: Tables;
  private readonly constraints: ConstraintSet | null;
  private readonly remembered = new Map<string, Float64Array>();

  constructor(model: Model, usable: UsableNodes, workLimit: WorkLimit) {
    this.model = model;
    this.usable = usable;
    this.workLimit = workLimit;
    this.symmetry = new Symmetry(model);
    this.tables = tablesOf(model);
    this.constraints = keeperOf(model);
  }

  /**
   * A soft rule is broken once, however many blocks break it, so it cannot be a term. Soft rules are ignored until the best
   * placement breaks one; then that rule is either kept as if hard, or conceded.
   */
  tryWorkers(workers: Int32Array, kept: readonly Rule[] = [], conceded: readonly Rule[] = []): void {
    const rule = this.solve(workers, kept, conceded.length).find((broken) => !conceded.includes(broken));
    if (!rule) return;
    this.tryWorkers(workers, [...kept, rule], conceded);
    this.tryWorkers(workers, kept, [...conceded, rule]);
  }

  /** Returns the rules broken by the best placement that keeps `kept`, if it beats the best so far at that many concessions. */
  private solve(workers: Int32Array, kept: readonly Rule[], concessions: number): readonly Rule[] {
    const { model, workLimit } = this;
    const base = rankOfWorkers(model, this.usable, workers);
    base[SOFT] = concessions;
    let target = this.best?.rank;
    let brokenByTarget: readonly Rule[] = [];
    if (workLimit.left < 0 || !precedes(base, target)) return [];
    const input = this.settingOf(workers, kept);
    base[RESTARTS] = stoppedBy(input, workers);
    const visit = (sets: ReadonlyMap<number, number>, bound: Rank): void => {
      workLimit.left -= STEPS_PER_VISIT + 10 * (model.slots.count + model.rules.length);
      const slotOf = new Int32Array(model.tasks.count);
      for (const [slot, set] of sets)
        for (let task = 0; task < slotOf.length; task++) if (set & (1 << task)) slotOf[task] = slot;
      const broken = this.constraints?.placeAll(slotOf).broken() ?? [];
      if (broken.some((rule) => !rule.soft || kept.includes(rule))) return;
      const rank = this.tables.hasSticky ? this.withSticky(input, sets, slotOf, bound) : [...bound];
      this.best = betterOf(this.best, { slotOf, workers, rank: rank.with(SOFT, broken.length) });
      if (!precedes(rank, target)) return;
      target = rank;
      brokenByTarget = broken;
    };
    // Where the target can be beaten at no earlier place, its excess caps that of every branch.
    const mostExcess = target && target[OVERLOAD] === 0 && !precedes(base, target, EXCESS) ? target[EXCESS] : Infinity;
    const totalWeight = sum(workersByNode(model, workers).keys(), (node) => model.nodes.weight[node]);
    const context = [workers.length, totalWeight, ...kept.map(({ index }) => index)].join();
    const bounds = new SubsetBounds(input, workLimit, mostExcess, this.remembered, context);
    const dealing = { input, bounds, allowances: budgetsOf(input, workers), workLimit, target: () => target, visit };
    branchAndBound(dealing, treeOf(model, this.symmetry, workers), base);
    return brokenByTarget;
  }

  private settingOf(workers: Int32Array, kept: readonly Rule[]): ExactInput {
    const { model, tables } = this;
    const limits = loadLimitsOf(model, workers);
    return {
      model,
      tables,
      rules: [...model.rules.filter((rule) => !rule.soft), ...kept],
      weighsUtilisation: this.usable.weighsUtilisation,
      workerCount: workers.length,
      loadLimits: new Map(Array.from(workers, (slot, at) => [slot, limits.map((ofSnapshot) => ofSnapshot[at])])),
    };
  }

  /** The bound, with the true skew and cost in place of their floors. */
  private withSticky(input: ExactInput, sets: ReadonlyMap<number, number>, slotOf: Int32Array, bound: Rank): number[] {
    const loadExcess = sum(sets, ([slot, set]) => loadExcessOf(input, input.loadLimits.get(slot) ?? [], set));
    return bound.with(EXCESS, loadExcess + (this.constraints?.skewExcess ?? 0)).with(COST, costOf(this.model, slotOf));
  }
}
