import { NOWHERE } from '../model/model.ts';
import type { Problem } from '../solver/problem/problem.ts';

/** The moves and restarts that a placement takes from `current`. */
export class Disturbance {
  /** The moves that are not forced, weighted by `moveCost`. */
  moves = 0;
  restarts = 0;
  /** The restarts that count against the budget. */
  budgetedRestarts = 0;
  /** By worker: 1 when it would keep running if its tasks stayed as they are. */
  readonly running: Uint8Array;
  private readonly problem: Problem;
  /** By worker: the units that left or joined it by choice, and those that were forced onto it. */
  private readonly changes: Int32Array;
  private readonly housed: Int32Array;
  /** Workers of `current` that are not among the brief's, and so stop whatever the plan. */
  private readonly stopped: number;

  constructor(problem: Problem) {
    const { workers, workerAt } = problem.hierarchy;
    const { current } = problem.input.model;
    this.problem = problem;
    this.running = new Uint8Array(workers);
    this.changes = new Int32Array(workers);
    this.housed = new Int32Array(workers);
    const stopped = new Set<number>();
    for (const slot of current?.slotOf ?? []) {
      if (slot === NOWHERE || current?.restartsAnyway[slot]) continue;
      if (workerAt[slot] < 0) stopped.add(slot);
      else this.running[workerAt[slot]] = 1;
    }
    this.stopped = stopped.size;
  }

  reload(workerOf: Int32Array): void {
    this.moves = 0;
    this.restarts = this.budgetedRestarts = this.stopped;
    this.changes.fill(0);
    this.housed.fill(0);
    if (this.problem.input.model.current)
      for (let unit = 0; unit < workerOf.length; unit++) this.put(unit, workerOf[unit], 1);
  }

  move(unit: number, from: number, to: number): void {
    this.put(unit, from, -1);
    this.put(unit, to, 1);
  }

  /** What moving the unit would add to `moves`. */
  moreMoves(unit: number, from: number, to: number): number {
    const { start, column, value } = this.problem.homes;
    let more = 0;
    for (let entry = start[unit]; entry < start[unit + 1]; entry++)
      more += column[entry] === from ? value[entry] : column[entry] === to ? -value[entry] : 0;
    return more;
  }

  isAway(unit: number, worker: number): boolean {
    const { start, column } = this.problem.homes;
    return start[unit + 1] - start[unit] > 1 || column[start[unit]] !== worker;
  }

  /** Whether changing the worker's tasks would take one more restart from the budget. */
  isUntouched(worker: number): boolean {
    return this.running[worker] === 1 && this.changes[worker] === 0 && this.housed[worker] === 0;
  }

  isBudgeted(worker: number): boolean {
    return this.changes[worker] > 0 && this.housed[worker] === 0;
  }

  private put(unit: number, worker: number, sign: number): void {
    const { homes, hierarchy } = this.problem;
    for (let entry = homes.start[unit]; entry < homes.start[unit + 1]; entry++) {
      const home = homes.column[entry];
      if (home === hierarchy.forced) this.count(this.housed, worker, sign);
      if (home === hierarchy.forced || home === worker) continue;
      this.moves += sign * homes.value[entry];
      this.count(this.changes, worker, sign);
      if (home !== hierarchy.elsewhere) this.count(this.changes, home, sign);
    }
  }

  private count(counts: Int32Array, worker: number, sign: number): void {
    if (!this.running[worker]) return;
    this.tally(worker, -1);
    counts[worker] += sign;
    this.tally(worker, 1);
  }

  private tally(worker: number, sign: number): void {
    if (this.changes[worker] > 0 || this.housed[worker] > 0) this.restarts += sign;
    if (this.isBudgeted(worker)) this.budgetedRestarts += sign;
  }
}
