import type { TaskRange } from '../../model/model.ts';
import type { Blocks } from '../../model/network.ts';
import type { GroupRule } from '../../model/rule.ts';
import type { Watch } from '../kind.ts';
import { BlockSums } from './block-sums.ts';

/** Counts the tasks outside the block that holds the most of them. */
export class TogetherWatch implements Watch {
  readonly soft: boolean;
  readonly ranges: readonly TaskRange[];
  excess = 0;
  private readonly blockOf: Int32Array;
  private readonly held: BlockSums;
  /** By n: how many blocks hold n tasks or more. It keeps `most` without a scan. */
  private readonly blocksWith: Int32Array;
  private most = 0;
  private placed = 0;

  constructor(rule: GroupRule, blocks: Blocks) {
    const size = rule.groups.reduce((sum, group) => sum + group.count, 0);
    this.soft = rule.soft;
    this.ranges = rule.groups;
    this.blockOf = blocks.of;
    this.held = new BlockSums(blocks.count, size);
    this.blocksWith = new Int32Array(size + 1);
  }

  count(_task: number, slot: number, sign: number): void {
    const now = this.held.add(this.blockOf[slot], sign);
    const withTask = sign > 0 ? now : now + 1;
    this.blocksWith[withTask] += sign;
    if (withTask >= this.most) this.most = this.blocksWith[withTask] > 0 ? withTask : withTask - 1;
    this.placed += sign;
    this.excess = this.placed - this.most;
  }

  admits(_task: number, slot: number): boolean {
    return this.held.get(this.blockOf[slot]) === this.most;
  }

  isInTheWay(_other: number, otherSlot: number, _task: number, slot: number): boolean {
    return this.blockOf[otherSlot] !== this.blockOf[slot];
  }
}
