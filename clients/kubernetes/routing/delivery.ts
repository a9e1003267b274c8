// Where a link's bytes go under a placement. Every figure of a report comes from here. The planner's own cost knows
// neither pools, nor borrowed endpoints, nor weights, so it only guides the search.
import { sum } from 'd3-array';
import type { Geography } from '../cluster/geography.ts';
import { countBy, type Workload } from '../cluster/workloads.ts';
import { allotHints } from './hints.ts';
import type { Link, Route } from './route.ts';

/** By workload: the node of each replica. */
export type Placement = ReadonlyMap<Workload, readonly string[]>;

/** In bytes a second. What crosses zones also crosses nodes. */
export interface Crossing {
  readonly betweenNodes: number;
  readonly betweenZones: number;
}

export interface Delivery extends Crossing {
  /** The bytes a second that one replica on the node gets. */
  readonly loadAt: (node: string) => number;
}

type Counts = ReadonlyMap<string, number>;

const PREFERS_NODE: readonly Route['kind'][] = ['node', 'node-or-any', 'only-node'];

const add = (amounts: Map<string, number>, key: string, amount: number): unknown =>
  amounts.set(key, (amounts.get(key) ?? 0) + amount);

/** For a sender in a zone, a weight for each zone that it sends to. Nothing, or all zero, means every replica alike. */
function zoneWeightsOf(route: Route, inZone: Counts, geography: Geography): (zone: string) => Counts | undefined {
  if (route.kind === 'hints') {
    const allotted = allotHints(inZone, geography);
    return (zone) => allotted?.get(zone);
  }
  if (route.kind === 'weighted')
    return (zone) => {
      const weights = new Map<string, number>();
      for (const { zones, weight } of route.weights.get(zone) ?? []) {
        const replicas = sum(zones, (each) => inZone.get(each));
        for (const each of zones)
          if (inZone.has(each)) add(weights, each, (weight * (inZone.get(each) ?? 0)) / replicas);
      }
      return weights;
    };
  // One endpoint without a zone turns zone routing off for all.
  const keepsToZone = (route.kind === 'zone' || route.kind === 'node') && !inZone.has('');
  return (zone) => (keepsToZone ? new Map([[zone, inZone.get(zone) ?? 0]]) : undefined);
}

export function deliver(
  { from, to, route, bytesPerSecond }: Link,
  placement: Placement,
  geography: Geography,
): Delivery {
  const { zoneOf } = geography;
  const receivers = to.flatMap((workload) => placement.get(workload) ?? []);
  const [onNode, inZone] = [countBy(receivers, String), countBy(receivers, zoneOf)];
  const all = placement.get(from) ?? [];
  // Under `only-node` the others' connections are dropped, so the bytes that were seen are not theirs.
  const served = route.kind === 'only-node' ? all.filter((node) => onNode.has(node)) : [];
  const senders = served.length > 0 ? served : all;
  const weightsFrom = zoneWeightsOf(route, inZone, geography);
  const [toNode, toZone] = [new Map<string, number>(), new Map<string, number>()];
  let [betweenNodes, betweenZones] = [0, 0];
  for (const [node, count] of countBy(senders, String)) {
    const [bytes, zone] = [bytesPerSecond * (count / senders.length), zoneOf(node)];
    if (PREFERS_NODE.includes(route.kind) && onNode.has(node)) {
      add(toNode, node, bytes);
      continue;
    }
    const preferred = weightsFrom(zone);
    const weights = preferred && sum(preferred.values()) > 0 ? preferred : inZone;
    const total = sum(weights.values());
    for (const [each, weight] of weights) add(toZone, each, (bytes * weight) / total);
    const keptInZone = (weights.get(zone) ?? 0) / total;
    betweenZones += bytes * (1 - keptInZone);
    betweenNodes += bytes * (1 - (keptInZone * (onNode.get(node) ?? 0)) / (inZone.get(zone) ?? 1));
  }
  const loadAt = (node: string): number =>
    (toNode.get(node) ?? 0) / (onNode.get(node) ?? 1) +
    (toZone.get(zoneOf(node)) ?? 0) / (inZone.get(zoneOf(node)) ?? 1);
  return { betweenNodes, betweenZones, loadAt };
}

export function crossingOf(links: readonly Link[], placement: Placement, geography: Geography): Crossing {
  const deliveries = links.map((link) => deliver(link, placement, geography));
  return {
    betweenNodes: sum(deliveries, (each) => each.betweenNodes),
    betweenZones: sum(deliveries, (each) => each.betweenZones),
  };
}
