import { IndexedHeap } from '../../lib/indexed-heap.ts';
import type { Layout } from './layout.ts';

/** How many parts an overfull one tries to trade with. */
const TRADE_PARTNERS = 16;
/** How many parts on either side count as beside a part. */
const BESIDE = 3;

/** Brings parts within their limits at the least cost it can find. It never adds to the load beyond the limits. */
export class Rebalancer {
  private readonly layout: Layout;
  private readonly queue: IndexedHeap;
  private readonly roomiest: IndexedHeap;
  /** The moves since a trade began, and the excess that they removed. */
  private readonly moved: number[] = [];
  private readonly origins: number[] = [];
  private relief = 0;
  /** The part that `rate` found. */
  private target = -1;

  constructor(capacity: number, layout: Layout) {
    this.layout = layout;
    this.queue = new IndexedHeap(capacity);
    this.roomiest = new IndexedHeap(layout.parts.count);
  }

  rebalance(): void {
    const { layout } = this;
    const { count } = layout.parts;
    for (let part = 0; part < count; part++) this.roomiest.set(part, layout.room[part]);
    this.drainAll();
    for (let part = 0; part < count; part++) {
      const partners = Math.min(count - 1, TRADE_PARTNERS);
      for (let i = 1; i <= partners && layout.isOverfull(part); i++) this.trade(part, (part + i) % count);
    }
    this.drainAll();
  }

  /** A part that sheds a heavy member may gain room for another's light one, so this goes round until nothing moves. */
  private drainAll(): void {
    const { layout, moved, origins } = this;
    do {
      moved.length = origins.length = 0;
      for (let part = 0; part < layout.parts.count; part++) if (layout.isOverfull(part)) this.drain(part);
    } while (moved.length > 0);
  }

  /** Moves members out, those that lose least for the excess they remove first. */
  private drain(part: number): void {
    const { layout, queue } = this;
    for (let member = layout.firstMember[part]; member >= 0; member = layout.nextMember[member]) {
      const merit = this.rate(member);
      if (this.target >= 0) queue.set(member, merit);
    }
    while (queue.size > 0 && layout.isOverfull(part)) {
      const vertex = queue.pop();
      const merit = this.rate(vertex);
      if (this.target < 0) continue;
      if (queue.size > 0 && merit < queue.topKey) queue.set(vertex, merit);
      else this.move(vertex, this.target);
    }
    queue.clear();
  }

  /** Where no member fits elsewhere: hands one to `partner`, which sheds lighter ones. Undone unless it helps. */
  private trade(part: number, partner: number): void {
    const { layout, moved, origins } = this;
    const given = layout.isOverfull(partner) ? -1 : this.memberToTrade(part, layout.parts.limits[partner]);
    if (given < 0) return;
    moved.length = origins.length = this.relief = 0;
    this.move(given, partner);
    this.drain(partner);
    if (this.relief > layout.noise) return;
    for (let i = moved.length - 1; i >= 0; i--) this.move(moved[i], origins[i]);
  }

  /** The lightest member that would end the excess, or else the heaviest. */
  private memberToTrade(part: number, maxLoad: number): number {
    const { firstMember, nextMember, room, graph } = this.layout;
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
    const { layout, roomiest } = this;
    const from = layout.partOf[vertex];
    this.relief += layout.reliefOf(layout.graph.loads[vertex], from, to);
    this.moved.push(vertex);
    this.origins.push(from);
    layout.move(vertex, to);
    roomiest.set(from, layout.room[from]);
    roomiest.set(to, layout.room[to]);
  }

  /** Finds the best part with room for the vertex: a neighbour's, one beside its own in the tree, or the emptiest. */
  private rate(vertex: number): number {
    const { layout } = this;
    const home = layout.partOf[vertex];
    const load = layout.graph.loads[vertex];
    this.target = -1;
    if (load <= layout.noise || load > this.roomiest.topKey + layout.noise) return -Infinity;
    layout.survey(vertex);
    let target = this.roomiest.top;
    const first = Math.max(0, home - BESIDE);
    const beside = Math.min(layout.parts.count, home + BESIDE + 1) - first;
    for (let i = 0; i < layout.nearCount + beside; i++) {
      const part = i < beside ? first + i : layout.near[i - beside];
      if (layout.room[part] + layout.noise >= load && layout.pullOf(part) > layout.pullOf(target)) target = part;
    }
    this.target = target;
    return (layout.pullOf(target) - layout.pullOf(home)) / Math.min(load, -layout.room[home]);
  }
}
