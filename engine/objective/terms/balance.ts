import { sum } from 'd3-array';
import { excessOver } from '../../lib/tolerance.ts';
import { sumBySlot } from '../../measure/traffic.ts';
import type { Model } from '../../model/model.ts';
import { loadShares } from '../../model/shares.ts';
import { allNodesAlike, type PlacementTerm } from './term.ts';

/** By snapshot, then by position in `workers`: the load that each should stay within. Empty when balance is off. */
export function loadLimitsOf(model: Model, workers: Int32Array): Float64Array[] {
  const { imbalance } = model.settings;
  if (imbalance === null) return [];
  return model.snapshots.map((snapshot) =>
    loadShares(model, workers, snapshot).map((share) => (1 + imbalance) * share),
  );
}

/** The load beyond the balance limit, in mean workers' loads, plus the skew beyond `maxSkew`. */
export const balanceExcess: PlacementTerm = {
  of: 'placement',
  // The local search measures it from limits that it has widened by half the tolerance.
  resolution: 1e-7,
  // A node's weight sets the limits of its workers, which the searches compare themselves.
  nodeTrait: allNodesAlike,
  measure({ model, slotOf, workers, constraints }) {
    const loadExcess = sum(loadLimitsOf(model, workers), (limits, snapshot) => {
      const { load } = model.snapshots[snapshot];
      const loads = sumBySlot(model, slotOf, load);
      const excess = sum(workers, (slot, at) => excessOver(loads[slot], limits[at]));
      return excess > 0 ? (excess * workers.length) / sum(load) : 0;
    });
    return loadExcess + constraints.skewExcess;
  },
};
