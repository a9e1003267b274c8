import type { Level } from '../../schemas/primitives.ts';
import { groupedBy } from '../lib/collections.ts';
import type { Model } from '../model/model.ts';
import { LEVEL_INDEX } from '../model/network.ts';
import { tasksIn } from '../model/task-range.ts';

/** The sets of two or more tasks that hard `together` rules, directly or in a chain, keep in one block of this level. */
export function colocatedTasksOf(model: Model, level: Level): number[][] {
  // Union-find.
  const leader = new Map<number, number>();
  const leaderOf = (task: number): number => {
    let top = task;
    for (let next = leader.get(top); next !== undefined && next !== top; next = leader.get(top)) top = next;
    leader.set(task, top);
    return top;
  };
  for (const rule of model.rules) {
    if (rule.kind !== 'together' || rule.soft || LEVEL_INDEX[rule.level] > LEVEL_INDEX[level]) continue;
    const tasks = rule.groups.flatMap(tasksIn);
    for (const task of tasks) leader.set(leaderOf(task), leaderOf(tasks[0]));
  }
  const members = [...leader.keys()].sort((a, b) => a - b);
  return groupedBy(members, leaderOf).filter((tasks) => tasks.length > 1);
}
