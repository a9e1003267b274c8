import { sum } from 'd3-array';
import type { Effort } from '../../../schemas/options.ts';
import type { Model } from '../../model/model.ts';
import { LEVEL_COUNT, WORKER } from '../../model/network.ts';
import { overlap } from '../../model/task-range.ts';
import { anchorBound, type CompetingFlow, shuffleBound } from './competing-flows.ts';
import type { LevelCapacities } from './limits.ts';
import { pairGraph } from './pair-graph.ts';
import { type StarEffort, starBound, starsCanHelp } from './stars.ts';
import { type TreeEffort, TreePacking } from './trees.ts';
import { mostKept, sizedFlows, type WideFlow } from './wide-flow.ts';

interface BoundEffort {
  /** How many limits are tried, tightest first. */
  readonly limits: number;
  readonly stars: StarEffort;
  readonly multiplierRounds: number;
  /** For each level. */
  readonly trees: TreeEffort;
}

const EFFORTS: Record<Effort, BoundEffort> = {
  fast: { limits: 2, stars: { sweeps: 1, sample: 12 }, multiplierRounds: 20, trees: { work: 0, rounds: 0 } },
  default: {
    limits: 3,
    stars: { sweeps: 3, sample: 200 },
    multiplierRounds: 100,
    trees: { work: 300_000, rounds: 20 },
  },
  thorough: {
    limits: 4,
    stars: { sweeps: 4, sample: Infinity },
    multiplierRounds: 400,
    trees: { work: 8_000_000, rounds: 200 },
  },
};

/** A lower bound on the cost from what the blocks can hold. Each level is bounded alone, and pairs apart from wide flows. */
export function capacityBound(model: Model, capacities: readonly LevelCapacities[]): number {
  const effort = EFFORTS[model.settings.effort];
  if (capacities.length === 0) return 0;
  const pairBound = pairBounder(model, capacities, effort);
  const flows = model.snapshots.flatMap((snapshot) => snapshot.flows);
  const wide = new Map<LevelCapacities, WideFlow[]>();
  let pairCut = 0;
  let wideCut = 0;
  let bound = 0;
  // What leaves a block also leaves the smaller blocks inside it, so each level starts from the one above.
  for (let level = LEVEL_COUNT - 1; level >= 0; level--) {
    const binding = model.levelCosts[level] > 0 ? tightest(capacities, level).slice(0, effort.limits) : [];
    if (binding.length > 0) pairCut = Math.max(pairCut, pairBound(binding[0].size, binding[0].capacity[level]));
    for (const limit of binding) {
      const sized = wide.get(limit) ?? sizedFlows(flows, limit.size);
      wide.set(limit, sized);
      wideCut = Math.max(wideCut, wideBound(model, sized, limit.capacity[level], effort));
    }
    bound += model.levelCosts[level] * (pairCut + wideCut);
  }
  return bound / model.snapshots.length;
}

function tightest(capacities: readonly LevelCapacities[], level: number): LevelCapacities[] {
  return capacities
    .filter((limit) => limit.total > limit.capacity[level])
    .sort((a, b) => a.capacity[level] / a.total - b.capacity[level] / b.total);
}

function pairBounder(
  model: Model,
  capacities: readonly LevelCapacities[],
  effort: BoundEffort,
): (size: Float64Array, capacity: number) => number {
  const pairs = sum(model.snapshots, (snapshot) => snapshot.pairs.count);
  const [smallest] = tightest(capacities, WORKER);
  const affordsTrees = 4 * pairs < effort.trees.work;
  if (pairs === 0 || !(affordsTrees || starsCanHelp(model.snapshots, smallest.size, smallest.capacity[WORKER])))
    return () => 0;
  const graph = pairGraph(model);
  const trees = affordsTrees ? new TreePacking(graph) : null;
  return (size, capacity) =>
    Math.max(starBound(graph, size, capacity, effort.stars), trees?.bound(size, capacity, effort.trees) ?? 0);
}

function wideBound(
  { components, tasks }: Model,
  flows: readonly WideFlow[],
  capacity: number,
  effort: BoundEffort,
): number {
  let alone = 0;
  const competing: CompetingFlow[] = [];
  for (const wide of flows) {
    const { from, to, weight } = wide.flow;
    const kept = mostKept(wide, capacity);
    alone += weight * (1 - kept);
    const whole = [from, to].every((end) => end.count === components[tasks.component[end.first]].count);
    if (whole && !overlap(from, to)) competing.push({ ...wide, kept });
  }
  const fixed = competing.filter((each) => each.flow.routing === 'fixed');
  const routed = competing.filter((each) => each.flow.routing !== 'fixed');
  const shuffles = shuffleBound(fixed, capacity, effort.multiplierRounds);
  return alone + Math.max(anchorBound(competing, capacity), shuffles && shuffles + anchorBound(routed, capacity));
}
