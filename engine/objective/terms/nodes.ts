import type { WorkersTerm } from './term.ts';

/** Under `pack`, the nodes that have a worker. */
export const packedNodes: WorkersTerm = {
  of: 'workers',
  nodeTrait: ({ nodes, settings }, node) => (settings.placement === 'pack' ? nodes.busy[node] : 0),
  measure: ({ model, workersOn }) => (model.settings.placement === 'pack' ? workersOn.size : 0),
};
