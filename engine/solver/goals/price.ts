import { sum } from 'd3-array';
import { descending, groupedBy } from '../../lib/collections.ts';
import { asPart, type Steps } from '../../lib/steps.ts';
import type { Model, Placement } from '../../model/model.ts';
import { byLevel, RACK } from '../../model/network.ts';
import { Objective, type Solution } from '../../objective/objective.ts';
import { bestOf, compareScores } from '../../objective/order.ts';
import { presetOf } from '../presets.ts';
import { exchangeNodes } from '../select/exchange.ts';
import { roomOf } from '../select/node-order.ts';
import { slotsUsedBy } from '../select/selection.ts';
import { forTraffic, withMessageWeights, withUtilisationCap } from '../variants.ts';
import { CheapestNodes } from './cheapest-nodes.ts';
import { scored } from './choice.ts';
import { searchOn } from './inner.ts';

/** For each trial that the effort allows, the sets of nodes that may fail to hold the tasks. */
const FAILURES_A_TRIAL = 6;
/** Where bytes between racks have a price, the other levels only break ties. */
const UNPRICED_LEVEL_COST = 1e-3;

/**
 * Finds the cheapest nodes that hold the job without overload, in the whole cluster and in a few of its racks, since
 * bytes between racks may outweigh a dearer node. Each set gets a short search, and the best a full one.
 */
export function* cheapest(objective: Objective, known: readonly Solution[]): Steps<Placement> {
  const { model, usable } = objective;
  const { goalTrials } = presetOf(model);
  const capped = usable.weighsUtilisation ? withUtilisationCap(model, usable) : model;
  const proxy = proxyOf(model);
  const found = [...known];
  const least = bestOf(known).score;
  const starts = known.filter(({ score }) => compareScores(score, least, 'price') === 0).map(({ slotOf }) => slotOf);
  const search = function* (variant: Model, start: Int32Array): Steps<void> {
    const searched = yield* searchOn(new Objective(variant), { workers: slotsUsedBy(start), start });
    found.push(...[start, searched?.slotOf].flatMap((slotOf) => scored(objective, slotOf) ?? []));
  };
  const pools = poolsOf(model, usable.nodes).slice(0, 1 + goalTrials);
  for (const [at, pool] of pools.entries()) {
    const nodes = new CheapestNodes(capped, pool, at === 0 ? FAILURES_A_TRIAL * goalTrials : goalTrials);
    const start = yield* asPart(nodes.search(starts), at, 2 * pools.length);
    if (start) yield* asPart(search(forTraffic(proxy, { effort: 'fast' }), start), at, 2 * pools.length);
  }
  yield* asPart(search(proxy, bestOf(found).slotOf), 1, 2);
  const best = yield* exchangeNodes(objective, bestOf(found));
  return { slotOf: best.slotOf, workers: best.workers };
}

/** The model in which least traffic stands in for the price of bytes. */
function proxyOf(model: Model): Model {
  const packed = forTraffic(model, { placement: 'pack', imbalance: model.settings.imbalance });
  if (!model.prices?.perGb || model.nodes.rackIds.length === 1) return packed;
  const levelCosts = byLevel((level) => (level === RACK ? 1 : UNPRICED_LEVEL_COST));
  return { ...withMessageWeights(packed, (bytes) => bytes), levelCosts };
}

/** All the nodes; then in turn a rack alone, and the racks up to it. Those with most room for the money come first. */
function poolsOf(model: Model, nodes: readonly number[]): (readonly number[])[] {
  const room = roomOf(model);
  const racks = descending(
    groupedBy(nodes, (node) => model.nodes.rack[node]),
    (rack) => sum(rack, (node) => room[node]) / (sum(rack, (node) => model.prices?.perHour[node]) || 1),
  );
  if (racks.length === 1) return [nodes];
  const unions = (at: number): number[][] => (at > 0 && at + 1 < racks.length ? [racks.slice(0, at + 1).flat()] : []);
  return [nodes, ...racks.slice(0, presetOf(model).goalTrials).flatMap((rack, at) => [rack, ...unions(at)])];
}
