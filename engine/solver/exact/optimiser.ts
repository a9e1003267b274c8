import { sum } from 'd3-array';
import { workersByNode } from '../../model/network.ts';
import type { Rule } from '../../model/rule.ts';
import type { Objective, Solution } from '../../objective/objective.ts';
import { betterOf, isBetter, type Score } from '../../objective/order.ts';
import { loadLimitsOf } from '../../objective/terms/balance.ts';
import { Symmetry } from '../symmetry.ts';
import type { ExactInput } from './block-terms.ts';
import { branchAndBound } from './branch-and-bound.ts';
import { budgetsOf, stoppedBy } from './budgets.ts';
import { SubsetBounds, type WorkLimit } from './subset-dp.ts';
import { type Tables, tablesOf } from './tables.ts';
import { treeOf } from './tree.ts';

/** In the units of `WorkLimit`: scoring a complete placement, and setting up the search of one set of workers. */
const WORK_PER_VISIT = 1500;
const WORK_PER_SETUP = 4000;

/** Finds the best placement of a small model on each set of workers that it is given, and keeps the best of all. */
export class Optimiser {
  best: Solution | null = null;
  readonly objective: Objective;
  readonly symmetry: Symmetry;
  readonly workLimit: WorkLimit;
  private readonly tables: Tables;
  private readonly remembered = new Map<string, Float64Array>();
  /** By signature: the best bound of the sets of workers that were tried. */
  private readonly tried = new Map<string, Score>();

  constructor(objective: Objective, workLimit: WorkLimit) {
    this.objective = objective;
    this.workLimit = workLimit;
    this.symmetry = new Symmetry(objective.model);
    this.tables = tablesOf(objective.model);
  }

  /** Skips workers that are equivalent to some tried before, unless the choice itself scores better. */
  tryWorkers(workers: Int32Array): void {
    const signature = this.symmetry.signatureOf(workers);
    const bound = this.objective.bound(workers);
    if (!isBetter(bound, this.tried.get(signature))) return;
    this.tried.set(signature, bound);
    this.branchOnSoftRules(workers, [], []);
  }

  /**
   * A soft rule is broken once, however many blocks break it, so it is no sum over blocks. Soft rules are added lazily:
   * when the best placement breaks one, the search branches on keeping that rule as if hard, or conceding it.
   */
  private branchOnSoftRules(workers: Int32Array, kept: readonly Rule[], conceded: readonly Rule[]): void {
    const rule = this.solve(workers, kept, conceded.length).find((broken) => !conceded.includes(broken));
    if (!rule) return;
    this.branchOnSoftRules(workers, [...kept, rule], conceded);
    this.branchOnSoftRules(workers, kept, [...conceded, rule]);
  }

  /** Returns the rules broken by the best placement that keeps `kept`, if it beats the best so far at that many concessions. */
  private solve(workers: Int32Array, kept: readonly Rule[], concessions: number): readonly Rule[] {
    const { objective, workLimit } = this;
    const { model } = objective;
    const base = { ...objective.bound(workers), softBroken: concessions };
    let target = this.best?.score;
    let brokenByTarget: readonly Rule[] = [];
    if (workLimit.left < 0 || !isBetter(base, target)) return [];
    workLimit.left -= WORK_PER_SETUP;
    const input = this.inputOf(workers, kept);
    base.restarts = stoppedBy(input, workers);
    const visit = (sets: ReadonlyMap<number, number>): Score | undefined => {
      workLimit.left -= WORK_PER_VISIT + 10 * (model.slots.count + model.rules.length);
      const slotOf = new Int32Array(model.tasks.count);
      for (const [slot, set] of sets)
        for (let task = 0; task < slotOf.length; task++) if (set & (1 << task)) slotOf[task] = slot;
      const broken = model.rules.length > 0 ? objective.brokenRules(slotOf) : [];
      if (broken.some((rule) => !rule.soft || kept.includes(rule))) return undefined;
      const solution = objective.solution({ slotOf, workers });
      this.best = betterOf(this.best, solution);
      const score = solution && { ...solution.score, softBroken: concessions };
      if (score && isBetter(score, target)) {
        target = score;
        brokenByTarget = broken;
      }
      return solution?.score;
    };
    // Where the target cannot be beaten on an earlier term, its excess caps that of every branch.
    const mostExcess = target && !isBetter(base, target, 'balanceExcess') ? target.balanceExcess : Infinity;
    const totalWeight = sum(workersByNode(model, workers).keys(), (node) => model.nodes.weight[node]);
    const context = [workers.length, totalWeight, ...kept.map(({ index }) => index)].join();
    const bounds = new SubsetBounds(input, workLimit, mostExcess, this.remembered, context);
    const subproblem = { input, bounds, budgets: budgetsOf(input, workers), workLimit, target: () => target, visit };
    branchAndBound(subproblem, treeOf(model, this.symmetry, workers), base);
    return brokenByTarget;
  }

  private inputOf(workers: Int32Array, kept: readonly Rule[]): ExactInput {
    const { model, usable } = this.objective;
    const limits = loadLimitsOf(model, workers);
    return {
      model,
      tables: this.tables,
      rules: [...model.rules.filter((rule) => !rule.soft), ...kept],
      weighsUtilisation: usable.weighsUtilisation,
      workerCount: workers.length,
      loadLimits: new Map(Array.from(workers, (slot, at) => [slot, limits.map((ofSnapshot) => ofSnapshot[at])])),
    };
  }
}
