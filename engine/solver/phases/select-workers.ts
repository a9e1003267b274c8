import { groupedBy } from '../../lib/collections.ts';
import { asPart, type Steps } from '../../lib/steps.ts';
import { linkOverloadsOf } from '../../measure/links.ts';
import { nodesWithSlots, workersByNode } from '../../model/network.ts';
import type { Objective, Solution } from '../../objective/objective.ts';
import { betterOf, isBetter } from '../../objective/order.ts';
import { pack } from '../construct/packer.ts';
import { search } from '../improve/search.ts';
import { searchInputOf } from '../problem/input.ts';
import { awayFromOthers, exchangeNodes } from '../select/exchange.ts';
import { largestFirst, roomOf } from '../select/node-order.ts';
import { packSelections } from '../select/pack.ts';
import { hasChoiceOfWorkers, type WorkerSelection } from '../select/selection.ts';
import { proportionalWorkers, slotsInRounds, spreadSelections, toppedUp } from '../select/spread.ts';
import { withLinkCap, withUtilisationCap } from '../variants.ts';
import { STRETCHES } from './overload.ts';
import { searchWorkers } from './search-workers.ts';

/** The share of the work with which each of several selections is tried, before the best gets it all. */
const TRIAL_SHARE = 0.15;

/** The outer loop: proposes sets of workers, has each searched, and keeps the best by the whole objective. */
export const selectAndSearch = (objective: Objective): Steps<Solution | null> =>
  objective.model.settings.placement === 'pack' ? packed(objective) : spread(objective);

function* spread(objective: Objective): Steps<Solution | null> {
  const { model, usable } = objective;
  const ideal = spreadSelections(model, usable);
  let best = yield* onWiderLinks(objective, ideal, yield* race(objective, ideal.map(unstarted)));
  const roomier = best && awayFromOthers(objective, best);
  if (roomier) best = betterOf(best, yield* race(objective, [{ workers: roomier.workers, start: roomier.slotOf }]));
  if (!hasChoiceOfWorkers(model) || best?.score.softBroken === 0) return best;
  // The packer picks the workers that the rules need, and the others are chosen around them.
  const nodes = largestFirst(model, nodesWithSlots(model), usable.weight);
  const start =
    (yield* pack(model, slotsInRounds(model, nodes, ideal[0]), ['tight'])) ??
    (yield* pack(model, slotsInRounds(model, largestFirst(model, nodes, roomOf(model))), ['tight', 'even']));
  if (!start) return best;
  const workers = toppedUp(model, usable, start);
  const isSpreadWorse = best && isBetter(best.score, objective.bound(workers), 'overload');
  return isSpreadWorse ? best : betterOf(best, yield* race(objective, [{ workers, start }]));
}

const unstarted = (workers: Int32Array): WorkerSelection => ({ workers, start: null });

/** When a link stays overloaded, tries the workers that would be chosen if the links had caps. */
function* onWiderLinks(
  objective: Objective,
  tried: readonly Int32Array[],
  best: Solution | null,
): Steps<Solution | null> {
  const { model, usable } = objective;
  if (!best?.score.overload || linkOverloadsOf(model, best.slotOf).length === 0) return best;
  const known = new Set(tried.map(String));
  const others = spreadSelections(withLinkCap(model, 1, true), usable).filter((workers) => !known.has(String(workers)));
  return betterOf(best, yield* race(objective, others.map(unstarted)));
}

function* packed(objective: Objective): Steps<Solution | null> {
  const { model, usable } = objective;
  const capped = usable.weighsUtilisation ? STRETCHES.map((stretch) => withUtilisationCap(model, usable, stretch)) : [];
  for (const variant of [...capped, model]) {
    const selections = yield* packSelections(variant, usable);
    if (selections.length === 0) continue;
    const best = yield* withNodesExchanged(objective, yield* race(objective, selections));
    const isLeast = best && variant === capped[0] && linkOverloadsOf(model, best.slotOf).length === 0;
    if (isLeast || best?.score.overload === 0) return best;
    return betterOf(best, yield* widened(objective, selections[0], best));
  }
  return null;
}

/** Other nodes change which tasks are best together, so an exchange that lowers the cost is followed by a search. */
function* withNodesExchanged(objective: Objective, found: Solution | null): Steps<Solution | null> {
  const exchanged = found && (yield* exchangeNodes(objective, found));
  if (!exchanged || !isBetter(exchanged.score, found.score, 'restarts')) return exchanged;
  return betterOf(exchanged, yield* searchWorkers(objective, { workers: exchanged.workers, start: exchanged.slotOf }));
}

/**
 * The fewest nodes that the packer finds may be too few: it ignores `maxLink` and failover, and cannot minimise overload.
 * This adds 1, 2, 4 and so on more workers, on new nodes first, until a search finds a placement without overload.
 */
function* widened(objective: Objective, tight: WorkerSelection, rival: Solution | null): Steps<Solution | null> {
  const { model, usable } = objective;
  const fewest = workersByNode(model, tight.workers).size;
  const most = Math.min(model.workerCount, model.slots.count, tight.workers.length + usable.nodes.length - fewest);
  let best = rival;
  for (let more = 1; tight.start && tight.workers.length + (more >> 1) < most; more *= 2) {
    const workerCount = Math.min(most, tight.workers.length + more);
    const workers = toppedUp({ ...model, workerCount }, usable, tight.start);
    best = betterOf(best, yield* searchWorkers(objective, { workers, start: tight.start }, TRIAL_SHARE));
    if (best?.score.overload === 0) break;
  }
  const selections = [
    ...(best ? [{ workers: best.workers, start: best.slotOf }] : []),
    ...(best?.score.overload === 0 ? [] : [{ workers: proportionalWorkers(model, usable), start: null }]),
  ];
  return betterOf(best, yield* race(objective, selections));
}

/** Racing, in one round: a short search of each selection, and a full one of the winner. */
function* race(objective: Objective, selections: readonly WorkerSelection[]): Steps<Solution | null> {
  const distinct = groupedBy(selections, ({ workers }) => workers.join()).map(([first]) => first);
  if (distinct.length === 1) return yield* searchWorkers(objective, distinct[0]);
  let best: Solution | null = null;
  for (const [at, selection] of distinct.entries())
    best = betterOf(best, yield* asPart(searchWorkers(objective, selection, TRIAL_SHARE), at, 2 * distinct.length));
  if (!best) return null;
  return betterOf(best, yield* asPart(searchWorkers(objective, { workers: best.workers, start: best.slotOf }), 1, 2));
}

/** For when nothing has been found: a short local search may still get there, through placements that break the limits. */
export function* searchByPenalties(objective: Objective): Steps<Solution | null> {
  const { model, usable } = objective;
  if (model.rules.some(({ kind }) => kind === 'failover')) return null;
  return objective.solution(
    yield* search(searchInputOf(model, proportionalWorkers(model, usable), { workShare: TRIAL_SHARE })),
  );
}
