import type { CsrMatrix } from '../../lib/csr-matrix.ts';
import type { Traffic } from '../../model/model.ts';
import { Knapsack } from './knapsack.ts';

export interface StarEffort {
  readonly sweeps: number;
  /** A task with many more neighbours than this sets its multiplier from a sample of them. */
  readonly sample: number;
}

/**
 * The star bound on a capacitated cut: only so many of a task's neighbours fit in its block. It is the Lagrangian dual
 * of one knapsack constraint for each task, raised by coordinate ascent. With a multiplier p(v) ≥ 0 on the
 * constraint of each task v, the cut is at least
 *
 *     Σ over edges min(weight, p(u)·size(v) + p(v)·size(u)) − Σ over tasks p(v)·(capacity − size(v)).
 *
 * The first sweep gives each end half of an edge. Later ones let each task take up what its neighbours leave.
 */
export function starBound(graph: CsrMatrix, size: Float64Array, capacity: number, effort: StarEffort): number {
  const { start, column: neighbour, value: weight } = graph;
  const multiplier = new Float64Array(size.length);
  const knapsack = new Knapsack(size.length);
  const crowded = crowdedTasks(graph, size, capacity);
  for (let sweep = 0; sweep < effort.sweeps; sweep++)
    for (const task of crowded) {
      knapsack.clear();
      const degree = start[task + 1] - start[task];
      const stride = Math.max(1, Math.floor(degree / effort.sample));
      for (let at = start[task]; at < start[task + 1]; at += stride) {
        const mine = sweep === 0 ? weight[at] / 2 : weight[at] - multiplier[neighbour[at]] * size[task];
        knapsack.add(mine, size[neighbour[at]]);
      }
      multiplier[task] = knapsack.multiplier(Math.max(0, capacity - size[task]) / stride);
    }
  let bound = 0;
  for (const task of crowded) {
    if (multiplier[task] === 0) continue;
    bound -= multiplier[task] * Math.max(0, capacity - size[task]);
    for (let at = start[task]; at < start[task + 1]; at++) {
      const other = neighbour[at];
      const covered = Math.min(weight[at], multiplier[task] * size[other] + multiplier[other] * size[task]);
      bound += multiplier[other] === 0 ? covered : covered / 2;
    }
  }
  // Sizes many orders of magnitude apart can overflow a multiplier.
  return Number.isFinite(bound) ? Math.max(0, bound) : 0;
}

function crowdedTasks({ start, column: neighbour }: CsrMatrix, size: Float64Array, capacity: number): number[] {
  const crowded: number[] = [];
  for (let task = 0; task < size.length; task++) {
    let total = size[task];
    for (let at = start[task]; at < start[task + 1] && total <= capacity; at++) total += size[neighbour[at]];
    if (total > capacity) crowded.push(task);
  }
  return crowded;
}

/** False when nearly all traffic is of tasks whose neighbours take under twice a block. Stars then prove next to nothing. */
export function starsCanHelp(snapshots: readonly Traffic[], size: Float64Array, capacity: number): boolean {
  const around = new Float64Array(size.length);
  const traffic = new Float64Array(size.length);
  for (const { count, from, to, weight } of snapshots.map(({ pairs }) => pairs))
    for (let pair = 0; pair < count; pair++) {
      around[from[pair]] += size[to[pair]];
      around[to[pair]] += size[from[pair]];
      traffic[from[pair]] += weight[pair];
      traffic[to[pair]] += weight[pair];
    }
  let all = 0;
  let crowded = 0;
  for (let task = 0; task < size.length; task++) {
    all += traffic[task];
    if (around[task] > 2 * (capacity - size[task])) crowded += traffic[task];
  }
  return crowded > 0.01 * all;
}
