import { sum } from 'd3-array';
import { groupedBy } from '../../lib/collections.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import { slotCountOf } from '../../model/network.ts';
import { contentionOn } from '../../objective/terms/contention.ts';

/** The most racks that are tried for replacing lost nodes. */
const REPLACEMENT_RACKS = 4;

/** By node: how many tasks `current` has on it. */
export function heldBy({ current, nodes, slots }: Model): Int32Array {
  const held = new Int32Array(nodes.count);
  for (const slot of current?.slotOf ?? []) if (slot !== NOWHERE) held[slots.node[slot]]++;
  return held;
}

/**
 * By node: its size as one number, as vector bin packing needs for ordering bins. It adds up the shares of the job's
 * demand for each resource that the node could hold, weighted by the resource's scarcity, and the least of those shares.
 */
export function roomOf(model: Model): Float64Array {
  const { nodes, tasks, workerMemoryMb } = model;
  const inWorkers = nodes.weight.map(
    (_, node) => workerMemoryMb * Math.min(model.workerCount, slotCountOf(model, node)) || 0,
  );
  const room = new Float64Array(nodes.count);
  const least = new Float64Array(nodes.count).fill(1);
  for (const { demand, capacity } of [...model.resources, { demand: tasks.memoryMb, capacity: inWorkers }]) {
    const total = sum(demand);
    if (total === 0) continue;
    const shares = capacity.map((amount) => Math.min(1, amount / total));
    const supply = sum(shares);
    const isForAll = demand.every((amount) => amount > 0);
    for (let node = 0; node < nodes.count; node++) {
      room[node] += shares[node] / (supply * supply || 1);
      if (isForAll) least[node] = Math.min(least[node], shares[node]);
    }
  }
  return room.map((amount, node) => amount + least[node]);
}

/**
 * Among nodes of equal size: those that `current` fills, then those with most room and the widest links, those with
 * the least contention from other jobs, and those of the largest rack.
 */
export function largestFirst(model: Model, candidates: readonly number[], size: Float64Array): number[] {
  const { rack, rackIds, weight } = model.nodes;
  const held = heldBy(model);
  const room = roomOf(model);
  const caps = linkCapsOf(model);
  const rackSize = new Float64Array(rackIds.length);
  for (const node of candidates) rackSize[rack[node]] += 1 + held[node];
  return candidates.toSorted(
    (a, b) =>
      size[b] - size[a] ||
      held[b] - held[a] ||
      room[b] - room[a] ||
      caps[b] - caps[a] ||
      contentionOn(model, a) - contentionOn(model, b) ||
      weight[b] - weight[a] ||
      rackSize[rack[b]] - rackSize[rack[a]] ||
      rack[a] - rack[b],
  );
}

/** The same nodes a rack at a time: first the rack that comes nearest to having `wanted` of them, then the largest. Ties keep their order. */
export function byRack(model: Model, order: readonly number[], size: Float64Array, wanted: number): number[] {
  return groupedBy(order, (node) => model.nodes.rack[node])
    .map((nodes) => ({ nodes, size: sum(nodes.slice(0, wanted), (node) => size[node]) }))
    .sort((a, b) => Math.min(wanted, b.nodes.length) - Math.min(wanted, a.nodes.length) || b.size - a.size)
    .flatMap(({ nodes }) => nodes);
}

/** How concentrated the nodes are: the number of pairs of them that share a rack. */
export const pairsWithinRacks = (model: Model, nodes: readonly number[]): number =>
  sum(
    groupedBy(nodes, (node) => model.nodes.rack[node]),
    ({ length }) => (length * (length - 1)) / 2,
  );

/**
 * When the nodes of `current` are too few, an order for each rack that they are in, with its other nodes next. Only a
 * search can tell which rack the displaced and new tasks talk to.
 */
export function replacementOrders(model: Model, order: readonly number[], held: Int32Array): number[][] {
  const { rack } = model.nodes;
  const staying = order.filter((node) => held[node] > 0);
  if (staying.length >= model.workerCount) return [];
  const inUse = new Set(staying.map((node) => rack[node]));
  const spare = order.filter((node) => held[node] === 0 && inUse.has(rack[node]));
  return groupedBy(spare, (node) => rack[node])
    .slice(0, REPLACEMENT_RACKS)
    .map((nodes) => [...new Set([...staying, ...nodes, ...order])]);
}

/** The order with the tightest `maxLink` caps last, or none when the rules treat all nodes alike. */
export function widestLinksFirst(model: Model, order: readonly number[]): number[][] {
  const caps = linkCapsOf(model);
  return order.some((node) => caps[node] !== caps[order[0]]) ? [order.toSorted((a, b) => caps[b] - caps[a])] : [];
}

function linkCapsOf({ rules, nodes }: Model): Float64Array {
  const caps = new Float64Array(nodes.count).fill(Number.MAX_VALUE);
  for (const rule of rules)
    if (rule.kind === 'link') for (const [node, mbps] of rule.mbps) caps[node] = Math.min(caps[node], mbps);
  return caps;
}
