import { TOLERANCE } from '../../lib/tolerance.ts';
import { LEVEL_COUNT } from '../../model/network.ts';
import type { SearchInput } from './input.ts';

/** What adding and removing tasks may leave in an empty block by rounding. */
const DRIFT = 1e-12;

/** Something that tasks use up: a worker's load or memory, or a node's resource. */
export interface Dimension {
  readonly level: 0 | 1;
  readonly hard: boolean;
  /** By task. Scaled, like `capacity`, so that the mean worker holds 1. */
  readonly demand: Float64Array;
  /** By block. */
  readonly capacity: Float64Array;
}

/** The brief's workers as a tree. Workers, nodes and racks are all blocks, numbered in that order. */
export interface WorkerHierarchy {
  readonly workers: number;
  readonly blocks: number;
  /** At `worker * LEVEL_COUNT + level`. */
  readonly blockOf: Int32Array;
  /** By block. */
  readonly workersIn: readonly (readonly number[])[];
  /** By level. Where two levels have the same blocks, the lower one carries both steps. */
  readonly levelCosts: Float64Array;
  /** The cost of a message between the two farthest workers. */
  readonly farthest: number;
  readonly dimensions: readonly Dimension[];
  /** By slot of the model: its worker, or -1. */
  readonly workerAt: Int32Array;
  /** Two homes that are not workers: that of a task whose slot was not chosen, and that of one whose move is free. */
  readonly elsewhere: number;
  readonly forced: number;
}

export function siteOf(input: SearchInput): WorkerHierarchy {
  const { model, workers } = input;
  const blockOf = new Int32Array(workers.length * LEVEL_COUNT);
  const workersIn: number[][] = [];
  const workerAt = new Int32Array(model.slots.count).fill(-1);
  const keys = [
    (slot: number) => slot,
    (slot: number) => model.slots.node[slot],
    (slot: number) => model.nodes.rack[model.slots.node[slot]],
  ];
  const counts = keys.map((keyOf, level) => {
    const numbers = new Map<number, number>();
    workers.forEach((slot, worker) => {
      const block = numbers.get(keyOf(slot)) ?? workersIn.push([]) - 1;
      numbers.set(keyOf(slot), block);
      blockOf[worker * LEVEL_COUNT + level] = block;
      workersIn[block].push(worker);
      workerAt[slot] = worker;
    });
    return numbers.size;
  });
  const levelCosts = Float64Array.from(model.levelCosts, (cost, level) => (counts[level] > 1 ? cost : 0));
  for (let level = LEVEL_COUNT - 1; level > 0; level--) {
    if (counts[level] !== counts[level - 1]) continue;
    levelCosts[level - 1] += levelCosts[level];
    levelCosts[level] = 0;
  }
  const dimensions = dimensionsOf(input, blockOf, workersIn.length);
  return {
    workers: workers.length,
    blocks: workersIn.length,
    blockOf,
    workersIn,
    levelCosts,
    farthest: levelCosts[0] + levelCosts[1] + levelCosts[2],
    dimensions,
    workerAt,
    elsewhere: workers.length,
    forced: workers.length + 1,
  };
}

function dimensionsOf({ model, workers, loadLimits }: SearchInput, blockOf: Int32Array, blocks: number): Dimension[] {
  const dimensions: Dimension[] = [];
  const add = (level: 0 | 1, hard: boolean, demand: Float64Array, limitOf: (worker: number) => number): void => {
    let total = 0;
    for (let task = 0; task < demand.length; task++) total += demand[task];
    if (!workers.some((_, worker) => limitOf(worker) < total)) return;
    const mean = total / workers.length;
    const capacity = new Float64Array(blocks);
    // Finite, since sums are kept relative to it. Half the tolerance, so that rounding never makes the checker disagree.
    for (let worker = 0; worker < workers.length; worker++)
      capacity[blockOf[worker * LEVEL_COUNT + level]] = Math.max(
        DRIFT,
        (Math.min(limitOf(worker), 2 * total) / mean) * (1 + TOLERANCE / 2),
      );
    dimensions.push({ level, hard, demand: demand.map((amount) => amount / mean), capacity });
  };
  for (const [snapshot, limits] of loadLimits.entries())
    add(0, false, model.snapshots[snapshot].load, (worker) => limits[worker]);
  add(0, true, model.tasks.memoryMb, () => model.workerMemoryMb);
  for (const { demand, capacity } of model.resources)
    add(1, true, demand, (worker) => capacity[model.slots.node[workers[worker]]]);
  return dimensions;
}
