import { IndexedHeap } from '../../lib/indexed-heap.ts';
import type { Random } from '../../lib/random.ts';
import { distance, ROUNDING } from './parts.ts';
import type { PartitionState } from './state.ts';

/** An overfull part ranks this many members by their estimates, and looks closely at the first few. */
const EVICTEES_RANKED = 64;
const EVICTEES_RATED = 4;
/** A search ends when this many estimates in a row prove too high. */
const MOST_LOOKS = 4;
/** A search does not spread along more edges of one vertex, so that hubs stay cheap. */
const WIDEST_SPREAD = 64;
/** A vertex with this many edges more than four times the mean is a hub. */
const HUB_DEGREE = 200;
/** Each search draws its penalty for excess from 0 to this many times the typical one. */
const PENALTY_RANGE = 8;

/**
 * Localised k-way Fiduccia–Mattheyses refinement, the multi-try FM of Sanders and Schulz's KaFFPa. A search spreads
 * from one vertex, through losses too, and is rolled back to its best state. We rate moves by the cost of the whole
 * tree, and let a move overfill a part, which then evicts members until it fits again: an ejection chain.
 */
export class KWay {
  private readonly state: PartitionState;
  private readonly random: Random;
  /** By vertex: an estimate of its best gain. Estimates only choose what to look at; moves are rated exactly. */
  private readonly gainEstimates: Float64Array;
  private readonly queue: IndexedHeap;
  private readonly evictees: IndexedHeap;
  private readonly locked: Uint8Array;
  private readonly moved: Int32Array;
  private readonly origins: Int32Array;
  /** What a unit of load beyond a limit costs in this search. */
  private penalty = 0;
  private hubDegree = 0;
  /** The move that `rate` found. */
  private target = -1;
  private gain = 0;

  constructor(capacity: number, state: PartitionState, random: Random) {
    this.state = state;
    this.random = random;
    this.gainEstimates = new Float64Array(capacity);
    this.queue = new IndexedHeap(capacity);
    this.evictees = new IndexedHeap(capacity);
    this.locked = new Uint8Array(capacity);
    this.moved = new Int32Array(capacity);
    this.origins = new Int32Array(capacity);
  }

  /**
   * Searches from each vertex that lies in an overfull part, or whose best move loses less than the share
   * `lossTolerance` of its connectivity to its own part. A search ends `patience` moves after its best state. `penalty`
   * is the cost of a typical unit of load.
   */
  sweep(penalty: number, lossTolerance: number, patience: number): void {
    const { state, random } = this;
    const seeds: number[] = [];
    this.hubDegree = HUB_DEGREE + Math.floor((4 * state.graph.edgeEnds) / Math.max(1, state.graph.size));
    for (let vertex = 0; vertex < state.graph.size; vertex++) {
      if (!this.isPromising(vertex, lossTolerance)) continue;
      const other = random.below(seeds.push(vertex));
      seeds[seeds.length - 1] = seeds[other];
      seeds[other] = vertex;
    }
    for (const seed of seeds) {
      if (!this.isPromising(seed, lossTolerance)) continue;
      this.penalty = penalty * PENALTY_RANGE * random.fraction();
      this.search(seed, patience);
    }
  }

  private isPromising(vertex: number, lossTolerance: number): boolean {
    const { state } = this;
    const home = state.partOf[vertex];
    this.penalty = 0;
    this.rate(vertex, -1);
    this.gainEstimates[vertex] = this.gain;
    return this.target >= 0 && (this.gain > -lossTolerance * state.connectivityTo(home) || state.isOverfull(home));
  }

  private search(seed: number, patience: number): void {
    const { state, moved, origins } = this;
    let gained = 0;
    let relieved = 0;
    let bestGain = 0;
    let bestRelief = 0;
    let bestCount = 0;
    let count = 0;
    let scale = 0;
    let roomiest = state.partOf[seed];
    this.rate(seed, -1);
    for (let vertex = seed; vertex >= 0; ) {
      const from = state.partOf[vertex];
      const to = this.target;
      scale += state.connectivityTo(from);
      gained += this.gain;
      relieved += state.reliefOf(state.graph.loads[vertex], from, to);
      this.locked[vertex] = 1;
      moved[count] = vertex;
      origins[count++] = from;
      state.move(vertex, to);
      if (state.room[from] > state.room[roomiest]) roomiest = from;
      const asBalanced = relieved >= bestRelief - state.noise;
      if (relieved > bestRelief + state.noise || (asBalanced && gained > bestGain + ROUNDING * scale)) {
        bestGain = gained;
        bestRelief = relieved;
        bestCount = count;
      }
      if (count - bestCount >= patience) break;
      this.queueNeighbours(vertex, from, to);
      vertex = asBalanced ? this.nextInQueue() : this.nextToEvict(count, roomiest);
    }
    this.rollBack(count, bestCount);
  }

