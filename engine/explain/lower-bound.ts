import type { Effort } from '../../schemas/options.ts';
import { TOLERANCE } from '../lib/tolerance.ts';
import { layoutOf } from '../measure/layout.ts';
import type { Model, Placement } from '../model/model.ts';
import { type Adjacency, adjacencyOf } from '../predict/adjacency.ts';
import { limitsOf, type Room, roomsOf } from './limits.ts';
import { anchorBound, type Rival, shuffleBound } from './rivals.ts';
import { type StarBudget, starBound, starsPromise } from './stars.ts';
import { type TreeBudget, TreePacking } from './trees.ts';
import { measured, mostKept, overlap, type WideFlow } from './wide-flow.ts';

interface Budget {
  /** How many limits are tried, tightest first. */
  readonly rooms: number;
  readonly stars: StarBudget;
  readonly priceRounds: number;
  /** For each level. */
  readonly trees: TreeBudget;
}

const BUDGETS: Record<Effort, Budget> = {
  fast: { rooms: 2, stars: { sweeps: 1, sample: 12 }, priceRounds: 20, trees: { steps: 0, rounds: 0 } },
  default: { rooms: 3, stars: { sweeps: 3, sample: 200 }, priceRounds: 100, trees: { steps: 300_000, rounds: 20 } },
  thorough: {
    rooms: 4,
    stars: { sweeps: 4, sample: Infinity },
    priceRounds: 400,
    trees: { steps: 8_000_000, rounds: 200 },
  },
};

/** No placement on these workers that keeps the limits costs less, nor one that passes them only as this one does. */
export function lowerBound(model: Model, placement: Placement): number {
  const budget = BUDGETS[model.settings.effort];
  const rooms = roomsOf(model, placement, layoutOf(model, placement.slotOf), limitsOf(model, placement));
  if (rooms.length === 0) return 0;
  const pairBound = pairBounder(model, rooms, budget);
  const flows = model.snapshots.flatMap((snapshot) => snapshot.flows);
  const wide = new Map<Room, WideFlow[]>();
  let pairCut = 0;
  let wideCut = 0;
  let bound = 0;
  // What leaves a block also leaves the smaller blocks inside it, so each level starts from the one above.
  for (let level = 2; level >= 0; level--) {
    const binding = model.levelCosts[level] > 0 ? tightest(rooms, level).slice(0, budget.rooms) : [];
    if (binding.length > 0) pairCut = Math.max(pairCut, pairBound(binding[0].size, binding[0].capacity[level]));
    for (const room of binding) {
      const sized = wide.get(room) ?? measured(flows, room.size);
      wide.set(room, sized);
      wideCut = Math.max(wideCut, wideBound(model, sized, room.capacity[level], budget));
    }
    bound += model.levelCosts[level] * (pairCut + wideCut);
  }
  // Rounding must not lift a bound that is exact above the cost.
  return Math.max(0, bound / model.snapshots.length - TOLERANCE * ceilingOf(model));
}

/** The cost were every message to leave its rack. */
function ceilingOf(model: Model): number {
  return totalWeight(model) * (model.levelCosts[0] + model.levelCosts[1] + model.levelCosts[2]);
}

/** Of all the flows that a placement could cut, as a mean over the snapshots. */
export function totalWeight({ snapshots }: Model): number {
  let total = 0;
  for (const { pairs, flows } of snapshots) {
    for (let pair = 0; pair < pairs.count; pair++) if (pairs.from[pair] !== pairs.to[pair]) total += pairs.weight[pair];
    for (const flow of flows) total += flow.weight;
  }
  return total / snapshots.length;
}

function tightest(rooms: readonly Room[], level: number): Room[] {
  return rooms
    .filter((room) => room.total > room.capacity[level])
    .sort((a, b) => a.capacity[level] / a.total - b.capacity[level] / b.total);
}

function pairBounder(
  model: Model,
  rooms: readonly Room[],
  budget: Budget,
): (size: Float64Array, capacity: number) => number {
  const pairs = model.snapshots.reduce((count, snapshot) => count + snapshot.pairs.count, 0);
  const [smallest] = tightest(rooms, 0);
  const affordsTrees = 4 * pairs < budget.trees.steps;
  if (pairs === 0 || !(affordsTrees || starsPromise(model.snapshots, smallest.size, smallest.capacity[0])))
    return () => 0;
  const graph = pairGraph(model);
  const trees = affordsTrees ? new TreePacking(graph) : null;
  return (size, capacity) =>
    Math.max(starBound(graph, size, capacity, budget.stars), trees?.bound(size, capacity, budget.trees) ?? 0);
}

/** The pairs of all snapshots, each listed under both of its tasks. */
function pairGraph({ snapshots, tasks }: Model): Adjacency {
  const edges = snapshots.flatMap(({ pairs: { from, to, weight } }) => [
    { owner: from, other: to, weight },
    { owner: to, other: from, weight },
  ]);
  return adjacencyOf(tasks.count, edges);
}

function wideBound({ components, tasks }: Model, flows: readonly WideFlow[], capacity: number, budget: Budget): number {
  let alone = 0;
  const rivals: Rival[] = [];
  for (const wide of flows) {
    const { from, to, weight } = wide.flow;
    const kept = mostKept(wide, capacity);
    alone += weight * (1 - kept);
    const whole = [from, to].every((end) => end.count === components[tasks.component[end.first]].count);
    if (whole && !overlap(from, to)) rivals.push({ ...wide, kept });
  }
  const fixed = rivals.filter((rival) => rival.flow.routing === 'fixed');
  const routed = rivals.filter((rival) => rival.flow.routing !== 'fixed');
  const shuffles = shuffleBound(fixed, capacity, budget.priceRounds);
  return alone + Math.max(anchorBound(rivals, capacity), shuffles && shuffles + anchorBound(routed, capacity));
}
