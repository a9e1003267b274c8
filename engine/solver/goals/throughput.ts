import { greatest, sum } from 'd3-array';
import type { Warning } from '../../../schemas/plan.ts';
import { UsableNodes } from '../../constraints/usable-nodes.ts';
import { groupedBy } from '../../lib/collections.ts';
import { asPart, type Steps } from '../../lib/steps.ts';
import { percent, warning } from '../../lib/words.ts';
import { sumByNode } from '../../measure/traffic.ts';
import type { Model, Placement, Settings } from '../../model/model.ts';
import { Objective, type Solution } from '../../objective/objective.ts';
import { analyseLoad } from '../../predict/analysis.ts';
import { DEFAULT_COSTS } from '../../predict/costs.ts';
import { headroomOf } from '../../predict/forecast.ts';
import { serviceDemandOf } from '../../predict/service-demand.ts';
import { isSmall } from '../exact/exact.ts';
import { disprove } from '../infeasibility/disprove.ts';
import { presetOf } from '../presets.ts';
import { coveringNodes } from '../select/cover.ts';
import { exchangeNodes } from '../select/exchange.ts';
import { largestFirst } from '../select/node-order.ts';
import { proportionalWorkers, withBestSlots } from '../select/spread.ts';
import { forTraffic, withLinkCap, withMessageWeights, withSettings } from '../variants.ts';
import { relieveBottleneck } from './bottleneck.ts';
import { chosenFrom, heldBackWarnings, scored } from './choice.ts';
import { searchOn } from './inner.ts';
import { slicesOn } from './slices.ts';

/** The fullest node sets the throughput, so the search is held to a closer balance than the default goal's. */
const IMBALANCE = 0.05;
const CORRECTED_IMBALANCE = 0.02;
/** The share of `fast`'s work that each number of workers gets, and of the request's effort that the best then gets. */
const TRIAL_SHARE = 0.5;
const FINAL_SHARE = 0.25;
/** The most that one correction changes a node's share of the load. */
const MOST_CORRECTION = 1.5;
/** Each step holds every link to this share of the fullest one's utilisation. */
const LINK_CAP = 0.9;
const LINK_STEPS = 2;
const LIGHT_LOAD_HEADROOM = 3;

/**
 * A line search over the number of workers, by bisection around the best so far. The winner is searched again at the
 * full effort, its nodes' shares are corrected by what the prediction makes of it, and last its bottleneck is relieved:
 * a link by a cap on all links, and anything else by moving single tasks.
 */
export function* fastest(objective: Objective, known: readonly Solution[]): Steps<Placement> {
  const { model } = objective;
  const { goalTrials } = presetOf(model);
  const found = [...known];
  const add = (solution: Solution | null): void => {
    const judged = scored(objective, solution?.slotOf);
    if (judged) found.push(judged);
  };
  const proxy = proxyOf(model, known[0]);
  const oneANode = Math.min(model.workerCount, new UsableNodes(proxy).nodes.length);
  const tried = new Set<number>();
  // One worker takes no search, and is a peak of its own: it keeps no connections.
  add(yield* searchCount(proxy, 1));
  for (let count: number | undefined = oneANode; count !== undefined && tried.size < goalTrials; ) {
    tried.add(count);
    if (count > 1) add(yield* asPart(searchCount(proxy, count), tried.size - 1, 2 * goalTrials));
    count = nextCount([1, ...tried, known[0].workers.length], chosenFrom(found).workers.length);
  }
  for (const [{ workers }] of groupedBy(found, (each) => each.workers.length)) {
    const sliced = scored(objective, slicesOn(proxy, workers));
    if (sliced) found.push(sliced);
  }
  if (model.settings.effort !== 'fast') {
    if (!isSmall(model)) add(yield* asPart(searchAgain(proxy, chosenFrom(found), {}, FINAL_SHARE), 1, 2));
    const best = chosenFrom(found);
    if (model.settings.imbalance === null)
      add(
        yield* searchAgain(withCorrectedShares(proxy, model, best), best, {
          effort: 'fast',
          imbalance: CORRECTED_IMBALANCE,
        }),
      );
    // Between two nodes, every byte that crosses is on both links, so there is none to shift it to.
    for (let step = 0; step < LINK_STEPS && oneANode > 2; step++) {
      const start = chosenFrom(found);
      const capped = withLinksCapped(proxy, model, start);
      if (!capped) break;
      // More nodes have more links, which does not show until the fullest is relieved.
      const widest = found.find(({ workers }) => workers.length === oneANode) ?? start;
      for (const each of new Set([start, widest])) add(yield* searchAgain(capped, each, { effort: 'fast' }));
      if (chosenFrom(found) === start) break;
    }
  }
  found.push(yield* relieveBottleneck(objective, chosenFrom(found)));
  found.push(yield* exchangeNodes(objective, chosenFrom(found)));
  const best = chosenFrom(found);
  const alternatives = groupedBy(found, ({ workers }) => workers.length)
    .map((rivals) => (rivals.includes(best) ? best : chosenFrom(rivals)))
    .sort((a, b) => a.workers.length - b.workers.length);
  const warnings = [...extrapolationWarnings(model, known), ...heldBackWarnings(model, best, found)];
  return { slotOf: best.slotOf, workers: best.workers, alternatives, warnings };
}

