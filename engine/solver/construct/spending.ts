import { exceeds } from '../../lib/tolerance.ts';
import { type Model, NOWHERE } from '../../model/model.ts';

/** By task: the slot that it costs a move to leave, or NOWHERE. */
export function homesOf({ current, tasks }: Model): Int32Array {
  if (!current) return new Int32Array(tasks.count).fill(NOWHERE);
  return current.slotOf.map((slot, task) => (current.forced[task] ? NOWHERE : slot));
}

export const moveCostOf = ({ components, tasks }: Model, task: number): number =>
  components[tasks.component[task]].moveCost;

/** What the tasks placed so far take from `maxMoves` and `maxRestarts`. */
export class Spending {
  readonly homes: Int32Array;
  moves = 0;
  restarts = 0;
  private readonly model: Model;
  /** By slot: 1 when it could keep running. */
  private readonly running: Uint8Array;
  /** By slot: the tasks that left or joined it by choice, and those that were forced onto it. */
  private readonly changes: Int32Array;
  private readonly housed: Int32Array;

  constructor(model: Model) {
    this.model = model;
    this.homes = homesOf(model);
    this.running = new Uint8Array(model.slots.count);
    this.changes = new Int32Array(model.slots.count);
    this.housed = new Int32Array(model.slots.count);
    for (const slot of this.homes) if (slot !== NOWHERE && !model.current?.restartsAnyway[slot]) this.running[slot] = 1;
  }

  get isWithinBudget(): boolean {
    const { maxMoves, maxRestarts } = this.model.settings;
    return !exceeds(this.moves, maxMoves) && this.restarts <= maxRestarts;
  }

  isMove(task: number, slot: number): boolean {
    return slot !== NOWHERE && this.homes[task] !== NOWHERE && this.homes[task] !== slot;
  }

  affords(task: number, slot: number): boolean {
    if (!this.isMove(task, slot)) return true;
    const { maxMoves, maxRestarts } = this.model.settings;
    const restarts = this.restarts + this.isUntouched(slot) + this.isUntouched(this.homes[task]);
    return !exceeds(this.moves + moveCostOf(this.model, task), maxMoves) && restarts <= maxRestarts;
  }

  count(task: number, slot: number, sign: number): void {
    if (this.homes[task] === NOWHERE) this.change(this.housed, slot, sign);
    if (!this.isMove(task, slot)) return;
    this.moves += sign * moveCostOf(this.model, task);
    // Every move costs 1 or more, so anything less is left over from rounding.
    if (this.moves < 0.5) this.moves = 0;
    this.change(this.changes, slot, sign);
    this.change(this.changes, this.homes[task], sign);
  }

  private change(counts: Int32Array, slot: number, sign: number): void {
    this.restarts -= this.isCharged(slot);
    counts[slot] += sign;
    this.restarts += this.isCharged(slot);
  }

  private isCharged(slot: number): number {
    return this.changes[slot] > 0 && this.housed[slot] === 0 ? this.running[slot] : 0;
  }

  private isUntouched(slot: number): number {
    return this.changes[slot] === 0 && this.housed[slot] === 0 ? this.running[slot] : 0;
  }
}
