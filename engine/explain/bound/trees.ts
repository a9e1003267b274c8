import { sum } from 'd3-array';
import type { CsrMatrix } from '../../lib/csr-matrix.ts';
import { IndexedHeap } from '../../lib/indexed-heap.ts';
import { Random } from '../../lib/random.ts';
import { TOLERANCE } from '../../lib/tolerance.ts';
import { Knapsack } from './knapsack.ts';

/** The share of the old trees that each round keeps, so that later and better ones can take their place. */
const KEPT = 0.85;
/** The share of its best multiple at which a tree is taken, which leaves room for others. */
const STRIDE = 0.5;
/** The length of an unused edge of mean weight. Lighter ones are longer, so that trees follow the heavy edges. */
const BASE = 0.05;

export interface TreeEffort {
  /** Edges looked at, roughly. */
  readonly work: number;
  /** Each grows a tree from every task. */
  readonly rounds: number;
}

/**
 * A fractional packing of knapsack tree inequalities (Ferreira, Martin, de Souza, Weismantel and Wolsey). We pack them
 * greedily with congestion lengths, in place of solving the linear program. If a tree's tasks pass the capacity by
 * `excess`, that much must be cut off from its root, and cutting an edge cuts off at most what hangs below it:
 *
 *     Σ over its cut edges min(size below, excess) ≥ excess.
 *
 * Take each of many trees some number of times, and call the sum of an edge's coefficients its use. Then the cut is at
 * least the summed excess, less each edge's use beyond its weight. Trees are grown along the least used edges.
 */
export class TreePacking {
  private readonly graph: CsrMatrix;
  /** By position in the graph: the same edge seen from its other end. */
  private readonly twin: Int32Array;
  private readonly use: Float64Array;
  private readonly length: Float64Array;
  private readonly meanWeight: number;
  private readonly heap: IndexedHeap;
  private readonly distance: Float64Array;
  private readonly below: Float64Array;
  /** By task: the edge that leads to it from its parent. */
  private readonly via: Int32Array;
  private readonly seenIn: Int32Array;
  private readonly members: Int32Array;
  private memberCount = 0;
  private trees = 0;
  private workLeft = 0;

  constructor(graph: CsrMatrix) {
    const count = graph.start.length - 1;
    this.graph = graph;
    this.twin = twinsOf(graph);
    this.use = new Float64Array(graph.value.length);
    this.length = new Float64Array(graph.value.length);
    this.meanWeight = sum(graph.value) / graph.value.length;
    this.heap = new IndexedHeap(count);
    this.distance = new Float64Array(count);
    this.below = new Float64Array(count);
    this.via = new Int32Array(count);
    this.seenIn = new Int32Array(count);
    this.members = new Int32Array(count);
  }

  bound(size: Float64Array, capacity: number, { work, rounds }: TreeEffort): number {
    const random = new Random(0);
    let best = 0;
    let excess = 0;
    this.workLeft = work;
    this.use.fill(0);
    for (let round = 0; this.workLeft > 0 && round < rounds; round++) {
      excess *= KEPT;
      for (let at = 0; at < this.use.length; at++) this.setUse(at, this.use[at] * KEPT);
      for (const root of random.permutation(size.length)) {
        if (this.workLeft <= 0) break;
        const over = this.grow(root, size, capacity);
        if (over > 0) excess += this.take(over, size);
      }
      this.workLeft -= 3 * this.use.length;
      best = Math.max(best, this.proven(excess));
      if (excess === 0) break;
    }
    return best;
  }

  private setUse(at: number, use: number): void {
    const weight = this.graph.value[at];
    this.use[at] = use;
    this.length[at] = crowding(use / weight) + Math.min(0.5, (BASE * this.meanWeight) / weight);
  }

