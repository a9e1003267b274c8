import { sum } from 'd3-array';
import { descending, largestOf } from '../../../lib/collections.ts';
import type { Model, Resource } from '../../../model/model.ts';
import { nodesWithSlots } from '../../../model/network.ts';

/** What Storm assumes of a task that declares no CPU. */
const DEFAULT_CORES = 0.1;

export const SPEED_WEIGHT = 0.8;

function meanOver(snapshots: readonly Float64Array[]): Float64Array {
  return snapshots[0].map((_, task) => sum(snapshots, (values) => values[task]) / snapshots.length);
}

export const meanLoad = ({ snapshots }: Model): Float64Array => meanOver(snapshots.map(({ load }) => load));

/** By task: the mean over the snapshots that have it. Null when none shows any use. */
export function observedCpu({ snapshots }: Model): Float64Array | null {
  const observed = snapshots.flatMap(({ cpu }) => (cpu?.some((cores) => cores > 0) ? [cpu] : []));
  return observed.length > 0 ? meanOver(observed) : null;
}

export const reservedCpu = ({ tasks }: Model): Float64Array | null =>
  tasks.cpu.some((cores) => cores > 0) ? tasks.cpu : null;

export const assumedCpu = ({ tasks }: Model): Float64Array => new Float64Array(tasks.count).fill(DEFAULT_CORES);

/**
 * A scheduler's own cap on the CPU of each node. It is the node's free cores, unless these nodes have too few for the
 * job or give none: then each is taken to be large enough for its share, so that the excess is spread over them all.
 */
export function cpuCap({ nodes }: Model, demand: Float64Array, usable: readonly number[]): Resource {
  const need = sum(demand);
  const supply = sum(usable, (node) => nodes.weight[node]);
  if (need <= supply && Number.isFinite(nodes.cores[0])) return { name: 'cpu', demand, capacity: nodes.cores };
  // With room for one more task of the largest size, a task that is left always fits somewhere.
  const margin = largestOf(demand) * (1 - 1e-6);
  const shareOf = (weight: number): number => (supply > 0 ? weight / supply : 1 / usable.length);
  return { name: 'cpu', demand, capacity: nodes.weight.map((weight) => need * shareOf(weight) + margin) };
}

/** The values, with the mean of the others, or else `fallback`, in place of those that are not given. */
function filledIn(values: Float64Array, fallback: number): Float64Array {
  const given = values.filter(Number.isFinite);
  const mean = given.length > 0 ? sum(given) / given.length : fallback;
  return values.map((value) => (Number.isFinite(value) ? value : mean));
}

/** The nodes that have slots, by a weighted sum of free cores × GHz and free memory in GB, highest first. */
export function byPower(model: Model, speedWeight: number): number[] {
  const ghz = filledIn(model.nodes.ghz, 1);
  const memoryMb = filledIn(model.nodes.memoryMb, 0);
  return descending(
    nodesWithSlots(model),
    (node) => speedWeight * model.nodes.weight[node] * ghz[node] + ((1 - speedWeight) * memoryMb[node]) / 1024,
  );
}

/** By node: its fraction of the cluster's free cores plus its fraction of the free memory. */
export function resourceShares({ nodes }: Model): Float64Array {
  const memoryMb = filledIn(nodes.memoryMb, 0);
  const allCores = sum(nodes.weight) || 1;
  const allMemoryMb = sum(memoryMb) || 1;
  return nodes.weight.map((cores, node) => cores / allCores + memoryMb[node] / allMemoryMb);
}

/** The nodes that have slots, those with most resources first. */
export function byResources(model: Model): number[] {
  const shares = resourceShares(model);
  return descending(nodesWithSlots(model), (node) => shares[node]);
}
