import { excessOver } from '../lib/tolerance.ts';
import type { Model } from '../model/model.ts';
import { sumByNode } from './traffic.ts';

/**
 * The observed cores that the job may use on the node without overload: `maxUtilisation` of the free cores, and no more
 * than keeps the whole node within that share, with what others are seen to use.
 */
export function cpuLimitOf({ nodes, settings: { maxUtilisation } }: Model, node: number): number {
  const besideOthers = Math.max(0, maxUtilisation * nodes.allCores[node] - nodes.othersCores[node]);
  return Math.min(maxUtilisation * nodes.cores[node], besideOthers);
}

/** Observed cores above `maxUtilisation`, over all nodes and snapshots. */
export function overloadOf(model: Model, slotOf: Int32Array): number {
  const { snapshots, nodes } = model;
  let overload = 0;
  for (const { cpu } of snapshots) {
    if (!cpu) continue;
    const used = sumByNode(model, slotOf, cpu);
    for (let node = 0; node < nodes.count; node++) overload += excessOver(used[node], cpuLimitOf(model, node));
  }
  return overload;
}

/** By node: the most observed cores that the job uses there in any snapshot. */
export function peakCoresOf(model: Model, slotOf: Int32Array): Float64Array {
  const peak = new Float64Array(model.nodes.count);
  for (const { cpu } of model.snapshots)
    if (cpu)
      for (const [node, cores] of sumByNode(model, slotOf, cpu).entries()) peak[node] = Math.max(peak[node], cores);
  return peak;
}
