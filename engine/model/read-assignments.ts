import type { Node } from '../../schemas/cluster.ts';
import type { Assignment } from '../../schemas/plan-request.ts';
import { quote } from '../lib/words.ts';
import { Findings } from './findings.ts';
import { type Model, NOWHERE } from './model.ts';
import { noSuchSlot, slotAt } from './read-cluster.ts';

/** By task: its slot, or NOWHERE. Unlike `current`, a placement to evaluate may name only what exists. */
export function readAssignments(model: Model, givenNodes: readonly Node[], given: readonly Assignment[]): Int32Array {
  const findings = new Findings();
  const taskIndex = new Map(model.tasks.ids.map((id, task) => [id, task]));
  const nodeIndex = new Map(model.nodes.ids.map((id, node) => [id, node]));
  const slotOf = new Int32Array(model.tasks.count).fill(NOWHERE);
  given.forEach((entry, index) => {
    const task = taskIndex.get(entry.task);
    const node = nodeIndex.get(entry.node);
    const slot = node === undefined ? NOWHERE : slotAt(model, node, entry.slot);
    if (task === undefined) findings.unknown(`/assignments/${index}/task`, 'task', entry.task, model.tasks.ids);
    else if (slotOf[task] === NOWHERE) slotOf[task] = slot;
    else
      findings.fault(`/assignments/${index}/task`, `${quote(entry.task)} is listed twice. A task runs in one place.`);
    if (node === undefined) findings.unknown(`/assignments/${index}/node`, 'node', entry.node, model.nodes.ids);
    else if (slot === NOWHERE) findings.fault(`/assignments/${index}/slot`, noSuchSlot(givenNodes[node], entry.slot));
  });
  findings.refuseIfFaulty();
  return slotOf;
}