  private rollBack(count: number, kept: number): void {
    const { moved } = this;
    this.queue.clear();
    for (let i = count - 1; i >= 0; i--) {
      this.locked[moved[i]] = 0;
      if (i >= kept) this.state.move(moved[i], this.origins[i]);
      else this.isPromising(moved[i], 0);
    }
  }

  /** A hub moves only as a search's seed: rating it in the search of each neighbour would take quadratic time. */
  private isFixed(vertex: number): boolean {
    const { firstEdge } = this.state.graph;
    return this.locked[vertex] === 1 || firstEdge[vertex + 1] - firstEdge[vertex] > this.hubDegree;
  }

  private estimateOf(vertex: number): number {
    return this.queue.has(vertex) ? this.queue.keyOf(vertex) : this.gainEstimates[vertex];
  }

  private queueNeighbours(vertex: number, from: number, to: number): void {
    const { state, queue } = this;
    const { firstEdge, neighbours, weights } = state.graph;
    const span = distance(state.parts, from, to);
    const last = Math.min(firstEdge[vertex + 1], firstEdge[vertex] + WIDEST_SPREAD);
    for (let edge = firstEdge[vertex]; edge < last; edge++) {
      const neighbour = neighbours[edge];
      const part = state.partOf[neighbour];
      if (this.isFixed(neighbour)) continue;
      const change = span * weights[edge];
      if (part !== to) queue.set(neighbour, this.estimateOf(neighbour) + (part === from ? 2 * change : change));
      else queue.set(neighbour, this.estimateOf(neighbour) - change);
    }
    state.work += 3 * (last - firstEdge[vertex]);
  }

  private nextInQueue(): number {
    const { queue } = this;
    for (let looks = 1; queue.size > 0; looks++) {
      const vertex = queue.pop();
      if (this.locked[vertex] === 1) continue;
      const score = this.rate(vertex, -1);
      if (this.target < 0) continue;
      if (queue.size === 0 || score >= queue.topKey) return vertex;
      if (looks >= MOST_LOOKS) break;
      queue.set(vertex, score);
    }
    return -1;
  }

  /** The best vertex to leave the part that was last overfilled. */
  private nextToEvict(count: number, roomiest: number): number {
    const { state, moved, evictees } = this;
    let latest = count - 1;
    while (latest >= 0 && !state.isOverfull(state.partOf[moved[latest]])) latest--;
    if (latest < 0) return -1;
    this.rankEvictees(state.partOf[moved[latest]], roomiest);
    let best = -1;
    let bestScore = -Infinity;
    for (let looks = 0; looks < EVICTEES_RATED && evictees.size > 0 && evictees.topKey > bestScore; looks++) {
      const member = evictees.pop();
      const score = this.rate(member, roomiest);
      if (score <= bestScore) continue;
      bestScore = score;
      best = member;
    }
    evictees.clear();
    if (best >= 0) this.rate(best, roomiest);
    return best;
  }

  private rankEvictees(part: number, roomiest: number): void {
    const { state, evictees } = this;
    let member = state.firstMember[part];
    for (let seen = 0; member >= 0 && seen < EVICTEES_RANKED; member = state.nextMember[member], seen++) {
      const load = state.graph.loads[member];
      if (this.isFixed(member) || load === 0) continue;
      evictees.set(member, this.estimateOf(member) + this.penalty * state.reliefOf(load, part, roomiest));
    }
    state.work += 4 * evictees.size;
  }

  /** Finds the vertex's best move, to a neighbour's part or to `roomiest`, and returns its penalised gain. */
  private rate(vertex: number, roomiest: number): number {
    const { state, penalty } = this;
    state.gatherConnections(vertex);
    const { near, nearCount } = state;
    const home = state.partOf[vertex];
    const load = state.graph.loads[vertex];
    const held = state.connectivityTo(home);
    let target = -1;
    let best = -Infinity;
    for (let i = roomiest < 0 || roomiest === home ? 0 : -1; i < nearCount; i++) {
      const part = i < 0 ? roomiest : near[i];
      const score = state.connectivityTo(part) + penalty * state.reliefOf(load, home, part);
      if (score <= best) continue;
      best = score;
      target = part;
    }
    this.target = target;
    this.gain = target < 0 ? -held : state.connectivityTo(target) - held;
    return best - held;
  }
}
