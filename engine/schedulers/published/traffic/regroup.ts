import { group, range } from 'd3-array';
import { type End, endOf, LinkSums, type TrafficGraph } from './traffic-graph.ts';

/** Beyond this many pairs in all, traffic between groups stays factored, and a pair's flows are no longer summed. */
const MOST_PAIRS_SUMMED = 500_000;

function onceForEach<Result>(compute: (end: End) => Result): (end: End) => Result {
  const known = new Map<End, Result>();
  return (end) => {
    const result = known.get(end) ?? compute(end);
    known.set(end, result);
    return result;
  };
}

/** The traffic between groups of items. */
export function betweenGroups(
  { links, bundles }: TrafficGraph,
  groupOf: ArrayLike<number>,
  count: number,
): TrafficGraph {
  const sums = new LinkSums(count);
  for (const [at, weight] of links.weight.entries())
    sums.add(groupOf[links.first[at]], groupOf[links.second[at]], weight);
  const grouped = onceForEach(({ items, shares }) => {
    const shareOf = new Map<number, number>();
    for (const [at, item] of items.entries())
      shareOf.set(groupOf[item], (shareOf.get(groupOf[item]) ?? 0) + shares[at]);
    return endOf(shareOf);
  });
  const merged = bundles.map(({ from, to, weight }) => ({ from: grouped(from), to: grouped(to), weight }));
  const pairs = merged.reduce((sum, { from, to }) => sum + from.items.length * to.items.length, 0);
  if (pairs > MOST_PAIRS_SUMMED) return { count, links: sums.links(), bundles: merged };
  for (const { from, to, weight } of merged)
    for (const [row, one] of from.items.entries())
      for (const [column, other] of to.items.entries())
        sums.add(one, other, weight * from.shares[row] * to.shares[column]);
  return { count, links: sums.links(), bundles: [] };
}

/** The traffic that stays inside a group. */
export function withinGroups({ count, links, bundles }: TrafficGraph, groupOf: ArrayLike<number>): TrafficGraph {
  const kept = range(links.weight.length).filter((at) => groupOf[links.first[at]] === groupOf[links.second[at]]);
  const pick = (values: readonly number[], places: readonly number[]): number[] => places.map((at) => values[at]);
  const split = onceForEach(({ items, shares }) => {
    const placesOf = group(range(items.length), (at) => groupOf[items[at]]);
    const parts = new Map<number, End>();
    for (const [group, places] of placesOf)
      parts.set(group, { items: pick(items, places), shares: pick(shares, places) });
    return parts;
  });
  return {
    count,
    links: { first: pick(links.first, kept), second: pick(links.second, kept), weight: pick(links.weight, kept) },
    bundles: bundles.flatMap((bundle) =>
      [...split(bundle.from)].flatMap(([group, from]) => {
        const to = split(bundle.to).get(group);
        return to ? [{ from, to, weight: bundle.weight }] : [];
      }),
    ),
  };
}
