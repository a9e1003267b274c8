import { group, range } from 'd3-array';
import { descending } from '../../../lib/collections.ts';
import type { Steps } from '../../../lib/steps.ts';
import { TournamentTree } from '../../../lib/tournament-tree.ts';
import { Attraction } from '../traffic/attraction.ts';
import { depthWithin, descendingPairs, type Pair } from '../traffic/pairs.ts';
import type { TrafficGraph } from '../traffic/traffic-graph.ts';
import type { Bins } from './bins.ts';

const PAIRS_BETWEEN_YIELDS = 10_000;
/** A pair that is placed already asks only so many bins for a third place, since there may be millions of such pairs. */
const BINS_TRIED_AGAIN = 4;

/** Both phases of the online scheduler: tasks into workers, and workers onto nodes. */
export class PairPacker {
  private readonly traffic: TrafficGraph;
  private readonly bins: Bins;
  private readonly attraction: Attraction;
  private readonly withItself: Float64Array;

  constructor(traffic: TrafficGraph, bins: Bins) {
    this.traffic = traffic;
    this.bins = bins;
    this.attraction = new Attraction(traffic, bins.size.length);
    this.withItself = Float64Array.from(range(traffic.count), (item) => this.attraction.between(item, item));
  }

  /** Gives every item a bin, and every bin an item where the limits allow. */
  *pack(mostPairs: number): Steps<void> {
    const { bins, traffic } = this;
    let walked = 0;
    for (const pair of descendingPairs(traffic, depthWithin(traffic, mostPairs))) {
      if (bins.binOf[pair[0]] < 0 && bins.binOf[pair[1]] < 0) this.placeBoth(pair);
      else this.rearrange(pair);
      if (++walked % PAIRS_BETWEEN_YIELDS === 0) yield Math.min(1, walked / (mostPairs + traffic.links.weight.length));
    }
    const silent = range(traffic.count).filter((item) => bins.binOf[item] < 0);
    for (const item of descending(silent, (each) => bins.load[each])) this.placeAlone(item);
    this.fillEmptyBins();
  }

  private move(item: number, bin: number): void {
    const from = this.bins.binOf[item];
    if (from === bin) return;
    if (from >= 0) this.attraction.count(item, from, -1);
    this.attraction.count(item, bin, 1);
    this.bins.move(item, bin);
  }

  private placeAlone(item: number): void {
    const bin = this.bins.lightestFor([item]);
    this.move(item, bin >= 0 ? bin : this.bins.lightest());
  }

  private placeBoth(pair: Pair): void {
    const bin = this.bins.lightestFor(pair);
    for (const item of pair)
      if (bin >= 0) this.move(item, bin);
      else this.placeAlone(item);
  }

  /** Tries every arrangement of the two over their bins and the least loaded one. A tie leaves them where they are. */
  private rearrange(pair: Pair): void {
    const { bins } = this;
    const [one, other] = pair;
    const [home, otherHome] = [bins.binOf[one], bins.binOf[other]];
    const candidates = this.candidatesFor(pair);
    const isSettled = home >= 0 && otherHome >= 0;
    if (isSettled && candidates.length === 1) return;
    const together = this.attraction.between(one, other);
    const keptByOne = candidates.map((bin) => this.kept(one, bin) - (bin === otherHome ? together : 0));
    const keptByOther = candidates.map((bin) => this.kept(other, bin) - (bin === home ? together : 0));
    const keptAt = (at: number, otherAt: number): number =>
      keptByOne[at] + keptByOther[otherAt] + (at === otherAt ? together : 0);
    let most = isSettled ? keptAt(candidates.indexOf(home), candidates.indexOf(otherHome)) : -Infinity;
    let best: Pair | undefined;
    for (let at = 0; at < candidates.length; at++)
      for (let otherAt = 0; otherAt < candidates.length; otherAt++) {
        const kept = keptAt(at, otherAt);
        if (kept - most <= 1e-9 * (kept + together) || !this.allows(pair, candidates[at], candidates[otherAt]))
          continue;
        most = kept;
        best = [candidates[at], candidates[otherAt]];
      }
    if (best) for (const [at, item] of pair.entries()) this.move(item, best[at]);
    else if (!isSettled) this.placeAlone(home < 0 ? one : other);
  }

  private candidatesFor([one, other]: Pair): number[] {
    const { bins } = this;
    const candidates: number[] = [];
    const lightest = bins.lightestFor([bins.load[other] > bins.load[one] ? other : one], BINS_TRIED_AGAIN);
    for (const bin of [bins.binOf[one], bins.binOf[other], lightest])
      if (bin >= 0 && !candidates.includes(bin)) candidates.push(bin);
    return candidates;
  }

  private allows(pair: Pair, bin: number, otherBin: number): boolean {
    if (bin === otherBin) return this.bins.admits(bin, pair, pair);
    return this.bins.admits(bin, [pair[0]], pair) && this.bins.admits(otherBin, [pair[1]], pair);
  }

  /** The item's traffic with the others in the bin. */
  private kept(item: number, bin: number): number {
    return this.attraction.to(item, bin) - (this.bins.binOf[item] === bin ? this.withItself[item] : 0);
  }

  /** Each empty bin takes the item that has least traffic with its own bin, from a bin that has others. */
  private fillEmptyBins(): void {
    const { bins, traffic } = this;
    const empty = range(bins.size.length).filter((bin) => bins.size[bin] === 0);
    if (empty.length === 0) return;
    const itemsOf = group(range(traffic.count), (item) => bins.binOf[item]);
    const loosest = new TournamentTree(traffic.count);
    const rate = (bin: number): void => {
      for (const item of itemsOf.get(bin) ?? [])
        loosest.set(item, bins.binOf[item] === bin && bins.size[bin] > 1 ? -this.kept(item, bin) : -Infinity);
    };
    for (const bin of itemsOf.keys()) rate(bin);
    for (const bin of empty) {
      const item = loosest.bestWhere((candidate) => bins.admits(bin, [candidate]), 64);
      if (item < 0) continue;
      const from = bins.binOf[item];
      this.move(item, bin);
      rate(from);
    }
  }
}
