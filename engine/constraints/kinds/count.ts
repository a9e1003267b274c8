import type { TaskRange } from '../../model/model.ts';
import type { Blocks } from '../../model/network.ts';
import type { CountRule } from '../../model/rule.ts';
import type { Watch } from '../kind.ts';
import { BlockSums } from './block-sums.ts';

/** `spread` and `maxTasks`. */
export class CountWatch implements Watch {
  readonly soft: boolean;
  readonly ranges: readonly TaskRange[];
  excess = 0;
  private readonly blockOf: Int32Array;
  private readonly held: BlockSums;
  private readonly max: number;
  /** How many tasks may join a block that already holds one, before too few are left for `atLeast` blocks. */
  private readonly spare: number;
  private overMax = 0;
  private doubledUp = 0;

  constructor(rule: CountRule, blocks: Blocks) {
    this.soft = rule.soft;
    this.ranges = [rule.tasks];
    this.blockOf = blocks.of;
    this.held = new BlockSums(blocks.count, rule.tasks.count);
    this.max = rule.max;
    this.spare = rule.tasks.count - rule.atLeast;
    this.excess = Math.max(0, -this.spare);
  }

  count(_task: number, slot: number, sign: number): void {
    const now = this.held.add(this.blockOf[slot], sign);
    const withTask = sign > 0 ? now : now + 1;
    if (withTask > this.max) this.overMax += sign;
    if (withTask > 1) this.doubledUp += sign;
    this.excess = this.overMax + Math.max(0, this.doubledUp - this.spare);
  }

  admits(_task: number, slot: number): boolean {
    const held = this.held.get(this.blockOf[slot]);
    return held === 0 || (held < this.max && this.doubledUp < this.spare);
  }

  isInTheWay(_other: number, otherSlot: number, _task: number, slot: number): boolean {
    const block = this.blockOf[slot];
    const otherBlock = this.blockOf[otherSlot];
    return otherBlock === block || (this.held.get(block) < this.max && this.held.get(otherBlock) > 1);
  }
}
