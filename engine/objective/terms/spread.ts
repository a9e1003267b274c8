import { sum } from 'd3-array';
import type { WorkersTerm } from './term.ts';

// Under `spread`, the workers should be on as many usable nodes as possible, in proportion to the nodes' cores.

function spreadTerm(ofNode: (workers: number, weight: number) => number): WorkersTerm {
  return {
    of: 'workers',
    nodeTrait: ({ nodes }, node) => nodes.weight[node],
    measure: ({ model, usable, workersOn }) =>
      model.settings.placement === 'spread' ? sum(workersOn, ([node, count]) => ofNode(count, usable.weight[node])) : 0,
  };
}

/** The workers on nodes where no task can run. */
export const wastedWorkers: WorkersTerm = spreadTerm((workers, weight) => (weight === 0 ? workers : 0));

/** The workers beyond the first on each node. */
export const sharingWorkers: WorkersTerm = spreadTerm((workers) => workers - 1);

/** The sum that Sainte-Laguë's apportionment minimises. */
export const disproportion: WorkersTerm = spreadTerm((workers, weight) =>
  weight > 0 ? (workers * workers - 1) / weight : 0,
);
