import { range, sum } from 'd3-array';
import type { ConstraintTracker } from '../../../constraints/kind.ts';
import { scopeOf } from '../../../constraints/kinds/registry.ts';
import type { Random } from '../../../lib/random.ts';
import { NOWHERE } from '../../../model/model.ts';
import { tasksIn } from '../../../model/task-range.ts';
import type { Capacity, PartialPlacement } from '../../../state/partial-placement.ts';

/** What any excess counts for beyond its size, in tasks. It makes an exact fit better than a near one. */
const FIXED_CHARGE = 0.1;
/** An excess of less than this many tasks is left over from rounding. */
const DUST = 1e-11;
const RETENTION = 0.8;

/** For a cell that is over its capacity by this many tasks of the mean size. */
export const chargeFor = (excess: number): number => (excess > DUST ? excess + FIXED_CHARGE : 0);

export interface WeightedCapacity extends Capacity {
  /** 1 ÷ the mean demand. */
  readonly scale: number;
  /** By cell. */
  readonly weights: Float64Array;
}

/** A hard limit whose excess is counted in tasks, moves or workers: a rule, the budgets, or the number of workers. */
export interface WeightedLimit {
  readonly counter: { readonly excess: number };
  /** The tasks that it is about. */
  readonly tasks: readonly number[];
  weight: number;
}

/** A task that helps to break a limit, and that limit unless it is a capacity. */
export interface Culprit {
  readonly task: number;
  readonly limit: WeightedLimit | null;
}

/** The hard limits of a complete placement that may break them, each with a weight that grows while it stays broken. */
export class Violations {
  readonly capacities: readonly WeightedCapacity[];
  private readonly placement: PartialPlacement;
  private readonly random: Random;
  private readonly limits: readonly WeightedLimit[];
  private readonly budgets: WeightedLimit;
  private readonly workers: WeightedLimit;
  /** By task: its rules. */
  private readonly rulesOf: readonly (readonly WeightedLimit[])[];
  private cursor = 0;

  constructor(placement: PartialPlacement, random: Random) {
    const { model, hardGroupsOf } = placement;
    this.placement = placement;
    this.random = random;
    this.capacities = placement.capacities.map((capacity) => ({
      ...capacity,
      scale: sum(capacity.demand, Math.sign) / sum(capacity.demand) || 1,
      weights: new Float64Array(capacity.room.length).fill(1),
    }));
    const rules = new Map<ConstraintTracker, WeightedLimit>();
    this.rulesOf = hardGroupsOf.map((groups) =>
      groups.map(({ rule, tracker }) => {
        const limit = rules.get(tracker) ?? { counter: tracker, tasks: scopeOf(rule).flatMap(tasksIn), weight: 1 };
        rules.set(tracker, limit);
        return limit;
      }),
    );
    const tasks = range(model.tasks.count);
    const surplus = {
      get excess(): number {
        return Math.max(0, placement.workers - model.workerCount);
      },
    };
    this.budgets = { counter: placement.migration, tasks, weight: 1 };
    this.workers = { counter: surplus, tasks, weight: 1 };
    this.limits = [...rules.values(), this.budgets, this.workers];
  }

  /** For the next broken limit, in rotation. Null when all hold. */
  nextCulprit(): Culprit | null {
    const { placement, limits } = this;
    const nodes = placement.residents.length;
    for (let left = nodes + limits.length; left > 0; left--) {
      this.cursor = (this.cursor + 1) % (nodes + limits.length);
      placement.work++;
      if (this.cursor < nodes) {
        const task = this.pick(placement.residents[this.cursor], (each) => this.overfills(each));
        if (task !== NOWHERE) return { task, limit: null };
      } else if (limits[this.cursor - nodes].counter.excess > 0) {
        const limit = limits[this.cursor - nodes];
        const task = this.pick(limit.tasks, (each) => this.isToBlame(each, limit));
        return { task: task === NOWHERE ? limit.tasks[this.random.below(limit.tasks.length)] : task, limit };
      }
    }
    return null;
  }

  /** The weighted excess of rules that goes if the task leaves its slot. */
  reliefOf(task: number): number {
    let relief = 0;
    for (const rule of this.rulesOf[task]) relief += rule.weight * this.excessDueTo(task, rule);
    return relief;
  }

  /** The most that an exchange of a few tasks is likely to take off the weighted excess of budgets and workers. */
  get sharedRelief(): number {
    const { budgets, workers } = this;
    return budgets.weight * Math.min(budgets.counter.excess, 2) + workers.weight * Math.sign(workers.counter.excess);
  }

  /** Moves the task, and returns what that adds to the weighted excess of all but the capacities. */
  move(task: number, slot: number): number {
    const before = this.excessAround(task);
    this.placement.put(task, slot);
    return this.excessAround(task) - before;
  }

  /** Adds weight to the culprit's limit, or to the capacities that its slot overfills. */
  raise({ task, limit }: Culprit): void {
    const slot = this.placement.slotOf[task];
    if (limit) limit.weight++;
    else
      for (const { cellOf, room, scale, weights } of this.capacities)
        weights[cellOf[slot]] += Math.sign(chargeFor(-room[cellOf[slot]] * scale));
  }

  /** Takes every weight a little way back to 1. */
  decay(): void {
    const decayed = (weight: number): number => 1 + RETENTION * (weight - 1);
    for (const { weights } of this.capacities) weights.set(weights.map(decayed));
    for (const limit of this.limits) limit.weight = decayed(limit.weight);
  }

  private excessAround(task: number): number {
    const { budgets, workers } = this;
    let excess = budgets.weight * budgets.counter.excess + workers.weight * workers.counter.excess;
    for (const { weight, counter } of this.rulesOf[task]) excess += weight * counter.excess;
    return excess;
  }

  private overfills(task: number): boolean {
    const slot = this.placement.slotOf[task];
    for (const { demand, cellOf, room, scale } of this.capacities)
      if (demand[task] > 0 && -room[cellOf[slot]] * scale > DUST) return true;
    return false;
  }

  private isToBlame(task: number, limit: WeightedLimit): boolean {
    const { homes, slotOf, taskCounts } = this.placement;
    if (limit === this.budgets) return homes[task] !== NOWHERE && homes[task] !== slotOf[task];
    // Small workers are the easiest to close.
    if (limit === this.workers) return this.random.below(taskCounts[slotOf[task]] * taskCounts[slotOf[task]]) === 0;
    return this.excessDueTo(task, limit) > 0;
  }

  private excessDueTo(task: number, rule: WeightedLimit): number {
    const before = rule.counter.excess;
    if (before === 0) return 0;
    const { tracker, group } = this.placement.hardGroupsOf[task][this.rulesOf[task].indexOf(rule)];
    tracker.apply(group, this.placement.slotOf[task], -1);
    const after = tracker.excess;
    tracker.apply(group, this.placement.slotOf[task], 1);
    this.placement.work += 4;
    return before - after;
  }

  /** The first task that passes the test, from a random one on. */
  private pick(tasks: readonly number[], passes: (task: number) => boolean): number {
    for (
      let seen = 0, at = this.random.below(tasks.length);
      seen < tasks.length;
      seen++, at = (at + 1) % tasks.length
    ) {
      this.placement.work++;
      if (passes(tasks[at])) return tasks[at];
    }
    return NOWHERE;
  }
}
