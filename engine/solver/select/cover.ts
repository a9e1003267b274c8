import { sum } from 'd3-array';
import { confinedTasksOf } from '../../constraints/confined.ts';
import { Domains } from '../../constraints/domains.ts';
import { type UsableNodes, withSizesAsRules } from '../../constraints/usable-nodes.ts';
import type { Model } from '../../model/model.ts';
import { withRulesHard } from '../variants.ts';

/**
 * Greedy set covering, weighted by load: chooses W nodes. Rules and sizes confine groups of tasks to some of the nodes.
 * Each round finds the group with the most load for each core chosen for it so far, and adds the first node of `order`
 * that the group can use. Where no task is confined, the result is the first W of `order`.
 */
export function coveringNodes(
  model: Model,
  usable: UsableNodes,
  order: readonly number[],
  keepsSoftRules: boolean,
): number[] {
  const ruled = withSizesAsRules(keepsSoftRules ? withRulesHard(model) : model);
  const position = new Map(order.map((node, at) => [node, at]));
  const needsOfNode = new Map(order.map((node) => [node, [] as { weight: number }[]]));
  const needs = confinedTasksOf(ruled, new Domains(ruled))
    .sort((a, b) => a.nodes.length - b.nodes.length)
    .map(({ tasks, nodes }) => {
      const waiting = nodes.filter((node) => position.has(node));
      waiting.sort((a, b) => (position.get(b) ?? 0) - (position.get(a) ?? 0));
      const confined = { load: sum(tasks, (task) => model.snapshots[0].load[task]), weight: 0, waiting };
      for (const node of waiting) needsOfNode.get(node)?.push(confined);
      return confined;
    });

  const chosen = new Set<number>();
  while (chosen.size < model.workerCount) {
    let neediest: number[] | null = null;
    let most = -1;
    for (const { load, weight, waiting } of needs) {
      while (chosen.has(waiting[waiting.length - 1])) waiting.pop();
      const need = weight === 0 ? Infinity : load / weight;
      if (waiting.length === 0 || need <= most) continue;
      neediest = waiting;
      most = need;
    }
    const node = neediest?.pop();
    if (node === undefined) break;
    chosen.add(node);
    for (const confined of needsOfNode.get(node) ?? []) confined.weight += usable.weight[node];
  }
  return [...new Set([...chosen, ...order])].slice(0, model.workerCount);
}
