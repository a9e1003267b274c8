import type { Move, Plan } from '../../../schemas/plan.ts';
import { counted, listed } from '../../lib/words.ts';
import { type Current, type Model, NOWHERE } from '../../model/model.ts';
import { placeOf } from '../../model/names.ts';
import { findOrder, type MoveSequence } from './order.ts';

/** The moves from `current` to the placement, in an order that never overfills a node if one is found. */
export function orderedMoves(model: Model, current: Current, slotOf: Int32Array): Pick<Plan, 'moves' | 'moveOrder'> {
  const nodeOf = (slot: number): number => (slot === NOWHERE ? NOWHERE : model.slots.node[slot]);
  const to = slotOf.map(nodeOf);
  const from = current.slotOf.map(nodeOf);
  const nodeIndex = new Map(model.nodes.ids.map((id, node) => [id, node]));
  const moved: number[] = [];
  for (let task = 0; task < slotOf.length; task++) {
    const entry = current.entries[task];
    // A task whose slot is gone still holds its share of the node, if that remains.
    if (entry && from[task] === NOWHERE) from[task] = nodeIndex.get(entry.node) ?? NOWHERE;
    // One that the plan leaves out is stopped before anything moves.
    if (slotOf[task] === NOWHERE) from[task] = NOWHERE;
    else if (slotOf[task] !== current.slotOf[task]) moved.push(task);
  }
  const order = findOrder({ resources: model.resources, nodeCount: model.nodes.count, from, to }, moved);
  const moves = order.tasks.map((task): Move => {
    const entry = current.entries[task];
    return {
      task: model.tasks.ids[task],
      from: entry ? { node: entry.node, slot: entry.slot } : null,
      to: placeOf(model, slotOf[task]),
      forced: current.forced[task] === 1,
    };
  });
  return { moves, moveOrder: { safe: order.status === 'safe', status: order.status, detail: describe(model, order) } };
}

function describe(model: Model, { status, tasks, blocked }: MoveSequence): string {
  if (tasks.length === 0) return 'Nothing moves.';
  if (status === 'safe') return 'Made one at a time in this order, the moves never overfill a node.';
  const finding =
    status === 'impossible'
      ? 'No order of the moves avoids overfilling a node.'
      : 'No order that avoids overfilling a node was found, though one may exist.';
  const ids = tasks.slice(-blocked).map((task) => model.tasks.ids[task]);
  return `${finding} Stop the tasks of the last ${counted(blocked, 'move')} (${listed(ids)}) before starting any of them.`;
}
