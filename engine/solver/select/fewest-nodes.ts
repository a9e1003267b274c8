import { sum } from 'd3-array';
import type { Steps } from '../../lib/steps.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { isBudgeted, type Model, NOWHERE } from '../../model/model.ts';
import { workersByNode } from '../../model/network.ts';
import { moveCostOf } from '../../state/migration.ts';
import { Packer } from '../construct/packer.ts';
import { byRack, largestFirst, roomOf } from './node-order.ts';
import { claimsOf, slotsByClaim, slotsInRounds } from './spread.ts';

/** How many nodes in a row may prove too hard to empty before it stops trying. */
const FAILURES = 4;

/** Placements on few of these nodes, within the hard limits but for links and failover: the fewest that it finds. */
export function* tightPackings(model: Model, nodes: readonly number[]): Steps<Int32Array[]> {
  const room = roomOf(model);
  const largest = largestFirst(model, nodes, room);
  const packings: Int32Array[] = [];
  const spanOf = (slotOf: Int32Array): number => workersByNode(model, slotOf).size;
  const add = function* (seats: readonly number[], keepsCurrent: boolean): Steps<boolean> {
    const packer = new Packer(model, seats, 'tight');
    const isPlaced = yield* packer.placeAll(keepsCurrent);
    if (isPlaced) packings.push(yield* consolidate(packer, room));
    return isPlaced;
  };
  if (model.current) yield* add(seatsByNode(model, largest), true);
  // Filling every slot of a node can use up W before there is room for all; opening one slot to a node at first does not.
  if (!(yield* add(seatsByNode(model, largest), false))) yield* add(slotsInRounds(model, largest), false);
  const racksOf = (slotOf: Int32Array): number =>
    new Set(slotOf.map((slot) => model.nodes.rack[model.slots.node[slot]])).size;
  if (packings.length > 0 && packings.every((slotOf) => racksOf(slotOf) > 1))
    yield* add(seatsByNode(model, byRack(model, largest, room, Math.min(...packings.map(spanOf)))), false);
  const fewest = Math.min(...packings.map(spanOf));
  return packings.filter((slotOf) => spanOf(slotOf) === fewest);
}

function seatsByNode(model: Model, nodes: readonly number[]): number[] {
  const claims = claimsOf(model, []);
  return nodes.flatMap((node) =>
    slotsByClaim(model, node, claims).filter((slot, at) => at < model.workerCount || claims[slot] > 0),
  );
}

/** Empties one node after another into the rest, the cheapest to empty first. */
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
  let seats = packer.slots;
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
    packer.restrictTo(seats.filter((slot) => nodeOf[slot] !== node && residents[nodeOf[slot]].length > 0));
    const pool = [...residents[node]];
    for (const task of pool) placement.put(task, NOWHERE);
    const isEmptied = yield* packer.insert(pool, packer.workLimit / 2);
    failures = isEmptied ? 0 : failures + 1;
    if (isEmptied) seats = packer.slots;
    else placement.rollBackTo(0);
  }
  return slotOf;
}
