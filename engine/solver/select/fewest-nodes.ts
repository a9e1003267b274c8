import { sum } from 'd3-array';
import type { Steps } from '../../lib/steps.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { isBudgeted, type Model, NOWHERE } from '../../model/model.ts';
import { workersByNode } from '../../model/network.ts';
import { moveCostOf } from '../../state/migration.ts';
import { Packer } from '../construct/packer.ts';
import { byRack, largestFirst, roomOf } from './node-order.ts';
import { slotPrioritiesOf, slotsByPriority, slotsInRounds } from './spread.ts';

/** How many nodes in a row may prove too hard to empty before it stops trying. */
const FAILURES = 4;

/**
 * Bin packing by first fit decreasing, followed by bin elimination. Our bins are unequal, so they are opened largest
 * first, and the packer also keeps the rules and the budgets, though not `maxLink` or failover. Returns the placements
 * on the fewest of these nodes that it finds, without regard to traffic.
 */
export function* tightPackings(model: Model, nodes: readonly number[]): Steps<Int32Array[]> {
  const room = roomOf(model);
  const largest = largestFirst(model, nodes, room);
  const packings: Int32Array[] = [];
  const spanOf = (slotOf: Int32Array): number => workersByNode(model, slotOf).size;
  const add = function* (slots: readonly number[], keepsCurrent: boolean): Steps<boolean> {
    const packer = new Packer(model, slots, 'tight');
    const isPlaced = yield* packer.placeAll(keepsCurrent);
    if (isPlaced) packings.push(yield* consolidate(packer, room));
    return isPlaced;
  };
  if (model.current) yield* add(slotsByNode(model, largest), true);
  // Filling every slot of a node can use up W before there is room for all; opening one slot to a node at first does not.
  if (!(yield* add(slotsByNode(model, largest), false))) yield* add(slotsInRounds(model, largest), false);
  const racksOf = (slotOf: Int32Array): number =>
    new Set(slotOf.map((slot) => model.nodes.rack[model.slots.node[slot]])).size;
  if (packings.length > 0 && packings.every((slotOf) => racksOf(slotOf) > 1))
    yield* add(slotsByNode(model, byRack(model, largest, room, Math.min(...packings.map(spanOf)))), false);
  const fewest = Math.min(...packings.map(spanOf));
  return packings.filter((slotOf) => spanOf(slotOf) === fewest);
}

/** The slots worth opening on these nodes, a node at a time. */
export function slotsByNode(model: Model, nodes: readonly number[]): number[] {
  const priorities = slotPrioritiesOf(model, []);
  return nodes.flatMap((node) =>
    slotsByPriority(model, node, priorities).filter((slot, at) => at < model.workerCount || priorities[slot] > 0),
  );
}

/** Bin elimination: empties one node after another into the rest, first those that take the fewest moves to empty. */
function* consolidate(packer: Packer, room: Float64Array): Steps<Int32Array> {
  const { placement } = packer;
  const { model, residents, slotOf, homes, migration } = placement;
  const nodeOf = model.slots.node;
  const movesOf = (node: number): number =>
    sum(residents[node], (task) => (homes[task] === slotOf[task] ? moveCostOf(model, task) : 0));
  const order = [...workersByNode(model, slotOf).keys()]
    .map((node) => ({ node, moves: isBudgeted(model.settings) ? movesOf(node) : 0, tasks: residents[node].length }))
    .sort((a, b) => a.moves - b.moves || room[a.node] - room[b.node] || a.tasks - b.tasks);
  const totals = model.resources.map(({ demand }) => sum(demand));
  const limit = placement.work + 8 * packer.workLimit;
  let slots = packer.slots;
  let failures = 0;
  for (const { node } of order) {
    if (failures === FAILURES || placement.work > limit) break;
    const staying = order.map((each) => each.node).filter((other) => other !== node && residents[other].length > 0);
    const isTooSmall = model.resources.some(({ capacity }, at) =>
      exceeds(
        totals[at],
        sum(staying, (other) => capacity[other]),
      ),
    );
    const isStuck = residents[node].some((task) => !staying.some((other) => placement.domains.of(task).nodes[other]));
    if (isTooSmall || isStuck || residents[node].length === 0) continue;
    if (exceeds(migration.moves + movesOf(node), model.settings.maxMoves)) continue;
    placement.commit();
    packer.restrictTo(slots.filter((slot) => nodeOf[slot] !== node && residents[nodeOf[slot]].length > 0));
    const pool = [...residents[node]];
    for (const task of pool) placement.put(task, NOWHERE);
    const isEmptied = yield* packer.insert(pool, packer.workLimit / 2);
    failures = isEmptied ? 0 : failures + 1;
    if (isEmptied) slots = packer.slots;
    else placement.rollBackTo(0);
  }
  return slotOf;
}
