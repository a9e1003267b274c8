import { sum } from 'd3-array';
import { append, descending, groupedBy } from '../../lib/collections.ts';
import type { Steps } from '../../lib/steps.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { cpuLimitOf, peakCoresOf } from '../../measure/overload.ts';
import { sumByNode } from '../../measure/traffic.ts';
import type { Model, Placement } from '../../model/model.ts';
import { slotCountOf, workersByNode } from '../../model/network.ts';
import type { Objective, Solution } from '../../objective/objective.ts';
import { isBetter } from '../../objective/order.ts';
import { contentionOn } from '../../objective/terms/contention.ts';
import { heldBy } from './node-order.ts';
import { slotPrioritiesOf, slotsByPriority } from './spread.ts';
import { trialsFor } from './trials.ts';

/** By node in use: the unused node that takes over its workers and their tasks. */
type Exchange = ReadonlyMap<number, number>;

/** The most racks, of those in use and of the others, that are tried as destinations. */
const MOST_RACKS = 8;

/**
 * The swap neighbourhood of facility location, with first improvement. A node hands its workers to an unused node with
 * their tasks as they are, so a swap is judged by scoring it once, without a search. Swapping several nodes at once is
 * tried too, since one alone may upset the balance or split a rack.
 */
export function* exchangeNodes(objective: Objective, found: Solution): Steps<Solution> {
  const { model, usable } = objective;
  if (workersByNode(model, found.workers).size >= usable.nodes.length) return found;
  let trials = trialsFor(model);
  let best = found;
  for (let previous: Solution | null = null; previous !== best; ) {
    previous = best;
    for (const exchange of exchangesOf(objective, best)) {
      if (trials-- <= 0) return best;
      const rival = objective.solution(exchanged(objective, best, exchange));
      if (!rival || !isBetter(rival.score, best.score)) continue;
      best = rival;
      break;
    }
    yield 0;
  }
  return best;
}

/** Only exchanges that could gain: away from others' load, to less contention within a rack, or to another rack. The widest come first. */
function* exchangesOf({ model, usable }: Objective, { slotOf, workers }: Placement): Generator<Exchange> {
  const { rack, weight } = model.nodes;
  const workersOn = workersByNode(model, workers);
  const contention = (node: number): number => contentionOn(model, node);
  const used = [...workersOn.keys()].sort((a, b) => contention(b) - contention(a));
  const unused = usable.nodes.filter((node) => !workersOn.has(node)).sort((a, b) => contention(a) - contention(b));
  const unusedIn = new Map<number, number[]>();
  for (const node of unused) append(unusedIn, rack[node], node);
  const fits = fitOf(model, { slotOf, workers });

  /** For each node in turn, the first that fits. Equal cores keep every share of the load, so that is tried first. */
  function* matchings(nodes: readonly number[], rackOf: (node: number) => number): Generator<Exchange> {
    const [equal, any] = [true, false].map((keepsCores) => {
      const taken = new Set<number>();
      const exchange = new Map<number, number>();
      for (const from of nodes) {
        const suits = (to: number): boolean =>
          !taken.has(to) &&
          (rack[to] !== rack[from] || contention(to) < contention(from)) &&
          (!keepsCores || weight[to] === weight[from]) &&
          fits(from, to);
        const to = unusedIn.get(rackOf(from))?.find(suits);
        if (to === undefined) continue;
        taken.add(to);
        exchange.set(from, to);
      }
      return exchange;
    });
    if (equal.size > 0) yield equal;
    if ([...any].some(([from, to]) => equal.get(from) !== to)) yield any;
  }

  const relief = reliefOf({ model, usable }, { slotOf, workers });
  if (relief.size > 1) yield relief;
  for (const pair of relief) yield new Map([pair]);
  // Leaving a node of `current` takes moves, which outrank contention.
  const held = heldBy(model);
  const fresh = used.filter((node) => held[node] === 0);
  yield* matchings(fresh, (node) => rack[node]);
  const groups = groupedBy(used, (node) => rack[node]).sort((a, b) => a.length - b.length);
  const inUse = new Set(groups.map(([node]) => rack[node]).reverse());
  const joinable = [...inUse].filter((each) => unusedIn.has(each)).slice(0, MOST_RACKS);
  for (const group of groups) {
    // A rack that is not in use leaves the cost as it is, so it must have less contention.
    const hasLessContention = (nodes: readonly number[]): boolean =>
      !inUse.has(rack[nodes[0]]) &&
      nodes.length >= group.length &&
      sum(nodes.slice(0, group.length), contention) < sum(group, contention);
    const lessContended = group.some((node) => held[node] > 0) ? [] : [...unusedIn.values()].filter(hasLessContention);
    for (const to of [...joinable, ...lessContended.slice(0, MOST_RACKS).map(([node]) => rack[node])])
      if (to !== rack[group[0]]) yield* matchings(group, () => to);
  }
  for (const group of groups)
    for (const node of group)
      for (const to of joinable)
        if (to === rack[node] ? held[node] === 0 : group.length > 1) yield* matchings([node], () => to);
}

