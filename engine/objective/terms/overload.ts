import { cpuLimitOf, overloadOf } from '../../measure/overload.ts';
import type { PlacementTerm } from './term.ts';

/** Observed cores above `maxUtilisation`. It counts only where there is a choice of nodes. */
export const overload: PlacementTerm = {
  of: 'placement',
  nodeTrait: (model, node) => (model.snapshots.some(({ cpu }) => cpu) ? cpuLimitOf(model, node) : 0),
  measure: ({ model, usable, slotOf }) => (usable.weighsUtilisation ? overloadOf(model, slotOf) : 0),
};
