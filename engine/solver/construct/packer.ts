import type { Steps } from '../../lib/steps.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import { slotsOf } from '../../model/network.ts';
import { PartialPlacement, type Unit } from '../../state/partial-placement.ts';
import { presetOf } from '../presets.ts';
import { Ejector } from './ejector.ts';
import { hardestFirst } from './order.ts';

/** `even` gives a task the least loaded of a few slots with room; `tight` gives it the first. */
export type PackingStyle = 'even' | 'tight';

const EVEN_CHOICES = 8;
/** The slots that all tasks together may look at, beyond those with room, for one that keeps the soft rules. */
const SOFT_LOOKAHEAD = 2e6;
/** It gives up when no eviction makes room this many times in a row, beyond one for each unit that waits. */
const MOST_STUCK = 30;
const WORK_BETWEEN_YIELDS = 1e6;

/**
 * Finds a placement within the hard limits, without regard to traffic: first fit decreasing, and then Nagata and
 * Bräysy's guided ejection search, taken from vehicle routes to bins. Tasks that find no room wait in a pool, and each
 * in turn evicts others. Unlike theirs, it picks the evicted greedily and tries only a sample of the bins.
 */
export class Packer {
  readonly placement: PartialPlacement;
  /** The slots that it may use, the preferred first. At most W of them hold tasks at a time. */
  slots: readonly number[];
  /** The work after which it gives up on one packing. */
  readonly workLimit: number;
  private readonly style: PackingStyle;
  private readonly ejector: Ejector;
  /** By slot: what its load is weighed against. */
  private readonly weights: Float64Array;
  private isCandidate: Uint8Array;
  private cursor = 0;
  private previous = NOWHERE;

  constructor(model: Model, slots: readonly number[], style: PackingStyle) {
    this.placement = new PartialPlacement(model);
    this.style = style;
    this.ejector = new Ejector(this.placement, (slot) => this.slotsBeside(slot));
    this.workLimit =
      Math.min(1e5 + 1e4 * model.tasks.count, 4e6 + 100 * model.tasks.count) * presetOf(model).packingWork;
    this.slots = slots;
    this.isCandidate = new Uint8Array(0);
    this.restrictTo(slots);
    const slotsOn = new Int32Array(model.nodes.count);
    for (const slot of slots) slotsOn[model.slots.node[slot]]++;
    this.weights = Float64Array.from(model.slots.node, (node) => model.nodes.weight[node] / slotsOn[node]);
  }

  restrictTo(slots: readonly number[]): void {
    this.slots = slots;
    this.isCandidate = new Uint8Array(this.placement.model.slots.count);
    for (const slot of slots) this.isCandidate[slot] = 1;
    this.cursor = 0;
  }

  /** Places every task, first leaving where they are those of `current` that can stay, if asked. False if it cannot. */
  *placeAll(keepsCurrent: boolean): Steps<boolean> {
    const pool = this.firstFit(keepsCurrent);
    yield 0;
    return yield* this.insert(pool.reverse(), this.workLimit);
  }

  /** The start of `placeAll`, which evicts nothing. Returns the tasks that found no room. */
  firstFit(keepsCurrent: boolean): number[] {
    const bundles = hardestFirst(this.placement.model, this.placement.domains);
    if (keepsCurrent) this.keep(bundles.flat());
    const pool: number[] = [];
    for (const bundle of bundles) for (const task of this.placeBundle(bundle)) pool.push(task);
    this.placement.commit();
    return pool;
  }

  /** Leaves these tasks at home as far as they fit. The fullest workers go first, in case there are too many. */
  keep(tasks: readonly number[]): void {
    const { homes } = this.placement;
    const held = new Int32Array(this.isCandidate.length);
    const running = tasks.filter((task) => homes[task] !== NOWHERE);
    for (const task of running) held[homes[task]]++;
    for (const task of running.sort((a, b) => held[homes[b]] - held[homes[a]])) this.sendHome(task);
  }

  /** Places the task if there is room for it as things are. */
  place(task: number): boolean {
    const slot = this.findSlot(task);
    if (slot !== NOWHERE) this.placement.put(task, slot);
    return slot !== NOWHERE;
  }

