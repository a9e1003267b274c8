import { group } from 'd3-array';
import type { CsrMatrix } from '../../lib/csr-matrix.ts';
import { LEVEL_COUNT } from '../../model/network.ts';
import type { Problem } from '../problem/problem.ts';
import { blockClassesOf } from '../symmetry.ts';

/**
 * Scratch-remap repartitioning (Oliker and Biswas): renames interchangeable racks, nodes and workers, greedily by
 * overlap and from the top of the tree down, so that the most weight is at home. `homes` has one entry for each task.
 */
export function remap(problem: Problem, homes: Pick<CsrMatrix, 'column' | 'value'>, workerOf: Int32Array): Int32Array {
  const { input, hierarchy, dimensions } = problem;
  const classOf = blockClassesOf(input.model, hierarchy, (block) => dimensions.map(({ capacity }) => capacity[block]));
  /** By block: the block that takes over its tasks. */
  const renamed = new Int32Array(hierarchy.blocks).fill(-1);
  const taken = new Uint8Array(hierarchy.blocks);
  for (let level = LEVEL_COUNT - 1; level >= 0; level--) {
    const blockOf = (worker: number): number => hierarchy.blockAt(worker, level);
    const parentOf = (block: number): number =>
      level === LEVEL_COUNT - 1 ? -1 : hierarchy.blockAt(hierarchy.workersIn[block][0], level + 1);
    const wanted = (block: number): string => `${classOf[block]} ${renamed[parentOf(block)] ?? -1}`;
    const offered = (block: number): string => `${classOf[block]} ${parentOf(block)}`;
    const match = (block: number, target: number): void => {
      renamed[block] = target;
      taken[target] = 1;
    };

    const overlaps = new Map<number, number>();
    workerOf.forEach((worker, task) => {
      if (homes.column[task] >= hierarchy.workers) return;
      const key = blockOf(worker) * hierarchy.blocks + blockOf(homes.column[task]);
      overlaps.set(key, (overlaps.get(key) ?? 0) + homes.value[task]);
    });
    for (const [key] of [...overlaps].sort((a, b) => b[1] - a[1] || a[0] - b[0])) {
      const [block, target] = [Math.floor(key / hierarchy.blocks), key % hierarchy.blocks];
      if (renamed[block] < 0 && !taken[target] && wanted(block) === offered(target)) match(block, target);
    }
    const blocks = hierarchy.blocksAt(level);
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

/** Twins can trade places for nothing, so each place that one of them had goes to the twin that was there. */
export function remapTwins({ twin, homes }: Problem, workerOf: Int32Array): Int32Array {
  const result = workerOf.slice();
  for (const twins of group(workerOf.keys(), (task) => twin[task]).values()) {
    if (twins.length === 1) continue;
    const places = group(
      twins.map((task) => workerOf[task]),
      (worker) => worker,
    );
    const costliestFirst = twins.sort((a, b) => homes.value[b] - homes.value[a] || a - b);
    const displaced = costliestFirst.filter((task) => {
      result[task] = places.get(homes.column[task])?.pop() ?? -1;
      return result[task] < 0;
    });
    for (const [at, worker] of [...places.values()].flat().entries()) result[displaced[at]] = worker;
  }
  return result;
}
