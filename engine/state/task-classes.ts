import { type Domains, isHardAllow } from '../constraints/domains.ts';
import { isCounted, scopeOf } from '../constraints/kinds/registry.ts';
import type { Model, TaskRange } from '../model/model.ts';
import { shareOf } from '../model/task-range.ts';

/** By task: equal numbers for tasks that the rules and the skew limit cannot tell apart. */
export function taskClassesOf(model: Model, domains: Domains): Int32Array {
  const classes = domains.indexOf.slice();
  let classCount = domains.distinct.length;
  const split = ({ first, count }: TaskRange, markOf: (task: number) => number): void => {
    const newClasses = new Map<number, Map<number, number>>();
    for (let task = first; task < first + count; task++) {
      const byMark = newClasses.get(classes[task]) ?? new Map<number, number>();
      newClasses.set(classes[task], byMark);
      classes[task] = byMark.get(markOf(task)) ?? classCount++;
      byMark.set(markOf(task), classes[task]);
    }
  };

  for (const tasks of model.rules.filter((rule) => !isHardAllow(rule)).flatMap(scopeOf))
    if (tasks.count < classes.length) split(tasks, () => 0);
  for (const flow of model.snapshots.flatMap(({ flows }) => flows))
    if (flow.routing === 'sticky') for (const end of [flow.from, flow.to]) split(end, (task) => shareOf(end, task));
  // Rules about the whole placement may read anything of a component, such as its flows' bytes.
  if (!model.rules.every(isCounted)) split({ first: 0, count: classes.length }, (task) => model.tasks.component[task]);
  return classes;
}
