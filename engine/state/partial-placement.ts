import { colocatedTasksOf } from '../constraints/colocated.ts';
import { Domains } from '../constraints/domains.ts';
import { withMargin } from '../lib/tolerance.ts';
import { type Model, NOWHERE } from '../model/model.ts';
import { blocksOf } from '../model/network.ts';
import { homesOf, Migration, moveCostOf, runningSlotsOf } from './migration.ts';
import { groupsByTask, type TrackedGroup, trackRules } from './tracked-rules.ts';

/** What it weighs to break a soft rule further, beside 1 for breaking it at all. */
const ALREADY_BROKEN = 1 / 64;

/** Something that tasks use up on a node or in a worker. */
export interface Capacity {
  readonly demand: Float64Array;
  /** By slot: where in `room` it draws. */
  readonly cellOf: Int32Array;
  readonly room: Float64Array;
}

/** Tasks that must share a node, and so come and go as one. Most units are one task. */
export type Unit = readonly number[];

/**
 * A placement of some of the tasks that keeps the capacities, the budgets and the rules that are tracked by counts.
 * Taking a task out breaks none of these, which is what lets a packer make room by eviction.
 */
export class PartialPlacement {
  readonly model: Model;
  readonly domains: Domains;
  readonly slotOf: Int32Array;
  /** By task. */
  readonly unitOf: Unit[];
  /** By task. See `homesOf`. */
  readonly homes: Int32Array;
  readonly migration: Migration;
  readonly capacities: readonly Capacity[];
  readonly hardGroupsOf: (readonly TrackedGroup[])[];
  /** By node, in no order. */
  readonly residents: number[][];
  /** By slot. */
  readonly taskCounts: Int32Array;
  readonly loads: Float64Array;
  workers = 0;
  /** The work done so far, by which the packer limits itself. */
  work = 0;
  private readonly softGroupsOf: (readonly TrackedGroup[])[];
  private readonly position: Int32Array;
  /** Each task that was put somewhere, then the slot that it had. */
  private readonly journal: number[] = [];

  constructor(model: Model) {
    const { tasks, slots, nodes } = model;
    const blocks = blocksOf(model);
    this.model = model;
    this.domains = new Domains(model);
    this.slotOf = new Int32Array(tasks.count).fill(NOWHERE);
    this.position = new Int32Array(tasks.count);
    this.unitOf = Array.from(this.slotOf, (_, task) => [task]);
    for (const unit of colocatedTasksOf(model, 'node')) for (const task of unit) this.unitOf[task] = unit;
    this.homes = homesOf(model);
    this.migration = new Migration(model.settings, runningSlotsOf(model));
    this.residents = nodes.ids.map(() => []);
    this.taskCounts = new Int32Array(slots.count);
    this.loads = new Float64Array(slots.count);
    const capacities = model.resources.map(({ demand, capacity }) => ({
      demand,
      cellOf: slots.node,
      room: capacity.map(withMargin),
    }));
    const workerRoom = new Float64Array(slots.count).fill(withMargin(model.workerMemoryMb));
    const workerMemory = { demand: tasks.memoryMb, cellOf: blocks.worker.of, room: workerRoom };
    this.capacities = model.workerMemoryMb < Infinity ? [workerMemory, ...capacities] : capacities;
    const tracked = trackRules(model);
    const [soft, hard] = [true, false].map((isSoft) => tracked.filter(({ rule }) => rule.soft === isSoft));
    this.hardGroupsOf = groupsByTask(model, hard);
    this.softGroupsOf = groupsByTask(model, soft);
  }

  /** Whether the task, which is nowhere, may enter the slot. */
  fits(task: number, slot: number): boolean {
    this.work++;
    if (this.taskCounts[slot] === 0 && this.workers >= this.model.workerCount) return false;
    for (const { demand, cellOf, room } of this.capacities)
      if (demand[task] > 0 && demand[task] > room[cellOf[slot]]) return false;
    return this.hardRulesAdmit(task, slot) && this.affords(task, slot);
  }

  hardRulesAdmit(task: number, slot: number): boolean {
    if (!this.domains.allows(task, slot)) return false;
    for (const { tracker, group } of this.hardGroupsOf[task]) if (!tracker.admits(group, slot)) return false;
    return true;
  }

  affords(task: number, slot: number): boolean {
    return this.migration.affords(this.homes[task], slot, moveCostOf(this.model, task));
  }

  softRulesAgainst(task: number, slot: number): number {
    let against = 0;
    for (const { tracker, group } of this.softGroupsOf[task])
      if (!tracker.admits(group, slot)) against += tracker.excess === 0 ? 1 : ALREADY_BROKEN;
    return against;
  }

  /** NOWHERE takes the task out. */
  put(task: number, slot: number): void {
    this.journal.push(task, this.slotOf[task]);
    this.move(task, slot);
  }

  /** Puts each task, which is nowhere, in its slot, if they all fit. */
  putAll(tasks: readonly number[], slots: readonly number[]): boolean {
    const { mark } = this;
    for (const [at, task] of tasks.entries()) {
      if (slots[at] === NOWHERE) continue;
      if (!this.fits(task, slots[at])) {
        this.rollBackTo(mark);
        return false;
      }
      this.put(task, slots[at]);
    }
    return true;
  }

  get mark(): number {
    return this.journal.length;
  }

  rollBackTo(mark: number): void {
    const { journal } = this;
    for (let at = journal.length - 2; at >= mark; at -= 2) this.move(journal[at], journal[at + 1]);
    journal.length = mark;
  }

  /** Frees the journal. Earlier marks are void. */
  commit(): void {
    this.journal.length = 0;
  }

  private move(task: number, slot: number): void {
    const nodeOf = this.model.slots.node;
    const from = this.slotOf[task];
    this.work += 4;
    this.slotOf[task] = slot;
    if (from !== NOWHERE) {
      const left = this.residents[nodeOf[from]];
      const last = left[left.length - 1];
      left[this.position[task]] = last;
      this.position[last] = this.position[task];
      left.pop();
      this.count(task, from, -1);
    }
    if (slot === NOWHERE) return;
    this.position[task] = this.residents[nodeOf[slot]].push(task) - 1;
    this.count(task, slot, 1);
  }

  private count(task: number, slot: number, sign: number): void {
    this.workers -= Math.sign(this.taskCounts[slot]);
    this.taskCounts[slot] += sign;
    this.workers += Math.sign(this.taskCounts[slot]);
    this.loads[slot] += sign * this.model.snapshots[0].load[task];
    for (const { demand, cellOf, room } of this.capacities) room[cellOf[slot]] -= sign * demand[task];
    for (const { tracker, group } of this.hardGroupsOf[task]) tracker.apply(group, slot, sign);
    for (const { tracker, group } of this.softGroupsOf[task]) tracker.apply(group, slot, sign);
    this.migration.add(this.homes[task], slot, moveCostOf(this.model, task), sign);
  }
}
