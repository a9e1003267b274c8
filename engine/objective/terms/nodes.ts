import { allNodesAlike, type WorkersTerm } from './term.ts';

/** Under `pack`, the nodes that have a worker. */
export const packedNodes: WorkersTerm = {
  of: 'workers',
  nodeTrait: allNodesAlike,
  measure: ({ model, workersOn }) => (model.settings.placement === 'pack' ? workersOn.size : 0),
};
