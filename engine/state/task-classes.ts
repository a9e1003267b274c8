import type { Domains } from '../constraints/domains.ts';
import type { Model, TaskRange } from '../model/model.ts';
import type { Rule } from '../model/rule.ts';
import { shareOf } from '../model/task-range.ts';

/** By task: equal numbers for tasks that the rules and the skew limit cannot tell apart. */
export function taskClassesOf(model: Model, domains: Domains): Int32Array {
  const kinds = domains.indexOf.slice();
  let kindCount = domains.distinct.length;
  const split = ({ first, count }: TaskRange, markOf: (task: number) => number): void => {
    const newKinds = new Map<number, Map<number, number>>();
    for (let task = first; task < first + count; task++) {
      const byMark = newKinds.get(kinds[task]) ?? new Map<number, number>();
      newKinds.set(kinds[task], byMark);
      kinds[task] = byMark.get(markOf(task)) ?? kindCount++;
      byMark.set(markOf(task), kinds[task]);
    }
  };

  for (const range of model.rules.flatMap(rangesOf)) if (range.count < kinds.length) split(range, () => 0);
  for (const flow of model.snapshots.flatMap(({ flows }) => flows))
    if (flow.routing === 'sticky') for (const end of [flow.from, flow.to]) split(end, (task) => shareOf(end, task));
  // Links count bytes that the search may not weigh, and failover goes by index.
  if (model.rules.some(({ kind }) => kind === 'link' || kind === 'failover'))
    split({ first: 0, count: kinds.length }, (task) => model.tasks.component[task]);
  return kinds;
}

function rangesOf(rule: Rule): readonly TaskRange[] {
  if (rule.kind === 'together' || rule.kind === 'apart') return rule.groups;
  return rule.kind === 'count' || (rule.kind === 'allow' && rule.soft) ? [rule.tasks] : [];
}
