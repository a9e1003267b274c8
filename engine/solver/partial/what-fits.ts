import { range, sum } from 'd3-array';
import type { Steps } from '../../lib/steps.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import type { PartialPlacement } from '../../state/partial-placement.ts';
import { hardestFirst, sizesOf } from '../construct/order.ts';
import { Packer } from '../construct/packer.ts';
import { roomiestSlots } from '../select/spread.ts';

export const placedCountOf = (slotOf: Int32Array): number => sum(slotOf, (slot) => Number(slot !== NOWHERE));

/**
 * As many tasks as it can place within the hard limits, links and failover aside. Small tasks first fit the most into a
 * cluster that is far too small, and hard ones first into one that is nearly large enough. Running tasks are kept.
 */
export function* packWhatFits(model: Model, workShare = 1): Steps<Int32Array> {
  const slots = roomiestSlots(model);
  const sizes = sizesOf(model);
  const results: Int32Array[] = [];
  for (const smallestFirst of [true, false]) {
    const packer = new Packer(model, slots, 'tight');
    const { domains, slotOf } = packer.placement;
    const bySize = range(sizes.length).sort((a, b) => sizes[a] - sizes[b] || domains.of(a).size - domains.of(b).size);
    packer.keep(bySize);
    for (const task of smallestFirst ? bySize : hardestFirst(model, domains).flat())
      if (slotOf[task] === NOWHERE) packer.place(task);
    yield* squeezeIn(
      packer,
      bySize.filter((task) => slotOf[task] === NOWHERE),
      workShare * packer.workLimit,
    );
    results.push(slotOf);
  }
  return results.reduce((best, other) => (placedCountOf(other) > placedCountOf(best) ? other : best));
}

function* squeezeIn(packer: Packer, tasks: readonly number[], work: number): Steps<void> {
  const { placement } = packer;
  const limit = placement.work + 2 * work;
  const hopeless = new Set<string>();
  for (const task of tasks) {
    const taskClass = `${placement.model.tasks.component[task]}/${placement.domains.indexOf[task]}`;
    if (placement.work > limit) return;
    if (hopeless.has(taskClass)) continue;
    placement.commit();
    if (isThereRoomInTotal(placement, task) && (yield* packer.insert([task], work / 8))) continue;
    placement.rollBackTo(0);
    hopeless.add(taskClass);
  }
}

const isThereRoomInTotal = ({ capacities, domains }: PartialPlacement, task: number): boolean =>
  domains.of(task).size > 0 &&
  capacities.every(({ demand, room }) => demand[task] <= room.reduce((sum, left) => sum + left, 0));
