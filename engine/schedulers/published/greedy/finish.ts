import type { Refusal } from '../../../../schemas/refusal.ts';
import type { Steps } from '../../../lib/steps.ts';
import { counted, listed } from '../../../lib/words.ts';
import { type Model, NOWHERE, type Placement } from '../../../model/model.ts';
import { breakOut } from '../../../solver/construct/breakout/breakout.ts';
import { pack } from '../../../solver/construct/packer.ts';
import { disprove, refusalFor } from '../../../solver/infeasibility/disprove.ts';
import { packWhatFits, placedCountOf } from '../../../solver/partial/what-fits.ts';
import { slotsUsedBy } from '../../../solver/select/selection.ts';
import { roomiestSlots } from '../../../solver/select/spread.ts';
import { startingFrom, withoutBudgets, withSettings } from '../../../solver/variants.ts';
import { isBrokenWhenEmpty } from '../../../state/tracked-rules.ts';
import { Attraction } from '../traffic/attraction.ts';
import type { TrafficGraph } from '../traffic/traffic-graph.ts';
import { CappedPlacement } from './capped-placement.ts';
import { RoundRobin } from './round-robin.ts';
import { evenSlots } from './workers.ts';

/** After this much work, the tasks that are still left over go to the next slot, however near their partners it is. */
const MOST_ATTRACTION_WORK = 30_000_000;

/**
 * Places the tasks for which a scheduler's own rule left no slot. Its caps on workers yield first, then its caps on
 * nodes, then the soft rules, and last of all the packer moves other tasks. With `traffic`, a task goes near its partners.
 */
export function* finish(placement: CappedPlacement, traffic?: TrafficGraph): Steps<Placement> {
  if (isBrokenWhenEmpty(placement.model)) throw noRoom(placement);
  yield* placeLeftovers(placement, traffic);
  placement.liftWorkerCaps();
  if (placement.nodeCaps.length > 0) yield* placeLeftovers(placement, traffic);
  placement.nodeCaps.length = 0;
  yield* placeLeftovers(placement);
  placement.keepsSoftRules = false;
  yield* placeLeftovers(placement);
  const slotOf = isComplete(placement) ? placement.slotOf : yield* makeRoom(placement);
  return { slotOf, workers: slotsUsedBy(slotOf) };
}

const isComplete = ({ placed, model }: CappedPlacement): boolean => placed === model.tasks.count;

/** The packing searches start from the scheduler's placement, and only if that fails from nothing. */
function* makeRoom(placement: CappedPlacement): Steps<Int32Array> {
  // A published scheduler has no search for `effort` to shorten, so it makes room with the same work at every effort.
  const fresh = withSettings(withoutBudgets(placement.model), { effort: 'default' });
  const begun = startingFrom(fresh, placement.slotOf);
  const slots = roomiestSlots(fresh);
  const packed = disprove(fresh)
    ? null
    : ((yield* pack(begun, slots, ['even'])) ??
      (yield* breakOut(begun, slots)) ??
      (yield* pack(fresh, slots, ['even', 'tight'])));
  if (packed) return packed;
  if (!fresh.settings.partial) throw noRoom(placement);
  const kept = yield* filledUp(fresh, yield* packWhatFits(begun));
  const repacked = yield* filledUp(fresh, yield* packWhatFits(fresh));
  return placedCountOf(repacked) > placedCountOf(kept) ? repacked : kept;
}

/** With each task that still fits beside those placed. */
function* filledUp(model: Model, slotOf: Int32Array): Steps<Int32Array> {
  const placement = new CappedPlacement(model);
  placement.keepsSoftRules = false;
  for (const [task, slot] of slotOf.entries()) if (slot !== NOWHERE) placement.put(task, slot);
  yield* placeLeftovers(placement);
  return placement.slotOf;
}

function* placeLeftovers(placement: CappedPlacement, traffic?: TrafficGraph): Steps<void> {
  if (isComplete(placement)) return;
  if (traffic) yield* placeNearPartners(placement, traffic);
  yield* new RoundRobin(placement, evenSlots(placement.model)).assignAll(placement.unplaced());
}

function* placeNearPartners(placement: CappedPlacement, traffic: TrafficGraph): Steps<void> {
  const { slots, nodes } = placement.model;
  const attraction = new Attraction(traffic, nodes.count);
  for (const [task, slot] of placement.slotOf.entries())
    if (slot !== NOWHERE) attraction.count(task, slots.node[slot], 1);
  const limit = placement.checks + MOST_ATTRACTION_WORK;
  for (const task of placement.unplaced()) {
    if (placement.checks + attraction.work > limit) return;
    const node = attraction.strongest(task, (candidate) => placement.slotOn(task, candidate) !== NOWHERE);
    if (node >= 0) {
      placement.put(task, placement.slotOn(task, node));
      attraction.count(task, node, 1);
    }
    if (placement.isDue(16)) yield placement.progress;
  }
}

function noRoom(placement: CappedPlacement): Refusal {
  const ids = placement.unplaced().map((task) => placement.model.tasks.ids[task]);
  const detail =
    `The scheduler found no slot within the hard limits for ${counted(ids.length, 'task')}: ${listed(ids)}. ` +
    'Add capacity, relax a constraint, use the scheduler `auto`, or set `options.partial`.';
  return refusalFor(placement.model, [{ pointer: '/scheduler', detail }]);
}
