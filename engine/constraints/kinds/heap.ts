import { sum } from 'd3-array';
import type { Fault } from '../../../schemas/refusal.ts';
import { setOf, sizeOf } from '../../lib/bit-set.ts';
import { figure } from '../../lib/words.ts';
import type { Blocks } from '../../model/network.ts';
import type { HeapRule } from '../../model/rule.ts';
import type { ConstraintKind, ConstraintTracker, GroupMove } from '../kind.ts';
import { firstOf } from '../proof.ts';

/** `minHeap`: the heaps of a worker's tasks add up to `workerMb` or more, unless it has none. */
export const heap: ConstraintKind<HeapRule> = {
  scope: (rule) => rule.groups,
  level: () => 'worker',
  restrict(rule, map) {
    const groups = rule.groups.map((group) => ({ ...map(group), mb: group.mb }));
    return { ...rule, groups, leftOutMb: rule.leftOutMb + heapOf(rule.groups) - heapOf(groups) };
  },
  nodeTrait: () => 0,
  canBind: ({ groups, workerMb }) => groups.some(({ mb }) => mb < workerMb),
  disprove: (rules) => firstOf(rules, proveByTotal),
  leastMoves: () => 0,
  leastBlocks: () => 0,
  tracking: { by: 'counts', create: (rule, blocks) => new HeapTracker(rule, blocks) },
  forbiddenSets({ groups, workerMb, leftOutMb }, { level }) {
    if (level !== 'worker') return null;
    const sets = groups.map(setOf);
    return (set) => set !== 0 && sum(groups, ({ mb }, at) => mb * sizeOf(set & sets[at])) + leftOutMb < workerMb;
  },
};

const heapOf = (groups: HeapRule['groups']): number => sum(groups, ({ count, mb }) => count * mb);

function proveByTotal({ groups, workerMb, leftOutMb }: HeapRule): Fault | null {
  const total = heapOf(groups) + leftOutMb;
  const detail = `All the tasks in one worker give it ${figure(total)} MB of heap, ${figure(workerMb - total)} short of ${figure(workerMb)}.`;
  return heapOf(groups) > 0 && total < workerMb ? { pointer: '/constraints', detail } : null;
}

/** Holds what the workers lack against the heap of the tasks yet to be placed, so taking a task out never breaks it. */
class HeapTracker implements ConstraintTracker {
  excess = 0;
  private readonly rule: HeapRule;
  private readonly workerOf: Int32Array;
  private readonly heldMb: Float64Array;
  private readonly meanTaskMb: number;
  /** What the workers lack in all, less the heap of the tasks that are nowhere. */
  private shortMb: number;

  constructor(rule: HeapRule, blocks: Blocks) {
    this.rule = rule;
    this.workerOf = blocks.of;
    this.heldMb = new Float64Array(blocks.count);
    this.meanTaskMb = heapOf(rule.groups) / sum(rule.groups, ({ count }) => count);
    this.shortMb = -heapOf(rule.groups) - rule.leftOutMb;
  }

  apply(group: number, slot: number, count: number): void {
    const mb = count * this.rule.groups[group].mb;
    this.shortMb += this.moreShort(slot, mb);
    this.heldMb[this.workerOf[slot]] += mb;
    this.excess = this.inTasks(this.shortMb);
  }

  delta({ from, to, groups, counts }: GroupMove): number {
    let mb = 0;
    for (const group of groups) mb += counts[group] * this.rule.groups[group].mb;
    if (mb === 0 || from === to) return 0;
    return this.inTasks(this.shortMb + this.moreShort(from, -mb) + this.moreShort(to, mb)) - this.excess;
  }

  admits(group: number, slot: number): boolean {
    return this.moreShort(slot, this.rule.groups[group].mb) <= Math.max(0, -this.shortMb);
  }

  conflicts(_group: number, _slot: number, otherGroup: number, otherSlot: number): boolean {
    return this.moreShort(otherSlot, -this.rule.groups[otherGroup].mb) < 0;
  }

  /** What placing this much heap in the slot adds to `shortMb`. It is negative for heap that is taken out. */
  private moreShort(slot: number, mb: number): number {
    const held = this.heldMb[this.workerOf[slot]];
    return mb + this.lack(held + mb) - this.lack(held);
  }

  private lack(heldMb: number): number {
    return heldMb === 0 ? 0 : Math.max(0, this.rule.workerMb - heldMb);
  }

  private inTasks(shortMb: number): number {
    return shortMb > 0 ? Math.ceil(shortMb / this.meanTaskMb) : 0;
  }
}
