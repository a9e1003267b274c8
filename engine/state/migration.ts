import { withMargin } from '../lib/tolerance.ts';
import { type Model, NOWHERE, type Settings } from '../model/model.ts';

/** By task: its home, which is the slot that it costs a move to leave. NOWHERE for a task whose move is free. */
export function homesOf({ current, tasks }: Model): Int32Array {
  if (!current) return new Int32Array(tasks.count).fill(NOWHERE);
  return current.slotOf.map((slot, task) => (current.forced[task] ? NOWHERE : slot));
}

export const moveCostOf = ({ components, tasks }: Model, task: number): number =>
  components[tasks.component[task]].moveCost;

/** By slot: 1 when its worker keeps running unless the plan changes its tasks. */
export function runningSlotsOf({ current, slots }: Model): Uint8Array {
  const running = new Uint8Array(slots.count);
  for (const slot of current?.slotOf ?? []) if (slot !== NOWHERE && !current?.restartsAnyway[slot]) running[slot] = 1;
  return running;
}

/**
 * Counts the moves and restarts that lead from `current` to a placement, against `maxMoves` and `maxRestarts`. Workers
 * are numbered as the caller likes: by slot, or by position among the chosen ones.
 */
export class Migration {
  /** The moves that are not forced, weighted by `moveCost`. */
  moves = 0;
  restarts: number;
  /** The running workers that take in a forced task. */
  receivers = 0;
  private readonly moveLimit: number;
  private readonly maxRestarts: number;
  private readonly freeRestarts: number;
  private readonly running: Uint8Array;
  private readonly stopped: number;
  /** By worker: the tasks that left or joined it by choice, and those that were forced onto it. */
  private readonly changes: Int32Array;
  private readonly forcedIn: Int32Array;

  /** `stopped` is how many running workers are not among those numbered, and so restart whatever the placement. */
  constructor({ maxMoves, maxRestarts, freeRestarts }: Settings, running: Uint8Array, stopped = 0) {
    this.moveLimit = withMargin(maxMoves);
    this.maxRestarts = maxRestarts;
    this.freeRestarts = freeRestarts;
    this.running = running;
    this.restarts = this.stopped = stopped;
    this.changes = new Int32Array(running.length);
    this.forcedIn = new Int32Array(running.length);
  }

  /** The migration to a placement, by slot. */
  static to(model: Model, slotOf: Int32Array): Migration {
    const migration = new Migration(model.settings, runningSlotsOf(model));
    for (const [task, home] of model.current ? homesOf(model).entries() : [])
      if (slotOf[task] !== NOWHERE) migration.add(home, slotOf[task], moveCostOf(model, task), 1);
    return migration;
  }

  clear(): void {
    this.moves = this.receivers = 0;
    this.restarts = this.stopped;
    this.changes.fill(0);
    this.forcedIn.fill(0);
  }

  /** A task with this home enters the worker, or leaves it if `sign` is -1. */
  add(home: number, worker: number, moveCost: number, sign: number): void {
    if (home === NOWHERE) this.count(this.forcedIn, worker, sign);
    if (home === NOWHERE || home === worker) return;
    this.moves += sign * moveCost;
    // Every move costs 1 or more, so anything less is left over from rounding.
    if (this.moves < 0.5) this.moves = 0;
    this.count(this.changes, worker, sign);
    this.count(this.changes, home, sign);
  }

  /** Whether the budgets have room for `add`. */
  affords(home: number, worker: number, moveCost: number): boolean {
    if (home === worker) return true;
    if (home === NOWHERE)
      return this.receivers < this.freeRestarts || !this.isUntouched(worker) || this.chargedRestarts < this.maxRestarts;
    const restarts = this.chargedRestarts + Number(this.isUntouched(worker)) + Number(this.isUntouched(home));
    return this.moves + moveCost <= this.moveLimit && restarts <= this.maxRestarts;
  }

  movesOverBudget(more = 0): number {
    return Math.max(0, this.moves + more - this.moveLimit);
  }

  /** The restarts that count against the budget: all but those of `freeRestarts` receivers. */
  get chargedRestarts(): number {
    return this.restarts - Math.min(this.receivers, this.freeRestarts);
  }

  get restartsOverBudget(): number {
    return Math.max(0, this.chargedRestarts - this.maxRestarts);
  }

  /** 0 exactly when both budgets hold. */
  get excess(): number {
    return this.movesOverBudget() + this.restartsOverBudget;
  }

  /** Whether changing the worker's tasks would take one more restart from the budget. */
  isUntouched(worker: number): boolean {
    return this.running[worker] === 1 && this.changes[worker] === 0 && this.forcedIn[worker] === 0;
  }

  /** Whether the worker restarts only because of moves that are not forced. */
  isCharged(worker: number): boolean {
    return this.changes[worker] > 0 && this.forcedIn[worker] === 0;
  }

  private count(counts: Int32Array, worker: number, sign: number): void {
    if (!this.running[worker]) return;
    this.tally(worker, -1);
    counts[worker] += sign;
    this.tally(worker, 1);
  }

  private tally(worker: number, sign: number): void {
    if (this.changes[worker] > 0 || this.forcedIn[worker] > 0) this.restarts += sign;
    if (this.forcedIn[worker] > 0) this.receivers += sign;
  }
}
