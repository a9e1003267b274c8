import { sum } from 'd3-array';
import type { Model, Traffic } from './model.ts';

/**
 * By position in `workers`: the load that is each worker's share. A node's is in proportion to its free cores among the
 * nodes chosen, and is split evenly over its workers. `snapshot` is one of the model's, or its index.
 */
export function loadShares(model: Model, workers: Int32Array, snapshot: Traffic | number): Float64Array {
  const { nodes, slots } = model;
  const { load } = typeof snapshot === 'number' ? model.snapshots[snapshot] : snapshot;
  const totalLoad = sum(load);
  const workersOn = new Int32Array(nodes.count);
  let totalWeight = 0;
  let chosen = 0;
  for (const slot of workers) {
    if (workersOn[slots.node[slot]]++ > 0) continue;
    totalWeight += nodes.weight[slots.node[slot]];
    chosen++;
  }
  return Float64Array.from(workers, (slot) => {
    const node = slots.node[slot];
    // Where other jobs hold every core of every node, the nodes are equal.
    const fraction = totalWeight > 0 ? nodes.weight[node] / totalWeight : 1 / chosen;
    return (totalLoad * fraction) / workersOn[node];
  });
}
