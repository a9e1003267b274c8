import { range, sum } from 'd3-array';
import { groupedBy } from '../../lib/collections.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { type Current, type Model, NOWHERE } from '../../model/model.ts';
import { type BlocksByLevel, blocksOf } from '../../model/network.ts';
import type { Rule } from '../../model/rule.ts';
import { tasksIn } from '../../model/task-range.ts';

/** A floor on the moves, forced ones aside, that bring `current` within the hard limits. */
export function leastMovesOf(model: Model, current: Current): number {
  const blocks = blocksOf(model);
  const stays = (task: number): boolean => !current.forced[task] && current.slotOf[task] !== NOWHERE;
  const staying = range(model.tasks.count).filter(stays);
  const byWorker = groupedBy(staying, (task) => current.slotOf[task]);
  const byNode = groupedBy(staying, (task) => model.slots.node[current.slotOf[task]]);
  const toShedOn = (tasks: number[]): number => {
    const node = model.slots.node[current.slotOf[tasks[0]]];
    return Math.max(0, ...model.resources.map(({ demand, capacity }) => toShed(tasks, demand, capacity[node])));
  };
  const surplusWorkers = byWorker
    .map((tasks) => tasks.length)
    .sort((a, b) => b - a)
    .slice(model.workerCount);
  const floors = [
    sum(byNode, toShedOn),
    sum(byWorker, (tasks) => toShed(tasks, model.tasks.memoryMb, model.workerMemoryMb)),
    sum(surplusWorkers),
    ...model.rules.map((rule) => (rule.soft ? 0 : movesFor(rule, blocks, current.slotOf, stays))),
  ];
  return floors.reduce((most, floor) => Math.max(most, floor));
}

/** How many of the tasks must leave, the largest first, for the rest to fit. */
function toShed(tasks: readonly number[], demand: Float64Array, capacity: number): number {
  const sizes = Float64Array.from(tasks, (task) => demand[task]).sort();
  let used = 0;
  for (const [kept, size] of sizes.entries()) {
    used += size;
    if (exceeds(used, capacity)) return sizes.length - kept;
  }
  return 0;
}

function movesFor(rule: Rule, blocks: BlocksByLevel, slotOf: Int32Array, stays: (task: number) => boolean): number {
  if (!('level' in rule)) return 0;
  const groups = rule.kind === 'count' ? [rule.tasks] : rule.groups;
  const members = groups.flatMap((range, group) =>
    tasksIn(range)
      .filter(stays)
      .map((task) => ({ task, group })),
  );
  const byBlock = groupedBy(members, ({ task }) => blocks[rule.level].of[slotOf[task]]);
  const allButLargest = (parts: readonly unknown[][]): number =>
    sum(parts, (part) => part.length) - parts.reduce((most, part) => Math.max(most, part.length), 0);
  if (rule.kind === 'count') {
    const blocksShort = rule.atLeast - byBlock.length - (rule.tasks.count - members.length);
    return Math.max(
      blocksShort,
      sum(byBlock, (held) => Math.max(0, held.length - rule.max)),
    );
  }
  if (rule.kind === 'together') return allButLargest(byBlock);
  return sum(byBlock, (held) => allButLargest(groupedBy(held, ({ group }) => group)));
}
