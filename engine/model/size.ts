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
const BYTES = {
  base: 2e6,
  task: 1500,
  taskInSnapshot: 64,
  /** Of a task's id, which the answer repeats in several lists, as objects and as text. */
  idCharacter: 8,
  flow: 400,
  flowEnd: 48,
  matrixCell: 8,
  node: 1000,
  slot: 300,
  constraint: 1000,
  linkCap: 100,
  /** An entry of a dictionary or a list, such as `traffic.cpu`, a node's labels or `current`. */
  entry: 150,
} as const;
/** `BYTES.task` allows for an id of this length. */
const USUAL_ID_LENGTH = 24;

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
    sum(snapshots, ({ matrix }) => sum(matrix?.rates ?? [], (row) => row.length)) * BYTES.matrixCell +
    nodes * BYTES.node +
    slots * BYTES.slot +
    sum(constraints, (constraint) => ruleBytes(constraint, nodes)) +
    entryCount(request) * BYTES.entry +
    sum(topology?.components ?? [], extraIdLength) * BYTES.idCharacter;
  return { tasks, flows, flowEnds, nodes, slots, memoryBytes };
}

/** A rule that allows nodes has a byte for each node, and a link rule a cap for each node that it covers. */
function ruleBytes(constraint: Constraint, nodes: number): number {
  if (constraint.type === 'maxLink') return BYTES.constraint + BYTES.linkCap * (constraint.node ? 1 : nodes);
  return BYTES.constraint + nodes;
}

const keyCount = (dictionary: object | undefined): number => (dictionary ? Object.keys(dictionary).length : 0);

/** The entries whose number the counts of tasks, flows and nodes do not bound. */
function entryCount(request: PlanRequest): number {
  const { cluster, topology, constraints = [], current = [] } = request;
  const listedIn = (constraint: Constraint): number => {
    if ('components' in constraint) return constraint.components.length;
    if (constraint.type !== 'require' && constraint.type !== 'avoid') return 0;
    return (constraint.nodes?.length ?? 0) + Object.values(constraint.labels ?? {}).flat().length;
  };
  return (
    sum(snapshotsOf(request), ({ cpu }) => keyCount(cpu)) +
    sum(cluster.nodes, ({ labels, resources, busy }) => sum([labels, resources, busy?.resources], keyCount)) +
    sum(topology?.components ?? [], ({ resources }) => 1 + keyCount(resources)) +
    (topology?.streams?.length ?? 0) +
    sum(constraints, listedIn) +
    current.length
  );
}

function extraIdLength(component: Component): number {
  const extra = (id: string): number => Math.max(0, id.length - USUAL_ID_LENGTH);
  return component.tasks ? sum(component.tasks, extra) : taskCountOf(component) * extra(component.id);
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
