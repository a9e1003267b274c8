import { sum } from 'd3-array';
import type { Constraint } from '../../schemas/constraint.ts';
import { LIMITS } from '../../schemas/limits.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import { type Fault, Refusal } from '../../schemas/refusal.ts';
import type { Component, Topology } from '../../schemas/topology.ts';
import type { Snapshot } from '../../schemas/traffic.ts';

export interface Size {
  readonly tasks: number;
  /** Over all snapshots. Each cell of a matrix that is not 0 is one. */
  readonly flows: number;
  /** The tasks at both ends of every flow, summed. */
  readonly flowEnds: number;
  readonly nodes: number;
  readonly slots: number;
  /** Roughly the most that planning holds at once, the request and the answer included. */
  readonly memoryBytes: number;
}

type TrafficSize = Pick<Size, 'flows' | 'flowEnds'>;

/** Set somewhat above the live memory of `auto` replanning jobs of 10,000 to 20,000 tasks. Garbage is not counted. */
const BYTES = { base: 2e6, task: 1500, taskInSnapshot: 64, flow: 400, flowEnd: 48, node: 1000, slot: 300 } as const;

export const taskCountOf = (component: Component): number => component.tasks?.length ?? component.parallelism ?? 1;

export const snapshotsOf = ({ traffic }: PlanRequest): readonly Snapshot[] =>
  traffic === undefined ? [] : Array.isArray(traffic) ? traffic : [traffic];

/** How large a request is, found without building any of its tasks. */
export function estimateSize(request: PlanRequest): Size {
  const { cluster, topology, constraints = [] } = request;
  const snapshots = snapshotsOf(request);
  const tasks = topology
    ? sum(topology.components, (component) => taskCountOf(component))
    : namesInTraffic(snapshots).size;
  const { flows, flowEnds } = topology && !request.traffic ? streamSize(topology) : trafficSize(snapshots, topology);
  const nodes = cluster.nodes.length;
  const slots = sum(cluster.nodes, (node) => node.slots ?? 1);
  const memoryBytes =
    BYTES.base +
    tasks * (BYTES.task + BYTES.taskInSnapshot * snapshots.length) +
    flows * BYTES.flow +
    flowEnds * BYTES.flowEnd +
    nodes * (BYTES.node + constraints.length) +
    slots * BYTES.slot;
  return { tasks, flows, flowEnds, nodes, slots, memoryBytes };
}

export function refuseIfTooLarge(request: PlanRequest): void {
  const estimate = estimateSize(request);
  const size = { ...estimate, constrainedTasks: constrainedTasks(request, estimate.tasks) };
  const traffic = request.traffic ? '/traffic' : '/topology/streams';
  const checks = [
    ['tasks', request.topology ? '/topology/components' : '/traffic', 'tasks', 'Split the job, or lower parallelism.'],
    ['flows', traffic, 'flows', 'Send one flow for each pair of components in place of its task pairs.'],
    ['flowEnds', traffic, 'tasks at the ends of its flows', 'Merge the flows that join the same components.'],
    ['constrainedTasks', '/constraints', 'tasks under its constraints, summed', 'Merge or narrow the constraints.'],
    ['slots', '/cluster/nodes', 'slots', 'List only the nodes and slots that the job may use.'],
  ] as const;
  const faults: Fault[] = checks
    .filter(([key]) => size[key] > LIMITS[key])
    .map(([key, pointer, what, fix]) => ({
      pointer,
      detail: `The request has ${size[key]} ${what}; the limit is ${LIMITS[key]}. ${fix}`,
    }));
  if (faults.length > 0) throw new Refusal('too-large', faults);
}

/** In order of first appearance. */
export function namesInTraffic(snapshots: readonly Snapshot[]): Set<string> {
  const names = new Set<string>();
  for (const { flows = [], matrix, cpu = {} } of snapshots) {
    for (const name of matrix?.tasks ?? []) names.add(name);
    for (const flow of flows) names.add(flow.from).add(flow.to);
    for (const name of Object.keys(cpu)) names.add(name);
  }
  return names;
}

export function cellsInUse({ matrix }: Snapshot): number {
  let cells = 0;
  for (const row of matrix?.rates ?? []) for (let i = 0; i < row.length; i++) if (row[i] > 0) cells++;
  return cells;
}

function wideComponents(topology: Topology | undefined): Map<string, number> {
  const wide = new Map<string, number>();
  for (const component of topology?.components ?? [])
    if (taskCountOf(component) > 1) wide.set(component.id, taskCountOf(component));
  return wide;
}

function trafficSize(snapshots: readonly Snapshot[], topology: Topology | undefined): TrafficSize {
  const wide = wideComponents(topology);
  let flows = 0;
  let extraEnds = 0;
  for (const snapshot of snapshots) {
    const listed = snapshot.flows ?? [];
    flows += listed.length + cellsInUse(snapshot);
    if (wide.size === 0) continue;
    for (let i = 0; i < listed.length; i++)
      extraEnds += (wide.get(listed[i].from) ?? 1) + (wide.get(listed[i].to) ?? 1) - 2;
  }
  return { flows, flowEnds: 2 * flows + extraEnds };
}

function streamSize(topology: Topology): TrafficSize {
  const wide = wideComponents(topology);
  let flows = 0;
  let flowEnds = 0;
  for (const { from, to, grouping } of topology.streams ?? []) {
    const senders = wide.get(from) ?? 1;
    const receivers = wide.get(to) ?? 1;
    flows += grouping === 'forward' ? Math.max(senders, receivers) : 1;
    flowEnds += senders + receivers;
  }
  return { flows, flowEnds };
}

function constrainedTasks({ topology, constraints = [] }: PlanRequest, tasks: number): number {
  if (constraints.length === 0) return 0;
  const wide = wideComponents(topology);
  const covered = (constraint: Constraint): number => {
    if ('components' in constraint) return sum(constraint.components, (id) => wide.get(id) ?? 1);
    if ('component' in constraint && constraint.component !== undefined) return wide.get(constraint.component) ?? 1;
    if ('task' in constraint && constraint.task !== undefined) return 1;
    return constraint.type === 'maxLink' || (constraint.type === 'drain' && !constraint.soft) ? 0 : tasks;
  };
  return sum(constraints, (constraint) => covered(constraint));
}
