import type { Steps } from '../../lib/steps.ts';
import { exceeds } from '../../lib/tolerance.ts';
import type { Model } from '../../model/model.ts';
import { Objective, type Solution } from '../../objective/objective.ts';
import { betterOf } from '../../objective/order.ts';
import { bestNear, isSmall, optimumOf } from '../exact/exact.ts';
import { disprove } from '../infeasibility/disprove.ts';
import { leastMovesOf } from '../infeasibility/least-moves.ts';
import { type PhaseName, presetOf } from '../presets.ts';
import { exchangeNodes } from '../select/exchange.ts';
import { hasChoiceOfWorkers } from '../select/selection.ts';
import { withoutRedundantRules } from '../variants.ts';
import { fillEmptyWorkers } from './empty-workers.ts';
import { solveWithFewestFreeRestarts } from './forced-moves.ts';
import { searchByPenalties, selectAndSearch } from './select-workers.ts';
import { mendSoftRules } from './soft-rules.ts';
import { hasUncountedLimits, packByBreakout } from './tight.ts';

/** What one phase hands to the next. */
interface SolverState {
  readonly model: Model;
  readonly objective: Objective;
  /** The best that the local search has found, and the best of an exact search that ran out of work. */
  best: Solution | null;
  unproved: Solution | null;
}

/** Returns true when `best` is final, even if it is null, so that no later phase runs. */
type Phase = (state: SolverState) => Steps<boolean>;

/** Every phase that a preset may list, in the order in which they are listed. */
const PHASES: Readonly<Record<PhaseName, Phase>> = {
  /** Stops at once when counting proves that there is no placement, or none within `maxMoves`. */
  // biome-ignore lint/correctness/useYield: every phase is a generator
  *presolve({ model }) {
    const { current, settings, rules, resources } = model;
    const mayNotFit = rules.length + resources.length > 0 || model.workerMemoryMb < Infinity || model.slots.count === 0;
    if (mayNotFit && disprove(model)) return true;
    return current !== null && settings.maxMoves < Infinity && exceeds(leastMovesOf(model, current), settings.maxMoves);
  },

  /** Under `maxRestarts`, finds how few restarts the forced moves take, and solves with only that many free. */
  *forcedMoves(state) {
    state.best = yield* solveWithFewestFreeRestarts(state.model, solve);
    return state.best !== null;
  },

  /** Solves a small job to optimality. */
  *exact(state) {
    if (!isSmall(state.model)) return false;
    const { best, isProved } = yield* optimumOf(state.objective, { left: presetOf(state.model).exactWork });
    state[isProved ? 'best' : 'unproved'] = best;
    return isProved && (yield* PHASES.finish(state));
  },

  /** Selects workers, and places the tasks on them by partitioning and local search. */
  *search(state) {
    state.best = yield* selectAndSearch(state.objective);
    return false;
  },

  /** Packs a cluster with almost no room to spare, where the packer fails or the local search cannot move. */
  *breakout(state) {
    state.best = yield* packByBreakout(state.objective, state.best);
    return false;
  },

  /** A last try when nothing has been found, for the rules that no packing search follows. */
  *penaltySearch(state) {
    if (hasUncountedLimits(state.model)) state.best ??= yield* searchByPenalties(state.objective);
    return false;
  },

  /** Looks for other workers on which the soft rules that are broken hold. */
  *softRules(state) {
    state.best &&= yield* mendSoftRules(state.objective, state.best);
    return false;
  },

  /** For a small job with too many sets of workers to list: solves exactly on those near the best so far. */
  *exactNeighbours(state) {
    const best = betterOf(state.unproved, state.best);
    // With no choice of workers this repeats the exact search, only with a better placement to prune by.
    const workLimit = { left: presetOf(state.model).exactWork / (hasChoiceOfWorkers(state.model) ? 2 : 8) };
    state.best =
      best && isSmall(state.model)
        ? yield* bestNear(state.objective, [...new Set([best, state.best ?? best])], workLimit)
        : best;
    return false;
  },

  /** Moves whole nodes' tasks to better nodes, and gives empty workers tasks where that is no worse. */
  *finish(state) {
    state.best &&= yield* exchangeNodes(state.objective, state.best);
    state.best &&= yield* fillEmptyWorkers(state.objective, state.best);
    return true;
  },
};

/** The best placement of every task that the phases of the model's effort find, or null. */
export function* solve(given: Model): Steps<Solution | null> {
  const model = withoutRedundantRules(given);
  const state: SolverState = { model, objective: new Objective(model), best: null, unproved: null };
  for (const name of presetOf(model).phases) if (yield* PHASES[name](state)) break;
  return state.best;
}
