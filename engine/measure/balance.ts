import { exceeds } from '../lib/tolerance.ts';
import type { Model, Placement } from '../model/model.ts';
import { loadShares } from '../model/shares.ts';
import { layoutOf } from './layout.ts';
import { skewsOf } from './routes.ts';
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

/** For each worker and each receiver of a `sticky` flow that passes its limit in a snapshot: by how many times its share. */
export function balanceExcessesOf(model: Model, placement: Placement): number[] {
  const { imbalance, maxSkew } = model.settings;
  const excesses: number[] = [];
  const note = (ratio: number, limit: number): void => {
    if (exceeds(ratio, limit)) excesses.push(Math.min(ratio, HIGHEST_RATIO) - limit);
  };
  if (imbalance !== null)
    for (const { loads, shares } of loadingsOf(model, placement))
      for (const [at, load] of loads.entries()) if (load > 0) note(load / shares[at], 1 + imbalance);
  const sticky = model.snapshots.flatMap(({ flows }) => flows.filter(({ routing }) => routing === 'sticky'));
  if (sticky.length === 0) return excesses;
  const layout = layoutOf(model, placement.slotOf);
  for (const flow of sticky) for (const skew of skewsOf(layout, flow)) note(skew, maxSkew);
  return excesses;
}
