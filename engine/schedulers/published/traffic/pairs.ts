import { range } from 'd3-array';
import { descending } from '../../../lib/collections.ts';
import { TournamentTree } from '../../../lib/tournament-tree.ts';
import type { Bundle, End, TrafficGraph } from './traffic-graph.ts';

export type Pair = readonly [number, number];

/** The items of an end, from `start` on, that have the same share. */
interface Tier {
  readonly end: End;
  readonly start: number;
  readonly size: number;
}

/** One tier of a bundle's `from`, which meets the tiers of its `to` in order. */
interface Row {
  readonly bundle: Bundle;
  readonly tier: Tier;
  readonly partners: readonly Tier[];
  next: number;
}

/**
 * The pairs by descending traffic, made one at a time. Within a bundle, each item is sure to meet its `depth` heaviest
 * partners, and other pairs may be left out: with a depth of Infinity every pair comes.
 */
export function* descendingPairs(traffic: TrafficGraph, depth: number): Generator<Pair, void, void> {
  const { first, second, weight } = traffic.links;
  const links = descending(range(weight.length), (link) => weight[link]);
  const rows = rowsOf(traffic.bundles);
  const waiting = new TournamentTree(rows.length);
  for (const [at, row] of rows.entries()) waiting.set(at, nextWeight(row, depth));
  for (let walked = 0; ; ) {
    const at = waiting.best();
    const heaviest = at < 0 ? 0 : waiting.keyOf(at);
    for (; walked < links.length && weight[links[walked]] >= heaviest; walked++)
      yield [first[links[walked]], second[links[walked]]];
    if (at < 0) return;
    const row = rows[at];
    yield* equalPairs(row.tier, row.partners[row.next++], depth);
    waiting.set(at, nextWeight(row, depth));
  }
}

/** The greatest depth at which the bundles give no more than about this many pairs, but at least 1. */
export function depthWithin({ bundles }: TrafficGraph, pairs: number): number {
  const all = bundles.reduce((sum, { from, to }) => sum + from.items.length * to.items.length, 0);
  const perLevel = bundles.reduce((sum, { from, to }) => sum + from.items.length + to.items.length, 0);
  return all <= pairs ? Infinity : Math.max(1, Math.floor(pairs / perLevel));
}

/** Every item, in the order in which it first appears among the pairs. Those without traffic come last. */
export function byHeaviestPair(traffic: TrafficGraph): number[] {
  const order = new Set<number>();
  for (const [one, other] of descendingPairs(traffic, 1)) if (order.add(one).add(other).size === traffic.count) break;
  for (let item = 0; item < traffic.count; item++) order.add(item);
  return [...order];
}

function rowsOf(bundles: readonly Bundle[]): Row[] {
  return bundles.flatMap((bundle) => {
    const partners = tiersOf(bundle.to);
    return tiersOf(bundle.from).map((tier) => ({ bundle, tier, partners, next: 0 }));
  });
}

function tiersOf(end: End): Tier[] {
  const { shares } = end;
  if (shares.length > 0 && shares[0] === shares.at(-1)) return [{ end, start: 0, size: shares.length }];
  const starts = range(shares.length).filter((at) => at === 0 || shares[at] !== shares[at - 1]);
  return starts.map((start, at) => ({ end, start, size: (starts[at + 1] ?? shares.length) - start }));
}

function nextWeight({ bundle, tier, partners, next }: Row, depth: number): number {
  if (next === partners.length || Math.min(tier.start, partners[next].start) >= depth) return -Infinity;
  return bundle.weight * bundle.from.shares[tier.start] * bundle.to.shares[partners[next].start];
}

/**
 * The pairs of two tiers all tie. They come in diagonals, each of which matches the two tiers in proportion. Row by
 * row, one sender would meet every receiver first, and a scheduler would fill its workers with receivers alone.
 */
function* equalPairs(from: Tier, to: Tier, depth: number): Generator<Pair, void, void> {
  const wanted = (tier: Tier, other: Tier): number => tier.size * Math.min(other.size, depth - other.start);
  const lead = wanted(from, to) - wanted(to, from) || from.size - to.size;
  const [long, short] = lead >= 0 ? [from, to] : [to, from];
  for (let pair = 0; pair < wanted(long, short); pair++) {
    const step = pair % long.size;
    const diagonal = (pair - step) / long.size;
    const across = (Math.floor((step * short.size) / long.size) + diagonal) % short.size;
    const one = long.end.items[long.start + step];
    let other = short.end.items[short.start + across];
    // Where an end sends to itself, the first diagonal would pair each item with itself, so the diagonals shift by one.
    if (long.end.items[long.start] === short.end.items[short.start] && long.size === short.size)
      other = short.end.items[short.start + ((across + 1) % short.size)];
    if (one !== other) yield lead >= 0 ? [one, other] : [other, one];
  }
}
