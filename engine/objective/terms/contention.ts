import { sum } from 'd3-array';
import type { Model } from '../../model/model.ts';
import type { WorkersTerm } from './term.ts';

/** More than any node's `busyShare`. */
const IDLE_UNDER_PACK = 2;

/**
 * The share of the node that other jobs hold. `pack` is for freeing nodes, and using an idle node keeps one more on, so
 * there an idle node comes after every node that others use.
 */
export const contentionOn = ({ nodes, settings }: Model, node: number): number =>
  settings.placement === 'pack' && !nodes.busy[node] ? IDLE_UNDER_PACK : nodes.busyShare[node];

/** How much other jobs use the chosen nodes. Under `spread` a node counts once for each worker, under `pack` once. */
export const contention: WorkersTerm = {
  of: 'workers',
  nodeTrait: contentionOn,
  measure: ({ model, workersOn }) =>
    sum(workersOn, ([node, count]) => contentionOn(model, node) * (model.settings.placement === 'pack' ? 1 : count)),
};
