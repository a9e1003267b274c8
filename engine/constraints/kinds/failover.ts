import { range, sum } from 'd3-array';
import type { Fault } from '../../../schemas/refusal.ts';
import { append } from '../../lib/collections.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { figure, quote } from '../../lib/words.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import { nodesWithSlots } from '../../model/network.ts';
import type { FailoverRule } from '../../model/rule.ts';
import { Domains } from '../domains.ts';
import type { ConstraintKind, PlacementTracker } from '../kind.ts';
import { amountOf, firstOf, type ProofContext } from '../proof.ts';

/** Whichever node is lost, first fit must find room for its tasks on the others. */
export const failover: ConstraintKind<FailoverRule> = {
  scope: () => [],
  level: () => 'node',
  restrict: (rule) => rule,
  // First fit goes by the nodes' order, so no two are alike.
  nodeTrait: (_, node, { resources }) => (resources.length > 0 ? node : 0),
  canBind: (_, { resources }) => resources.length > 0,
  disprove: (_, context) => proveByFailover(context),
  leastMoves: () => 0,
  leastBlocks: () => 0,
  tracking: { by: 'placement', create: (rules, model, slotOf) => new FailoverTracker(rules, model, slotOf) },
  forbiddenSets: () => null,
};

/** Counts the tasks that would find no room if their node were lost. Reading it after a move replays every loss. */
class FailoverTracker implements PlacementTracker {
  private readonly rules: readonly FailoverRule[];
  private readonly model: Model;
  private readonly domains: Domains;
  private readonly slotOf: Int32Array;
  /** The tasks that the rule covers, in the order in which first fit takes them. */
  private readonly order: readonly number[];
  private readonly used: readonly Float64Array[];
  private known: number | null = 0;

  constructor(rules: readonly FailoverRule[], model: Model, slotOf: Int32Array) {
    const { cpu, memoryMb, count } = model.tasks;
    this.model = model;
    this.rules = rules;
    this.domains = new Domains(model);
    this.slotOf = slotOf;
    this.order = range(count).sort((a, b) => cpu[b] - cpu[a] || memoryMb[b] - memoryMb[a] || a - b);
    this.used = model.resources.map(() => new Float64Array(model.nodes.count));
  }

  move(_task: number, from: number, to: number): void {
    const { node } = this.model.slots;
    if (from === NOWHERE || to === NOWHERE || node[from] !== node[to]) this.known = null;
  }

  excess(soft: boolean): number {
    return this.rules.some((rule) => rule.soft === soft) ? this.strandedCount() : 0;
  }

  softBroken(): number {
    return this.excess(true) > 0 ? this.rules.filter(({ soft }) => soft).length : 0;
  }

  broken(): readonly FailoverRule[] {
    return this.strandedCount() > 0 ? this.rules : [];
  }

  private strandedCount(): number {
    this.known ??= this.stranded().length;
    return this.known;
  }

  /** The tasks that the loss of their node would leave without a place. */
  private stranded(): number[] {
    const tasksOf = new Map<number, number[]>();
    for (const used of this.used) used.fill(0);
    for (const task of this.order) {
      if (this.slotOf[task] === NOWHERE) continue;
      const node = this.model.slots.node[this.slotOf[task]];
      this.take(task, node, 1);
      if (this.domains.of(task).size === this.domains.of(task).nodes[node]) continue;
      append(tasksOf, node, task);
    }
    return [...tasksOf].flatMap(([node, tasks]) => this.strandedBy(node, tasks));
  }

  private strandedBy(lost: number, tasks: readonly number[]): number[] {
    const hosts = tasks.map((task) => {
      const host = this.firstFit(task, lost);
      if (host !== NOWHERE) this.take(task, host, 1);
      return host;
    });
    for (let at = 0; at < tasks.length; at++) if (hosts[at] !== NOWHERE) this.take(tasks[at], hosts[at], -1);
    return tasks.filter((_, at) => hosts[at] === NOWHERE);
  }

  private firstFit(task: number, lost: number): number {
    const allowed = this.domains.of(task).nodes;
    for (let node = 0; node < allowed.length; node++)
      if (allowed[node] === 1 && node !== lost && this.hasRoom(task, node)) return node;
    return NOWHERE;
  }

  private hasRoom(task: number, node: number): boolean {
    const { resources } = this.model;
    for (let at = 0; at < resources.length; at++)
      if (exceeds(this.used[at][node] + resources[at].demand[task], resources[at].capacity[node])) return false;
    return true;
  }

  private take(task: number, node: number, sign: number): void {
    const { resources } = this.model;
    for (let at = 0; at < resources.length; at++) this.used[at][node] += sign * resources[at].demand[task];
  }
}

/** After the loss of any node, even an empty one, the others hold every task that is allowed on them. */
function proveByFailover({ model, domains }: ProofContext): Fault | null {
  const nodes = nodesWithSlots(model);
  const onlyNodeOf = domains.distinct.map((domain) => (domain.size === 1 ? domain.nodes.indexOf(1) : -1));
  return firstOf(model.resources, (resource) => {
    const { demand, capacity } = resource;
    const total = sum(nodes, (node) => capacity[node]);
    if (total === Infinity) return null;
    const confined = new Float64Array(model.nodes.count);
    for (let task = 0; task < demand.length; task++)
      if (onlyNodeOf[domains.indexOf[task]] >= 0) confined[onlyNodeOf[domains.indexOf[task]]] += demand[task];
    const reserved = sum(demand);
    return firstOf(nodes, (node) => {
      const needed = reserved - confined[node];
      const left = total - capacity[node];
      // Compared before the subtractions, which could leave dust on one side and 0 on the other.
      if (!exceeds(reserved + capacity[node], total + confined[node])) return null;
      const detail = `Without node ${quote(model.nodes.ids[node])}, the tasks would need ${amountOf(resource, needed)}, ${figure(needed - left)} more than the ${figure(left)} on the other nodes.`;
      return { pointer: '/cluster/nodes', detail };
    });
  });
}
