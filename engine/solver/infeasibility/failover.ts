import { sum } from 'd3-array';
import type { Fault } from '../../../schemas/refusal.ts';
import { amountOf, firstOf, type ProofContext } from '../../constraints/proof.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { figure, quote } from '../../lib/words.ts';
import { nodesWithSlots } from '../../model/network.ts';

/** After the loss of any node, even an empty one, the others hold every task that is allowed on them. */
export function proveByFailover({ model, rules, domains }: ProofContext): Fault | null {
  if (!rules.some(({ kind }) => kind === 'failover')) return null;
  const nodes = nodesWithSlots(model);
  const onlyNodeOf = domains.distinct.map((range) => (range.size === 1 ? range.nodes.indexOf(1) : -1));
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
