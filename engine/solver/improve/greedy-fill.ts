import { CapacityUse } from '../problem/capacity-use.ts';
import type { Problem } from '../problem/problem.ts';
import { allows } from '../problem/search-state.ts';

/** How many workers a unit looks at before it settles for the best so far, if that one has room. */
const CHOICES = 24;

/** Gives each unit that has no worker one with room, the largest units first, without regard to traffic. */
export function fillGreedily(problem: Problem, workerOf: Int32Array): Int32Array {
  const { workers, dimensions } = problem.hierarchy;
  const homeless: number[] = [];
  for (let unit = 0; unit < problem.count; unit++) if (workerOf[unit] < 0) homeless.push(unit);
  if (homeless.length === 0) return workerOf;
  const room = new CapacityUse(problem);
  room.reload(workerOf);
  room.penalty.forEach((_, cell) => {
    room.penalty[cell] = dimensions[cell % room.width].hard ? 1e6 : 1;
  });
  const size = new Float64Array(problem.count);
  for (let at = 0; at < problem.demand.length; at++) size[Math.floor(at / room.width)] += problem.demand[at];
  homeless.sort((a, b) => size[b] - size[a] || a - b);
  let worker = 0;
  for (const unit of homeless) {
    let best = -1;
    let leastPrice = Number.POSITIVE_INFINITY;
    for (let seen = 0, choices = 0; seen < workers && choices < (leastPrice > 0 ? 16 * CHOICES : CHOICES); seen++) {
      worker = (worker + 1) % workers;
      if (!allows(problem, unit, worker)) continue;
      choices++;
      const price = room.penaltyOfAdding(unit, worker);
      if (price > leastPrice || (price === leastPrice && room.spare(worker) <= room.spare(best))) continue;
      best = worker;
      leastPrice = price;
    }
    workerOf[unit] = best < 0 ? worker : best;
    room.add(unit, workerOf[unit], 1);
    worker = (worker + 1) % workers;
  }
  return workerOf;
}
