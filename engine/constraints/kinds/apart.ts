import { sum } from 'd3-array';
import { setOf } from '../../lib/bit-set.ts';
import { countOutsideLargest, groupedBy } from '../../lib/collections.ts';
import { SMALL_TABLE, SparseTable, sparseRow } from '../../lib/sparse-table.ts';
import type { Blocks } from '../../model/network.ts';
import type { GroupRule } from '../../model/rule.ts';
import { isIn } from '../../model/task-range.ts';
import type { ConstraintKind, ConstraintTracker, GroupMove } from '../kind.ts';
import { disproveApart } from './apart-proofs.ts';

/** Groups of tasks of which no two may share a block. */
export const apart: ConstraintKind<GroupRule<'apart'>> = {
  scope: (rule) => rule.groups,
  level: (rule) => rule.level,
  restrict: (rule, map) => ({ ...rule, groups: rule.groups.map(map) }),
  nodeTrait: () => 0,
  canBind: ({ groups }) => groups.filter(({ count }) => count > 0).length > 1,
  disprove: disproveApart,
  leastMoves: ({ groups, level }, staying) =>
    sum(staying.byBlock(groups, level), (held) =>
      countOutsideLargest(groupedBy(held, (task) => groups.findIndex((tasks) => isIn(tasks, task)))),
    ),
  leastBlocks: ({ groups }, tasks) => groups.filter((members) => tasks.some((task) => isIn(members, task))).length,
  tracking: { by: 'counts', create: (rule, blocks) => new ApartTracker(rule, blocks) },
  forbiddenSets(rule, { level }) {
    const sets = rule.groups.map(setOf);
    const tasks = sum(sets);
    return level === rule.level ? (set) => sets.some((own) => (set & own) !== 0 && (set & tasks & ~own) !== 0) : null;
  },
};

/** Counts, in each block, the pairs of tasks from different groups, scaled to about the tasks that must leave. */
class ApartTracker implements ConstraintTracker {
  excess = 0;
  private readonly blockOf: Int32Array;
  private readonly held: SparseTable;
  /** By block: the sum, over the groups, of the square of what it holds of each. */
  private readonly squares: SparseTable;
  private readonly heldOfGroup: SparseTable;

  constructor({ groups }: GroupRule, blocks: Blocks) {
    const sizes = groups.map(({ count }) => count);
    this.blockOf = blocks.of;
    this.held = sparseRow(sum(sizes), blocks.count);
    this.squares = sparseRow(sum(sizes), blocks.count);
    this.heldOfGroup = new SparseTable(sizes, blocks.count, SMALL_TABLE);
  }

  apply(group: number, slot: number, count: number): void {
    const block = this.blockOf[slot];
    const moreSquares = count * (2 * this.heldOfGroup.get(group, block) + count);
    this.excess += this.deltaIn(block, count, moreSquares);
    this.held.add(0, block, count);
    this.squares.add(0, block, moreSquares);
    this.heldOfGroup.add(group, block, count);
  }

  delta({ from, to, count, groups, counts }: GroupMove): number {
    const left = this.blockOf[from];
    const joined = this.blockOf[to];
    if (left === joined) return 0;
    let leftSquares = 0;
    let joinedSquares = 0;
    for (const group of groups) {
      leftSquares += counts[group] * (counts[group] - 2 * this.heldOfGroup.get(group, left));
      joinedSquares += counts[group] * (counts[group] + 2 * this.heldOfGroup.get(group, joined));
    }
    return this.deltaIn(left, -count, leftSquares) + this.deltaIn(joined, count, joinedSquares);
  }

  admits(group: number, slot: number): boolean {
    return this.held.get(0, this.blockOf[slot]) === this.heldOfGroup.get(group, this.blockOf[slot]);
  }

  conflicts(group: number, slot: number, otherGroup: number, otherSlot: number): boolean {
    return group !== otherGroup && this.blockOf[otherSlot] === this.blockOf[slot];
  }

  private deltaIn(block: number, moreHeld: number, moreSquares: number): number {
    const held = this.held.get(0, block);
    const squares = this.squares.get(0, block);
    return mustLeave(held + moreHeld, squares + moreSquares) - mustLeave(held, squares);
  }
}

/** `held² − squares` is twice the number of pairs from different groups. */
const mustLeave = (held: number, squares: number): number =>
  held === 0 ? 0 : Math.ceil((held * held - squares) / held);
