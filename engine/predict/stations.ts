import type { Station } from '../../schemas/observation.ts';
import { sumByNode } from '../measure/traffic.ts';
import { type Model, NOWHERE, type Traffic } from '../model/model.ts';
import { NODE } from '../model/network.ts';
import { idlenessAt } from './forecast.ts';
import type { MessagePath } from './path.ts';
import type { ServiceDemand, Situation } from './service-demand.ts';

/** Observed CPU this far above one core shows that a task has several threads. */
const ONE_THREAD = 1.1;

/** A station, and the task or node that it belongs to. */
export interface LocatedStation extends Station {
  leastWork: number;
  index: number;
  /** Of a node: how many it holds. */
  tasks: number;
}

export const emptyStation = (kind: Station['kind'], index: number): LocatedStation => ({
  kind,
  index,
  tasks: 0,
  work: 0,
  leastWork: 0,
  workerHops: 0,
  hopBytes: 0,
  nodeHops: 0,
  workers: 0,
  workersBefore: 0,
  pollers: 0,
  pollersBefore: 0,
  servers: 1,
  visits: 0,
  serviceMs: 0,
});

/** Adds `share` of one station's amounts to another's. */
export function addAmounts(sum: LocatedStation, part: Station, share: number): void {
  sum.work += part.work * share;
  sum.leastWork += (part.leastWork ?? 0) * share;
  sum.workerHops += part.workerHops * share;
  sum.hopBytes += part.hopBytes * share;
  sum.nodeHops += part.nodeHops * share;
  sum.pollers += part.pollers * share;
  sum.pollersBefore += part.pollersBefore * share;
  sum.workers += part.workers * share;
  sum.workersBefore += part.workersBefore * share;
}

/**
 * By task: an equal part of its worker, so that what a worker spends on keeping its connections follows its tasks.
 * That grows with the share of the job that is elsewhere, from nothing for a job on one worker.
 */
function workerParts({ slots }: Model, slotOf: Int32Array): Float64Array {
  const tasksIn = new Int32Array(slots.count);
  const parts = new Float64Array(slotOf.length);
  let workers = 0;
  for (const slot of slotOf) if (slot !== NOWHERE && tasksIn[slot]++ === 0) workers++;
  for (let task = 0; task < slotOf.length; task++)
    if (slotOf[task] !== NOWHERE) parts[task] = (1 - 1 / workers) / tasksIn[slotOf[task]];
  return parts;
}

/** By task: the share of its node that was idle while CPU was observed. Null when that is not known. */
function idlenessBefore(model: Model, { cpu }: Traffic): Float64Array | null {
  const { current, nodes, slots } = model;
  if (!cpu || !current || nodes.cores[0] === Infinity) return null;
  const used = sumByNode(model, current.slotOf, cpu);
  return cpu.map((_, task) => {
    const node = current.slotOf[task] === NOWHERE ? -1 : slots.node[current.slotOf[task]];
    const free = node < 0 ? 0 : Math.min(nodes.cores[node], nodes.allCores[node] - nodes.othersCores[node]);
    return free > 0 ? idlenessAt(used[node] / free) : 0;
  });
}

/** By node, in cores: not yet divided by what the node has. */
export function nodeDemands(
  { model, slotOf, traffic }: Situation,
  service: ServiceDemand,
  path: MessagePath | null,
): LocatedStation[] {
  const demands = model.nodes.ids.map((_, node) => emptyStation('node', node));
  // Without the placement that CPU was observed under, there is no telling how much of it went on connections.
  const before = traffic.cpu && model.current;
  const parts = before && { now: workerParts(model, slotOf), before: workerParts(model, before.slotOf) };
  const idleness = idlenessBefore(model, traffic);
  const { costScale, messageShare } = service.least;
  for (let task = 0; task < slotOf.length; task++) {
    const demand = demands[model.slots.node[slotOf[task]]];
    demand.tasks++;
    demand.work += service.cores[task];
    demand.leastWork += service.cores[task] * messageShare;
    demand.workerHops += service.workerHops[task];
    demand.hopBytes += service.hopBytes[task];
    demand.nodeHops += service.nodeHops[task];
    if (parts) {
      demand.workers += parts.now[task] * costScale;
      demand.workersBefore += parts.before[task] * costScale;
    }
    if (idleness) {
      demand.pollers += costScale;
      demand.pollersBefore += idleness[task] * costScale;
    }
    if (!path) continue;
    demand.visits += path.arrivals[task];
    demand.serviceMs += path.serviceMs[task];
  }
  return demands;
}

