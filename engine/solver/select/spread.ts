import { sum } from 'd3-array';
import type { UsableNodes } from '../../constraints/usable-nodes.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import { nodesWithSlots, slotsOf, workersByNode } from '../../model/network.ts';
import { spreadWorkers, workersOf } from '../../model/spread.ts';
import { withSettings } from '../variants.ts';
import { coveringNodes } from './cover.ts';
import {
  byRack,
  heldBy,
  largestFirst,
  pairsWithinRacks,
  replacementOrders,
  roomOf,
  widestLinksFirst,
} from './node-order.ts';

/** The model as apportionment should see it: a node that no task can use weighs nothing. */
const weighted = (model: Model, { weight }: UsableNodes): Model => ({ ...model, nodes: { ...model.nodes, weight } });

/** W slots on as many usable nodes as possible, in proportion to their cores. Any choice goes to pins, then to `current`. */
export function proportionalWorkers(model: Model, usable: UsableNodes): Int32Array {
  if (model.workerCount === model.slots.count) return spreadWorkers(model);
  return withBestSlots(model, spreadWorkers(weighted(model, usable), wantedSlots(model)), []);
}

/**
 * The sets of workers that are spread as widely as possible and worth a search, the most promising first. With fewer
 * workers than nodes, each set comes from a greedy covering of another ordering of the nodes.
 */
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
  const better = others.filter(
    (nodes) => weightOf(nodes) > weightOf(first) || pairsWithinRacks(model, nodes) > pairsWithinRacks(model, first),
  );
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
  const slots = new Set(favourites);
  const hasFavourite = workersByNode(model, slots);
  const priorities = slotPrioritiesOf(model, []);
  for (const node of nodes) if (!hasFavourite.has(node)) slots.add(slotsByPriority(model, node, priorities)[0]);
  let open = nodes;
  for (let round = 0; round < model.workerCount && open.length > 0; round++) {
    open = open.filter((node) => firstSlot[node] + round < firstSlot[node + 1]);
    for (const node of open) slots.add(firstSlot[node] + round);
  }
  for (const slot of wantedSlots(model)) slots.add(slot);
  return [...slots];
}

/** The slots that the placement uses, and as many more as make W, by the rules of `spread`. */
export function toppedUp(model: Model, usable: UsableNodes, slotOf: Int32Array): Int32Array {
  const spread = withSettings(weighted(model, usable), { placement: 'spread' });
  return withBestSlots(model, workersOf(spread, slotOf), slotOf);
}

/** As many workers on each node, ascending: first the slots that are needed, then the pinned, then those of `current`. */
export function withBestSlots(model: Model, workers: Iterable<number>, needed: Iterable<number>): Int32Array {
  const priorities = slotPrioritiesOf(model, needed);
  const slots = [...workersByNode(model, workers)].flatMap(([node, count]) =>
    slotsByPriority(model, node, priorities).slice(0, count),
  );
  return Int32Array.from(slots).sort();
}

export const slotsByPriority = (model: Model, node: number, priorities: Float64Array): number[] =>
  slotsOf(model, node).sort((a, b) => priorities[b] - priorities[a]);

/** By slot: higher for those to open first. `needed` outranks hard pins, then soft pins, then the tasks of `current`. */
export function slotPrioritiesOf(model: Model, needed: Iterable<number>): Float64Array {
  const priorities = new Float64Array(model.slots.count);
  const outweighsCurrent = model.tasks.count + 1;
  for (const slot of model.current?.slotOf ?? []) if (slot !== NOWHERE) priorities[slot]++;
  for (const rule of model.rules)
    if (rule.kind === 'allow' && rule.slot !== null)
      priorities[rule.slot] = Math.max(priorities[rule.slot], (rule.soft ? 1 : 2) * outweighsCurrent);
  for (const slot of needed) priorities[slot] = 3 * outweighsCurrent;
  return priorities;
}

const wantedSlots = (model: Model): Int32Array =>
  Int32Array.from(slotPrioritiesOf(model, []), (priority, slot) => (priority > 0 ? slot : NOWHERE)).filter(
    (slot) => slot !== NOWHERE,
  );

/** Every slot: one of each node in turn, the nodes with most room first. */
export const roomiestSlots = (model: Model): number[] =>
  slotsInRounds(model, largestFirst(model, nodesWithSlots(model), roomOf(model)));
