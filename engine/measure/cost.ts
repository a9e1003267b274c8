import { sum } from 'd3-array';
import type { Model, Pairs } from '../model/model.ts';
import { byLevel, LEVEL_COUNT } from '../model/network.ts';
import { keptShares, levelsCrossed } from './kept.ts';
import { type Layout, layoutOf } from './layout.ts';

/** Means over the snapshots. */
export interface CutTotals {
  readonly cost: number;
  /** By level: the messages a second that leave their block. */
  readonly rates: number[];
}

/** A task without a slot is in no block, so all of its traffic counts as crossing every level. */
export const costOf = (model: Model, slotOf: Int32Array): number => cutOf(model, slotOf).cost;

export function cutOf(model: Model, slotOf: Int32Array): CutTotals {
  const layout = layoutOf(model, slotOf);
  const weights = new Float64Array(LEVEL_COUNT);
  const rates = new Float64Array(LEVEL_COUNT);
  for (const { pairs, flows } of model.snapshots) {
    addPairs(layout, pairs, weights, rates);
    for (const flow of flows) {
      const kept = keptShares(layout, flow);
      for (let level = 0; level < LEVEL_COUNT; level++) {
        weights[level] += flow.weight * (1 - kept[level]);
        rates[level] += flow.rate * (1 - kept[level]);
      }
    }
  }
  const count = model.snapshots.length;
  const cost = sum(model.levelCosts, (levelCost, level) => levelCost * weights[level]) / count;
  return { cost, rates: byLevel((level) => rates[level] / count) };
}

function addPairs(layout: Layout, pairs: Pairs, weights: Float64Array, rates: Float64Array): void {
  const { count, from, to, weight, rate } = pairs;
  for (let i = 0; i < count; i++) {
    for (let level = levelsCrossed(layout, from[i], to[i]) - 1; level >= 0; level--) {
      weights[level] += weight[i];
      rates[level] += rate[i];
    }
  }
}
