import type { Fault } from '../../../schemas/refusal.ts';
import { setOf } from '../../lib/bit-set.ts';
import { listed } from '../../lib/words.ts';
import type { Model } from '../../model/model.ts';
import type { AllowRule } from '../../model/rule.ts';
import type { ConstraintKind, ConstraintTracker, GroupMove } from '../kind.ts';
import type { ProofContext } from '../proof.ts';

/** `pin`, `require`, `avoid` and a soft `drain`. The solver reads the hard ones through `Domains`, not by their trackers. */
export const allow: ConstraintKind<AllowRule> = {
  scope: (rule) => [rule.tasks],
  level: (rule) => (rule.slot === null ? 'node' : 'worker'),
  restrict: (rule, map) => ({ ...rule, tasks: map(rule.tasks) }),
  nodeTrait: (rule, node) => rule.nodes[node],
  canBind: ({ tasks, nodes, slot }, { slots }) =>
    tasks.count > 0 && (slot !== null || slots.node.some((node) => !nodes[node])),
  disprove: (_, context) => proveByDisjointDomains(context),
  // A task on a node that a hard rule forbids moves for free.
  leastMoves: () => 0,
  leastBlocks: () => 0,
  tracking: { by: 'counts', create: (rule, _, model) => new AllowTracker(rule, model) },
  forbiddenSets(rule, { level, slot, node }) {
    const tasks = setOf(rule.tasks);
    return level === 'worker' && !allowsSlot(rule, node, slot) ? (set) => (set & tasks) !== 0 : null;
  },
};

const allowsSlot = (rule: AllowRule, node: number, slot: number): boolean =>
  rule.nodes[node] === 1 && (rule.slot === null || rule.slot === slot);

/** Counts the tasks that are where the rule does not allow them. */
class AllowTracker implements ConstraintTracker {
  excess = 0;
  private readonly rule: AllowRule;
  private readonly nodeOf: Int32Array;

  constructor(rule: AllowRule, model: Model) {
    this.rule = rule;
    this.nodeOf = model.slots.node;
  }

  apply(group: number, slot: number, count: number): void {
    if (!this.admits(group, slot)) this.excess += count;
  }

  delta({ from, to, count }: GroupMove): number {
    return count * (Number(this.admits(0, from)) - Number(this.admits(0, to)));
  }

  admits(_group: number, slot: number): boolean {
    return allowsSlot(this.rule, this.nodeOf[slot], slot);
  }

  conflicts(): boolean {
    return false;
  }
}

/** Tasks whose domains have no node in common each need a worker of their own. */
function proveByDisjointDomains({ model, domains }: ProofContext): Fault | null {
  const taskOf = new Map<number, number>();
  domains.indexOf.forEach((domain, task) => void (taskOf.has(domain) || taskOf.set(domain, task)));
  const width = (task: number): number => (domains.of(task).slot === null ? domains.of(task).size : 0);
  const taken = new Uint8Array(model.nodes.count);
  const disjoint = [...taskOf.values()]
    .sort((a, b) => width(a) - width(b))
    .filter((task) => {
      const { nodes, slot } = domains.of(task);
      if (slot === null && nodes.some((allowed, node) => allowed && taken[node])) return false;
      for (let node = 0; node < nodes.length; node++) taken[node] |= nodes[node];
      return true;
    });
  if (disjoint.length <= model.workerCount) return null;
  const detail = `Tasks ${listed(disjoint.map((task) => model.tasks.ids[task]))} can share no worker, so they need ${disjoint.length}, ${disjoint.length - model.workerCount} more than the job may have.`;
  return { pointer: '/topology/workers', detail };
}
