import { largestOf } from '../../../lib/collections.ts';
import type { Steps } from '../../../lib/steps.ts';
import { type TrafficGraph, totalsOf } from '../traffic/traffic-graph.ts';
import type { CappedPlacement } from './capped-placement.ts';
import { Grower } from './grower.ts';

/** Fills each slot to its cap: first the most connected task that is left, then those with most connections to the slot. */
export function* growConnectedGroups(
  placement: CappedPlacement,
  connections: TrafficGraph,
  slots: readonly number[],
): Steps<void> {
  const totals = totalsOf(connections);
  const scale = 2 * largestOf(totals) + 1;
  // Among tasks with as many connections to the slot, the one with fewest elsewhere leaves least between slots.
  const priority = (task: number, toSlot: number): number =>
    toSlot < 0.5 ? Math.round(totals[task]) / scale : Math.round(toSlot) - Math.round(totals[task]) / scale;
  const grower = new Grower(placement, connections, priority, slots.length);
  for (const slot of slots)
    yield* grower.fill({
      slotFor: () => slot,
      barsClass: () => true,
      isFull: () => placement.taskCounts[slot] >= placement.maxTasks[slot],
    });
}
