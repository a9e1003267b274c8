import type { Steps } from '../../lib/steps.ts';
import { asPart } from '../../lib/steps.ts';
import { exceeds } from '../../lib/tolerance.ts';
import type { Model } from '../../model/model.ts';
import { nodesWithSlots, workersByNode } from '../../model/network.ts';
import { betterOf, OVERLOAD, precedes, ranked, rankOfWorkers, SOFT, type Solution } from '../../objective/objective.ts';
import { UsableNodes } from '../../objective/usable-nodes.ts';
import { pack } from '../construct/packer.ts';
import { bestNear, isSmall, optimumOf } from '../exact/exact.ts';
import { search } from '../improve/search.ts';
import { leastMovesOf } from '../infeasibility/least-moves.ts';
import { largestFirst, roomOf } from '../select/node-order.ts';
import { packChoices } from '../select/pack.ts';
import { proportionalWorkers, slotsInRounds, spreadChoices, toppedUp } from '../select/spread.ts';
import { withUtilisationCap } from '../variants.ts';
import { Attempt, type WorkerSelection } from './attempt.ts';
import { briefOf } from './briefing.ts';
import { withSoftRulesMended } from './soft-rules.ts';

/** The share of the effort with which each of several choices of workers is tried, before the best gets it all. */
const TRIAL_SHARE = 0.15;
/** When `maxUtilisation` cannot be kept, these multiples of it are tried in turn. */
const STRETCHES = [1, 1.1, 1.25, 1.6];

/** The best placement of every task that it finds, or null. */
export function* solve(model: Model): Steps<Solution | null> {
  const { current, settings } = model;
  if (current && settings.maxMoves < Infinity && exceeds(leastMovesOf(model, current), settings.maxMoves)) return null;
  const usable = new UsableNodes(model);
  if (!isSmall(model)) return yield* bySearch(model, usable);
  const exact = yield* optimumOf(model, usable);
  if (exact.isProved) return exact.best;
  const found = yield* bySearch(model, usable);
  const best = betterOf(exact.best, found);
  return best && (yield* bestNear(model, usable, found && found !== best ? [best, found] : [best]));
}

/** The model without its preferences, for asking only whether any placement exists. */
export function forLimitsAlone(model: Model): Model {
  return {
    ...model,
    levelCosts: [0, 0, 0],
    rules: model.rules.filter((rule) => !rule.soft),
    settings: { ...model.settings, placement: 'spread', effort: 'fast', imbalance: null, maxSkew: Infinity },
    snapshots: model.snapshots.map((snapshot) => ({ ...snapshot, cpu: null })),
  };
}

export function* bySearch(model: Model, usable: UsableNodes): Steps<Solution | null> {
  const found = yield* onChosenWorkers(model, usable);
  return found && (yield* withSoftRulesMended(model, usable, found, onChosenWorkers));
}

function* onChosenWorkers(model: Model, usable: UsableNodes): Steps<Solution | null> {
  const best = yield* (model.settings.placement === 'pack' ? packed : spread)(model, usable);
  return best ?? (yield* unaided(model, usable));
}

function* spread(model: Model, usable: UsableNodes): Steps<Solution | null> {
  const ideal = spreadChoices(model, usable);
  const best = yield* race(
    model,
    usable,
    ideal.map((workers) => ({ workers, start: null })),
  );
  if (model.workerCount === model.slots.count || (best && best.rank[SOFT] === 0)) return best;
  // The packer picks the workers that the rules need, and the others are chosen around them.
  const nodes = largestFirst(model, nodesWithSlots(model), usable.weight);
  const start =
    (yield* pack(model, slotsInRounds(model, nodes, ideal[0]), ['tight'])) ??
    (yield* pack(model, slotsInRounds(model, largestFirst(model, nodes, roomOf(model))), ['tight', 'even']));
  if (!start) return best;
  const choice = { workers: toppedUp(model, usable, start), start };
  const isHopeless = best && precedes(best.rank, rankOfWorkers(model, usable, choice.workers), OVERLOAD);
  return isHopeless ? best : betterOf(best, yield* race(model, usable, [choice]));
}

function* packed(model: Model, usable: UsableNodes): Steps<Solution | null> {
  const views = usable.weighsUtilisation ? STRETCHES.map((stretch) => withUtilisationCap(model, usable, stretch)) : [];
  let best: Solution | null = null;
  for (const view of [...views, model]) {
    const choices = yield* packChoices(view, usable);
    if (choices.length === 0) continue;
    best = yield* race(model, usable, choices);
    if (best && (view === views[0] || best.rank[OVERLOAD] === 0)) return best;
    return betterOf(best, yield* widened(model, usable, choices[0], best));
  }
  return best;
}

/** The packer knows nothing of links and failover, and cannot minimise overload. For those, nodes are added. */
function* widened(
  model: Model,
  usable: UsableNodes,
  tight: WorkerSelection,
  rival: Solution | null,
): Steps<Solution | null> {
  const fewest = workersByNode(model, tight.workers).size;
  const most = Math.min(model.workerCount, model.slots.count, tight.workers.length + usable.nodes.length - fewest);
  let best = rival;
  for (let more = 1; tight.start && tight.workers.length + (more >> 1) < most; more *= 2) {
    const workerCount = Math.min(most, tight.workers.length + more);
    const workers = toppedUp({ ...model, workerCount }, usable, tight.start);
    best = betterOf(best, yield* new Attempt(model, usable, { workers, start: tight.start }, TRIAL_SHARE).run());
    if (best?.rank[OVERLOAD] === 0) break;
  }
  const everywhere = { workers: proportionalWorkers(model, usable), start: null };
  const isSettled = best && best.rank[OVERLOAD] === 0;
  const choices = [
    ...(best ? [{ workers: best.workers, start: best.slotOf }] : []),
    ...(isSettled ? [] : [everywhere]),
  ];
  return betterOf(best, yield* race(model, usable, choices));
}

/** A short search of each choice, and a full one of the winner. */
function* race(model: Model, usable: UsableNodes, choices: readonly WorkerSelection[]): Steps<Solution | null> {
  const distinct = choices.filter(
    ({ workers }, at) => choices.findIndex((other) => areSame(other.workers, workers)) === at,
  );
  if (distinct.length === 1) return yield* new Attempt(model, usable, distinct[0], 1).run();
  let best: Solution | null = null;
  for (const [at, choice] of distinct.entries()) {
    const trial = new Attempt(model, usable, choice, TRIAL_SHARE).run();
    best = betterOf(best, yield* asPart(trial, at, 2 * distinct.length));
  }
  if (!best) return null;
  const final = new Attempt(model, usable, { workers: best.workers, start: best.slotOf }, 1).run();
  return betterOf(best, yield* asPart(final, 1, 2));
}

const areSame = (a: Int32Array, b: Int32Array): boolean =>
  a.length === b.length && a.every((slot, at) => slot === b[at]);

/** The last resort where the packer has found nothing: the search may pass through placements that break the limits. */
function* unaided(model: Model, usable: UsableNodes): Steps<Solution | null> {
  if (model.rules.some(({ kind }) => kind === 'failover')) return null;
  const workers = proportionalWorkers(model, usable);
  const { slotOf, score } = yield* search(briefOf(model, workers));
  return score.hardExcess === 0 ? ranked(model, usable, { slotOf, workers }, score) : null;
}
