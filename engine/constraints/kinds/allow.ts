import type { Model, TaskRange } from '../../model/model.ts';
import type { AllowRule } from '../../model/rule.ts';
import type { Watch } from '../kind.ts';

/** Counts the tasks that are where a soft `allow` rule does not want them. */
export class AllowWatch implements Watch {
  readonly soft: boolean;
  readonly ranges: readonly TaskRange[];
  excess = 0;
  private readonly rule: AllowRule;
  private readonly nodeOf: Int32Array;

  constructor(rule: AllowRule, model: Model) {
    this.soft = rule.soft;
    this.ranges = [rule.tasks];
    this.rule = rule;
    this.nodeOf = model.slots.node;
  }

  count(task: number, slot: number, sign: number): void {
    if (!this.admits(task, slot)) this.excess += sign;
  }

  admits(_task: number, slot: number): boolean {
    return this.rule.nodes[this.nodeOf[slot]] === 1 && (this.rule.slot === null || this.rule.slot === slot);
  }

  isInTheWay(): boolean {
    return false;
  }
}
