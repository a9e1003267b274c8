import { range } from 'd3-array';
import { scopeOf } from '../../constraints/kinds/registry.ts';
import type { Random } from '../../lib/random.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { NOWHERE } from '../../model/model.ts';
import { tasksIn } from '../../model/task-range.ts';
import { moveCostOf } from '../../state/migration.ts';
import type { Capacity, PartialPlacement, Unit } from '../../state/partial-placement.ts';
import type { TrackedGroup } from '../../state/tracked-rules.ts';

const WORK_PER_TRY = 30;
/** Of a longer list of candidates for eviction, only a stretch of this length is compared. */
const MOST_COMPARED = 128;

/** Makes room for a unit by taking out others: those that have least often been hard to place. */
export class Evictor {
  private readonly placement: PartialPlacement;
  private readonly random: Random;
  /** By a unit's first task: the times that the unit has found no room. */
  private readonly failures: Int32Array;
  private entering: Unit = [];
  private evicted: { unit: Unit; slots: number[] }[] = [];

  constructor(placement: PartialPlacement, random: Random) {
    this.placement = placement;
    this.random = random;
    this.failures = new Int32Array(placement.slotOf.length);
  }

  noteFailure(unit: Unit): void {
    this.failures[unit[0]]++;
  }

  penaltyOf(unit: Unit): number {
    return unit.length * (1 + this.failures[unit[0]]);
  }

  /**
   * Puts the unit in these slots of one node, the first for choice, and returns the units that had to go. Null, with
   * nothing changed, when no eviction would do.
   */
  force(unit: Unit, slots: readonly number[]): Unit[] | null {
    const { placement } = this;
    const { mark } = placement;
    placement.work += WORK_PER_TRY;
    this.entering = unit;
    this.evicted = [];
    for (const task of unit) {
      const free = unit.length > 1 ? slots.find((slot) => placement.fits(task, slot)) : undefined;
      const slot = free ?? slots.find((each) => this.clear(task, each));
      if (slot === undefined) {
        placement.rollBackTo(mark);
        return null;
      }
      placement.put(task, slot);
    }
    return this.evicted
      .sort((a, b) => this.penaltyOf(b.unit) - this.penaltyOf(a.unit))
      .filter(({ unit: other, slots }) => !placement.putAll(other, slots))
      .map((other) => other.unit);
  }

  private clear(task: number, slot: number): boolean {
    const { placement } = this;
    if (!placement.domains.allows(task, slot)) return false;
    const [{ mark }, evictedBefore] = [placement, this.evicted.length];
    const residents = placement.residents[placement.model.slots.node[slot]];
    if (placement.taskCounts[slot] === 0 && placement.workers >= placement.model.workerCount) this.closeWorker();
    for (const tracked of placement.hardGroupsOf[task]) this.satisfy(tracked, slot, residents);
    for (const capacity of placement.capacities) this.free(capacity, task, slot, residents);
    this.refund(task, slot);
    if (placement.fits(task, slot)) return true;
    placement.rollBackTo(mark);
    this.evicted.length = evictedBefore;
    return false;
  }

  private satisfy({ rule, tracker, group }: TrackedGroup, slot: number, residents: readonly number[]): void {
    const isDone = (): boolean => tracker.admits(group, slot);
    if (isDone()) return;
    const { slotOf, hardGroupsOf } = this.placement;
    const groupOf = (task: number): number => hardGroupsOf[task].find((each) => each.rule === rule)?.group ?? -1;
    const helps = (other: number): number =>
      Number(slotOf[other] !== NOWHERE && tracker.conflicts(group, slot, groupOf(other), slotOf[other]));
    const near = residents.filter((other) => groupOf(other) >= 0);
    this.evictUntil(isDone, near, helps);
    if (!isDone()) this.evictUntil(isDone, scopeOf(rule).flatMap(tasksIn), helps);
  }

  private free({ demand, cellOf, room }: Capacity, task: number, slot: number, residents: readonly number[]): void {
    const cell = cellOf[slot];
    const short = (): number => (demand[task] > 0 ? demand[task] - room[cell] : 0);
    if (short() <= 0) return;
    const { slotOf } = this.placement;
    const helps = (other: number): number => (cellOf[slotOf[other]] === cell ? Math.min(demand[other], short()) : 0);
    this.evictUntil(() => short() <= 0, residents, helps);
  }

  /** Takes back moves until the budgets have room for this one. */
  private refund(task: number, slot: number): void {
    const { placement } = this;
    const { homes, slotOf, model } = placement;
    if (placement.affords(task, slot) || exceeds(moveCostOf(model, task), model.settings.maxMoves)) return;
    const helps = (other: number): number =>
      Number(slotOf[other] !== NOWHERE && homes[other] !== NOWHERE && homes[other] !== slotOf[other]);
    const moved = range(slotOf.length).filter(helps);
    this.placement.work += slotOf.length >> 2;
    this.evictUntil(() => placement.affords(task, slot), moved, helps);
  }

  private closeWorker(): void {
    const { slotOf, residents, model } = this.placement;
    let task = this.random.below(slotOf.length);
    while (slotOf[task] === NOWHERE) task = (task + 1) % slotOf.length;
    const slot = slotOf[task];
    for (const other of residents[model.slots.node[slot]].filter((each) => slotOf[each] === slot)) this.evict(other);
  }

  /** `helps` is how much good it does to evict a candidate; 0 for none. */
  private evictUntil(isDone: () => boolean, candidates: readonly number[], helps: (task: number) => number): void {
    while (!isDone()) {
      let victim = NOWHERE;
      let bestValue = 0;
      const first = candidates.length > MOST_COMPARED ? this.random.below(candidates.length) : 0;
      for (let seen = 0; seen < candidates.length && (seen < MOST_COMPARED || victim === NOWHERE); seen++) {
        const other = candidates[(first + seen) % candidates.length];
        this.placement.work++;
        const unit = this.placement.unitOf[other];
        const help = unit === this.entering ? 0 : helps(other);
        const value = help > 0 ? (help * (1 + 0.2 * this.random.fraction())) / this.penaltyOf(unit) : 0;
        if (value <= bestValue) continue;
        victim = other;
        bestValue = value;
      }
      if (victim === NOWHERE) return;
      this.evict(victim);
    }
  }

  private evict(task: number): void {
    const { placement } = this;
    const unit = placement.unitOf[task];
    if (unit === this.entering || placement.slotOf[task] === NOWHERE) return;
    this.evicted.push({ unit, slots: unit.map((member) => placement.slotOf[member]) });
    for (const member of unit) placement.put(member, NOWHERE);
  }
}