  /** Places these tasks, last first, by any chain of evictions that the work allows. */
  *insert(tasks: readonly number[], work: number): Steps<boolean> {
    const { placement } = this;
    const pool = [...new Set(tasks.map((task) => placement.unitOf[task]))];
    const limit = placement.work + work;
    let stuck = 0;
    let pause = placement.work + WORK_BETWEEN_YIELDS;
    for (let unit = pool.pop(); unit; unit = pool.pop()) {
      for (const task of unit) if (placement.slotOf[task] !== NOWHERE) placement.put(task, NOWHERE);
      if (this.placeWhole(unit)) continue;
      if (placement.work > limit || stuck > MOST_STUCK + pool.length) return false;
      const evicted = this.ejector.forceIn(unit, this.slots, this.isCandidate);
      if (evicted) for (const other of evicted) pool.push(other);
      else pool.unshift(unit);
      stuck = evicted ? 0 : stuck + 1;
      this.ejector.shake();
      if (placement.work < pause) continue;
      pause = placement.work + WORK_BETWEEN_YIELDS;
      yield 0;
    }
    return placement.migration.excess === 0;
  }

  /** Places the unit by one eviction, and returns the tasks that lose their slots. Null when that cannot be done. */
  displace(unit: Unit): number[] | null {
    return this.ejector.forceIn(unit, this.slots, this.isCandidate)?.flat() ?? null;
  }

  /** Returns the tasks that are left without a slot. */
  private placeBundle(bundle: readonly number[]): number[] {
    const waiting = bundle.filter((task) => this.placement.slotOf[task] === NOWHERE);
    if (waiting.length === 0 || this.placeWhole(waiting)) return [];
    return waiting.filter((task) => this.placement.unitOf[task].length > 1 || !this.place(task));
  }

  /** Places all of the tasks or none, trying them around each slot in turn. */
  private placeWhole(tasks: readonly number[]): boolean {
    const { placement, slots } = this;
    const [first, ...others] = tasks;
    if (others.length === 0) return this.sendHome(first) || this.place(first);
    const offset = this.style === 'even' ? this.cursor : 0;
    const limit = placement.work + this.workLimit / 8;
    const isOneUnit = others.every((task) => placement.unitOf[task] === placement.unitOf[first]);
    for (let seen = 0; seen < slots.length && placement.work < limit; seen++) {
      const at = (offset + seen) % slots.length;
      if (!placement.fits(first, slots[at])) continue;
      const { mark } = placement;
      placement.put(first, slots[at]);
      const near = isOneUnit ? this.slotsBeside(slots[at]) : null;
      const isPlaced = others.every((task) =>
        near ? near.some((slot) => placement.putAll([task], [slot])) : this.place(task),
      );
      this.cursor = (at + 1) % slots.length;
      if (isPlaced) return true;
      placement.rollBackTo(mark);
    }
    return false;
  }

  /** The slot, then the others of its node. */
  private slotsBeside(slot: number): number[] {
    const { model } = this.placement;
    return [
      slot,
      ...slotsOf(model, model.slots.node[slot]).filter((other) => other !== slot && this.isCandidate[other]),
    ];
  }

  private sendHome(task: number): boolean {
    const home = this.placement.homes[task];
    const fits = home !== NOWHERE && this.isCandidate[home] === 1 && this.placement.fits(task, home);
    if (fits) this.placement.put(task, home);
    return fits;
  }

  private findSlot(task: number): number {
    const { placement, slots } = this;
    const { component, count } = placement.model.tasks;
    // The slots that had no room for a task have none for the next of its component.
    if (this.style === 'tight' && component[task] !== component[this.previous]) this.cursor = 0;
    this.previous = task;
    const enough = this.style === 'tight' ? 1 : EVEN_CHOICES;
    const most = Math.max(enough, SOFT_LOOKAHEAD / count);
    let best = NOWHERE;
    let leastAgainst = Infinity;
    let at = this.cursor;
    for (let seen = 0, fitting = 0; seen < slots.length; seen++, at = at + 1 === slots.length ? 0 : at + 1) {
      if (!placement.fits(task, slots[at])) continue;
      const against = placement.softRulesAgainst(task, slots[at]);
      if (against < leastAgainst || (against === leastAgainst && this.isLighter(slots[at], slots[best]))) {
        best = at;
        leastAgainst = against;
      }
      if (++fitting >= (leastAgainst === 0 ? enough : most)) break;
    }
    if (best === NOWHERE) return NOWHERE;
    this.cursor = this.style === 'tight' ? best : at;
    return slots[best];
  }

  private isLighter(slot: number, other: number): boolean {
    const { loads } = this.placement;
    return this.style === 'even' && loads[slot] * this.weights[other] < loads[other] * this.weights[slot];
  }
}

/** A placement on these slots that keeps every hard limit but links and failover, or null if none was found. */
export function* pack(
  model: Model,
  slots: readonly number[],
  styles: readonly PackingStyle[],
): Steps<Int32Array | null> {
  for (const style of styles) {
    const packer = new Packer(model, slots, style);
    if (yield* packer.placeAll(true)) return packer.placement.slotOf;
  }
  return null;
}
