import type { Watch } from '../../../constraints/kind.ts';
import { watchOf } from '../../../constraints/kinds/registry.ts';
import type { Model } from '../../../model/model.ts';
import { blocksOf } from '../../../model/network.ts';
import type { Rule } from '../../../model/rule.ts';
import { listsByTask } from '../../../model/task-range.ts';

export interface Guard {
  readonly rule: Rule;
  readonly watch: Watch;
}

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
    const guards = model.rules.map((rule) => {
      const watch = watchOf(rule, model, blocks);
      if (!watch) throw new Error(`A greedy scheduler was given a rule that it cannot keep: ${rule.label}`);
      return { rule, watch };
    });
    this.cannotHold = guards.some(({ watch }) => !watch.soft && watch.excess > 0);
    this.componentOf = model.tasks.component;
    this.byTask = listsByTask(model.tasks.count, guards, ({ watch }) => watch.ranges);
    for (const { first, count } of guards.flatMap(({ watch }) => watch.ranges))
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