/** Whether one node has the slots and capacity to take over from another. */
function fitOf(model: Model, { slotOf, workers }: Placement): (from: number, to: number) => boolean {
  const workersOn = workersByNode(model, workers);
  const reserved = model.resources.map(({ demand }) => sumByNode(model, slotOf, demand));
  return (from, to) =>
    slotCountOf(model, to) >= (workersOn.get(from) ?? 0) &&
    model.resources.every(({ capacity }, at) => !exceeds(reserved[at][from], capacity[to]));
}

/**
 * For each node where others' load leaves too little for the job's tasks, or for its share of them: a node with room in
 * the same rack, or else the roomiest.
 */
function reliefOf({ model, usable }: Pick<Objective, 'model' | 'usable'>, placement: Placement): Exchange {
  const { rack, weight, othersCores } = model.nodes;
  const used = workersByNode(model, placement.workers);
  const shared = [...used.keys()].filter((node) => othersCores[node] > 0);
  const exchange = new Map<number, number>();
  if (shared.length === 0) return exchange;
  const peak = peakCoresOf(model, placement.slotOf);
  const perWeight = sum(peak) / (sum(used.keys(), (node) => weight[node]) || 1);
  const need = (node: number): number => Math.max(peak[node], perWeight * weight[node]);
  const limit = (node: number): number => cpuLimitOf(model, node);
  const fits = fitOf(model, placement);
  const open = new Set(
    descending(
      usable.nodes.filter((node) => !used.has(node)),
      limit,
    ),
  );
  for (const from of descending(shared, need)) {
    if (!exceeds(need(from), limit(from))) continue;
    const roomier = [...open].filter((to) => limit(to) > limit(from) && fits(from, to));
    const to = roomier.find((node) => rack[node] === rack[from] && !exceeds(need(from), limit(node))) ?? roomier[0];
    if (to === undefined) continue;
    open.delete(to);
    exchange.set(from, to);
  }
  return exchange;
}

/** The placement moved off the nodes that others' load crowds. Null when there are none, or no roomier ones. */
export function awayFromOthers(objective: Objective, placement: Placement): Placement | null {
  const relief = reliefOf(objective, placement);
  return relief.size > 0 ? exchanged(objective, placement, relief) : null;
}

function exchanged({ model }: Objective, { slotOf, workers }: Placement, exchange: Exchange): Placement {
  const priorities = slotPrioritiesOf(model, []);
  const successor = new Map<number, number>();
  for (const own of groupedBy(workers, (slot) => model.slots.node[slot])) {
    const to = exchange.get(model.slots.node[own[0]]);
    const slots = to === undefined ? own : slotsByPriority(model, to, priorities);
    for (const [at, slot] of own.entries()) successor.set(slot, slots[at]);
  }
  const moved = (slot: number): number => successor.get(slot) ?? slot;
  return { slotOf: slotOf.map(moved), workers: workers.map(moved).sort() };
}
