import { sum } from 'd3-array';
import { descending } from '../../lib/collections.ts';
import type { Steps } from '../../lib/steps.ts';
import { sumByNode, sumBySlot } from '../../measure/traffic.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import { nodesWithSlots } from '../../model/network.ts';
import { Objective, type Solution } from '../../objective/objective.ts';
import { homesOf, Migration, runningSlotsOf } from '../../state/migration.ts';
import { pack } from '../construct/packer.ts';
import { isSmall, optimumOf } from '../exact/exact.ts';
import { presetOf } from '../presets.ts';
import { roomOf } from '../select/node-order.ts';
import { slotsUsedBy } from '../select/selection.ts';
import { slotsInRounds } from '../select/spread.ts';
import { withoutPreferences, withSettings } from '../variants.ts';
import { solutionFrom } from './tight.ts';

/** The most times that a placement is looked for with one receiver fewer. */
const MOST_DESCENTS = 12;

/**
 * Lexicographic optimisation in two stages. A receiver is a running worker that takes in a forced task. Only the fewest
 * receivers that the hard limits need restart for free, so the first stage minimises their number, and the second solves
 * the model with that number as `freeRestarts`. Null when it does not apply, or finds nothing.
 */
export function* solveWithFewestFreeRestarts(
  model: Model,
  solve: (variant: Model) => Steps<Solution | null>,
): Steps<Solution | null> {
  const { current, settings } = model;
  if (settings.maxRestarts === Infinity || settings.freeRestarts < Infinity || !current?.forced.includes(1))
    return null;
  const fewest = yield* fewestReceiversOf(model);
  if (!fewest) return null;
  const running = sum(runningSlotsOf(model));
  // The packer does not see `maxLink` or failover, which may need more receivers than it did.
  for (let { freeRestarts } = fewest; ; freeRestarts = 2 * freeRestarts + 1) {
    const limited = withSettings(model, { freeRestarts });
    // Workers that restart for free could trade tasks, but a budget of 0 asks for no change that is not needed.
    const mayStandStill = settings.maxRestarts === 0 && settings.maxMoves > 0;
    const best =
      (mayStandStill ? yield* solve(withSettings(limited, { maxMoves: 0 })) : null) ??
      (yield* solve(limited)) ??
      (yield* solutionFrom(new Objective(limited), fewest.slotOf));
    if (best || 2 * freeRestarts + 1 >= running) return best;
  }
}

/** A placement with the fewest receivers that were found, and their number. It may break `maxLink` and failover rules. */
export function* fewestReceiversOf(model: Model): Steps<{ slotOf: Int32Array; freeRestarts: number } | null> {
  // Where `current` breaks a limit of its own, no placement exists without some of the budget.
  return (
    (yield* withFewestReceivers(withSettings(model, { maxRestarts: 0 }))) ??
    (model.settings.maxRestarts > 0 ? yield* withFewestReceivers(model) : null)
  );
}

const receiversOf = (model: Model, slotOf: Int32Array): number => Migration.to(model, slotOf).receivers;

/** Linear descent: any placement, then one with a receiver fewer, until none is found. */
function* withFewestReceivers(model: Model): Steps<{ slotOf: Int32Array; freeRestarts: number } | null> {
  const slots = slotsForForcedTasks(model);
  const workLimit = { left: presetOf(model).exactWork };
  function* within(freeRestarts: number): Steps<Int32Array | null> {
    const limited = withSettings(model, { freeRestarts });
    const packed = yield* pack(limited, slots, ['tight']);
    if (!isSmall(model)) return packed;
    const objective = new Objective(withoutPreferences(limited));
    if (packed && objective.solution({ slotOf: packed, workers: slotsUsedBy(packed) })) return packed;
    return (yield* optimumOf(objective, workLimit)).best?.slotOf ?? null;
  }
  let best = yield* within(Infinity);
  let fewest = best ? receiversOf(model, best) : 0;
  for (let descents = 0; fewest > 0 && descents < MOST_DESCENTS; descents++) {
    const fewer = yield* within(fewest - 1);
    if (!fewer) break;
    best = fewer;
    fewest = Math.min(fewest - 1, receiversOf(model, fewer));
  }
  return best && { slotOf: best, freeRestarts: fewest };
}

/** For first fit: the slots that take a task without a restart, then the running workers, each by the room they have left. */
function slotsForForcedTasks(model: Model): number[] {
  const homes = homesOf(model);
  const resources = model.resources.map((resource) => {
    const staying = sumByNode(model, homes, resource.demand);
    const demand = resource.demand.map((amount, task) => (homes[task] === NOWHERE ? amount : 0));
    return {
      ...resource,
      demand,
      capacity: resource.capacity.map((amount, node) => Math.max(0, amount - staying[node])),
    };
  });
  const room = roomOf({ ...model, resources });
  const memoryMb = sumBySlot(model, homes, model.tasks.memoryMb);
  const running = runningSlotsOf(model);
  const slots = slotsInRounds(
    model,
    descending(nodesWithSlots(model), (node) => room[node]),
  );
  const roomIn = (slot: number): number => room[model.slots.node[slot]] * (1 - memoryMb[slot] / model.workerMemoryMb);
  return [0, 1].flatMap((isRunning) =>
    descending(
      slots.filter((slot) => running[slot] === isRunning),
      roomIn,
    ),
  );
}
