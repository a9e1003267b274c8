import { least, sum } from 'd3-array';
import type { BatchStep } from '../../schemas/batch-report.ts';
import { exceeds } from '../lib/tolerance.ts';
import type { Member } from './state/member.ts';
import type { Occupancy } from './state/occupancy.ts';
import { groupOf, staysOf, type Worker, workerOf } from './state/workers.ts';

/**
 * An order in which to carry out the changes, one job at a time, that never hands out a slot or a reservation that is
 * still held. Where jobs wait for each other in a circle, one stops the tasks that it moves, and starts them later.
 */
export function safeOrderOf(before: Occupancy, after: Occupancy, changed: readonly Member[]): BatchStep[] {
  const state = before.copy();
  const waiting = new Set(changed);
  const stopped = new Set<Member>();
  const steps: BatchStep[] = [];

  /** The waiting jobs that hold what this one needs. With `load`, also those whose load it would be overloaded beside. */
  function blockersOf(job: Member, load: boolean): Member[] {
    const wanted = after.workersOf(job);
    const holders = wanted.flatMap(({ node, slot }) => state.holderOf(node, slot)?.job ?? []);
    const mark = state.mark();
    state.replace(job, wanted);
    const isShort = (worker: Worker): boolean =>
      state.isOvercommitted(worker) || (load && exceeds(state.overloadOf(worker.node), after.overloadOf(worker.node)));
    const short = wanted.filter((worker) => !worker.isIntact && isShort(worker));
    const leaving = short.flatMap(({ node }) => state.workersOn[node].filter((worker) => !isFinal(after, worker)));
    state.rollBack(mark);
    return [...holders, ...leaving.map((worker) => worker.job)].filter(
      (other) => other !== job && waiting.has(other) && !stopped.has(other),
    );
  }

  function apply(job: Member): void {
    state.replace(job, after.workersOf(job));
    waiting.delete(job);
    steps.push({ job: job.index, action: 'apply' });
  }

  while (waiting.size > 0) {
    const count = waiting.size;
    for (const job of waiting) if (blockersOf(job, true).length === 0) apply(job);
    if (waiting.size < count) continue;
    const overloading = [...waiting].find((job) => blockersOf(job, false).length === 0);
    if (overloading) {
      apply(overloading);
      continue;
    }
    const path = [...waiting].slice(0, 1);
    let next = blockersOf(path[0], false)[0];
    for (; !path.includes(next); next = blockersOf(next, false)[0]) path.push(next);
    const movesOf = (job: Member): number =>
      sum(after.workersOf(job), (each) => each.tasks.length - staysOf(each).length);
    const job = least(path.slice(path.indexOf(next)), movesOf) ?? next;
    state.replace(job, stayingOf(after, job));
    stopped.add(job);
    steps.push({ job: job.index, action: 'stop' });
  }
  return steps;
}

const isFinal = (after: Occupancy, { node, slot, job, isIntact }: Worker): boolean => {
  const successor = after.holderOf(node, slot);
  return isIntact && successor?.job === job && successor.isIntact;
};

/** The job's workers with only the tasks that do not move. */
function stayingOf(after: Occupancy, job: Member): Worker[] {
  return after.workersOf(job).flatMap((worker) => {
    const tasks = staysOf(worker);
    return tasks.length > 0 ? workerOf(groupOf(after.site, job, tasks), worker.node, worker.slot) : [];
  });
}
