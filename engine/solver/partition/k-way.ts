import { IndexedHeap } from '../../lib/indexed-heap.ts';
import type { Random } from '../../lib/random.ts';
import type { Layout } from './layout.ts';
import { distance, ROUNDING } from './parts.ts';

/** An overfull part ranks this many members by their estimates, and looks closely at the first few. */
const EVICTEES_RANKED = 64;
const EVICTEES_RATED = 4;
/** A search ends when this many estimates in a row prove too hopeful. */
const MOST_LOOKS = 4;
/** A search does not spread along more edges of one vertex, so that hubs stay cheap. */
const WIDEST_SPREAD = 64;
/** A vertex with this many edges more than four times the mean is a hub. */
const HUB_DEGREE = 200;
/** Each search draws its price for excess from 0 to this many times the typical one. */
const PRICE_RANGE = 8;

/**
 * Local Fiduccia–Mattheyses searches among all parts, on the cost of the whole tree. A search spreads from one vertex,
 * through losses too, and is rolled back to its best state. When a move overfills a part, that part evicts members
 * until it fits again, which makes swaps and longer chains.
 */
export class KWay {
  private readonly layout: Layout;
  private readonly random: Random;
  /** By vertex: an estimate of its best gain. Estimates only choose what to look at; moves are rated exactly. */
  private readonly hopes: Float64Array;
  private readonly queue: IndexedHeap;
  private readonly evictees: IndexedHeap;
  private readonly locked: Uint8Array;
  private readonly moved: Int32Array;
  private readonly origins: Int32Array;
  /** What a unit of load beyond a limit costs in this search. */
  private price = 0;
  private hubDegree = 0;
  /** The move that `rate` found. */
  private target = -1;
  private gain = 0;

  constructor(capacity: number, layout: Layout, random: Random) {
    this.layout = layout;
    this.random = random;
    this.hopes = new Float64Array(capacity);
    this.queue = new IndexedHeap(capacity);
    this.evictees = new IndexedHeap(capacity);
    this.locked = new Uint8Array(capacity);
    this.moved = new Int32Array(capacity);
    this.origins = new Int32Array(capacity);
  }

  /**
   * Searches from each vertex that lies in an overfull part, or whose best move loses less than the share `daring` of
   * what holds it in place. A search ends `patience` moves after its best state. `price` is the cost of a typical unit
   * of load.
   */
  sweep(price: number, daring: number, patience: number): void {
    const { layout, random } = this;
    const seeds: number[] = [];
    this.hubDegree = HUB_DEGREE + Math.floor((4 * layout.graph.edgeEnds) / Math.max(1, layout.graph.size));
    for (let vertex = 0; vertex < layout.graph.size; vertex++) {
      if (!this.isPromising(vertex, daring)) continue;
      const other = random.below(seeds.push(vertex));
      seeds[seeds.length - 1] = seeds[other];
      seeds[other] = vertex;
    }
    for (const seed of seeds) {
      if (!this.isPromising(seed, daring)) continue;
      this.price = price * PRICE_RANGE * random.fraction();
      this.search(seed, patience);
    }
  }

  private isPromising(vertex: number, daring: number): boolean {
    const { layout } = this;
    const home = layout.partOf[vertex];
    this.price = 0;
    this.rate(vertex, -1);
    this.hopes[vertex] = this.gain;
    return this.target >= 0 && (this.gain > -daring * layout.pullOf(home) || layout.isOverfull(home));
  }

  private search(seed: number, patience: number): void {
    const { layout, moved, origins } = this;
    let gained = 0;
    let relieved = 0;
    let bestGain = 0;
    let bestRelief = 0;
    let bestCount = 0;
    let count = 0;
    let scale = 0;
    let hole = layout.partOf[seed];
    this.rate(seed, -1);
    for (let vertex = seed; vertex >= 0; ) {
      const from = layout.partOf[vertex];
      const to = this.target;
      scale += layout.pullOf(from);
      gained += this.gain;
      relieved += layout.reliefOf(layout.graph.loads[vertex], from, to);
      this.locked[vertex] = 1;
      moved[count] = vertex;
      origins[count++] = from;
      layout.move(vertex, to);
      if (layout.room[from] > layout.room[hole]) hole = from;
      const asBalanced = relieved >= bestRelief - layout.noise;
      if (relieved > bestRelief + layout.noise || (asBalanced && gained > bestGain + ROUNDING * scale)) {
        bestGain = gained;
        bestRelief = relieved;
        bestCount = count;
      }
      if (count - bestCount >= patience) break;
      this.queueNeighbours(vertex, from, to);
      vertex = asBalanced ? this.nextInQueue() : this.nextToEvict(count, hole);
    }
    this.rollBack(count, bestCount);
  }

