import { type Model, NOWHERE, type Traffic } from '../model/model.ts';
import { byLevel, LEVEL_COUNT, NODE } from '../model/network.ts';
import { shareOf } from '../model/task-range.ts';
import { levelsCrossed } from './kept.ts';
import { layoutOf } from './layout.ts';
import { routesOf } from './routes.ts';

/** By task, a second. */
export interface TaskVolumes {
  readonly all: Float64Array;
  /** By level: the part that crosses the edge of the task's worker, node and rack. */
  readonly crossing: Float64Array[];
}

export interface SentAndReceived<T> {
  readonly sent: T;
  readonly received: T;
}

/** What each task sends and receives under a placement. In `bytes`, a flow that gives no size counts as nothing. */
export function taskTraffic(
  model: Model,
  slotOf: Int32Array,
  { pairs, flows }: Traffic,
  unit: 'messages' | 'bytes',
): SentAndReceived<TaskVolumes> {
  const layout = layoutOf(model, slotOf);
  const sent = emptyVolume(model.tasks.count);
  const received = emptyVolume(model.tasks.count);
  const inBytes = unit === 'bytes';
  for (let i = 0; i < pairs.count; i++) {
    const from = pairs.from[i];
    const to = pairs.to[i];
    const amount = inBytes ? pairs.rate[i] * (pairs.bytes[i] || 0) : pairs.rate[i];
    sent.all[from] += amount;
    received.all[to] += amount;
    for (let level = levelsCrossed(layout, from, to) - 1; level >= 0; level--) {
      sent.crossing[level][from] += amount;
      received.crossing[level][to] += amount;
    }
  }
  for (const flow of flows) {
    const amount = inBytes ? flow.rate * (flow.bytes || 0) : flow.rate;
    if (amount === 0) continue;
    const routes = routesOf(layout, flow);
    for (let i = 0; i < flow.from.count; i++)
      sent.all[flow.from.first + i] += amount * shareOf(flow.from, flow.from.first + i);
    addScaled(received.all, flow.to.first, routes.received, amount);
    for (let level = 0; level < LEVEL_COUNT; level++) {
      addScaled(sent.crossing[level], flow.from.first, routes.leaving[level], amount);
      addScaled(received.crossing[level], flow.to.first, routes.arriving[level], amount);
    }
  }
  return { sent, received };
}

/** By node: what passes over its link, from the traffic of its tasks. */
function nodeTraffic(
  model: Model,
  slotOf: Int32Array,
  byTask: SentAndReceived<TaskVolumes>,
): SentAndReceived<Float64Array> {
  const byNode = ({ crossing }: TaskVolumes): Float64Array => sumByNode(model, slotOf, crossing[NODE]);
  return { sent: byNode(byTask.sent), received: byNode(byTask.received) };
}

/** By node: the megabits a second on its link. */
export function linkMbps(model: Model, slotOf: Int32Array, snapshot: Traffic): SentAndReceived<Float64Array> {
  const { sent, received } = nodeTraffic(model, slotOf, taskTraffic(model, slotOf, snapshot, 'bytes'));
  const toMbps = (bytes: number): number => (bytes * 8) / 1e6;
  return { sent: sent.map(toMbps), received: received.map(toMbps) };
}

/** By node: the sum of its tasks' amounts. */
export function sumByNode({ nodes, slots }: Model, slotOf: Int32Array, amounts: Float64Array): Float64Array {
  const sums = new Float64Array(nodes.count);
  for (let task = 0; task < slotOf.length; task++)
    if (slotOf[task] !== NOWHERE) sums[slots.node[slotOf[task]]] += amounts[task];
  return sums;
}

/** By slot: the sum of its tasks' amounts. */
export function sumBySlot({ slots }: Model, slotOf: Int32Array, amounts: Float64Array): Float64Array {
  const sums = new Float64Array(slots.count);
  for (let task = 0; task < slotOf.length; task++) if (slotOf[task] !== NOWHERE) sums[slotOf[task]] += amounts[task];
  return sums;
}

function emptyVolume(tasks: number): TaskVolumes {
  const zeros = (): Float64Array => new Float64Array(tasks);
  return { all: zeros(), crossing: byLevel(zeros) };
}

function addScaled(sums: Float64Array, first: number, shares: Float64Array, amount: number): void {
  for (let i = 0; i < shares.length; i++) sums[first + i] += amount * shares[i];
}
