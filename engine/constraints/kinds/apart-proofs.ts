import { sum } from 'd3-array';
import type { Level } from '../../../schemas/primitives.ts';
import type { Fault } from '../../../schemas/refusal.ts';
import { groupedBy } from '../../lib/collections.ts';
import { quote } from '../../lib/words.ts';
import type { TaskRange } from '../../model/model.ts';
import { LEVEL_INDEX, slotCountOf } from '../../model/network.ts';
import type { CountRule, GroupRule } from '../../model/rule.ts';
import { tasksIn } from '../../model/task-range.ts';
import { firstOf, type ProofContext, usableBlocks } from '../proof.ts';

/** Pigeonhole proofs that `apart` rules need more blocks than their components may use. */
export function disproveApart(rules: readonly GroupRule[], context: ProofContext): Fault | null {
  const spanOf = leastSpans(context);
  return firstOf(rules, (rule) => proveByApart(context, rule, spanOf));
}

type SpanOf = (component: TaskRange, level: Level) => number;

/** The fewest blocks of a level that `count` rules leave a component. A rule about larger blocks counts for smaller ones. */
function leastSpans({ model, rules }: ProofContext): SpanOf {
  const counts = rules.filter((rule): rule is CountRule => rule.kind === 'count' && rule.tasks.count > 0);
  const byFirst = new Map(groupedBy(counts, ({ tasks }) => tasks.first).map((same) => [same[0].tasks.first, same]));
  const ofJob = (byFirst.get(0) ?? []).filter(({ tasks }) => tasks.count === model.tasks.count);
  const tightest = ofJob.sort((a, b) => a.max - b.max).slice(0, 1);
  return ({ first, count }, level) =>
    [...tightest, ...(byFirst.get(first) ?? [])]
      .filter((rule) => LEVEL_INDEX[rule.level] >= LEVEL_INDEX[level] && rule.tasks.count >= count)
      .reduce(
        (most, { tasks, max, atLeast }) => Math.max(most, Math.ceil(count / max), tasks.count === count ? atLeast : 0),
        Math.min(1, count),
      );
}

function proveByApart(context: ProofContext, { groups, level }: GroupRule, spanOf: SpanOf): Fault | null {
  const tasksOf = groups.filter(({ count }) => count > 0).map(tasksIn);
  const blocks = usableBlocks(context, tasksOf.flat(), level);
  if (tasksOf.length > blocks)
    return {
      pointer: '/constraints',
      detail: `${tasksOf.length} components each need a ${level} of their own, but can have only ${blocks}.`,
    };
  const needed = sum(groups, (group) => (group.count > 0 ? spanOf(group, level) : 0));
  if (needed > blocks)
    return {
      pointer: '/constraints',
      detail: `Kept apart and spread as they must be, the components need ${needed} ${level}s, but can have only ${blocks}.`,
    };
  const { ids } = context.model.tasks;
  const owners = new Map<number, { group: number; task: number }>();
  for (const [group, tasks] of tasksOf.entries())
    for (const task of tasks) {
      const block = onlyBlock(context, task, level);
      if (block === null) continue;
      const owner = owners.get(block) ?? { group, task };
      owners.set(block, owner);
      if (owner.group !== group)
        return {
          pointer: '/constraints',
          detail: `Tasks ${quote(ids[owner.task])} and ${quote(ids[task])} must be apart, but can each run in only one ${level}, the same.`,
        };
    }
  return null;
}

/** The one block of the level that the task may run in, or null when it has a choice. */
function onlyBlock({ model, domains, blocks }: ProofContext, task: number, level: Level): number | null {
  const { nodes, slot, size } = domains.of(task);
  if (size !== 1) return null;
  const node = nodes.indexOf(1);
  if (slot === null && level === 'worker' && slotCountOf(model, node) > 1) return null;
  return blocks[level].of[slot ?? model.nodes.firstSlot[node]];
}
