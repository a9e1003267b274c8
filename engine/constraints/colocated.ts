import type { Level } from '../../schemas/primitives.ts';
import { groupedBy } from '../lib/collections.ts';
import { DisjointSets } from '../lib/disjoint-sets.ts';
import type { Model } from '../model/model.ts';
import { LEVEL_INDEX } from '../model/network.ts';
import type { GroupRule } from '../model/rule.ts';
import { tasksIn } from '../model/task-range.ts';

/** The sets of two or more tasks that hard `together` rules, directly or in a chain, keep in one block of this level. */
export function colocatedTasksOf(model: Model, level: Level): number[][] {
  const rules = model.rules.filter(
    (rule): rule is GroupRule<'together'> =>
      rule.kind === 'together' && !rule.soft && LEVEL_INDEX[rule.level] <= LEVEL_INDEX[level],
  );
  const scopes = rules.map(({ groups }) => groups.flatMap(tasksIn));
  const sets = new DisjointSets(rules.length > 0 ? model.tasks.count : 0);
  for (const tasks of scopes) for (const task of tasks) sets.join(tasks[0], task);
  const members = [...new Set(scopes.flat())].sort((a, b) => a - b);
  return groupedBy(members, (task) => sets.find(task)).filter((tasks) => tasks.length > 1);
}
