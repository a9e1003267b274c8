import { sum } from 'd3-array';
import { excessOver } from '../lib/tolerance.ts';
import type { Model } from '../model/model.ts';
import { linkOverloadsOf } from './links.ts';
import { sumByNode } from './traffic.ts';

/**
 * The observed cores that the job may use on the node without overload: `maxUtilisation` of the free cores, and no more
 * than keeps the whole node within that share, with what others are seen to use.
 */
export function cpuLimitOf({ nodes, settings: { maxUtilisation } }: Model, node: number): number {
  const besideOthers = Math.max(0, maxUtilisation * nodes.allCores[node] - nodes.othersCores[node]);
  return Math.min(maxUtilisation * nodes.cores[node], besideOthers);
}

/** For each node that passes its limit in a snapshot: by how many observed cores. */
export function cpuOverloadsOf(model: Model, slotOf: Int32Array): { node: number; cores: number }[] {
  const overloads: { node: number; cores: number }[] = [];
  for (const { cpu } of model.snapshots) {
    if (!cpu || model.nodes.cores[0] === Infinity) continue;
    const used = sumByNode(model, slotOf, cpu);
    for (let node = 0; node < used.length; node++) {
      const cores = excessOver(used[node], cpuLimitOf(model, node));
      if (cores > 0) overloads.push({ node, cores });
    }
  }
  return overloads;
}

/**
 * What this much traffic over a link's limit weighs, in cores. A small share of the link weighs as the same share of the
 * node's cores. A large one weighs far more: the fullest link sets the throughput, and in a plain sum it would pay to
 * choke one link in order to spare the others.
 */
export function linkOverloadInCores({ nodes }: Model, node: number, mbps: number): number {
  const share = mbps / nodes.networkMbps[node];
  const cores = nodes.allCores[node] < Infinity ? nodes.allCores[node] || 1 : 1;
  return cores * share * (1 + share) * (1 + share) * (1 + share);
}

/** Observed CPU and link traffic above `maxUtilisation`, in cores. */
export const overloadOf = (model: Model, slotOf: Int32Array): number =>
  sum(cpuOverloadsOf(model, slotOf), ({ cores }) => cores) +
  sum(linkOverloadsOf(model, slotOf), ({ node, mbps }) => linkOverloadInCores(model, node, mbps));

/** The same, one by one, each as a share of its node's free cores or of its link. */
export function overloadSharesOf(model: Model, slotOf: Int32Array): number[] {
  const { cores: free, allCores, networkMbps } = model.nodes;
  return [
    ...cpuOverloadsOf(model, slotOf).map(({ node, cores }) => cores / (free[node] || allCores[node] || 1)),
    ...linkOverloadsOf(model, slotOf).map(({ node, mbps }) => mbps / networkMbps[node]),
  ];
}

/** By node: the most observed cores that the job uses there in any snapshot. */
export function peakCoresOf(model: Model, slotOf: Int32Array): Float64Array {
  const peak = new Float64Array(model.nodes.count);
  for (const { cpu } of model.snapshots)
    if (cpu)
      for (const [node, cores] of sumByNode(model, slotOf, cpu).entries()) peak[node] = Math.max(peak[node], cores);
  return peak;
}
