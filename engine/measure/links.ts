import { sum } from 'd3-array';
import { excessOver } from '../lib/tolerance.ts';
import type { Model, Traffic } from '../model/model.ts';
import { linkMbps, type SentAndReceived } from './traffic.ts';

/** A flow that gives no size counts as nothing. */
export const mbpsOf = (rate: number, bytes: number): number => (rate * (bytes || 0) * 8) / 1e6;

const totals = new WeakMap<Traffic, number>();

/** All of a snapshot's traffic. It is remembered, since it is asked for once for each node. */
export function totalMbpsOf(traffic: Traffic): number {
  const { pairs, flows } = traffic;
  const total =
    totals.get(traffic) ??
    sum(pairs.rate, (rate, pair) => mbpsOf(rate, pairs.bytes[pair])) +
      sum(flows, ({ rate, bytes }) => mbpsOf(rate, bytes));
  totals.set(traffic, total);
  return total;
}

/**
 * The Mb/s that the job may put on the node's link without overload, beside what others do. Null when no placement could
 * pass that, or when the link's speed or the real rates are not known.
 */
export function linkLimitsOf(model: Model, node: number): SentAndReceived<number> | null {
  const { nodes, snapshots, settings } = model;
  if (model.estimated || !(nodes.networkMbps[node] > 0)) return null;
  const usable = settings.maxUtilisation * nodes.networkMbps[node];
  const sent = Math.max(0, usable - nodes.othersSentMbps[node]);
  const received = Math.max(0, usable - nodes.othersReceivedMbps[node]);
  return snapshots.some((traffic) => totalMbpsOf(traffic) > Math.min(sent, received)) ? { sent, received } : null;
}

export interface LinkOverload {
  readonly node: number;
  /** Above the limit, in the worst snapshot and direction. */
  readonly mbps: number;
}

export function linkOverloadsOf(model: Model, slotOf: Int32Array): LinkOverload[] {
  const overloads: LinkOverload[] = [];
  let uses: SentAndReceived<Float64Array>[] | undefined;
  for (let node = 0; node < model.nodes.count; node++) {
    const limits = linkLimitsOf(model, node);
    if (!limits) continue;
    uses ??= model.snapshots.map((snapshot) => linkMbps(model, slotOf, snapshot));
    let mbps = 0;
    for (const { sent, received } of uses)
      mbps = Math.max(mbps, excessOver(sent[node], limits.sent), excessOver(received[node], limits.received));
    if (mbps > 0) overloads.push({ node, mbps });
  }
  return overloads;
}
