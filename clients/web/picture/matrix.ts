// Sums traffic into a grid of bounded size. A wide flow costs its tasks plus the cells that it touches, never its pairs.
import { sum } from 'd3-array';
import type { Flow } from '../../../schemas/traffic.ts';
import type { Arrangement } from './arrangement.ts';
import { flowsOf, type Job, type Span } from './job.ts';
import { byBlock, type Member, type Stream, streamsOf } from './routing.ts';

/** Messages a second, with a row for each bin of senders and a column for each bin of receivers. */
export interface Matrix {
  size: number;
  tasksPerBin: number;
  all: Float64Array;
  /** The part of `all` that stays on its node. */
  onNode: Float64Array;
  /** The part of `onNode` that stays in its worker. */
  inWorker: Float64Array;
}

/** Messages a second that stay in a worker, pass between workers of a node, and cross the network. */
export type Reach = [inWorker: number, onNode: number, network: number];

export const MOST_BINS = 160;
/** How long to work before the page gets a turn. */
const STRETCH_MS = 12;
/** The clock is read after this many tasks' worth of flows. */
const CLOCK_EVERY = 200;

function membersOf({ first, count }: Span, weights: readonly number[] | undefined, positionOf: Int32Array): Member[] {
  const total = weights ? sum(weights) : count;
  const members: Member[] = [];
  for (let index = 0; index < count; index++) {
    const [position, weight] = [positionOf[first + index], weights?.[index] ?? 1];
    if (position >= 0 && weight > 0) members.push({ position, share: weight / total });
  }
  return members;
}

function binsOf(members: readonly Member[], tasksPerBin: number): [bins: number[], shares: number[]] {
  const shares = new Map<number, number>();
  for (const { position, share } of members) {
    const bin = Math.floor(position / tasksPerBin);
    shares.set(bin, (shares.get(bin) ?? 0) + share);
  }
  return [[...shares.keys()], [...shares.values()]];
}

function pour(matrix: Matrix, cells: Float64Array, ends: Omit<Stream, 'scale'>, rate: number): void {
  if (ends.receivers.length === 0) return;
  const [rows, sent] = binsOf(ends.senders, matrix.tasksPerBin);
  const [columns, received] = binsOf(ends.receivers, matrix.tasksPerBin);
  for (let i = 0; i < rows.length; i++)
    for (let j = 0; j < columns.length; j++) cells[rows[i] * matrix.size + columns[j]] += rate * sent[i] * received[j];
}

function addPair(matrix: Matrix, { blocks }: Arrangement, from: number, to: number, rate: number): void {
  if (from < 0 || to < 0) return;
  const cell = Math.floor(from / matrix.tasksPerBin) * matrix.size + Math.floor(to / matrix.tasksPerBin);
  matrix.all[cell] += rate;
  if (blocks.node[from] === blocks.node[to]) matrix.onNode[cell] += rate;
  if (blocks.worker[from] === blocks.worker[to]) matrix.inWorker[cell] += rate;
}

/** Returns how many tasks the flow has. */
function addFlow(matrix: Matrix, job: Job, arrangement: Arrangement, flow: Flow): number {
  const { positionOf, blocks } = arrangement;
  const [from, to] = [job.spans.get(flow.from), job.spans.get(flow.to)];
  if (!from || !to) return 0;
  const rate = flow.rate / job.snapshots.length;
  if (from.count === 1 && to.count === 1) {
    addPair(matrix, arrangement, positionOf[from.first], positionOf[to.first], rate);
    return 1;
  }
  const senders = membersOf(from, flow.fromShares, positionOf);
  const receivers = membersOf(to, flow.toShares, positionOf);
  for (const stream of streamsOf(flow, { senders, receivers }, blocks)) {
    pour(matrix, matrix.all, stream, rate * stream.scale);
    for (const ends of byBlock(stream, blocks.node)) pour(matrix, matrix.onNode, ends, rate * stream.scale);
    for (const ends of byBlock(stream, blocks.worker)) pour(matrix, matrix.inWorker, ends, rate * stream.scale);
  }
  return from.count + to.count;
}

/** Unlike a timer, a message is not held back in a hidden tab. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** With several snapshots, it is their mean. */
export async function matrixOf(job: Job, arrangement: Arrangement, signal?: AbortSignal): Promise<Matrix> {
  const tasksPerBin = Math.max(1, Math.ceil(job.tasks.length / MOST_BINS));
  const size = Math.max(1, Math.ceil(arrangement.order.length / tasksPerBin));
  const grid = () => new Float64Array(size * size);
  const matrix: Matrix = { size, tasksPerBin, all: grid(), onNode: grid(), inWorker: grid() };
  let [work, pauseAt] = [0, 0];
  for (const snapshot of job.snapshots)
    for (const flow of flowsOf(snapshot)) {
      work += addFlow(matrix, job, arrangement, flow);
      if (work < CLOCK_EVERY) continue;
      work = 0;
      if (performance.now() < pauseAt) continue;
      await nextTurn();
      signal?.throwIfAborted();
      pauseAt = performance.now() + STRETCH_MS;
    }
  return matrix;
}

export function reachAt({ all, onNode, inWorker }: Matrix, cell: number): Reach {
  const rest = (whole: number, part: number) => (whole - part > 1e-9 * whole ? whole - part : 0);
  return [inWorker[cell], rest(onNode[cell], inWorker[cell]), rest(all[cell], onNode[cell])];
}

export function reachOf(matrix: Matrix): Reach {
  const total: Reach = [0, 0, 0];
  for (let cell = 0; cell < matrix.all.length; cell++) {
    if (matrix.all[cell] === 0) continue;
    const reach = reachAt(matrix, cell);
    for (let level = 0; level < 3; level++) total[level] += reach[level];
  }
  return total;
}
