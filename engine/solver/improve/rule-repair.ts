import { greatest, range } from 'd3-array';
import { descending } from '../../lib/collections.ts';
import { NOWHERE } from '../../model/model.ts';
import { NODE, RACK } from '../../model/network.ts';
import { CapacityUse } from '../problem/capacity-use.ts';
import type { Problem } from '../problem/problem.ts';

/** The most workers of one block that a task looks at. */
const MOST_LOOKS = 256;

/**
 * Greedy repair of a placement of single tasks that was made without regard to the rules. Tasks keep their workers as
 * far as the rules admit, the busiest first. Each other task goes to the emptiest worker that admits it in its node, else
 * in its rack, else anywhere. It may overfill workers, which annealing mends far more easily than it does rules.
 */
export function repairRules(problem: Problem, given: Int32Array): Int32Array {
  const { input, hierarchy, strength } = problem;
  const { constraints } = input;
  if (!constraints || !problem.ruleDelta) return given;
  const workerOf = given.map(() => -1);
  const capacity = new CapacityUse(problem);
  capacity.reload(workerOf);
  constraints.placeAll(given.map(() => NOWHERE));
  const admits = (task: number, worker: number): boolean => constraints.admits(task, hierarchy.slots[worker]);
  const put = (task: number, worker: number): void => {
    workerOf[task] = worker;
    constraints.place(task, hierarchy.slots[worker]);
    capacity.add(task, worker, 1);
  };
  const emptiestOf = (task: number, workers: readonly number[]): number | undefined => {
    const looks = Math.min(workers.length, MOST_LOOKS);
    const near = range(looks).map((look) => workers[(task + look) % workers.length]);
    return greatest(
      near.filter((worker) => admits(task, worker)),
      (worker) => capacity.spare(worker),
    );
  };
  const busiestFirst = descending(given.keys(), (task) => strength[task]);
  for (const task of busiestFirst) if (admits(task, given[task])) put(task, given[task]);
  const all = range(hierarchy.workers);
  for (const task of busiestFirst.filter((each) => workerOf[each] < 0)) {
    const around = (level: number): readonly number[] => hierarchy.workersIn[hierarchy.blockAt(given[task], level)];
    put(task, emptiestOf(task, around(NODE)) ?? emptiestOf(task, around(RACK)) ?? emptiestOf(task, all) ?? given[task]);
  }
  return workerOf;
}
