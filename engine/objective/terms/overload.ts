import { overloadOf } from '../../measure/overload.ts';
import type { PlacementTerm } from './term.ts';

/** Observed cores above `maxUtilisation`. It counts only where there is a choice of nodes. */
export const overload: PlacementTerm = {
  of: 'placement',
  nodeTrait: ({ nodes, snapshots }, node) => (snapshots.some(({ cpu }) => cpu) ? nodes.cores[node] : 0),
  measure: ({ model, usable, slotOf }) => (usable.weighsUtilisation ? overloadOf(model, slotOf) : 0),
};
