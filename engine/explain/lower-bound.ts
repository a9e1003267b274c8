import { sum } from 'd3-array';
import { TOLERANCE } from '../lib/tolerance.ts';
import { layoutOf } from '../measure/layout.ts';
import type { Model, Placement } from '../model/model.ts';
import { capacityBound } from './bound/capacity-bound.ts';
import { capacitiesOf, limitsOf } from './bound/limits.ts';
import { budgetBound } from './budget-bound/budget-bound.ts';

export interface LowerBounds {
  /** No placement on these workers that keeps the limits costs less, nor one that passes them only as this one does. */
  readonly lowerBound: number;
  /** The same, were any number of moves and restarts allowed. */
  readonly unbudgetedBound: number;
}

export function lowerBounds(model: Model, placement: Placement): LowerBounds {
  const capacities = capacitiesOf(model, placement, layoutOf(model, placement.slotOf), limitsOf(model, placement));
  // Rounding must not lift a bound that is exact above the cost.
  const margin = TOLERANCE * totalWeight(model) * sum(model.levelCosts);
  const unbudgetedBound = Math.max(0, capacityBound(model, capacities) - margin);
  return { lowerBound: Math.max(unbudgetedBound, budgetBound(model, placement, capacities) - margin), unbudgetedBound };
}

/** Of all the flows that a placement could cut, as a mean over the snapshots. */
export function totalWeight({ snapshots }: Model): number {
  let total = 0;
  for (const { pairs, flows } of snapshots) {
    for (let pair = 0; pair < pairs.count; pair++) if (pairs.from[pair] !== pairs.to[pair]) total += pairs.weight[pair];
    for (const flow of flows) total += flow.weight;
  }
  return total / snapshots.length;
}
