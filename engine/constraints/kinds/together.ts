import { sum } from 'd3-array';
import { setOf } from '../../lib/bit-set.ts';
import { countOutsideLargest } from '../../lib/collections.ts';
import { type SparseTable, sparseRow } from '../../lib/sparse-table.ts';
import { type Blocks, blockCountOf, nodesWithSlots } from '../../model/network.ts';
import type { GroupRule } from '../../model/rule.ts';
import type { ConstraintKind, ConstraintTracker, GroupMove } from '../kind.ts';

/** Tasks that must share a block. Proofs about them follow chains of rules, in `solver/infeasibility/colocation.ts`. */
export const together: ConstraintKind<GroupRule<'together'>> = {
  scope: (rule) => rule.groups,
  level: (rule) => rule.level,
  restrict: (rule, map) => ({ ...rule, groups: rule.groups.map(map) }),
  nodeTrait: () => 0,
  canBind: ({ groups, level }, model) =>
    sum(groups, ({ count }) => count) > 1 && blockCountOf(model, nodesWithSlots(model), level) > 1,
  disprove: () => null,
  leastMoves: ({ groups, level }, staying) => countOutsideLargest(staying.byBlock(groups, level)),
  leastBlocks: () => 0,
  tracking: { by: 'counts', create: (rule, blocks) => new TogetherTracker(rule, blocks) },
  forbiddenSets(rule, { level }) {
    const tasks = sum(rule.groups, setOf);
    return level === rule.level ? (set) => (set & tasks) !== 0 && (set & tasks) !== tasks : null;
  },
};

/** Counts the tasks outside the block that holds the most of them. */
class TogetherTracker implements ConstraintTracker {
  excess = 0;
  private readonly blockOf: Int32Array;
  private readonly held: SparseTable;
  /** By n: how many blocks hold exactly n tasks. It keeps `most` without a scan of the blocks. */
  private readonly blocksWith: Int32Array;
  private most = 0;
  private placed = 0;

  constructor(rule: GroupRule, blocks: Blocks) {
    const size = sum(rule.groups, ({ count }) => count);
    this.blockOf = blocks.of;
    this.held = sparseRow(size, blocks.count);
    this.blocksWith = new Int32Array(size + 1);
  }

  apply(_group: number, slot: number, count: number): void {
    const held = this.held.get(0, this.blockOf[slot]);
    this.held.add(0, this.blockOf[slot], count);
    this.blocksWith[held]--;
    this.blocksWith[held + count]++;
    this.most = Math.max(this.most, held + count);
    while (this.most > 0 && this.blocksWith[this.most] === 0) this.most--;
    this.placed += count;
    this.excess = this.placed - this.most;
  }

  delta({ from, to, count }: GroupMove): number {
    if (count === 0 || this.blockOf[from] === this.blockOf[to]) return 0;
    const left = this.held.get(0, this.blockOf[from]);
    const joined = this.held.get(0, this.blockOf[to]);
    const mostOfBoth = Math.max(left - count, joined + count);
    let most = Math.max(this.most, mostOfBoth);
    while (most > mostOfBoth && this.blocksWith[most] === Number(left === most) + Number(joined === most)) most--;
    return this.most - most;
  }

  admits(_group: number, slot: number): boolean {
    return this.held.get(0, this.blockOf[slot]) === this.most;
  }

  conflicts(_group: number, slot: number, _otherGroup: number, otherSlot: number): boolean {
    return this.blockOf[otherSlot] !== this.blockOf[slot];
  }
}
