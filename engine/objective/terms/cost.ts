import { costOf } from '../../measure/cost.ts';
import { allNodesAlike, type PlacementTerm } from './term.ts';

/** Traffic times distance. */
export const cost: PlacementTerm = {
  of: 'placement',
  nodeTrait: allNodesAlike,
  measure: ({ model, slotOf }) => costOf(model, slotOf),
};
