import { groupedBy } from '../../../lib/collections.ts';
import type { Random } from '../../../lib/random.ts';
import { NOWHERE } from '../../../model/model.ts';
import type { PartialPlacement } from '../../../state/partial-placement.ts';
import type { WeightedCapacity } from './violations.ts';

const MOST_SINGLES = 24;
const MOST_SUBSETS = 40;
/** One time in this many, tasks that must share a node may part, since they may need several of its workers. */
const PARTING_ODDS = 8;

/** Sets of tasks that could leave one slot together. The first is empty. */
export interface Subsets {
  /** Those that are in any of the sets. */
  readonly tasks: readonly number[];
  readonly members: readonly (readonly number[])[];
  /** By set × capacities + capacity: the set's demand, in tasks of the mean size. */
  readonly demands: readonly number[];
}

/** Single tasks, pairs, triples and the whole slot: all of them if they are few, else a sample that includes `first`. */
export function subsetsOf(
  placement: PartialPlacement,
  capacities: readonly WeightedCapacity[],
  random: Random,
  slot: number,
  first = NOWHERE,
): Subsets {
  const { model, residents, slotOf, unitOf } = placement;
  const all = residents[model.slots.node[slot]].filter((task) => slotOf[task] === slot);
  for (let at = 0; at < Math.min(all.length, MOST_SINGLES); at++) {
    const other = at === 0 && first !== NOWHERE ? all.indexOf(first) : at + random.below(all.length - at);
    [all[at], all[other]] = [all[other], all[at]];
  }
  const areWhole = all.some((task) => unitOf[task].length > 1) && random.below(PARTING_ODDS) > 0;
  const singles = areWhole
    ? groupedBy(all, (task) => unitOf[task]).slice(0, MOST_SINGLES)
    : all.slice(0, MOST_SINGLES).map((task) => [task]);
  const members = [[], ...singles];
  for (let last = 1; last < singles.length; last++)
    for (let other = 0; other < last && members.length < MOST_SUBSETS; other++)
      members.push([...singles[other], ...singles[last]]);
  for (let last = 2; last < singles.length; last++)
    for (let middle = 1; middle < last; middle++)
      for (let other = 0; other < middle && members.length < MOST_SUBSETS; other++)
        members.push([...singles[other], ...singles[middle], ...singles[last]]);
  const movesWhole = singles.length > 3 && (all.length <= MOST_SINGLES || model.workerCount < model.slots.count);
  if (movesWhole) members.push(all);
  const demands: number[] = [];
  for (const tasks of members)
    for (const { demand, scale } of capacities) {
      let total = 0;
      for (const task of tasks) total += demand[task];
      demands.push(total * scale);
    }
  placement.work += 4 * members.length + all.length;
  return { tasks: movesWhole ? all : singles.flat(), members, demands };
}
