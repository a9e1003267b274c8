import { max, min, sum } from 'd3-array';
import type { Fault } from '../../../schemas/refusal.ts';
import { setOf, sizeOf } from '../../lib/bit-set.ts';
import { type SparseTable, sparseRow } from '../../lib/sparse-table.ts';
import { TOLERANCE } from '../../lib/tolerance.ts';
import { counted } from '../../lib/words.ts';
import type { Model } from '../../model/model.ts';
import type { Blocks } from '../../model/network.ts';
import type { CountRule } from '../../model/rule.ts';
import { isIn, tasksIn } from '../../model/task-range.ts';
import type { ConstraintKind, ConstraintTracker, GroupMove } from '../kind.ts';
import { firstOf, type ProofContext, usableBlocks } from '../proof.ts';

/** `spread` and `maxTasks`: at most `max` of the tasks in a block, and some in `atLeast` blocks. */
export const count: ConstraintKind<CountRule> = {
  scope: (rule) => [rule.tasks],
  level: (rule) => rule.level,
  restrict(rule, map) {
    const tasks = map(rule.tasks);
    // Each task left out could still open a block of its own.
    return { ...rule, tasks, atLeast: Math.max(0, rule.atLeast - (rule.tasks.count - tasks.count)) };
  },
  nodeTrait: () => 0,
  canBind: (rule, model) => rule.atLeast > Math.min(1, rule.tasks.count) || rule.max < mostThatFit(rule, model),
  disprove: (rules, context) =>
    firstOf(rules, (rule) => proveByCap(context, rule, tasksIn(rule.tasks)) ?? proveByFloor(context, rule)) ??
    firstOf(context.confined.slice(1), ({ tasks }) => firstOf(rules, (rule) => proveByCapAmong(context, rule, tasks))),
  leastMoves({ tasks, level, max, atLeast }, staying) {
    const held = staying.byBlock([tasks], level).map(({ length }) => length);
    const movingAnyway = tasks.count - sum(held);
    return Math.max(
      atLeast - held.length - movingAnyway,
      sum(held, (inBlock) => Math.max(0, inBlock - max)),
    );
  },
  leastBlocks(rule, tasks) {
    const held = sum(tasks, (task) => Number(isIn(rule.tasks, task)));
    return held === 0 ? 0 : Math.max(Math.ceil(held / rule.max), rule.atLeast - (rule.tasks.count - held));
  },
  tracking: { by: 'counts', create: (rule, blocks) => new CountTracker(rule, blocks) },
  forbiddenSets(rule, { level }) {
    const tasks = setOf(rule.tasks);
    const most = Math.min(rule.max, rule.tasks.count - rule.atLeast + 1);
    return level === rule.level ? (set) => sizeOf(set & tasks) > most : null;
  },
};

/** The most of the rule's tasks that one block has the capacity for. */
function mostThatFit({ tasks, level }: CountRule, model: Model): number {
  const limits =
    level === 'rack' ? [] : model.resources.map(({ demand, capacity }) => ({ demand, limit: max(capacity) ?? 0 }));
  if (level === 'worker') limits.push({ demand: model.tasks.memoryMb, limit: model.workerMemoryMb });
  const fitting = limits.map(({ demand, limit }) => {
    const smallest = min(demand.subarray(tasks.first, tasks.first + tasks.count)) ?? 0;
    return smallest > 0 ? Math.floor((limit * (1 + 2 * TOLERANCE)) / smallest) : Infinity;
  });
  return Math.min(tasks.count, ...fitting);
}

class CountTracker implements ConstraintTracker {
  excess: number;
  private readonly blockOf: Int32Array;
  private readonly held: SparseTable;
  private readonly max: number;
  /** How many tasks may join a block that already holds one, before too few are left for `atLeast` blocks. */
  private readonly spare: number;
  /** Summed over the blocks: the tasks beyond `max`, and those beyond the first. */
  private overMax = 0;
  private doubledUp = 0;

  constructor(rule: CountRule, blocks: Blocks) {
    this.blockOf = blocks.of;
    this.held = sparseRow(rule.tasks.count, blocks.count);
    this.max = Math.min(rule.max, rule.tasks.count + 1);
    this.spare = rule.tasks.count - rule.atLeast;
    this.excess = Math.max(0, -this.spare);
  }

  apply(_group: number, slot: number, count: number): void {
    const held = this.held.get(0, this.blockOf[slot]);
    this.held.add(0, this.blockOf[slot], count);
    this.overMax += moreBeyond(this.max, held, count);
    this.doubledUp += moreBeyond(1, held, count);
    this.excess = this.overMax + Math.max(0, this.doubledUp - this.spare);
  }

  delta({ from, to, count }: GroupMove): number {
    const { blockOf, max } = this;
    if (count === 0 || blockOf[from] === blockOf[to]) return 0;
    const left = this.held.get(0, blockOf[from]);
    const joined = this.held.get(0, blockOf[to]);
    const overMax = this.overMax + moreBeyond(max, left, -count) + moreBeyond(max, joined, count);
    const doubledUp = this.doubledUp + moreBeyond(1, left, -count) + moreBeyond(1, joined, count);
    return overMax + Math.max(0, doubledUp - this.spare) - this.excess;
  }

  admits(_group: number, slot: number): boolean {
    const held = this.held.get(0, this.blockOf[slot]);
    return held === 0 || (held < this.max && this.doubledUp < this.spare);
  }

  conflicts(_group: number, slot: number, _otherGroup: number, otherSlot: number): boolean {
    const block = this.blockOf[slot];
    const otherBlock = this.blockOf[otherSlot];
    return otherBlock === block || (this.held.get(0, block) < this.max && this.held.get(0, otherBlock) > 1);
  }
}

/** How many more tasks are beyond the limit after `count` join the `held`. */
const moreBeyond = (limit: number, held: number, count: number): number =>
  Math.max(limit, held + count) - Math.max(limit, held);

function proveByCap(context: ProofContext, { level, max }: CountRule, tasks: readonly number[]): Fault | null {
  const blocks = usableBlocks(context, tasks, level);
  if (tasks.length <= max * blocks || tasks.length === 0) return null;
  const detail = `${counted(tasks.length, 'task')}, at most ${max} to a ${level}, need ${Math.ceil(tasks.length / max)} ${level}s, but can have only ${blocks}.`;
  return { pointer: '/constraints', detail };
}

/** The cap, held against those of its tasks that are confined to a few nodes. */
function proveByCapAmong(context: ProofContext, rule: CountRule, confined: readonly number[]): Fault | null {
  if (rule.max >= confined.length || rule.tasks.count <= rule.max) return null;
  const tasks = confined.filter((task) => isIn(rule.tasks, task));
  return tasks.length > rule.max ? proveByCap(context, rule, tasks) : null;
}

function proveByFloor(context: ProofContext, { tasks, level, atLeast }: CountRule): Fault | null {
  if (atLeast === 0) return null;
  const most = Math.min(tasks.count, usableBlocks(context, tasksIn(tasks), level));
  const detail = `${counted(tasks.count, 'task')} can be on ${counted(most, level)} at most, ${atLeast - most} short of ${atLeast}.`;
  return atLeast > most ? { pointer: '/constraints', detail } : null;
}
