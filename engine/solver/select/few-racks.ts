import { sum } from 'd3-array';
import type { UsableNodes } from '../../constraints/usable-nodes.ts';
import { descending, groupedBy } from '../../lib/collections.ts';
import type { Steps } from '../../lib/steps.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import { workersByNode } from '../../model/network.ts';
import { hardestFirst } from '../construct/order.ts';
import { Packer } from '../construct/packer.ts';
import { Symmetry } from '../symmetry.ts';
import { coveringNodes } from './cover.ts';
import { slotsByNode } from './fewest-nodes.ts';
import { heldBy, largestFirst, roomOf } from './node-order.ts';

/** The most racks that are tried as the job's main one, the most packings proposed, and the most sets that may fail. */
const MOST_MAIN_RACKS = 3;
const MOST_PROPOSED = 4;
const MOST_FAILURES = 4;

/**
 * Topology-aware allocation: bin packing counts nodes, and leaves them in any racks. Given packings on the fewest nodes,
 * this proposes others on equally many nodes in few racks. From each of a few main racks, it adds racks, the roomiest
 * first, until the job fits; there it tries the nodes that fill one rack after another, and the largest nodes.
 */
export function* packingsInFewRacks(
  model: Model,
  usable: UsableNodes,
  known: readonly Int32Array[],
): Steps<Int32Array[]> {
  if (model.nodes.rackIds.length === 1) return [];
  const room = roomOf(model);
  const knownNodes = known.map((slotOf) => [...workersByNode(model, slotOf).keys()]);
  const count = knownNodes[0].length;
  if (count === 1) return [];
  const largest = largestFirst(model, usable.nodes, room);
  const firstOf = (order: readonly number[]): number[] =>
    coveringNodes({ ...model, workerCount: count }, usable, [...new Set([...order, ...largest])], false);
  const racks = descending(
    groupedBy(largest, (node) => model.nodes.rack[node]),
    (nodes) => sum(nodes.slice(0, count), (node) => room[node]),
  );
  const totals = model.resources.map(({ demand }) => sum(demand));
  const mayHold = (nodes: readonly number[]): boolean =>
    model.resources.every(
      ({ capacity }, at) =>
        !exceeds(
          totals[at],
          sum(nodes, (node) => capacity[node]),
        ),
    );

  const symmetry = new Symmetry(model);
  const signatureOf = (nodes: readonly number[]): string => symmetry.signatureOf(slotsByNode(model, nodes));
  /** By signature: whether the job was packed on such nodes. */
  const outcomes = new Map(knownNodes.map((nodes) => [signatureOf(nodes), true]));
  const proposed: Int32Array[] = [];
  let failures = 0;
  function* fits(nodes: readonly number[]): Steps<boolean> {
    if (!mayHold(nodes)) return false;
    const signature = signatureOf(nodes);
    const outcome = outcomes.get(signature);
    if (outcome !== undefined) return outcome;
    const slotOf = yield* repacked(
      model,
      known[0],
      descending(knownNodes[0], (node) => room[node]),
      descending(nodes, (node) => room[node]),
    );
    outcomes.set(signature, slotOf !== null);
    if (slotOf) proposed.push(slotOf);
    else failures++;
    return slotOf !== null;
  }

  for (const main of mainRacksOf(model, racks, firstOf(largest)[0])) {
    const order = [main, ...racks.filter((nodes) => nodes !== main)];
    for (let taken = 1, fitted = false; !fitted && taken < 2 * order.length; taken += Math.ceil(taken / 4)) {
      if (proposed.length >= MOST_PROPOSED || failures >= MOST_FAILURES) return proposed;
      const pool = order.slice(0, taken).flat();
      if (pool.length < count) continue;
      const roomiest = descending(pool, (node) => room[node]);
      if (!mayHold(roomiest.slice(0, count))) continue;
      const isFilled = yield* fits(firstOf(enlarged(pool, count, room, mayHold)));
      fitted = (yield* fits(firstOf(roomiest))) || isFilled;
    }
  }
  return proposed;
}

/** The rack that rules or sizes call for most, the one that `current` fills most, and the roomiest. */
function mainRacksOf(model: Model, racks: readonly number[][], needed: number): number[][] {
  const held = heldBy(model);
  const heldIn = (nodes: readonly number[]): number => sum(nodes, (node) => held[node]);
  const running = descending(racks, heldIn).filter((nodes) => heldIn(nodes) > 0);
  const mains = [racks[0], ...racks.filter((nodes) => nodes.includes(needed)), ...running.slice(0, 1), ...racks];
  return [...new Set(mains)].slice(0, MOST_MAIN_RACKS);
}

/** The first `count` of the pool, with the smallest traded for the largest of the others until their capacity suffices. */
function enlarged(
  pool: readonly number[],
  count: number,
  room: Float64Array,
  mayHold: (nodes: readonly number[]) => boolean,
): number[] {
  const [chosen, others] = [pool.slice(0, count), pool.slice(count)].map((nodes) =>
    descending(nodes, (node) => room[node]),
  );
  for (let traded = 0; traded < Math.min(count, others.length) && !mayHold(chosen); traded++)
    chosen[count - 1 - traded] = others[traded];
  return chosen;
}

/**
 * A warm start, since a tight packing is hard to find twice: each node that is given up hands its tasks to a new one, in
 * the order of the two lists, and the packer finds room for those that do not fit.
 */
function* repacked(
  model: Model,
  known: Int32Array,
  oldNodes: readonly number[],
  newNodes: readonly number[],
): Steps<Int32Array | null> {
  const [isOld, isNew] = [new Set(oldNodes), new Set(newNodes)];
  const arriving = newNodes.filter((node) => !isOld.has(node));
  const leaving = oldNodes.filter((node) => !isNew.has(node));
  const slots = slotsByNode(model, newNodes);
  const byNode = (list: Iterable<number>): Map<number, number[]> =>
    new Map(groupedBy(list, (slot) => model.slots.node[slot]).map((own) => [model.slots.node[own[0]], own]));
  const [usedOn, offeredOn] = [byNode(new Set(known)), byNode(slots)];
  const successor = new Map<number, number>();
  for (const [turn, node] of leaving.entries())
    for (const [at, slot] of (usedOn.get(node) ?? []).entries())
      successor.set(slot, offeredOn.get(arriving[turn])?.[at] ?? NOWHERE);

  const packer = new Packer(model, slots, 'tight');
  const { placement } = packer;
  const pool: number[] = [];
  for (const task of hardestFirst(model, placement.domains).flat()) {
    const slot = successor.get(known[task]) ?? known[task];
    if (slot !== NOWHERE && placement.fits(task, slot)) placement.put(task, slot);
    else pool.push(task);
  }
  placement.commit();
  return (yield* packer.insert(pool.reverse(), packer.workLimit / 2)) ? placement.slotOf : null;
}
