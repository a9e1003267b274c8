import { range } from 'd3-array';
import { TOLERANCE } from '../../../lib/tolerance.ts';
import { type Model, NOWHERE, type Placement, type Resource } from '../../../model/model.ts';
import { type Guard, Guards } from './guards.ts';

/** Half the checker's tolerance, which leaves the other half for sums that it rounds differently. */
export const isWithin = (amount: number, limit: number): boolean => amount <= limit * (1 + TOLERANCE / 2);

const WORK_BETWEEN_YIELDS = 10_000;

/** A limit on each node, and how much of it is taken. */
export interface Gauge extends Resource {
  readonly used: Float64Array;
}

/** A placement in the making, which knows whether one more task would break a hard limit or a scheduler's own cap. */
export class Board {
  readonly model: Model;
  readonly guards: Guards;
  readonly slotOf: Int32Array;
  /** By slot: how many tasks it holds. */
  readonly size: Int32Array;
  /** By slot: the scheduler's own cap on its tasks. */
  readonly maxTasks: Float64Array;
  /** The model's resources, and then the scheduler's own caps on nodes. */
  readonly gauges: Gauge[];
  /** Soft rules count as hard ones until a task has no slot otherwise. */
  keepsSoftRules = true;
  /** Steps taken so far, which stand in for time. */
  work = 0;
  placed = 0;
  workersOpen = 0;
  private readonly workerMemoryMb: Float64Array;
  /** Slots that count as workers before they hold a task. */
  private readonly reserved = new Set<number>();
  private nextYield = WORK_BETWEEN_YIELDS;

  constructor(model: Model) {
    this.model = model;
    this.guards = new Guards(model);
    this.slotOf = new Int32Array(model.tasks.count).fill(NOWHERE);
    this.size = new Int32Array(model.slots.count);
    this.maxTasks = new Float64Array(model.slots.count).fill(Infinity);
    this.gauges = model.resources.map((resource) => ({ ...resource, used: new Float64Array(model.nodes.count) }));
    this.workerMemoryMb = new Float64Array(model.slots.count);
  }

  /** Caps these slots, and closes all others. */
  capWorkers(slots: Iterable<number>, maxTasks: number): void {
    this.maxTasks.fill(0);
    for (const slot of slots) this.maxTasks[slot] = maxTasks;
  }

  /** Call it before any task is placed. */
  capNodes(cap: Resource): Gauge {
    const gauge = { ...cap, used: new Float64Array(this.model.nodes.count) };
    this.gauges.push(gauge);
    return gauge;
  }

  reserve(slots: readonly number[]): void {
    for (const slot of slots.slice(0, this.model.workerCount)) this.reserved.add(slot);
  }

  liftWorkerCaps(): void {
    this.maxTasks.fill(Infinity);
    this.reserved.clear();
  }

  liftNodeCaps(): void {
    this.gauges.length = this.model.resources.length;
  }

  get hasNodeCaps(): boolean {
    return this.gauges.length > this.model.resources.length;
  }

  fits(task: number, slot: number): boolean {
    this.work++;
    return (
      this.size[slot] < this.maxTasks[slot] &&
      this.canRun(slot) &&
      this.workerHasRoom(task, slot) &&
      this.lack(task, this.model.slots.node[slot]) === undefined &&
      this.objector(task, slot) === undefined
    );
  }

  /** Whether the slot is a worker already, or the job may still have another. */
  canRun(slot: number): boolean {
    return (
      this.size[slot] > 0 || this.workersOpen + this.reserved.size < this.model.workerCount || this.reserved.has(slot)
    );
  }

  workerHasRoom(task: number, slot: number): boolean {
    return isWithin(this.workerMemoryMb[slot] + this.model.tasks.memoryMb[task], this.model.workerMemoryMb);
  }

  /** The first gauge of which the node has too little left. */
  lack(task: number, node: number): Gauge | undefined {
    for (const gauge of this.gauges) {
      const demand = gauge.demand[task];
      if (demand > 0 && !isWithin(gauge.used[node] + demand, gauge.capacity[node])) return gauge;
    }
    return undefined;
  }

  /** The node's emptiest worker that can take the task, else its first free slot that can, else NOWHERE. */
  slotOn(task: number, node: number): number {
    this.work++;
    if (this.lack(task, node)) return NOWHERE;
    const { firstSlot } = this.model.nodes;
    let best = NOWHERE;
    for (let slot = firstSlot[node]; slot < firstSlot[node + 1]; slot++) {
      const size = this.size[slot];
      const isBetter = best === NOWHERE || (size > 0 && (this.size[best] === 0 || size < this.size[best]));
      if (isBetter && this.fits(task, slot)) best = slot;
    }
    return best;
  }

  /** The first guard that bars the task from the slot. */
  objector(task: number, slot: number): Guard | undefined {
    for (const guard of this.guards.of(task))
      if ((this.keepsSoftRules || !guard.rule.soft) && !guard.tracker.admits(guard.group, slot)) return guard;
    return undefined;
  }

  /** Whether the task needs at least as much of everything as the other does. */
  needsAsMuch(task: number, other: number): boolean {
    const { memoryMb } = this.model.tasks;
    return memoryMb[task] >= memoryMb[other] && this.gauges.every(({ demand }) => demand[task] >= demand[other]);
  }

  isPlaced(task: number): boolean {
    return this.slotOf[task] !== NOWHERE;
  }

  place(task: number, slot: number): void {
    this.slotOf[task] = slot;
    if (this.size[slot] === 0) {
      this.workersOpen++;
      this.reserved.delete(slot);
    }
    this.book(task, slot, 1);
  }

  remove(task: number): void {
    const slot = this.slotOf[task];
    this.slotOf[task] = NOWHERE;
    this.book(task, slot, -1);
    if (this.size[slot] === 0) this.workersOpen--;
  }

  /** Places the task if it fits, and says whether it did. */
  tryPlace(task: number, slot: number): boolean {
    const fits = slot !== NOWHERE && this.fits(task, slot);
    if (fits) this.place(task, slot);
    return fits;
  }

  unplaced(): number[] {
    return range(this.model.tasks.count).filter((task) => !this.isPlaced(task));
  }

  /** True when enough work has been done since it was last true for the scheduler to yield. */
  isDue(extraWork = 1): boolean {
    this.work += extraWork;
    if (this.work < this.nextYield) return false;
    this.nextYield = this.work + WORK_BETWEEN_YIELDS;
    return true;
  }

  get progress(): number {
    return this.placed / Math.max(1, this.model.tasks.count);
  }

  placement(): Placement {
    const workers = range(this.model.slots.count).filter((slot) => this.size[slot] > 0);
    return { slotOf: this.slotOf, workers: Int32Array.from(workers) };
  }

  private book(task: number, slot: number, change: 1 | -1): void {
    const { slots, tasks } = this.model;
    this.placed += change;
    this.size[slot] += change;
    this.workerMemoryMb[slot] += change * tasks.memoryMb[task];
    for (const { used, demand } of this.gauges) used[slots.node[slot]] += change * demand[task];
    for (const guard of this.guards.of(task)) guard.tracker.apply(guard.group, slot, change);
  }
}
