import { group } from 'd3-array';
import type { CsrMatrix } from '../../lib/csr-matrix.ts';
import { LEVEL_COUNT } from '../../model/network.ts';
import type { WorkerHierarchy } from '../problem/dimensions.ts';
import type { Problem } from '../problem/problem.ts';

/** Renames alike racks, nodes and workers so that the most weight is at home. `homes` has one entry for each task. */
export function remap(
  hierarchy: WorkerHierarchy,
  homes: Pick<CsrMatrix, 'column' | 'value'>,
  workerOf: Int32Array,
): Int32Array {
  const shape = shapesOf(hierarchy);
  /** By block: the block that takes over its tasks. */
  const renamed = new Int32Array(hierarchy.blocks).fill(-1);
  const taken = new Uint8Array(hierarchy.blocks);
  for (let level = LEVEL_COUNT - 1; level >= 0; level--) {
    const blockOf = (worker: number): number => hierarchy.blockOf[worker * LEVEL_COUNT + level];
    const parentOf = (block: number): number =>
      level === LEVEL_COUNT - 1 ? -1 : hierarchy.blockOf[hierarchy.workersIn[block][0] * LEVEL_COUNT + level + 1];
    const wanted = (block: number): string => `${shape[block]} ${renamed[parentOf(block)] ?? -1}`;
    const offered = (block: number): string => `${shape[block]} ${parentOf(block)}`;
    const match = (block: number, heir: number): void => {
      renamed[block] = heir;
      taken[heir] = 1;
    };

    const overlaps = new Map<number, number>();
    workerOf.forEach((worker, task) => {
      if (homes.column[task] >= hierarchy.workers) return;
      const key = blockOf(worker) * hierarchy.blocks + blockOf(homes.column[task]);
      overlaps.set(key, (overlaps.get(key) ?? 0) + homes.value[task]);
    });
    for (const [key] of [...overlaps].sort((a, b) => b[1] - a[1] || a[0] - b[0])) {
      const [block, heir] = [Math.floor(key / hierarchy.blocks), key % hierarchy.blocks];
      if (renamed[block] < 0 && !taken[heir] && wanted(block) === offered(heir)) match(block, heir);
    }
    const blocks = [...new Set(Array.from({ length: hierarchy.workers }, (_, worker) => blockOf(worker)))];
    const free = group(
      blocks.filter((block) => !taken[block]),
      offered,
    );
    for (const [key, unmatched] of group(
      blocks.filter((block) => renamed[block] < 0),
      wanted,
    ))
      for (const [at, block] of unmatched.entries()) match(block, free.get(key)?.[at] ?? block);
  }
  return workerOf.map((worker) => renamed[worker]);
}

/** By block: a number that is equal for blocks with the same capacities throughout. */
function shapesOf({ blocks, dimensions, blockOf, workersIn }: WorkerHierarchy): Int32Array {
  const shape = new Int32Array(blocks);
  const numbers = new Map<string, number>();
  for (let block = 0; block < blocks; block++) {
    const level = [0, 1, 2].findIndex((at) => blockOf[workersIn[block][0] * LEVEL_COUNT + at] === block);
    const parts = level === 0 ? [] : workersIn[block].map((worker) => shape[blockOf[worker * LEVEL_COUNT + level - 1]]);
    const key = `${level} ${dimensions.map(({ capacity }) => capacity[block])} ${parts.sort((a, b) => a - b)}`;
    shape[block] = numbers.get(key) ?? numbers.size;
    numbers.set(key, shape[block]);
  }
  return shape;
}

/** Twins can trade places for nothing, so each place that one of them had goes to the twin that was there. */
export function remapTwins({ twin, homes }: Problem, workerOf: Int32Array): Int32Array {
  const result = workerOf.slice();
  for (const twins of group(workerOf.keys(), (task) => twin[task]).values()) {
    if (twins.length === 1) continue;
    const places = group(
      twins.map((task) => workerOf[task]),
      (worker) => worker,
    );
    const dearestFirst = twins.sort((a, b) => homes.value[b] - homes.value[a] || a - b);
    const displaced = dearestFirst.filter((task) => {
      result[task] = places.get(homes.column[task])?.pop() ?? -1;
      return result[task] < 0;
    });
    for (const [at, worker] of [...places.values()].flat().entries()) result[displaced[at]] = worker;
  }
  return result;
}