/** What a job gets of a capacity that others use too: what they leave, or once it is full, a share in proportion to demand. */
function availableOf(capacity: number, own: number, others: number): number {
  return others > 0 ? Math.max(capacity - others, (capacity * own) / (own + others)) : capacity;
}

/** The cores that the job can use on the node of this demand. A node that others have reserved whole is full. */
export function coresFor({ index, work }: LocatedStation, { nodes }: Model): number {
  const [free, all, others] = [nodes.cores[index], nodes.allCores[index], nodes.othersCores[index]];
  return free > 0 ? Math.min(free, availableOf(all, work, others)) : availableOf(all, work, Math.max(all, others));
}

/** Null when the node's cores are not given, or the job has none there. */
export function nodeStation(demand: LocatedStation, cores: number): LocatedStation | null {
  if (!(cores > 0 && cores < Infinity)) return null;
  const station = emptyStation('node', demand.index);
  addAmounts(station, demand, 1 / cores);
  station.servers = Math.max(1, cores);
  station.tasks = demand.tasks;
  station.visits = demand.visits;
  station.serviceMs = demand.serviceMs;
  return station;
}

/** Hands each task's thread to `visit`, in one object that is reused. Tasks that show many threads are left out. */
export function forEachThread(
  { model, traffic }: Situation,
  service: ServiceDemand,
  path: MessagePath | null,
  visit: (station: LocatedStation) => void,
): void {
  const station = emptyStation('task', 0);
  for (const { first, count } of model.components) {
    const threads = Math.max(1, model.tasks.cpu[first]);
    if (traffic.cpu?.subarray(first, first + count).some((cores) => cores > threads * ONE_THREAD)) continue;
    for (let task = first; task < first + count; task++) {
      station.index = task;
      station.work = service.busy[task] / threads;
      station.workerHops = service.workerHops[task] / threads;
      station.hopBytes = service.hopBytes[task] / threads;
      station.nodeHops = service.nodeHops[task] / threads;
      station.servers = threads;
      station.serviceMs = path ? path.serviceMs[task] : 0;
      visit(station);
    }
  }
}

export interface LinkLoad {
  readonly sentMbps: number;
  readonly receivedMbps: number;
  /** Null when the link's speed is not given. */
  readonly station: LocatedStation | null;
}

/** By node. */
export function linksOf({ model, slotOf, now }: Situation, path: MessagePath | null): LinkLoad[] {
  const sums = model.nodes.ids.map(() => ({ sent: 0, received: 0, messages: 0, visits: 0 }));
  for (let task = 0; task < slotOf.length; task++) {
    const sum = sums[model.slots.node[slotOf[task]]];
    sum.sent += (now.bytes?.sent.crossing[NODE][task] ?? 0) * 8e-6;
    sum.received += (now.bytes?.received.crossing[NODE][task] ?? 0) * 8e-6;
    sum.messages += now.received.crossing[NODE][task];
    if (path) sum.visits += path.linkArrivals[task];
  }
  return sums.map(({ sent, received, messages, visits }, node) => {
    const speed = model.nodes.networkMbps[node];
    const station = speed > 0 ? emptyStation('link', node) : null;
    if (station) {
      const shareOf = (own: number, others: number): number => own && own / availableOf(speed, own, others);
      const { othersSentMbps, othersReceivedMbps } = model.nodes;
      station.work = Math.max(shareOf(sent, othersSentMbps[node]), shareOf(received, othersReceivedMbps[node]));
      station.serviceMs = messages > 0 ? (1000 * visits * received) / speed / messages : 0;
    }
    return { sentMbps: sent, receivedMbps: received, station };
  });
}
