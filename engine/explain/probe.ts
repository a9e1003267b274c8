import { levelsCrossed } from '../measure/kept.ts';
import type { Layout } from '../measure/layout.ts';
import type { Flow, Model, TaskRange } from '../model/model.ts';
import { distancesOf } from '../model/network.ts';
import { isIn } from '../model/task-range.ts';
import { flowCost } from './costliest-cuts.ts';

/** What would follow from moving one task into its partner's worker. */
export interface Probe {
  readonly task: number;
  readonly partner: number;
  /** The change in cost, summed over the snapshots. */
  change: number;
  /** The other end of the flow that would suffer most. */
  worstHit: TaskRange | null;
  worstLoss: number;
}

export function probesOf(model: Model, layout: Layout, moves: readonly (readonly number[])[]): Probe[] {
  const probes = moves.map(([task, partner]): Probe => ({ task, partner, change: 0, worstHit: null, worstLoss: 0 }));
  if (probes.length === 0) return probes;
  const distances = distancesOf(model.levelCosts);
  const moving = new Uint8Array(model.tasks.count);
  for (const { task } of probes) moving[task] = 1;
  const addPair = (task: number, other: number, weight: number): void => {
    for (const probe of probes) {
      if (probe.task !== task || task === other) continue;
      const farther =
        distances[levelsCrossed(layout, probe.partner, other)] - distances[levelsCrossed(layout, task, other)];
      record(probe, weight * farther, { first: other, count: 1 });
    }
  };
  for (const { pairs, flows } of model.snapshots) {
    const { count, from, to, weight } = pairs;
    for (let pair = 0; pair < count; pair++) {
      if (moving[from[pair]]) addPair(from[pair], to[pair], weight[pair]);
      if (moving[to[pair]]) addPair(to[pair], from[pair], weight[pair]);
    }
    for (const flow of flows) addFlow(model, layout, flow, probes);
  }
  return probes;
}

function record(probe: Probe, change: number, other: TaskRange): void {
  probe.change += change;
  if (change <= probe.worstLoss) return;
  probe.worstHit = other;
  probe.worstLoss = change;
}

function addFlow(model: Model, layout: Layout, flow: Flow, probes: readonly Probe[]): void {
  let before: number | undefined;
  for (const probe of probes) {
    const { task, partner } = probe;
    const sends = isIn(flow.from, task);
    if (!sends && !isIn(flow.to, task)) continue;
    before ??= flowCost(model, layout, flow).cost;
    const home = layout.blockOf.map((blockOf) => blockOf[task]);
    for (const blockOf of layout.blockOf) blockOf[task] = blockOf[partner];
    record(probe, flowCost(model, layout, flow).cost - before, sends ? flow.to : flow.from);
    for (const [level, blockOf] of layout.blockOf.entries()) blockOf[task] = home[level];
  }
}
