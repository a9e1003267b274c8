import type { TaskRange } from '../../model/model.ts';
import type { Blocks } from '../../model/network.ts';
import type { GroupRule } from '../../model/rule.ts';
import type { Watch } from '../kind.ts';
import { BlockSums } from './block-sums.ts';

/** Counts, in each block, the pairs of tasks from different groups, scaled to about the tasks that must leave. */
export class ApartWatch implements Watch {
  readonly soft: boolean;
  readonly ranges: readonly TaskRange[];
  excess = 0;
  private readonly blockOf: Int32Array;
  private readonly held: BlockSums;
  private readonly clashes: BlockSums;
  /** By block × groups + group. */
  private readonly heldOfGroup: BlockSums;

  constructor(rule: GroupRule, blocks: Blocks) {
    const size = rule.groups.reduce((sum, group) => sum + group.count, 0);
    this.soft = rule.soft;
    this.ranges = rule.groups.filter((group) => group.count > 0).sort((a, b) => a.first - b.first);
    this.blockOf = blocks.of;
    this.held = new BlockSums(blocks.count, size);
    this.clashes = new BlockSums(blocks.count, size);
    this.heldOfGroup = new BlockSums(blocks.count * this.ranges.length, size);
  }

  count(task: number, slot: number, sign: number): void {
    const block = this.blockOf[slot];
    const held = this.held.add(block, sign);
    const strangers = held - this.heldOfGroup.add(this.cellOf(task, block), sign);
    const before = this.clashes.get(block);
    const after = before + sign * strangers;
    if (before === 0 && after === 0) return;
    this.clashes.set(block, after);
    this.excess += mustLeave(after, held) - mustLeave(before, held - sign);
  }

  admits(task: number, slot: number): boolean {
    const block = this.blockOf[slot];
    return this.held.get(block) === this.heldOfGroup.get(this.cellOf(task, block));
  }

  isInTheWay(other: number, otherSlot: number, task: number, slot: number): boolean {
    return this.cellOf(other, 0) !== this.cellOf(task, 0) && this.blockOf[otherSlot] === this.blockOf[slot];
  }

  private cellOf(task: number, block: number): number {
    let low = 0;
    let high = this.ranges.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.ranges[middle].first <= task) low = middle;
      else high = middle - 1;
    }
    return block * this.ranges.length + low;
  }
}

const mustLeave = (clashes: number, held: number): number => (clashes === 0 ? 0 : Math.ceil((2 * clashes) / held));
