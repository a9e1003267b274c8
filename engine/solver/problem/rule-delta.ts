import { sum } from 'd3-array';
import type { GroupMove } from '../../constraints/kind.ts';
import { scopeOf } from '../../constraints/kinds/registry.ts';
import { CsrBuilder, type CsrMatrix } from '../../lib/csr-matrix.ts';
import { tasksIn } from '../../model/task-range.ts';
import type { ConstraintSet } from '../../state/constraint-set.ts';
import type { TrackedRule } from '../../state/tracked-rules.ts';

/** A rule's part of the move that is being evaluated. */
interface RuleMove extends GroupMove {
  from: number;
  to: number;
  count: number;
  readonly groups: number[];
  readonly tracked: TrackedRule;
}

/** Works out, without making it, what a move or a swap of units does to the rules that are tracked by counts. */
export class RuleDelta {
  /** After `evaluate`: the change in the constraint set's `hardExcess`, `softExcess` and `softBroken`. */
  hardExcess = 0;
  softExcess = 0;
  softBroken = 0;
  /** By task: in a column for each group of each rule, 1 if the task is in it. */
  readonly groupsOfTasks: CsrMatrix;
  readonly groupCount: number;
  /** By column. */
  private readonly moveOf: RuleMove[] = [];
  private readonly groupOf: number[] = [];
  private readonly touched: RuleMove[] = [];

  constructor({ counted }: ConstraintSet, taskCount: number) {
    const builder = new CsrBuilder(sum(counted, ({ rule }) => sum(scopeOf(rule), ({ count }) => count)));
    for (const tracked of counted) {
      const scope = scopeOf(tracked.rule);
      const move = { from: 0, to: 0, count: 0, groups: [], counts: new Int32Array(scope.length), tracked };
      for (const [group, tasks] of scope.entries()) {
        for (const task of tasksIn(tasks)) builder.add(task, this.moveOf.length, 1);
        this.moveOf.push(move);
        this.groupOf.push(group);
      }
    }
    this.groupCount = this.moveOf.length;
    this.groupsOfTasks = builder.build(taskCount, this.groupCount);
  }

  /** `unit` goes from one slot to the other and `other`, unless it is -1, comes back. Returns the rules looked at. */
  evaluate(groupsOfUnits: CsrMatrix, unit: number, other: number, from: number, to: number): number {
    this.hardExcess = this.softExcess = this.softBroken = 0;
    this.gather(groupsOfUnits, unit, 1);
    if (other >= 0) this.gather(groupsOfUnits, other, -1);
    const rules = this.touched.length;
    for (let move = this.touched.pop(); move; move = this.touched.pop()) {
      const { rule, tracker } = move.tracked;
      move.from = from;
      move.to = to;
      const delta = tracker.delta(move);
      if (rule.soft) {
        this.softExcess += delta;
        this.softBroken += Math.sign(tracker.excess + delta) - Math.sign(tracker.excess);
      } else this.hardExcess += delta;
      move.count = 0;
      for (let group = move.groups.pop(); group !== undefined; group = move.groups.pop()) move.counts[group] = 0;
    }
    return rules;
  }

  private gather({ start, column, value }: CsrMatrix, unit: number, sign: number): void {
    for (let entry = start[unit]; entry < start[unit + 1]; entry++) {
      const move = this.moveOf[column[entry]];
      const group = this.groupOf[column[entry]];
      const count = sign * (value[entry] | 0);
      if (move.groups.length === 0) this.touched.push(move);
      if (move.counts[group] === 0) move.groups.push(group);
      move.counts[group] += count;
      move.count += count;
    }
  }
}
