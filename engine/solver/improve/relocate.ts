import { range, sum } from 'd3-array';
import { groupedBy } from '../../lib/collections.ts';
import { type Current, NOWHERE } from '../../model/model.ts';
import type { SearchInput } from '../problem/input.ts';

/**
 * By task: its slot in `current`, except that each worker which cannot stay moves whole to one that is empty. That keeps
 * its traffic and its load together, where annealing would have to gather it task by task. Tasks left over are NOWHERE.
 * Null when no worker moves.
 */
export function relocateLostWorkers({ model, workers, loadLimits }: SearchInput, current: Current): Int32Array | null {
  const chosen = new Set(workers);
  const slotOf = current.slotOf.map((slot, task) => (chosen.has(slot) && !current.forced[task] ? slot : NOWHERE));
  const displaced = range(slotOf.length).filter((task) => slotOf[task] === NOWHERE && current.entries[task]);
  const { load } = model.snapshots[0];
  const loadOf = (tasks: readonly number[]): number => sum(tasks, (task) => load[task]);
  const leaving = groupedBy(displaced, (task) => current.entries[task]?.node)
    .sort((a, b) => loadOf(b) - loadOf(a))
    .flatMap((ofNode) => groupedBy(ofNode, (task) => current.entries[task]?.slot));

  const taken = new Set(slotOf);
  const roomOf = (positions: readonly number[]): number => sum(positions, (at) => loadLimits[0]?.[at] ?? 1);
  const empty = groupedBy(
    [...workers.keys()].filter((at) => !taken.has(workers[at])),
    (at) => model.slots.node[workers[at]],
  )
    .sort((a, b) => roomOf(b) - roomOf(a))
    .flat();
  if (leaving.length === 0 || empty.length === 0) return null;
  for (const [turn, tasks] of leaving.slice(0, empty.length).entries())
    for (const task of tasks) slotOf[task] = workers[empty[turn]];
  return slotOf;
}
