import { range, sum } from 'd3-array';
import { Random } from '../../lib/random.ts';
import type { Steps } from '../../lib/steps.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import type { PartialPlacement } from '../../state/partial-placement.ts';
import { hardestFirst, sizesOf } from '../construct/order.ts';
import { Packer } from '../construct/packer.ts';
import { roomiestSlots } from '../select/spread.ts';

/** After a trade, this many of the tasks that are left out try the room that it has made. */
const REFILLS = 4;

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
    yield* trade(packer, workShare * packer.workLimit);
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

/** A plateau search: a task that is left out displaces others, unless fewer are then placed or a running one is not. */
function* trade(packer: Packer, work: number): Steps<void> {
  const { placement } = packer;
  const { slotOf, homes, unitOf } = placement;
  const random = new Random(placement.model.settings.seed);
  const waiting = range(slotOf.length).filter((task) => slotOf[task] === NOWHERE && unitOf[task].length === 1);
  const draw = (): number => waiting[random.below(waiting.length)];
  for (const limit = placement.work + work; waiting.length > 0 && placement.work < limit; ) {
    placement.commit();
    placement.work += waiting.length;
    const task = draw();
    const evicted = packer.displace(unitOf[task]);
    if (!evicted) continue;
    const out = evicted.filter((other) => !packer.place(other));
    const others = Array.from({ length: REFILLS }, draw).filter(
      (other) => slotOf[other] === NOWHERE && packer.place(other),
    );
    if (out.length > 1 + others.length || out.some((other) => homes[other] !== NOWHERE || unitOf[other].length > 1))
      placement.rollBackTo(0);
    else {
      for (const placed of [task, ...others]) waiting.splice(waiting.indexOf(placed), 1);
      for (const other of out) waiting.push(other);
    }
  }
  yield 0;
}

const isThereRoomInTotal = ({ capacities, domains }: PartialPlacement, task: number): boolean =>
  domains.of(task).size > 0 &&
  capacities.every(({ demand, room }) => demand[task] <= room.reduce((sum, left) => sum + left, 0));
