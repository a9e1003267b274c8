import type { UsableNodes } from '../../constraints/usable-nodes.ts';
import type { Steps } from '../../lib/steps.ts';
import type { Model } from '../../model/model.ts';
import { nodesWithSlots, slotCountOf, workersByNode } from '../../model/network.ts';
import { packingsInFewRacks } from './few-racks.ts';
import { tightPackings } from './fewest-nodes.ts';
import type { WorkerSelection } from './selection.ts';
import { withBestSlots } from './spread.ts';

/** Sets of workers on as few nodes as it finds, each with a placement if it has one. */
export function* packSelections(model: Model, usable: UsableNodes): Steps<WorkerSelection[]> {
  const all = nodesWithSlots(model);
  const nodes = model.current ? all : usable.nodes;
  const packings = yield* tightPackings(model, nodes);
  if (packings.length === 0 && nodes.length < all.length) packings.push(...(yield* tightPackings(model, all)));
  if (packings.length > 0) packings.push(...(yield* packingsInFewRacks(model, usable, packings)));
  return packings.flatMap((start) => {
    const used = [...new Set(start)];
    const counts = workersByNode(model, used);
    const asPacked = { workers: Int32Array.from(used).sort(), start };
    if (counts.size === used.length) return [asPacked];
    const merged = withBestSlots(
      model,
      [...counts.keys()].map((node) => model.nodes.firstSlot[node]),
      [],
    );
    return [{ workers: merged, start: null }, asPacked, { workers: levelled(model, counts, used), start }];
  });
}

/** The last node to be filled has few workers, and needs as many as the others to take its share of the load. */
function levelled(model: Model, counts: ReadonlyMap<number, number>, used: readonly number[]): Int32Array {
  const most = Math.max(...counts.values());
  const workers = [...used];
  for (let round = 1; round < most; round++)
    for (const [node, count] of counts)
      if (count <= round && round < slotCountOf(model, node) && workers.length < model.workerCount)
        workers.push(model.nodes.firstSlot[node]);
  return withBestSlots(model, workers, used);
}
