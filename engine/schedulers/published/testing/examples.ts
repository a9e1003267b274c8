import type { Node } from '../../../../schemas/cluster.ts';
import { PlanRequest } from '../../../../schemas/plan-request.ts';
import type { SchedulerParameters } from '../../../../schemas/scheduler.ts';
import type { Component, Topology } from '../../../../schemas/topology.ts';
import type { Flow } from '../../../../schemas/traffic.ts';
import { plan } from '../../../plan.ts';

/** Plans the request, and gives the tasks of each worker: `{ 'a/0': 'x y' }`. */
export function workersOf(request: PlanRequest, parameters?: SchedulerParameters): Record<string, string> {
  const workers: Record<string, string> = {};
  const { assignments } = plan(PlanRequest.parse({ ...request, options: { parameters, ...request.options } }));
  for (const { task, node, slot } of assignments) {
    const worker = `${node}/${slot}`;
    workers[worker] = worker in workers ? `${workers[worker]} ${task}` : task;
  }
  return workers;
}

/** The workers of each node, for when it does not matter which of equal nodes has them. */
export function groupsOf(request: PlanRequest, parameters?: SchedulerParameters): string[] {
  const nodes = new Map<string, string[]>();
  for (const [worker, tasks] of Object.entries(workersOf(request, parameters))) {
    const [node] = worker.split('/');
    nodes.set(node, [...(nodes.get(node) ?? []), tasks]);
  }
  return [...nodes.values()].map((workers) => workers.sort().join(' | ')).sort();
}

/** One task for each letter, named by it. */
export const lettered = (letters: string, fields: Partial<Component> = {}): Component[] =>
  [...letters].map((id) => ({ id: `only ${id}`, tasks: [id], ...fields }));

/** `{ ab: 5 }` is a flow of 5 from a to b. */
export const flowsOf = (rates: Record<string, number>): Flow[] =>
  Object.entries(rates).map(([[from, to], rate]) => ({ from, to, rate }));

/** A component for each letter, each feeding the next. */
export const chainOf = (letters: string, fields: Partial<Component>): Topology => ({
  components: [...letters].map((id) => ({ id, ...fields })),
  streams: [...letters].slice(1).map((to, at) => ({ from: letters[at], to, grouping: 'fields' })),
});

export const nodesOf = (nodes: Record<string, Omit<Node, 'id'>>): { nodes: Node[] } => ({
  nodes: Object.entries(nodes).map(([id, node]) => ({ id, ...node })),
});

/** Two rings of four, a c e g and b d f h, with one light flow between them. Each ring has two heavy pairs. */
export const TWO_RINGS = {
  topology: { components: lettered('abcdefgh') },
  traffic: { flows: flowsOf({ ac: 10, eg: 9, ce: 4, ga: 4, bd: 10, fh: 9, df: 4, hb: 4, ab: 1 }) },
};
