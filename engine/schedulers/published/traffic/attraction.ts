import type { End, TrafficGraph } from './traffic-graph.ts';

/** Amounts by block, for the few blocks that have any, in arrays that are quick to walk. */
class Tally {
  readonly blocks: number[] = [];
  readonly amounts: number[] = [];
  private readonly places = new Map<number, number>();

  at(block: number): number {
    const place = this.places.get(block);
    return place === undefined ? 0 : this.amounts[place];
  }

  add(block: number, amount: number): void {
    const place = this.places.get(block);
    if (place !== undefined) this.amounts[place] += amount;
    else {
      this.places.set(block, this.blocks.push(block) - 1);
      this.amounts.push(amount);
    }
  }
}

/** One end, with how much of it each block holds, and the ends that it exchanges traffic with. */
interface Side {
  readonly end: End;
  readonly held: Tally;
  readonly partners: { readonly side: Side; readonly weight: number }[];
}

interface Membership {
  readonly side: Side;
  readonly share: number;
}

const NONE: readonly never[] = [];

/** Follows items into blocks (workers or nodes), and knows the traffic between any item and those in any block. */
export class Attraction {
  /** The work that `strongest` has done. */
  work = 0;
  private readonly traffic: TrafficGraph;
  private readonly linksOf: (number[] | undefined)[];
  private readonly membershipsOf: (Membership[] | undefined)[];
  /** By item: the weight of its links into each block. */
  private readonly linked: (Tally | undefined)[];
  private readonly sums: Float64Array;
  private readonly summed: Int32Array;

  constructor(traffic: TrafficGraph, blocks: number) {
    this.traffic = traffic;
    this.linksOf = Array(traffic.count).fill(undefined);
    this.membershipsOf = Array(traffic.count).fill(undefined);
    this.linked = Array(traffic.count).fill(undefined);
    this.sums = new Float64Array(blocks);
    this.summed = new Int32Array(blocks);
    for (const ends of [traffic.links.first, traffic.links.second])
      for (const [link, item] of ends.entries()) addTo(this.linksOf, item, link);
    for (const side of sidesOf(traffic))
      for (const [at, item] of side.end.items.entries())
        addTo(this.membershipsOf, item, { side, share: side.end.shares[at] });
  }

  /** Records that the item came to the block, or left it. */
  count(item: number, block: number, change: 1 | -1): void {
    const { first, second, weight } = this.traffic.links;
    for (const link of this.linksOf[item] ?? NONE) {
      const other = first[link] + second[link] - item;
      this.linked[other] ??= new Tally();
      this.linked[other].add(block, change * weight[link]);
    }
    for (const { side, share } of this.membershipsOf[item] ?? NONE) side.held.add(block, change * share);
  }

  /** An item that is in the block and at both ends of a bundle counts its traffic with itself. */
  to(item: number, block: number): number {
    let sum = this.linked[item]?.at(block) ?? 0;
    for (const { side, share } of this.membershipsOf[item] ?? NONE)
      for (const partner of side.partners) sum += share * partner.weight * partner.side.held.at(block);
    return sum;
  }

  /** The weight of the link between two items, plus what the bundles carry between them. */
  between(one: number, other: number): number {
    let sum = this.linkWeight(Math.min(one, other), Math.max(one, other));
    for (const own of this.membershipsOf[one] ?? NONE)
      for (const partner of own.side.partners)
        for (const { side, share } of this.membershipsOf[other] ?? NONE)
          if (side === partner.side) sum += own.share * partner.weight * share;
    return sum;
  }

  /** Names those whose attraction changes when the item moves: items one by one, and the ends of bundles whole. */
  forPartners(item: number, onItem: (other: number) => void, onEnd: (end: End) => void): void {
    const { first, second } = this.traffic.links;
    for (const link of this.linksOf[item] ?? NONE) onItem(first[link] + second[link] - item);
    for (const { side } of this.membershipsOf[item] ?? NONE)
      for (const partner of side.partners) onEnd(partner.side.end);
  }

  /** The accepted block with which the item has most traffic, the lowest on a tie; -1 when it has none with any. */
  strongest(item: number, accepts: (block: number) => boolean): number {
    const { sums, summed } = this;
    let count = this.gather(this.linked[item], 1, 0);
    for (const { side, share } of this.membershipsOf[item] ?? NONE)
      for (const partner of side.partners) count = this.gather(partner.side.held, share * partner.weight, count);
    let best = -1;
    let most = 0;
    for (let at = 0; at < count; at++) {
      const block = summed[at];
      if ((sums[block] > most || (sums[block] === most && block < best)) && accepts(block)) {
        best = block;
        most = sums[block];
      }
      sums[block] = 0;
    }
    return best;
  }

  private gather(tally: Tally | undefined, scale: number, gathered: number): number {
    if (!tally) return gathered;
    const { sums, summed } = this;
    const { blocks, amounts } = tally;
    let count = gathered;
    for (let at = 0; at < blocks.length; at++) {
      const amount = scale * amounts[at];
      if (amount > 0 && sums[blocks[at]] === 0) summed[count++] = blocks[at];
      if (amount > 0) sums[blocks[at]] += amount;
    }
    this.work += blocks.length;
    return count;
  }

  private linkWeight(low: number, high: number): number {
    const { first, second, weight } = this.traffic.links;
    let from = 0;
    for (let to = weight.length; from < to; ) {
      const middle = (from + to) >> 1;
      if ((first[middle] - low || second[middle] - high) < 0) from = middle + 1;
      else to = middle;
    }
    return from < weight.length && first[from] === low && second[from] === high ? weight[from] : 0;
  }
}

function addTo<Value>(lists: (Value[] | undefined)[], item: number, value: Value): void {
  const list = lists[item];
  if (list) list.push(value);
  else lists[item] = [value];
}

function sidesOf({ bundles }: TrafficGraph): Iterable<Side> {
  const sides = new Map<End, Side>();
  const sideOf = (end: End): Side => {
    const side = sides.get(end) ?? { end, held: new Tally(), partners: [] };
    sides.set(end, side);
    return side;
  };
  for (const { from, to, weight } of bundles) {
    sideOf(from).partners.push({ side: sideOf(to), weight });
    sideOf(to).partners.push({ side: sideOf(from), weight });
  }
  return sides.values();
}
