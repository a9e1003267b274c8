import { isHardAllow } from '../constraints/domains.ts';
import type { ConstraintTracker } from '../constraints/kind.ts';
import { kindOf, levelOf, scopeOf } from '../constraints/kinds/registry.ts';
import type { Model, TaskRange } from '../model/model.ts';
import { blocksOf } from '../model/network.ts';
import type { Rule } from '../model/rule.ts';
import { listsByTask } from '../model/task-range.ts';

/** A rule that is tracked by counts. */
export interface TrackedRule {
  readonly rule: Rule;
  readonly tracker: ConstraintTracker;
}

/** One group of such a rule's scope. */
export interface TrackedGroup extends TrackedRule {
  readonly group: number;
  readonly tasks: TaskRange;
}

/** A tracker for each rule that is tracked by counts, apart from hard `allow` rules, for which there is `Domains`. */
export function trackRules(model: Model): TrackedRule[] {
  const blocks = blocksOf(model);
  return model.rules.flatMap((rule) => {
    const { tracking } = kindOf(rule);
    if (tracking.by !== 'counts' || isHardAllow(rule)) return [];
    return { rule, tracker: tracking.create(rule, blocks[levelOf(rule)], model) };
  });
}

/** By task: the groups that it is in. */
export function groupsByTask({ tasks }: Model, rules: readonly TrackedRule[]): (readonly TrackedGroup[])[] {
  const all = rules.flatMap(({ rule, tracker }) =>
    scopeOf(rule).map((tasks, group) => ({ rule, tracker, group, tasks })),
  );
  return listsByTask(tasks.count, all, (tracked) => [tracked.tasks]);
}

/** Whether a hard rule is broken with no task placed, so that leaving tasks out cannot mend it. */
export const isBrokenWhenEmpty = (model: Model): boolean =>
  trackRules(model).some(({ rule, tracker }) => !rule.soft && tracker.excess > 0);
