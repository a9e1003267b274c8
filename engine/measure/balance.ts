import type { Model, Placement } from '../model/model.ts';
import { loadShares } from '../model/shares.ts';
import { sumBySlot } from './traffic.ts';

/** Stands for the load ÷ share of a worker that has load and no share, since JSON has no infinity. */
const HIGHEST_RATIO = 1e9;

/** One snapshot's loads and shares, by position in the placement's workers. */
export interface Loading {
  readonly loads: Float64Array;
  readonly shares: Float64Array;
}

/** By snapshot. */
export function loadingsOf(model: Model, { slotOf, workers }: Placement): Loading[] {
  return model.snapshots.map((snapshot) => {
    const bySlot = sumBySlot(model, slotOf, snapshot.load);
    return { loads: Float64Array.from(workers, (slot) => bySlot[slot]), shares: loadShares(model, workers, snapshot) };
  });
}

/** The largest load ÷ share in any snapshot, less 1. */
export function imbalanceOf(loadings: readonly Loading[]): number {
  let largest = 1;
  for (const { loads, shares } of loadings)
    for (let i = 0; i < loads.length; i++) if (loads[i] > 0) largest = Math.max(largest, loads[i] / shares[i]);
  return largest - 1 < 1e-12 ? 0 : Math.min(largest, HIGHEST_RATIO) - 1;
}
