import { group, range } from 'd3-array';
import { descending } from '../../../lib/collections.ts';
import type { FlowEnd, Model } from '../../../model/model.ts';

/**
 * The traffic between items, without direction, as the published schedulers read it. The items are tasks, or
 * workers once tasks are grouped. Flows stay factored.
 */
export interface TrafficGraph {
  readonly count: number;
  readonly links: Links;
  readonly bundles: readonly Bundle[];
}

/** Single pairs, each once, sorted by `first` and then by `second`, which is the greater. */
export interface Links {
  readonly first: readonly number[];
  readonly second: readonly number[];
  readonly weight: readonly number[];
}

/** Each item of one end exchanges traffic with each of the other, at `weight` × their two shares. */
export interface Bundle {
  readonly from: End;
  readonly to: End;
  readonly weight: number;
}

/** By descending share. Items with no share are left out. Bundles may have an end in common. */
export interface End {
  readonly items: readonly number[];
  readonly shares: readonly number[];
}

/** Sums the weights of pairs that are given more than once, in either direction. */
export class LinkSums {
  private readonly count: number;
  private readonly sums = new Map<number, number>();

  constructor(count: number) {
    this.count = count;
  }

  add(one: number, other: number, weight: number): void {
    if (one === other || !(weight > 0)) return;
    const key = Math.min(one, other) * this.count + Math.max(one, other);
    this.sums.set(key, (this.sums.get(key) ?? 0) + weight);
  }

  links(): Links {
    const keys = Array.from(Float64Array.from(this.sums.keys()).sort());
    return {
      first: keys.map((key) => Math.floor(key / this.count)),
      second: keys.map((key) => key % this.count),
      weight: keys.map((key) => this.sums.get(key) ?? 0),
    };
  }
}

export function endOf(shareOf: ReadonlyMap<number, number>): End {
  const entries = descending(shareOf, ([, share]) => share).filter(([, share]) => share > 0);
  return { items: entries.map(([item]) => item), shares: entries.map(([, share]) => share) };
}

/** A flow, as far as it matters here. */
export interface WeightedFlow {
  readonly from: FlowEnd;
  readonly to: FlowEnd;
  readonly weight: number;
}

/** The mean over the snapshots of what cost counts. */
export function observedTraffic({ tasks, snapshots }: Model): TrafficGraph {
  const sums = new LinkSums(tasks.count);
  for (const { pairs } of snapshots)
    for (let at = 0; at < pairs.count; at++)
      sums.add(pairs.from[at], pairs.to[at], pairs.weight[at] / snapshots.length);
  const flows = snapshots.flatMap((snapshot) => snapshot.flows);
  const exchanges = flows.map(({ from, to, weight }) => ({ from, to, weight: weight / snapshots.length }));
  return { count: tasks.count, links: sums.links(), bundles: bundlesOf(exchanges) };
}

const keyOf = ({ first, count }: FlowEnd): string => `${first}+${count}`;

/** Flows between the same two ends become one bundle, with the mean of their shares. */
export function bundlesOf(exchanges: readonly WeightedFlow[]): Bundle[] {
  const equalEnds = new Map<string, End>();
  const equalEnd = (end: FlowEnd): End => {
    const { first, count } = end;
    const found = equalEnds.get(keyOf(end)) ?? {
      items: range(first, first + count),
      shares: Array(count).fill(1 / count),
    };
    equalEnds.set(keyOf(end), found);
    return found;
  };
  const oriented = exchanges
    .filter(({ weight }) => weight > 0)
    .map((flow) => (keyOf(flow.from) <= keyOf(flow.to) ? flow : { from: flow.to, to: flow.from, weight: flow.weight }));
  return Array.from(group(oriented, ({ from, to }) => `${keyOf(from)} ${keyOf(to)}`).values(), (alike) => {
    const weight = alike.reduce((sum, flow) => sum + flow.weight, 0);
    const endAt = (side: 'from' | 'to'): End =>
      alike.some((flow) => flow[side].shares) ? meanEnd(alike, side, weight) : equalEnd(alike[0][side]);
    return { from: endAt('from'), to: endAt('to'), weight };
  });
}

function meanEnd(alike: readonly WeightedFlow[], side: 'from' | 'to', total: number): End {
  const { first, count } = alike[0][side];
  const mean = new Float64Array(count);
  for (const flow of alike)
    for (let at = 0; at < count; at++) mean[at] += (flow.weight / total) * (flow[side].shares?.[at] ?? 1 / count);
  return endOf(new Map(range(count).map((at) => [first + at, mean[at]])));
}

/** By item: its traffic in plus out. */
export function totalsOf({ count, links, bundles }: TrafficGraph): Float64Array {
  const totals = new Float64Array(count);
  links.weight.forEach((weight, at) => {
    totals[links.first[at]] += weight;
    totals[links.second[at]] += weight;
  });
  const weightAt = new Map<End, number>();
  for (const { from, to, weight } of bundles)
    for (const end of [from, to]) weightAt.set(end, (weightAt.get(end) ?? 0) + weight);
  for (const [{ items, shares }, weight] of weightAt)
    for (let at = 0; at < items.length; at++) totals[items[at]] += weight * shares[at];
  return totals;
}
