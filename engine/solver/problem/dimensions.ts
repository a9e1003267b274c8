import { sum } from 'd3-array';
import { withMargin } from '../../lib/tolerance.ts';
import type { WorkerHierarchy } from '../../model/hierarchy.ts';
import { NODE, WORKER } from '../../model/network.ts';
import type { SearchInput } from './input.ts';

/** The least capacity, which covers what rounding may leave in an empty block after tasks have come and gone. */
const DRIFT = 1e-12;

/** Something that tasks use up: a worker's load or memory, or a node's resource. */
export interface Dimension {
  readonly level: number;
  readonly hard: boolean;
  /** By task. Scaled, like `capacity`, so that the mean worker holds 1. */
  readonly demand: Float64Array;
  /** By block. */
  readonly capacity: Float64Array;
}

/** Only those that can bind on these workers. */
export function dimensionsOf({ model, workers, loadLimits }: SearchInput, hierarchy: WorkerHierarchy): Dimension[] {
  const dimensions: Dimension[] = [];
  const add = (level: number, hard: boolean, demand: Float64Array, limitOf: (worker: number) => number): void => {
    const total = sum(demand);
    if (!workers.some((_, worker) => limitOf(worker) < total)) return;
    const mean = total / workers.length;
    const capacity = new Float64Array(hierarchy.blocks);
    // Finite, since use is kept as its difference from the capacity.
    for (let worker = 0; worker < workers.length; worker++)
      capacity[hierarchy.blockAt(worker, level)] = Math.max(
        DRIFT,
        withMargin(Math.min(limitOf(worker), 2 * total) / mean),
      );
    dimensions.push({ level, hard, demand: demand.map((amount) => amount / mean), capacity });
  };
  for (const [snapshot, limits] of loadLimits.entries())
    add(WORKER, false, model.snapshots[snapshot].load, (worker) => limits[worker]);
  add(WORKER, true, model.tasks.memoryMb, () => model.workerMemoryMb);
  for (const { demand, capacity } of model.resources)
    add(NODE, true, demand, (worker) => capacity[model.slots.node[workers[worker]]]);
  return dimensions;
}
