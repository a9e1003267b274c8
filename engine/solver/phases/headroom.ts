import { Domains } from '../../constraints/domains.ts';
import type { Model } from '../../model/model.ts';
import { roomOf } from '../select/node-order.ts';

/**
 * N+1 capacity reservation. A `failover` rule breaks when the free capacity is too fragmented for a lost node's tasks.
 * Each of these variants of the model reserves as much of every resource as the largest node has, among the nodes that a
 * group of tasks may use. The first spreads the reserve over all those nodes, later ones over fewer, the last over one.
 */
export function* withHeadroom(model: Model): Generator<Model> {
  const room = roomOf(model);
  const domains = new Domains(model);
  const nodeSets = [...new Set(domains.indexOf)]
    .map((index) => model.nodes.ids.flatMap((_, node) => (domains.distinct[index].nodes[node] ? node : [])))
    .filter((nodes) => nodes.length > 1)
    .map((nodes) => nodes.sort((a, b) => room[b] - room[a]));
  const widest = nodeSets.reduce((most, nodes) => Math.max(most, nodes.length), 0);
  for (let holders = widest; holders >= 1; holders = holders > 4 ? holders >> 1 : holders - 1) {
    const resources = model.resources.map((resource) => {
      const { capacity } = resource;
      const left = capacity.slice();
      for (const nodes of nodeSets) {
        const having = nodes.filter((node) => capacity[node] > 0 && capacity[node] < Infinity).slice(0, holders);
        const held = having.reduce((most, node) => Math.max(most, capacity[node]), 0) / having.length;
        for (const node of having) left[node] = Math.max(0, Math.min(left[node], capacity[node] - held));
      }
      return { ...resource, capacity: left };
    });
    yield { ...model, resources };
  }
}