  /** Grows a tree of shortest paths while that lowers its length for each unit of excess, and returns the excess. */
  private grow(root: number, size: Float64Array, capacity: number): number {
    const { heap, distance, via, seenIn, members, length } = this;
    const { start, column: neighbour } = this.graph;
    const tree = ++this.trees;
    let excess = -capacity;
    let total = 0;
    let count = 0;
    let horizon = 1;
    heap.clear();
    heap.set(root, 0);
    seenIn[root] = tree;
    distance[root] = 0;
    while (heap.size > 0 && -heap.topKey < horizon) {
      const task = heap.pop();
      members[count++] = task;
      excess += size[task];
      total += size[task] * distance[task];
      if (excess > 0) horizon = Math.min(1, total / excess);
      this.workLeft -= start[task + 1] - start[task] + 20;
      for (let at = start[task]; at < start[task + 1]; at++) {
        const other = neighbour[at];
        const far = distance[task] + length[at];
        if (far >= horizon || (seenIn[other] === tree && far >= distance[other])) continue;
        seenIn[other] = tree;
        distance[other] = far;
        via[other] = at;
        heap.set(other, -far);
      }
    }
    this.memberCount = count;
    return excess;
  }

  /** Takes the last tree for as long as it adds more than it crowds out, and returns the excess that it adds. */
  private take(excess: number, size: Float64Array): number {
    const { members, memberCount, below, via, twin, use } = this;
    const { column: neighbour, value: weight } = this.graph;
    for (let i = 0; i < memberCount; i++) below[members[i]] = size[members[i]];
    let heaviest = 0;
    for (let i = memberCount - 1; i > 0; i--) {
      const task = members[i];
      below[neighbour[twin[via[task]]]] += below[task];
      below[task] = Math.min(below[task], excess);
      heaviest = Math.max(heaviest, weight[via[task]]);
    }
    if (this.isCrowded(0, excess)) return 0;
    let times = (4 * heaviest) / excess;
    for (let tries = 0; tries < 60 && this.isCrowded(times, excess); tries++) times *= 0.6;
    times *= STRIDE;
    for (let i = 1; i < memberCount; i++) {
      const at = via[members[i]];
      this.setUse(at, use[at] + times * below[members[i]]);
      this.setUse(twin[at], use[at]);
    }
    return times * excess;
  }

  private isCrowded(times: number, excess: number): boolean {
    const { members, memberCount, below, via, use } = this;
    let multiplier = 0;
    for (let i = 1; i < memberCount && multiplier < excess; i++) {
      const task = members[i];
      multiplier += below[task] * crowding((use[via[task]] + times * below[task]) / this.graph.value[via[task]]);
    }
    return multiplier >= excess;
  }

  /** What the trees prove when all of them are scaled by the best factor. */
  private proven(excess: number): number {
    const { use, twin } = this;
    const { value: weight } = this.graph;
    const edges = new Knapsack(use.length / 2);
    let total = 0;
    for (let at = 0; at < use.length; at++) {
      if (at > twin[at] || use[at] === 0) continue;
      edges.add(weight[at], use[at]);
      total += use[at];
    }
    return edges.leftOut(total * (1 + TOLERANCE) - excess);
  }
}

/** What one more unit of use is taken to cost. It climbs to 1, the true cost once an edge is full. */
function crowding(fullness: number): number {
  if (fullness >= 1) return 1;
  const square = fullness * fullness;
  return square * square;
}

function twinsOf({ start, column: neighbour }: CsrMatrix): Int32Array {
  const count = start.length - 1;
  const arriving = new Int32Array(neighbour.length);
  const senders = new Int32Array(neighbour.length);
  const next = start.slice();
  for (let task = 0; task < count; task++)
    for (let at = start[task]; at < start[task + 1]; at++) {
      senders[next[neighbour[at]]] = task;
      arriving[next[neighbour[at]]++] = at;
    }
  const twin = new Int32Array(neighbour.length);
  const edgeFrom = new Int32Array(count);
  for (let task = 0; task < count; task++) {
    for (let at = start[task]; at < start[task + 1]; at++) edgeFrom[senders[at]] = arriving[at];
    for (let at = start[task]; at < start[task + 1]; at++) twin[at] = edgeFrom[neighbour[at]];
  }
  return twin;
}
