import { linkLimitsOf } from '../../measure/links.ts';
import { cpuLimitOf, overloadOf } from '../../measure/overload.ts';
import type { PlacementTerm } from './term.ts';

/** Observed CPU and link traffic above `maxUtilisation`. */
export const overload: PlacementTerm = {
  of: 'placement',
  nodeTrait(model, node) {
    const cores = model.snapshots.some(({ cpu }) => cpu) ? cpuLimitOf(model, node) : 0;
    const link = linkLimitsOf(model, node);
    const { networkMbps, allCores } = model.nodes;
    return link ? [cores, link.sent, link.received, networkMbps[node], allCores[node]].join() : cores;
  },
  measure: ({ model, slotOf }) => overloadOf(model, slotOf),
};
