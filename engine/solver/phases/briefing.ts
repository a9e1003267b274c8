import type { Model } from '../../model/model.ts';
import { loadShares } from '../../model/shares.ts';
import { keeperOf } from '../../state/constraint-set.ts';
import type { SearchInput } from '../problem/input.ts';

export function briefOf(
  model: Model,
  workers: Int32Array,
  start: Int32Array | null = null,
  workShare = 1,
): SearchInput {
  return { model, workers, loadLimits: loadLimitsOf(model, workers), constraints: keeperOf(model), start, workShare };
}

export function loadLimitsOf(model: Model, workers: Int32Array): Float64Array[] {
  const { imbalance } = model.settings;
  if (imbalance === null) return [];
  return model.snapshots.map((snapshot) =>
    loadShares(model, workers, snapshot).map((share) => (1 + imbalance) * share),
  );
}
