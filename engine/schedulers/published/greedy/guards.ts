import { kindOf, levelOf, scopeOf } from '../../../constraints/kinds/registry.ts';
import type { Model } from '../../../model/model.ts';
import { blocksOf } from '../../../model/network.ts';
import type { TrackedGroup } from '../../../state/tracked-rules.ts';
import { groupsByTask, isBrokenWhenEmpty } from '../../../state/tracked-rules.ts';

export type Guard = TrackedGroup;

/** The rules of each task, which follow it as it is placed. */
export class Guards {
  /** True when a hard rule is broken before any task is placed: it wants more blocks than it has tasks. */
  readonly cannotHold: boolean;
  private readonly byTask: (readonly Guard[])[];
  private readonly withOwnRules = new Set<number>();
  private readonly singledOut = new Set<number>();
  private readonly componentOf: Int32Array;

  constructor(model: Model) {
    const blocks = blocksOf(model);
    const guards = model.rules.flatMap((rule) => {
      const { tracking } = kindOf(rule);
      return tracking.by === 'counts' ? { rule, tracker: tracking.create(rule, blocks[levelOf(rule)], model) } : [];
    });
    this.cannotHold = isBrokenWhenEmpty(model);
    this.componentOf = model.tasks.component;
    this.byTask = groupsByTask(model, guards);
    for (const { first, count } of model.rules.flatMap(scopeOf))
      if (count === 1) {
        this.singledOut.add(first);
        this.withOwnRules.add(this.componentOf[first]);
      }
  }

  of(task: number): readonly Guard[] {
    return this.byTask[task];
  }

  /** Whether some task of the component has a rule to itself. */
  hasOwnRules(component: number): boolean {
    return this.withOwnRules.has(component);
  }

  /** Equal for tasks that no hard limit or rule can tell apart. */
  kindOf(task: number): number {
    return this.singledOut.has(task) ? -1 - task : this.componentOf[task];
  }
}
