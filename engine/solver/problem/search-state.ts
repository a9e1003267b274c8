import { NOWHERE } from '../../model/model.ts';
import { type Score, ZERO_SCORE } from '../../objective/order.ts';
import type { ConstraintSet } from '../../state/constraint-set.ts';
import { Migration } from '../../state/migration.ts';
import { CapacityUse } from './capacity-use.ts';
import { FlowCost } from './flow-cost.ts';
import { PairCost } from './pair-cost.ts';
import type { Problem } from './problem.ts';
import { StickyCost } from './sticky-cost.ts';

/** A placement of a problem's units, with all that it takes to evaluate a move incrementally. */
export class SearchState {
  // `cost` and `work` begin as fractions so that V8 stores them as doubles from the first, and need not recompile.
  /** Kept up to date by adding each change. */
  cost = 0.5;
  /** The work done on this state, weighted so that each unit of it takes about the same time. */
  work = 0.5;
  /** What a move from the budget has turned out to be worth; 0 until annealing has set a penalty for one. */
  movePenalty = 0;
  readonly problem: Problem;
  readonly workerOf: Int32Array;
  /** By worker, in no order. */
  readonly unitsOn: number[][];
  readonly pairs: PairCost;
  readonly flows: FlowCost;
  readonly sticky: StickyCost;
  readonly capacity: CapacityUse;
  readonly migration: Migration;
  /** Shared by all states of one input, so it follows the one that was loaded last. */
  readonly constraints: ConstraintSet | null;
  readonly replanning: boolean;
  private readonly position: Int32Array;

  constructor(problem: Problem) {
    this.problem = problem;
    this.workerOf = new Int32Array(problem.count);
    this.position = new Int32Array(problem.count);
    this.unitsOn = Array.from({ length: problem.hierarchy.workers }, () => []);
    this.pairs = new PairCost(problem, this.workerOf);
    this.flows = new FlowCost(problem, this.workerOf);
    this.sticky = new StickyCost(problem, this.workerOf);
    this.capacity = new CapacityUse(problem);
    this.migration = new Migration(problem.input.model.settings, problem.running, problem.stopped);
    this.constraints = problem.input.constraints;
    this.replanning = problem.input.model.current !== null;
  }

  load(workerOf: Int32Array): this {
    this.workerOf.set(workerOf);
    for (const units of this.unitsOn) units.length = 0;
    for (let unit = 0; unit < workerOf.length; unit++) {
      this.position[unit] = this.unitsOn[workerOf[unit]].push(unit) - 1;
      if (this.constraints) this.placeTasks(this.constraints, unit, workerOf[unit]);
    }
    this.pairs.reload();
    this.flows.reload();
    this.sticky.reload();
    this.capacity.reload(workerOf);
    this.migration.clear();
    if (this.replanning) for (let unit = 0; unit < workerOf.length; unit++) this.migrate(unit, workerOf[unit], 1);
    this.cost = this.pairs.total() + this.flows.total() + this.sticky.total();
    const { count, pairs, shares, hierarchy } = this.problem;
    this.work += 50 + count / 2 + hierarchy.blocks + pairs.column.length / 8 + shares.column.length;
    return this;
  }

  /** Like `load`, but quicker when few units differ. */
  moveTo(workerOf: Int32Array): void {
    let differing = 0;
    for (let unit = 0; unit < workerOf.length; unit++) if (workerOf[unit] !== this.workerOf[unit]) differing++;
    this.work += workerOf.length / 16 + 2 * differing;
    if (3 * differing > workerOf.length) this.load(workerOf);
    for (let unit = 0; unit < workerOf.length; unit++) this.move(unit, workerOf[unit]);
  }

  move(unit: number, to: number): void {
    const from = this.workerOf[unit];
    if (from === to) return;
    this.cost +=
      this.pairs.delta(unit, from, to) + this.flows.delta(unit, -1, from, to) + this.beginMove(unit, from, to);
    this.finishMove(unit, from, to);
  }

  /**
   * The first half of a move: updates the parts whose change is measured by making it, and returns what the `sticky`
   * flows now cost more. Follow it with `finishMove`, or with the opposite `beginMove` to take it back.
   */
  beginMove(unit: number, from: number, to: number): number {
    if (this.constraints) this.placeTasks(this.constraints, unit, to);
    if (this.replanning) {
      this.migrate(unit, from, -1);
      this.migrate(unit, to, 1);
    }
    return this.sticky.move(unit, from, to);
  }

  finishMove(unit: number, from: number, to: number): void {
    const left = this.unitsOn[from];
    const last = left[left.length - 1];
    left[this.position[unit]] = last;
    this.position[last] = this.position[unit];
    left.pop();
    this.position[unit] = this.unitsOn[to].push(unit) - 1;
    this.workerOf[unit] = to;
    this.pairs.move(unit, from, to);
    this.flows.move(unit, from, to);
    this.capacity.add(unit, from, -1);
    this.capacity.add(unit, to, 1);
  }

  /** The work that the costs have counted since this was last called, in units of `work`. */
  takePendingWork(): number {
    const { flows, sticky } = this;
    const work = (flows.work + sticky.work) >> 2;
    flows.work &= 3;
    sticky.work = 0;
    return work;
  }

  /** What moving the unit would add to the migration's moves. */
  movesDelta(unit: number, from: number, to: number): number {
    const { start, column, value } = this.problem.homes;
    let more = 0;
    for (let entry = start[unit]; entry < start[unit + 1]; entry++)
      more += column[entry] === from ? value[entry] : column[entry] === to ? -value[entry] : 0;
    return more;
  }

  /** Whether some task of the unit is not at its home. */
  isAway(unit: number): boolean {
    const { start, column } = this.problem.homes;
    return start[unit + 1] - start[unit] > 1 || column[start[unit]] !== this.workerOf[unit];
  }

  /** The terms that the search does not follow are 0. */
  score(): Score {
    const { constraints, capacity, migration } = this;
    return {
      ...ZERO_SCORE,
      hardExcess: capacity.excess(true) + (constraints?.hardExcess ?? 0) + migration.excess,
      balanceExcess: capacity.excess(false) + (constraints?.skewExcess ?? 0),
      softBroken: constraints?.softBroken ?? 0,
      // What rounding leaves of a cost of 0 must not rank two placements.
      cost: this.cost > 1e-12 * this.problem.costCeiling ? this.cost : 0,
      restarts: migration.restarts,
      moves: migration.moves,
    };
  }

  private migrate(unit: number, worker: number, sign: number): void {
    const { homes, forced } = this.problem;
    for (let entry = homes.start[unit]; entry < homes.start[unit + 1]; entry++)
      this.migration.add(
        homes.column[entry] === forced ? NOWHERE : homes.column[entry],
        worker,
        homes.value[entry],
        sign,
      );
  }

  private placeTasks(constraints: ConstraintSet, unit: number, worker: number): void {
    const { start, column } = this.problem.tasks;
    const slot = this.problem.input.workers[worker];
    for (let entry = start[unit]; entry < start[unit + 1]; entry++) constraints.place(column[entry], slot);
  }
}

export function allows({ input, tasks }: Problem, unit: number, worker: number): boolean {
  for (let entry = tasks.start[unit]; input.constraints && entry < tasks.start[unit + 1]; entry++)
    if (!input.constraints.domains.allows(tasks.column[entry], input.workers[worker])) return false;
  return true;
}
