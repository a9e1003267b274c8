import { append } from '../lib/collections.ts';
import type { Model } from './model.ts';
import type { AllowRule } from './rule.ts';

/** Gives the hard `allow` rules that bind a task. Tasks of a component with no rule of their own get the same list. */
export function hardAllowsOf({ rules, tasks, components }: Model): (task: number) => readonly AllowRule[] {
  const onAll: AllowRule[] = [];
  const onComponent = new Map<number, AllowRule[]>();
  const onTask = new Map<number, AllowRule[]>();
  for (const rule of rules) {
    if (rule.kind !== 'allow' || rule.soft || rule.tasks.count === 0) continue;
    const { first, count } = rule.tasks;
    const component = tasks.component[first];
    if (count === tasks.count) onAll.push(rule);
    else if (count === components[component].count) append(onComponent, component, rule);
    else append(onTask, first, rule);
  }
  for (const own of onComponent.values()) own.push(...onAll);
  return (task) => {
    const shared = onComponent.get(tasks.component[task]) ?? onAll;
    return onTask.get(task)?.concat(shared) ?? shared;
  };
}
