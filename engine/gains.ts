import type { Gain, Plan } from '../schemas/plan.ts';
import { Refusal } from '../schemas/refusal.ts';
import type { SchedulerId } from '../schemas/scheduler.ts';
import { certify } from './check/check.ts';
import { asPart, type Steps } from './lib/steps.ts';
import { exceeds } from './lib/tolerance.ts';
import { warning } from './lib/words.ts';
import { imbalanceOf, loadingsOf } from './measure/balance.ts';
import { changesOf } from './measure/changes.ts';
import { costOf } from './measure/cost.ts';
import { placedOnly } from './measure/placed.ts';
import { type Current, type Model, NOWHERE, type Placement } from './model/model.ts';
import { gainOver } from './report/verdict.ts';
import { schedule } from './schedulers/registry.ts';

interface BudgetOutcome {
  readonly figures: Omit<Gain, 'budget' | 'gain'>;
  readonly movesSpent: number;
  /** In the order of preference. Less is better. */
  readonly rank: readonly number[];
}

/** Adds to the plan what each of `options.budgets` buys. Its progress follows that of the plan, which is one more part. */
export function* withGains<P extends Plan>(plan: P, scheduler: SchedulerId, model: Model): Steps<P> {
  const { current, settings } = model;
  const { currentMetrics } = plan;
  if (!current || !currentMetrics || settings.budgets.length === 0) return plan;
  const outcomes: BudgetOutcome[] = [];
  for (const [index, maxMoves] of settings.budgets.entries()) {
    const capped = { ...model, settings: { ...settings, maxMoves } };
    const placement = yield* asPart(placeIfPossible(scheduler, capped), index + 1, settings.budgets.length + 1);
    if (placement) outcomes.push(outcomeOf(capped, current, placement));
  }
  // A plan within a small budget is also within a larger one, so a larger budget never shows a worse plan.
  outcomes.sort((a, b) => a.rank.map((place, at) => place - b.rank[at]).find((lead) => lead !== 0) ?? 0);
  const gains: Gain[] = [];
  const warnings = [...plan.warnings];
  for (const budget of settings.budgets) {
    const best = outcomes.find(({ movesSpent }) => !exceeds(movesSpent, budget));
    if (best) {
      gains.push({ budget, ...best.figures, gain: gainOver(currentMetrics.cost, best.figures.cost) });
    } else {
      const detail = `\`gains\` has no entry for the budget ${budget}: no plan within the hard limits was found for it.`;
      warnings.push(warning('budget-too-small', detail, []));
    }
  }
  return { ...plan, warnings, gains };
}

function* placeIfPossible(scheduler: SchedulerId, model: Model): Steps<Placement | null> {
  try {
    return yield* schedule(scheduler, model);
  } catch (error) {
    if (error instanceof Refusal && (error.kind === 'impossible' || error.kind === 'none-found')) return null;
    throw error;
  }
}

function outcomeOf(model: Model, current: Current, placement: Placement): BudgetOutcome {
  const { settings, slots } = model;
  const { brokenSoftRules } = certify(model, placement);
  const running = placedOnly(model, placement.slotOf);
  const { moves, movesSpent, restarts } = changesOf(model, current, placement.slotOf);
  const imbalance = imbalanceOf(loadingsOf(running, placement));
  const cost = costOf(running, placement.slotOf);
  const used = placement.slotOf.filter((slot) => slot !== NOWHERE);
  const nodes = new Set(used.map((slot) => slots.node[slot])).size;
  const excess = exceeds(1 + imbalance, 1 + (settings.imbalance ?? Infinity)) ? imbalance : 0;
  return {
    figures: { moves, workersRestarted: restarts, cost, imbalance, nodes },
    movesSpent,
    rank: [-used.length, settings.placement === 'pack' ? nodes : 0, excess, brokenSoftRules.length, cost, movesSpent],
  };
}
