import { monthlyPriceOf } from '../../measure/price.ts';
import { NOWHERE } from '../../model/model.ts';
import { analyseLoad } from '../../predict/analysis.ts';
import type { PlacementTerm } from './term.ts';

/** Under the goal `throughput`: the observed rate ÷ the highest that is predicted. */
export const bottleneckLoad: PlacementTerm = {
  of: 'placement',
  // Like placements differ by more than this when they are measured.
  tie: 0.02,
  // The prediction reads nearly all that is known of a node.
  nodeTrait: ({ settings }, node) => (settings.goal === 'throughput' ? node : 0),
  measure: ({ model, slotOf }) =>
    model.settings.goal === 'throughput' && !slotOf.includes(NOWHERE) ? 1 / analyseLoad(model, slotOf).headroom : 0,
};

/** Under the goal `price`: the price of a month. */
export const price: PlacementTerm = {
  of: 'placement',
  nodeTrait: ({ settings, prices }, node) => (settings.goal === 'price' && prices ? prices.perHour[node] : 0),
  measure: ({ model, slotOf }) => (model.settings.goal === 'price' ? monthlyPriceOf(model, slotOf) : 0),
};
