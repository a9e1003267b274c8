import { exceeds } from '../lib/tolerance.ts';
import { sumByNode } from '../measure/traffic.ts';
import { hardAllowsOf } from '../model/allowed.ts';
import { type Model, NOWHERE } from '../model/model.ts';
import { slotCountOf } from '../model/network.ts';
import type { AllowRule } from '../model/rule.ts';

type AllowsOf = (task: number) => readonly AllowRule[];

/** A task that first fit cannot place elsewhere when its node is lost, or null when there is none. */
export function strandedTask(model: Model, slotOf: Int32Array): number | null {
  const { tasks, nodes, slots, resources } = model;
  const allowsOf = hardAllowsOf(model);
  const used = resources.map(({ demand }) => sumByNode(model, slotOf, demand));
  const tasksOn = nodes.ids.map((): number[] => []);
  for (let task = 0; task < tasks.count; task++)
    if (slotOf[task] !== NOWHERE) tasksOn[slots.node[slotOf[task]]].push(task);
  for (const [lost, evicted] of tasksOn.entries()) {
    if (evicted.length === 0) continue;
    evicted.sort((a, b) => tasks.cpu[b] - tasks.cpu[a] || tasks.memoryMb[b] - tasks.memoryMb[a] || a - b);
    const usedAfter = used.map((amounts) => amounts.slice());
    const stranded = firstFitElsewhere(model, lost, evicted, usedAfter, allowsOf);
    if (stranded !== null) return stranded;
  }
  return null;
}

function firstFitElsewhere(
  model: Model,
  lost: number,
  evicted: number[],
  used: Float64Array[],
  allowsOf: AllowsOf,
): number | null {
  const { nodes, resources, tasks } = model;
  let previous = { component: -1, allows: allowsOf(evicted[0]), node: 0 };
  for (const task of evicted) {
    const allows = allowsOf(task);
    const component = tasks.component[task];
    const isOpen = (node: number): boolean =>
      node !== lost && slotCountOf(model, node) > 0 && allows.every((rule) => rule.nodes[node]);
    const hasRoom = (node: number): boolean =>
      resources.every(({ demand, capacity }, i) => !exceeds(used[i][node] + demand[task], capacity[node]));
    // The nodes that had no room for a task have none for the next of its component either.
    let node = component === previous.component && allows === previous.allows ? previous.node : 0;
    while (node < nodes.count && !(isOpen(node) && hasRoom(node))) node++;
    previous = { component, allows, node };
    if (node < nodes.count) for (const [i, { demand }] of resources.entries()) used[i][node] += demand[task];
    else if (nodes.ids.some((_, other) => isOpen(other))) return task;
  }
  return null;
}
