import { range, sum } from 'd3-array';
import type { Model } from '../model/model.ts';
import { blockCountOf } from '../model/network.ts';
import type { Domain, Domains } from './domains.ts';

/** The most work that comparing every domain with every other may take. */
const COMPARISONS = 2e7;

/** Tasks that cannot leave a set of nodes. */
export interface ConfinedTasks {
  readonly tasks: readonly number[];
  readonly nodes: readonly number[];
  /** The most workers that they can have. */
  readonly workers: number;
}

/** The whole job first, then for each domain the tasks that can run nowhere else: the sets that Hall's condition tests. */
export function confinedTasksOf(model: Model, { distinct, indexOf }: Domains): ConfinedTasks[] {
  const all = range(model.tasks.count);
  const tasksOf = distinct.map((): number[] => []);
  for (const task of all) tasksOf[indexOf[task]].push(task);
  const nodesOf = distinct.map(({ nodes }) => range(nodes.length).filter((node) => nodes[node]));
  const comparesAll = distinct.length * (sum(distinct, ({ size }) => size) + all.length) <= COMPARISONS;
  const isWithin = (inner: number, outer: Domain): boolean =>
    (outer.slot === null || outer.slot === distinct[inner].slot) && nodesOf[inner].every((node) => outer.nodes[node]);
  return distinct
    .map((domain, index) => {
      const inside = (): number[] => tasksOf.flatMap((tasks, inner) => (isWithin(inner, domain) ? tasks : []));
      const slots = domain.slot === null ? blockCountOf(model, nodesOf[index], 'worker') : 1;
      // The first domain is what the rules on every task leave, so it contains all the others.
      const tasks = index === 0 ? all : comparesAll ? inside() : tasksOf[index];
      return { tasks, nodes: nodesOf[index], workers: Math.min(slots, model.workerCount) };
    })
    .filter(({ tasks }) => tasks.length > 0);
}
