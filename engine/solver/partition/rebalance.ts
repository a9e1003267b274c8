import { IndexedHeap } from '../../lib/indexed-heap.ts';
import type { PartitionState } from './state.ts';

/** How many parts an overfull one tries to trade with. */
const TRADE_PARTNERS = 16;
/** How many parts on either side count as beside a part. */
const BESIDE = 3;

/**
 * Greedy rebalancing by relative gain, as in KaMinPar: overfull parts shed the vertices that lose least for their load.
 * We add trades of one heavy vertex for lighter ones. It never adds to the load beyond the limits.
 */
export class Rebalancer {
  private readonly state: PartitionState;
  private readonly queue: IndexedHeap;
  private readonly roomiest: IndexedHeap;
  /** The moves since a trade began, and the excess that they removed. */
  private readonly moved: number[] = [];
  private readonly origins: number[] = [];
  private relief = 0;
  /** The part that `rate` found. */
  private target = -1;

  constructor(capacity: number, state: PartitionState) {
    this.state = state;
    this.queue = new IndexedHeap(capacity);
    this.roomiest = new IndexedHeap(state.parts.count);
  }

  rebalance(): void {
    const { state } = this;
    const { count } = state.parts;
    for (let part = 0; part < count; part++) this.roomiest.set(part, state.room[part]);
    this.drainAll();
    for (let part = 0; part < count; part++) {
      const partners = Math.min(count - 1, TRADE_PARTNERS);
      for (let i = 1; i <= partners && state.isOverfull(part); i++) this.trade(part, (part + i) % count);
    }
    this.drainAll();
  }

  /** A part that sheds a heavy member may gain room for another's light one, so this goes round until nothing moves. */
  private drainAll(): void {
    const { state, moved, origins } = this;
    do {
      moved.length = origins.length = 0;
      for (let part = 0; part < state.parts.count; part++) if (state.isOverfull(part)) this.drain(part);
    } while (moved.length > 0);
  }

  /** Moves members out, those that lose least for the excess they remove first. */
  private drain(part: number): void {
    const { state, queue } = this;
    for (let member = state.firstMember[part]; member >= 0; member = state.nextMember[member]) {
      const score = this.rate(member);
      if (this.target >= 0) queue.set(member, score);
    }
    while (queue.size > 0 && state.isOverfull(part)) {
      const vertex = queue.pop();
      const score = this.rate(vertex);
      if (this.target < 0) continue;
      if (queue.size > 0 && score < queue.topKey) queue.set(vertex, score);
      else this.move(vertex, this.target);
    }
    queue.clear();
  }

  /** Where no member fits elsewhere: hands one to `partner`, which sheds lighter ones. Undone unless it helps. */
  private trade(part: number, partner: number): void {
    const { state, moved, origins } = this;
    const given = state.isOverfull(partner) ? -1 : this.memberToTrade(part, state.parts.limits[partner]);
    if (given < 0) return;
    moved.length = origins.length = this.relief = 0;
    this.move(given, partner);
    this.drain(partner);
    if (this.relief > state.noise) return;
    for (let i = moved.length - 1; i >= 0; i--) this.move(moved[i], origins[i]);
  }

  /** The lightest member that would end the excess, or else the heaviest. */
  private memberToTrade(part: number, maxLoad: number): number {
    const { firstMember, nextMember, room, graph } = this.state;
    let chosen = -1;
    let best = 0;
    for (let member = firstMember[part]; member >= 0; member = nextMember[member]) {
      const load = graph.loads[member];
      const fitness = load < -room[part] ? load : 2 * maxLoad - load;
      if (load > maxLoad || fitness <= best) continue;
      best = fitness;
      chosen = member;
    }
    return chosen;
  }

  private move(vertex: number, to: number): void {
    const { state, roomiest } = this;
    const from = state.partOf[vertex];
    this.relief += state.reliefOf(state.graph.loads[vertex], from, to);
    this.moved.push(vertex);
    this.origins.push(from);
    state.move(vertex, to);
    roomiest.set(from, state.room[from]);
    roomiest.set(to, state.room[to]);
  }

  /** Finds the best part with room for the vertex: a neighbour's, one beside its own in the tree, or the emptiest. */
  private rate(vertex: number): number {
    const { state } = this;
    const home = state.partOf[vertex];
    const load = state.graph.loads[vertex];
    this.target = -1;
    if (load <= state.noise || load > this.roomiest.topKey + state.noise) return -Infinity;
    state.gatherConnections(vertex);
    let target = this.roomiest.top;
    const first = Math.max(0, home - BESIDE);
    const beside = Math.min(state.parts.count, home + BESIDE + 1) - first;
    for (let i = 0; i < state.nearCount + beside; i++) {
      const part = i < beside ? first + i : state.near[i - beside];
      if (state.room[part] + state.noise >= load && state.connectivityTo(part) > state.connectivityTo(target))
        target = part;
    }
    this.target = target;
    return (state.connectivityTo(target) - state.connectivityTo(home)) / Math.min(load, -state.room[home]);
  }
}
