import { sum } from 'd3-array';
import { keptShares, levelsCrossed } from '../measure/kept.ts';
import type { Layout } from '../measure/layout.ts';
import type { Flow, Model, Pairs, TaskRange } from '../model/model.ts';
import { distancesOf, LEVEL_COUNT, WORKER } from '../model/network.ts';

const LISTED = 10;

/** Everything that one task or component sends to another, as a mean over the snapshots. */
export interface CutTraffic {
  readonly from: TaskRange;
  readonly to: TaskRange;
  /** Empty for a pair of tasks. */
  readonly flows: Flow[];
  cost: number;
  weight: number;
  /** The weight that leaves its worker. */
  leaving: number;
}

export function flowCost({ levelCosts }: Model, layout: Layout, flow: Flow): { cost: number; leaving: number } {
  const kept = keptShares(layout, flow);
  const cost = sum(levelCosts, (levelCost, level) => levelCost * flow.weight * (1 - kept[level]));
  return { cost, leaving: flow.weight * (1 - kept[WORKER]) };
}

export function costliestCuts(model: Model, layout: Layout): CutTraffic[] {
  const cuts = [...wideCuts(model, layout), ...pairCuts(model, layout)]
    .filter((cut) => cut.cost > 0)
    .sort((a, b) => b.cost - a.cost || a.from.first - b.from.first || a.to.first - b.to.first)
    .slice(0, LISTED);
  for (const cut of cuts)
    for (const amount of ['cost', 'weight', 'leaving'] as const) cut[amount] /= model.snapshots.length;
  return cuts;
}

function wideCuts(model: Model, layout: Layout): Iterable<CutTraffic> {
  const cuts = new Map<number, CutTraffic>();
  const nameOf = ({ first, count }: TaskRange): number => 2 * first + Number(count > 1);
  for (const flow of model.snapshots.flatMap((snapshot) => snapshot.flows)) {
    const key = nameOf(flow.from) * 2 * model.tasks.count + nameOf(flow.to);
    const cut = cuts.get(key) ?? { from: flow.from, to: flow.to, flows: [], cost: 0, weight: 0, leaving: 0 };
    const { cost, leaving } = flowCost(model, layout, flow);
    cut.flows.push(flow);
    cut.cost += cost;
    cut.weight += flow.weight;
    cut.leaving += leaving;
    cuts.set(key, cut);
  }
  return cuts.values();
}

/** The costliest pairs of each snapshot, each then summed over its repeats in all of them. */
function pairCuts(model: Model, layout: Layout): Iterable<CutTraffic> {
  const { count } = model.tasks;
  const distances = distancesOf(model.levelCosts);
  const cuts = new Map<number, CutTraffic>();
  const sends = new Uint8Array(count);
  for (const { pairs } of model.snapshots)
    for (const pair of costliestPairs(pairs, layout, distances)) {
      const [from, to] = [pairs.from[pair], pairs.to[pair]].map((first) => ({ first, count: 1 }));
      cuts.set(from.first * count + to.first, { from, to, flows: [], cost: 0, weight: 0, leaving: 0 });
      sends[from.first] = 1;
    }
  for (const { pairs } of model.snapshots)
    for (let pair = 0; pair < pairs.count; pair++) {
      const cut = sends[pairs.from[pair]] ? cuts.get(pairs.from[pair] * count + pairs.to[pair]) : undefined;
      if (!cut) continue;
      cut.cost += pairs.weight[pair] * distances[levelsCrossed(layout, cut.from.first, cut.to.first)];
      cut.weight += pairs.weight[pair];
      cut.leaving += pairs.weight[pair];
    }
  return cuts.values();
}

function costliestPairs({ count, from, to, weight }: Pairs, layout: Layout, distances: Float64Array): number[] {
  const costliest: { pair: number; cost: number }[] = [];
  const farthest = distances[LEVEL_COUNT];
  let threshold = 0;
  for (let pair = 0; pair < count; pair++) {
    if (weight[pair] * farthest <= threshold) continue;
    const cost = weight[pair] * distances[levelsCrossed(layout, from[pair], to[pair])];
    if (cost <= threshold) continue;
    costliest.splice(costliest.findLastIndex((other) => other.cost >= cost) + 1, 0, { pair, cost });
    if (costliest.length > LISTED) costliest.pop();
    if (costliest.length === LISTED) threshold = costliest[LISTED - 1].cost;
  }
  return costliest.map(({ pair }) => pair);
}
