import { sum } from 'd3-array';
import type { Model } from '../../model/model.ts';
import { presetOf } from '../presets.ts';

/** What scoring a placement takes whatever its size, in the units of `finishWork`. */
const OVERHEAD = 500;
const LEAST_TRIALS = 3;

/** How many whole placements the effort allows a finishing step to score. */
export function trialsFor(model: Model): number {
  const { tasks, slots, snapshots } = model;
  const traffic = sum(
    snapshots,
    ({ pairs, flows }) => pairs.count + sum(flows, ({ from, to }) => from.count + to.count),
  );
  return Math.max(LEAST_TRIALS, presetOf(model).finishWork / (OVERHEAD + tasks.count + slots.count + traffic));
}
