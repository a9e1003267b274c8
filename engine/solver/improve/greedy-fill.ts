import { CapacityUse } from '../problem/capacity-use.ts';
import type { Problem } from '../problem/problem.ts';
import { allows } from '../problem/search-state.ts';

/** How many workers a unit looks at before it settles for the best so far, if that one has room. */
const CHOICES = 24;

/** Worst-fit decreasing, over a sample of the workers: gives each unit that has no worker one, without regard to traffic. */
export function fillGreedily(problem: Problem, workerOf: Int32Array): Int32Array {
  const { dimensions, size } = problem;
  const { workers } = problem.hierarchy;
  const waiting: number[] = [];
  for (let unit = 0; unit < problem.count; unit++) if (workerOf[unit] < 0) waiting.push(unit);
  if (waiting.length === 0) return workerOf;
  const capacity = new CapacityUse(problem);
  capacity.reload(workerOf);
  capacity.penalty.forEach((_, cell) => {
    capacity.penalty[cell] = dimensions[cell % capacity.width].hard ? 1e6 : 1;
  });
  waiting.sort((a, b) => size[b] - size[a] || a - b);
  let worker = 0;
  for (const unit of waiting) {
    let best = -1;
    let leastPenalty = Number.POSITIVE_INFINITY;
    for (let seen = 0, choices = 0; seen < workers && choices < (leastPenalty > 0 ? 16 * CHOICES : CHOICES); seen++) {
      worker = (worker + 1) % workers;
      if (!allows(problem, unit, worker)) continue;
      choices++;
      const penalty = capacity.penaltyOfAdding(unit, worker);
      if (penalty > leastPenalty || (penalty === leastPenalty && capacity.spare(worker) <= capacity.spare(best)))
        continue;
      best = worker;
      leastPenalty = penalty;
    }
    workerOf[unit] = best < 0 ? worker : best;
    capacity.add(unit, workerOf[unit], 1);
    worker = (worker + 1) % workers;
  }
  return workerOf;
}
