import { range } from 'd3-array';
import { scopeOf } from '../../../constraints/kinds/registry.ts';
import { withMargin } from '../../../lib/tolerance.ts';
import { type Model, NOWHERE, type Resource } from '../../../model/model.ts';
import type { Rule } from '../../../model/rule.ts';
import { listsByTask } from '../../../model/task-range.ts';
import { PartialPlacement } from '../../../state/partial-placement.ts';

const CHECKS_BETWEEN_YIELDS = 10_000;

/** A scheduler's own limit on each node, and how much of it is taken. */
export interface NodeCap extends Resource {
  readonly used: Float64Array;
}

export const hasRoom = ({ used, capacity }: NodeCap, node: number, amount: number): boolean =>
  used[node] + amount <= withMargin(capacity[node]);

/** A partial placement that also keeps a published scheduler's own caps, and the soft rules. Tasks are only added. */
export class CappedPlacement extends PartialPlacement {
  /** By slot: the scheduler's own cap on its tasks. */
  readonly maxTasks = new Float64Array(this.model.slots.count).fill(Infinity);
  readonly nodeCaps: NodeCap[] = [];
  /** By task. */
  readonly rulesOf: readonly (readonly Rule[])[] = listsByTask(this.model.tasks.count, this.model.rules, scopeOf);
  /** Soft rules count as hard ones until a task has no slot otherwise. */
  keepsSoftRules = true;
  /** The slots and nodes that the scheduler has looked at, which stand in for time. */
  checks = 0;
  placed = 0;
  /** Slots that count as workers before they hold a task. */
  private readonly reserved = new Set<number>();
  private readonly tasksWithOwnRules = new Set<number>();
  private readonly componentsWithOwnRules = new Set<number>();
  private nextYield = CHECKS_BETWEEN_YIELDS;

  constructor(model: Model) {
    super(model);
    for (const { first } of model.rules.flatMap(scopeOf).filter(({ count }) => count === 1)) {
      this.tasksWithOwnRules.add(first);
      this.componentsWithOwnRules.add(model.tasks.component[first]);
    }
  }

  /** Caps these slots, and closes all others. */
  capWorkers(slots: Iterable<number>, maxTasks: number): void {
    this.maxTasks.fill(0);
    for (const slot of slots) this.maxTasks[slot] = maxTasks;
  }

  /** Call it before any task is placed. */
  capNodes(limit: Resource): NodeCap {
    const cap = { ...limit, used: new Float64Array(this.model.nodes.count) };
    this.nodeCaps.push(cap);
    return cap;
  }

  reserve(slots: readonly number[]): void {
    for (const slot of slots.slice(0, this.model.workerCount)) this.reserved.add(slot);
  }

  liftWorkerCaps(): void {
    this.maxTasks.fill(Infinity);
    this.reserved.clear();
  }

  override fits(task: number, slot: number): boolean {
    const { model, reserved, taskCounts } = this;
    this.checks++;
    return (
      taskCounts[slot] < this.maxTasks[slot] &&
      (taskCounts[slot] > 0 || this.workers + reserved.size < model.workerCount || reserved.has(slot)) &&
      this.isWithinCaps(task, model.slots.node[slot]) &&
      super.fits(task, slot) &&
      this.keepsPreferences(task, slot)
    );
  }

  /** Whether the rules let the task enter the slot, whatever room it has. */
  admits(task: number, slot: number): boolean {
    return this.hardRulesAdmit(task, slot) && this.keepsPreferences(task, slot);
  }

  /** Whether the node has enough left of the model's resources, whatever the scheduler's own caps say. */
  hasResources(task: number, node: number): boolean {
    for (const { demand, cellOf, room } of this.capacities)
      if (cellOf === this.model.slots.node && demand[task] > 0 && demand[task] > room[node]) return false;
    return true;
  }

  isWithinCaps(task: number, node: number): boolean {
    for (const cap of this.nodeCaps) if (cap.demand[task] > 0 && !hasRoom(cap, node, cap.demand[task])) return false;
    return true;
  }

  /** The node's emptiest worker that can take the task, else its first free slot that can, else NOWHERE. */
  slotOn(task: number, node: number): number {
    this.checks++;
    if (!this.hasResources(task, node) || !this.isWithinCaps(task, node)) return NOWHERE;
    const { taskCounts } = this;
    const { firstSlot } = this.model.nodes;
    let best = NOWHERE;
    for (let slot = firstSlot[node]; slot < firstSlot[node + 1]; slot++) {
      const size = taskCounts[slot];
      const isBetter = best === NOWHERE || (size > 0 && (taskCounts[best] === 0 || size < taskCounts[best]));
      if (isBetter && this.fits(task, slot)) best = slot;
    }
    return best;
  }

  /** Whether the task needs at least as much of everything as the other does. */
  needsAsMuch(task: number, other: number): boolean {
    const isNoLess = ({ demand }: { demand: Float64Array }): boolean => demand[task] >= demand[other];
    return this.capacities.every(isNoLess) && this.nodeCaps.every(isNoLess);
  }

  /** Whether some task of the component has a rule to itself. */
  hasOwnRules(component: number): boolean {
    return this.componentsWithOwnRules.has(component);
  }

  /** Equal for tasks that no hard limit or rule can tell apart. */
  classOf(task: number): number {
    return this.tasksWithOwnRules.has(task) ? -1 - task : this.model.tasks.component[task];
  }

  isPlaced(task: number): boolean {
    return this.slotOf[task] !== NOWHERE;
  }

  override put(task: number, slot: number): void {
    super.put(task, slot);
    this.placed++;
    this.reserved.delete(slot);
    for (const { used, demand } of this.nodeCaps) used[this.model.slots.node[slot]] += demand[task];
  }

  /** Places the task if it fits, and says whether it did. */
  tryPut(task: number, slot: number): boolean {
    const fits = slot !== NOWHERE && this.fits(task, slot);
    if (fits) this.put(task, slot);
    return fits;
  }

  unplaced(): number[] {
    return range(this.model.tasks.count).filter((task) => !this.isPlaced(task));
  }

  /** True when the scheduler should yield. `checks` are those that it has made without this placement. */
  isDue(checks = 1): boolean {
    this.checks += checks;
    if (this.checks < this.nextYield) return false;
    this.nextYield = this.checks + CHECKS_BETWEEN_YIELDS;
    return true;
  }

  get progress(): number {
    return this.placed / Math.max(1, this.model.tasks.count);
  }

  private keepsPreferences(task: number, slot: number): boolean {
    return !this.keepsSoftRules || this.softRulesAgainst(task, slot) === 0;
  }
}
