import { range, sum } from 'd3-array';
import type { StayingTasks } from '../../constraints/kind.ts';
import { kindOf } from '../../constraints/kinds/registry.ts';
import { groupedBy } from '../../lib/collections.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { type Current, type Model, NOWHERE } from '../../model/model.ts';
import { blocksOf } from '../../model/network.ts';
import { tasksIn } from '../../model/task-range.ts';

/** A lower bound on the moves, forced ones aside, that bring `current` within the hard limits. */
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
  const byBlock: StayingTasks['byBlock'] = (ranges, level) =>
    groupedBy(ranges.flatMap(tasksIn).filter(stays), (task) => blocks[level].of[current.slotOf[task]]);
  const floors = [
    sum(byNode, toShedOn),
    sum(byWorker, (tasks) => toShed(tasks, model.tasks.memoryMb, model.workerMemoryMb)),
    sum(surplusWorkers),
    ...model.rules.map((rule) => (rule.soft ? 0 : kindOf(rule).leastMoves(rule, { byBlock }))),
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