/** Under light load most of a worker's CPU goes on waiting, which says little of the work in a message. */
function extrapolationWarnings(model: Model, known: readonly Solution[]): Warning[] {
  const headroom = 1 / Math.max(...known.map(({ score }) => score.bottleneckLoad));
  if (model.calibration || model.snapshots.every(({ cpu }) => !cpu) || headroom < LIGHT_LOAD_HEADROOM) return [];
  const detail =
    `The job was observed at about ${percent(1 / headroom)} of its predicted throughput, so the choice of workers rests on a long extrapolation. ` +
    'Observe it under more load, or post what you measure as observations.';
  return [warning('extrapolated', detail, [])];
}

/** The middle of the wider of the two gaps beside the best count. Undefined when both are closed. */
function nextCount(tried: readonly number[], best: number): number | undefined {
  const below = Math.max(0, ...tried.filter((count) => count < best));
  const above = Math.min(Infinity, ...tried.filter((count) => count > best));
  const end = greatest(
    [below, above].filter((count) => count > 0 && count < Infinity && Math.abs(count - best) > 1),
    (count) => Math.abs(count - best),
  );
  return end && Math.round((end + best) / 2);
}

/**
 * The model in which least traffic, within balance, stands in for throughput. A message weighs what it takes of the
 * resource that fills first, and a node's share follows its speed.
 */
function proxyOf(model: Model, { slotOf }: Solution): Model {
  const { workerHopCpuUs, byteCpuNs } = model.calibration?.costs ?? DEFAULT_COSTS;
  const { bottleneck, situation } = analyseLoad(model, slotOf);
  const weigh = (bytes: number): number =>
    bottleneck?.kind === 'link' ? 1 + bytes : workerHopCpuUs + (byteCpuNs * bytes) / 1000;
  const proxy = withMessageWeights(forTraffic(model, { imbalance: model.settings.imbalance ?? IMBALANCE }), weigh);
  // A limit that the request states is on its own measure of load.
  if (model.settings.imbalance !== null) return proxy;
  const { cores, othersCores, ghz } = model.nodes;
  const hasClocks = !ghz.includes(NaN);
  const weight = cores.map((free, node) => Math.max(0, free - othersCores[node]) * (hasClocks ? ghz[node] : 1));
  const declared = situation.traffic.cpu ? null : serviceDemandOf(situation).cores;
  return {
    ...proxy,
    nodes: { ...model.nodes, weight },
    snapshots: proxy.snapshots.map((snapshot) => ({ ...snapshot, load: snapshot.cpu ?? declared ?? snapshot.load })),
  };
}

/** Up to one worker a node, they go to the fastest nodes that the rules allow. */
function* searchCount(proxy: Model, workerCount: number): Steps<Solution | null> {
  const model = { ...forTraffic(proxy, { effort: 'fast', placement: 'spread' }), workerCount };
  // The packer takes longer to give up on too few workers than a search takes on enough.
  if (disprove(model)) return null;
  const objective = new Objective(model);
  const { usable } = objective;
  if (workerCount > usable.nodes.length)
    return yield* searchOn(objective, { workers: proportionalWorkers(model, usable), start: null }, TRIAL_SHARE);
  const nodes = coveringNodes(model, usable, largestFirst(model, usable.nodes, usable.weight), true);
  const firstSlots = nodes.map((node) => model.nodes.firstSlot[node]);
  return yield* searchOn(objective, { workers: withBestSlots(model, firstSlots, []), start: null }, TRIAL_SHARE);
}

function searchAgain(
  proxy: Model,
  { workers, slotOf }: Solution,
  settings: Partial<Settings>,
  workShare = 1,
): Steps<Solution | null> {
  const model = { ...forTraffic(proxy, { ...settings, placement: 'spread' }), workerCount: workers.length };
  return searchOn(new Objective(model), { workers, start: slotOf }, workShare);
}

/**
 * One step of a fixed-point iteration. Balance sees neither the CPU that hops take nor a worker's own, so each node's
 * share becomes the load that it has, times the factor by which the prediction says that this could grow.
 */
function withCorrectedShares(proxy: Model, model: Model, { slotOf }: Solution): Model {
  const { nodes, snapshot } = analyseLoad(model, slotOf);
  const loads = sumByNode(proxy, slotOf, proxy.snapshots[snapshot].load);
  const costs = model.calibration?.costs ?? DEFAULT_COSTS;
  const capacities = loads.map((load, node) => {
    const station = nodes?.[node];
    return station && load > 0 ? load * headroomOf(station, costs) : 0;
  });
  const { weight } = proxy.nodes;
  const scale = sum(weight, (amount, node) => (capacities[node] > 0 ? amount : 0)) / sum(capacities);
  const corrected = weight.map((amount, node) =>
    capacities[node] > 0 && scale > 0
      ? Math.min(amount * MOST_CORRECTION, Math.max(amount / MOST_CORRECTION, capacities[node] * scale))
      : amount,
  );
  return { ...proxy, nodes: { ...proxy.nodes, weight: corrected } };
}

/** The fewest bytes in all may still crowd one link. Null unless observed traffic fills a link first. */
function withLinksCapped(proxy: Model, model: Model, { slotOf }: Solution): Model | null {
  const { bottleneck } = analyseLoad(model, slotOf);
  if (bottleneck?.kind !== 'link' || model.estimated) return null;
  const { rules } = withLinkCap(withSettings(proxy, { maxUtilisation: LINK_CAP * bottleneck.work }), 1, true);
  return { ...proxy, rules };
}