  private rollBack(count: number, kept: number): void {
    const { moved } = this;
    this.queue.clear();
    for (let i = count - 1; i >= 0; i--) {
      this.locked[moved[i]] = 0;
      if (i >= kept) this.layout.move(moved[i], this.origins[i]);
      else this.isPromising(moved[i], 0);
    }
  }

  /** A hub moves only as a search's seed: rating it in the search of each neighbour would take quadratic time. */
  private isFixed(vertex: number): boolean {
    const { firstEdge } = this.layout.graph;
    return this.locked[vertex] === 1 || firstEdge[vertex + 1] - firstEdge[vertex] > this.hubDegree;
  }

  private hopeOf(vertex: number): number {
    return this.queue.has(vertex) ? this.queue.keyOf(vertex) : this.hopes[vertex];
  }

  private queueNeighbours(vertex: number, from: number, to: number): void {
    const { layout, queue } = this;
    const { firstEdge, neighbours, weights } = layout.graph;
    const span = distance(layout.parts, from, to);
    const last = Math.min(firstEdge[vertex + 1], firstEdge[vertex] + WIDEST_SPREAD);
    for (let edge = firstEdge[vertex]; edge < last; edge++) {
      const neighbour = neighbours[edge];
      const part = layout.partOf[neighbour];
      if (this.isFixed(neighbour)) continue;
      const stake = span * weights[edge];
      if (part !== to) queue.set(neighbour, this.hopeOf(neighbour) + (part === from ? 2 * stake : stake));
      else queue.set(neighbour, this.hopeOf(neighbour) - stake);
    }
    layout.work += 3 * (last - firstEdge[vertex]);
  }

  private nextInQueue(): number {
    const { queue } = this;
    for (let looks = 1; queue.size > 0; looks++) {
      const vertex = queue.pop();
      if (this.locked[vertex] === 1) continue;
      const merit = this.rate(vertex, -1);
      if (this.target < 0) continue;
      if (queue.size === 0 || merit >= queue.topKey) return vertex;
      if (looks >= MOST_LOOKS) break;
      queue.set(vertex, merit);
    }
    return -1;
  }

  /** The best vertex to leave the part that was last overfilled. */
  private nextToEvict(count: number, hole: number): number {
    const { layout, moved, evictees } = this;
    let latest = count - 1;
    while (latest >= 0 && !layout.isOverfull(layout.partOf[moved[latest]])) latest--;
    if (latest < 0) return -1;
    this.rankEvictees(layout.partOf[moved[latest]], hole);
    let best = -1;
    let bestMerit = -Infinity;
    for (let looks = 0; looks < EVICTEES_RATED && evictees.size > 0 && evictees.topKey > bestMerit; looks++) {
      const member = evictees.pop();
      const merit = this.rate(member, hole);
      if (merit <= bestMerit) continue;
      bestMerit = merit;
      best = member;
    }
    evictees.clear();
    if (best >= 0) this.rate(best, hole);
    return best;
  }

  private rankEvictees(part: number, hole: number): void {
    const { layout, evictees } = this;
    let member = layout.firstMember[part];
    for (let seen = 0; member >= 0 && seen < EVICTEES_RANKED; member = layout.nextMember[member], seen++) {
      const load = layout.graph.loads[member];
      if (this.isFixed(member) || load === 0) continue;
      evictees.set(member, this.hopeOf(member) + this.price * layout.reliefOf(load, part, hole));
    }
    layout.work += 4 * evictees.size;
  }

  /** Finds the vertex's best move, to a neighbour's part or to `hole`, and returns its gain less the price of excess. */
  private rate(vertex: number, hole: number): number {
    const { layout, price } = this;
    layout.survey(vertex);
    const { near, nearCount } = layout;
    const home = layout.partOf[vertex];
    const load = layout.graph.loads[vertex];
    const held = layout.pullOf(home);
    let target = -1;
    let best = -Infinity;
    for (let i = hole < 0 || hole === home ? 0 : -1; i < nearCount; i++) {
      const part = i < 0 ? hole : near[i];
      const merit = layout.pullOf(part) + price * layout.reliefOf(load, home, part);
      if (merit <= best) continue;
      best = merit;
      target = part;
    }
    this.target = target;
    this.gain = target < 0 ? -held : layout.pullOf(target) - held;
    return best - held;
  }
}
