import { IndexedHeap } from '../../lib/indexed-heap.ts';
import { Graph } from './graph.ts';
import { ROUNDING } from './parts.ts';

const MAX_PASSES = 6;

/**
 * A split of a graph in two, and its Fiduccia–Mattheyses refinement. A move may overfill a side, and the next moves
 * must then come out of that side. That finds swaps where there is no room for even one vertex.
 */
export class TwoWay {
  readonly limits = new Float64Array(2);
  readonly carried = new Float64Array(2);
  cut = 0;
  /** Edges visited so far: the measure of effort. */
  work = 0;
  private graph = new Graph();
  private sideOf: Int32Array = new Int32Array(0);
  /** By vertex: by how much the cut falls if it changes side. */
  private readonly gains: Float64Array;
  private readonly degrees: Float64Array;
  private readonly locked: Uint8Array;
  private readonly moved: Int32Array;
  private readonly queues: readonly [IndexedHeap, IndexedHeap];

  constructor(capacity: number) {
    this.gains = new Float64Array(capacity);
    this.degrees = new Float64Array(capacity);
    this.locked = new Uint8Array(capacity);
    this.moved = new Int32Array(capacity);
    this.queues = [new IndexedHeap(capacity), new IndexedHeap(capacity)];
  }

  get excess(): number {
    const { carried, limits } = this;
    return Math.max(0, carried[0] - limits[0]) + Math.max(0, carried[1] - limits[1]);
  }

  /** Later calls change `sideOf` in place. */
  attach(graph: Graph, sideOf: Int32Array): void {
    const { size, firstEdge, neighbours, weights, loads } = graph;
    this.graph = graph;
    this.sideOf = sideOf;
    this.carried[0] = this.carried[1] = 0;
    let cut = 0;
    for (let vertex = 0; vertex < size; vertex++) {
      const side = sideOf[vertex];
      let degree = 0;
      let across = 0;
      for (let edge = firstEdge[vertex], last = firstEdge[vertex + 1]; edge < last; edge++) {
        degree += weights[edge];
        across += weights[edge] * (sideOf[neighbours[edge]] ^ side);
      }
      this.degrees[vertex] = degree;
      this.gains[vertex] = 2 * across - degree;
      this.carried[side] += loads[vertex];
      cut += across;
    }
    this.cut = cut / 2;
    this.work += size + graph.edgeEnds;
  }

  /**
   * Greedy graph growing: takes vertices from side `from` until the other is as full, spreading from `seed`. With a
   * `gainWeight` of 1 it takes the best gain next, and with 0 the vertex most tied to those taken.
   */
  grow(seed: number, from: number, gainWeight: number): void {
    const { size, firstEdge, neighbours, loads } = this.graph;
    const { carried, limits, sideOf, gains, degrees } = this;
    const queue = this.queues[0];
    const to = 1 - from;
    const target = ((carried[0] + carried[1]) * limits[to]) / (limits[0] + limits[1]);
    for (let scanned = 0; carried[to] < target && (queue.size > 0 || scanned < size); ) {
      const vertex = queue.size > 0 ? queue.pop() : (seed + scanned++) % size;
      if (sideOf[vertex] === to || carried[to] + loads[vertex] / 2 > limits[to]) continue;
      this.flip(vertex, false);
      for (let edge = firstEdge[vertex], last = firstEdge[vertex + 1]; edge < last; edge++) {
        const neighbour = neighbours[edge];
        if (sideOf[neighbour] === from) queue.set(neighbour, gains[neighbour] + (1 - gainWeight) * degrees[neighbour]);
      }
    }
    queue.clear();
  }

  /** `patience` is how many moves a pass makes beyond its best state before it gives up. */
  refine(patience: number): void {
    for (let pass = 0; pass < MAX_PASSES && this.pass(patience); pass++);
  }

  private pass(patience: number): boolean {
    const { queues, moved, locked } = this;
    const noise = ROUNDING * (this.limits[0] + this.limits[1]);
    let bestExcess = this.excess;
    let bestCut = this.cut;
    let bestCount = 0;
    let count = 0;
    this.fillQueues(bestExcess > noise);
    while (count - bestCount < patience) {
      const side = this.nextSide(noise);
      if (side < 0) break;
      const vertex = queues[side].pop();
      locked[vertex] = 1;
      moved[count++] = vertex;
      this.flip(vertex, true);
      const excess = this.excess;
      if (excess < bestExcess - noise || (excess <= bestExcess + noise && this.cut < bestCut * (1 - ROUNDING))) {
        bestExcess = excess;
        bestCut = this.cut;
        bestCount = count;
      }
    }
    queues[0].clear();
    queues[1].clear();
    while (count-- > 0) {
      locked[moved[count]] = 0;
      if (count >= bestCount) this.flip(moved[count], false);
    }
    return bestCount > 0;
  }

  /** Queues the boundary, vertices without edges, and all of a side that is overfull. */
  private fillQueues(overfull: boolean): void {
    const { gains, degrees, sideOf, queues } = this;
    const fullSide = overfull ? Number(this.carried[1] > this.limits[1]) : -1;
    for (let vertex = 0, size = this.graph.size; vertex < size; vertex++) {
      const side = sideOf[vertex];
      if (gains[vertex] >= -0.999 * degrees[vertex] || side === fullSide) queues[side].set(vertex, gains[vertex]);
    }
    this.work += this.graph.size;
  }

  private nextSide(noise: number): number {
    const { queues, carried, limits } = this;
    const over0 = carried[0] - limits[0];
    const over1 = carried[1] - limits[1];
    const fuller = over0 > over1 ? 0 : 1;
    if (over0 > noise || over1 > noise) return queues[fuller].size > 0 ? fuller : -1;
    if (queues[0].size === 0) return queues[1].size > 0 ? 1 : -1;
    if (queues[1].size === 0) return 0;
    const lead = queues[0].topKey - queues[1].topKey;
    if (lead === 0) return fuller;
    return lead > 0 ? 0 : 1;
  }

  private flip(vertex: number, requeue: boolean): void {
    const { firstEdge, neighbours, weights, loads } = this.graph;
    const { gains, sideOf, locked, queues } = this;
    const from = sideOf[vertex];
    sideOf[vertex] = 1 - from;
    this.carried[from] -= loads[vertex];
    this.carried[1 - from] += loads[vertex];
    this.cut -= gains[vertex];
    gains[vertex] = -gains[vertex];
    const last = firstEdge[vertex + 1];
    for (let edge = firstEdge[vertex]; edge < last; edge++) {
      const neighbour = neighbours[edge];
      const side = sideOf[neighbour];
      gains[neighbour] += weights[edge] * (2 - 4 * (side ^ from));
      if (requeue && locked[neighbour] === 0) queues[side].set(neighbour, gains[neighbour]);
    }
    this.work += 4 + (last - firstEdge[vertex]) * (requeue ? 3 : 1);
  }
}
