import { sum } from 'd3-array';
import type { UsableNodes } from '../../constraints/usable-nodes.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import { slotsOf, workersByNode } from '../../model/network.ts';
import { spreadWorkers, workersOf } from '../../model/spread.ts';
import { withSettings } from '../variants.ts';
import { coveringNodes } from './cover.ts';
import { byRack, heldBy, largestFirst, replacementOrders, widestLinksFirst } from './node-order.ts';

/** The model as apportionment should see it: a node that no task can use has no claim to a worker. */
const weighted = (model: Model, { weight }: UsableNodes): Model => ({ ...model, nodes: { ...model.nodes, weight } });

/** W slots on as many usable nodes as possible, in proportion to their cores. Any choice goes to pins, then to `current`. */
export function proportionalWorkers(model: Model, usable: UsableNodes): Int32Array {
  if (model.workerCount === model.slots.count) return spreadWorkers(model);
  return withBestSlots(model, spreadWorkers(weighted(model, usable), wantedSlots(model)), []);
}

/** The sets of workers that are ideally spread and worth a search, the likeliest first. */
export function spreadSelections(model: Model, usable: UsableNodes): Int32Array[] {
  if (model.workerCount >= usable.nodes.length) return [proportionalWorkers(model, usable)];
  const held = heldBy(model);
  const largest = largestFirst(model, usable.nodes, usable.weight);
  const kept = largest.toSorted((a, b) => Math.sign(held[b]) - Math.sign(held[a]));
  const hasSoftAllow = model.rules.some((rule) => rule.kind === 'allow' && rule.soft);
  const [first, ...others] = [kept, largest, byRack(model, largest, usable.weight, model.workerCount)].map((order) =>
    coveringNodes(model, usable, order, false),
  );
  const weightOf = (nodes: readonly number[]): number => sum(nodes, (node) => usable.weight[node]);
  const racksOf = (nodes: readonly number[]): number => new Set(nodes.map((node) => model.nodes.rack[node])).size;
  const better = others.filter((nodes) => weightOf(nodes) > weightOf(first) || racksOf(nodes) < racksOf(first));
  const variants = [...replacementOrders(model, kept, held), ...widestLinksFirst(model, kept)].map((order) =>
    coveringNodes(model, usable, order, false),
  );
  return [...(hasSoftAllow ? [coveringNodes(model, usable, kept, true)] : []), first, ...better, ...variants].map(
    (nodes) =>
      withBestSlots(
        model,
        nodes.map((node) => model.nodes.firstSlot[node]),
        [],
      ),
  );
}

/** Every slot worth opening: the favourites, then one of each other node, then a second, and so on. */
export function slotsInRounds(model: Model, nodes: readonly number[], favourites: Iterable<number> = []): number[] {
  const { firstSlot } = model.nodes;
  const seats = new Set(favourites);
  const seated = workersByNode(model, seats);
  const claims = claimsOf(model, []);
  for (const node of nodes) if (!seated.has(node)) seats.add(slotsByClaim(model, node, claims)[0]);
  let open = nodes;
  for (let round = 0; round < model.workerCount && open.length > 0; round++) {
    open = open.filter((node) => firstSlot[node] + round < firstSlot[node + 1]);
    for (const node of open) seats.add(firstSlot[node] + round);
  }
  for (const slot of wantedSlots(model)) seats.add(slot);
  return [...seats];
}

/** The slots that the placement uses, and as many more as make W, by the rules of `spread`. */
export function toppedUp(model: Model, usable: UsableNodes, slotOf: Int32Array): Int32Array {
  const spread = withSettings(weighted(model, usable), { placement: 'spread' });
  return withBestSlots(model, workersOf(spread, slotOf), slotOf);
}

/** As many workers on each node, ascending: first the slots that are needed, then the pinned, then those of `current`. */
export function withBestSlots(model: Model, workers: Iterable<number>, needed: Iterable<number>): Int32Array {
  const claims = claimsOf(model, needed);
  const slots = [...workersByNode(model, workers)].flatMap(([node, count]) =>
    slotsByClaim(model, node, claims).slice(0, count),
  );
  return Int32Array.from(slots).sort();
}

export const slotsByClaim = (model: Model, node: number, claims: Float64Array): number[] =>
  slotsOf(model, node).sort((a, b) => claims[b] - claims[a]);

/** By slot: how much it is wanted. */
export function claimsOf(model: Model, needed: Iterable<number>): Float64Array {
  const claims = new Float64Array(model.slots.count);
  const outweighsCurrent = model.tasks.count + 1;
  for (const slot of model.current?.slotOf ?? []) if (slot !== NOWHERE) claims[slot]++;
  for (const rule of model.rules)
    if (rule.kind === 'allow' && rule.slot !== null)
      claims[rule.slot] = Math.max(claims[rule.slot], (rule.soft ? 1 : 2) * outweighsCurrent);
  for (const slot of needed) claims[slot] = 3 * outweighsCurrent;
  return claims;
}

const wantedSlots = (model: Model): Int32Array =>
  Int32Array.from(claimsOf(model, []), (claim, slot) => (claim > 0 ? slot : NOWHERE)).filter(
    (slot) => slot !== NOWHERE,
  );
