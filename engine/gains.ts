import type { Gain, Plan } from '../schemas/plan.ts';
import { Refusal } from '../schemas/refusal.ts';
import type { SchedulerId } from '../schemas/scheduler.ts';
import { certify } from './check/check.ts';
import { asPart, type Steps } from './lib/steps.ts';
import { exceeds } from './lib/tolerance.ts';
import { warning } from './lib/words.ts';
import { imbalanceOf, loadingsOf } from './measure/balance.ts';
import { changesOf } from './measure/changes.ts';
import { placedOnly } from './measure/placed.ts';
import { monthlyPriceOf } from './measure/price.ts';
import type { Model, Placement } from './model/model.ts';
import { workersByNode } from './model/network.ts';
import { compareScores } from './objective/order.ts';
import { gainOver, type Rated, rate } from './report/rating.ts';
import { verdictOf } from './report/verdict.ts';
import { schedule } from './schedulers/registry.ts';
import { slotsUsedBy } from './solver/select/selection.ts';
import { withSettings } from './solver/variants.ts';

interface Replanning {
  readonly scheduler: SchedulerId;
  readonly model: Model;
  readonly current: Rated | null;
}

/** Adds to the plan what each of `options.budgets` buys. Its progress follows that of the plan, which is one more part. */
export function* withGains<P extends Plan>(plan: P, { scheduler, model, current }: Replanning): Steps<P> {
  const { settings } = model;
  if (!current || settings.budgets.length === 0) return plan;
  const outcomes: Rated[] = [];
  for (const [index, maxMoves] of settings.budgets.entries()) {
    const capped = withSettings(model, { maxMoves });
    const placement = yield* asPart(placeIfPossible(scheduler, capped), index + 1, settings.budgets.length + 1);
    if (placement)
      outcomes.push(rate({ model: capped, placement, checked: certify(capped, placement), author: scheduler }));
  }
  // A plan within a small budget is also within a larger one, so a larger budget never shows a worse plan.
  outcomes.sort((a, b) => compareScores(a.score, b.score));
  const gains: Gain[] = [];
  const warnings = [...plan.warnings];
  for (const budget of settings.budgets) {
    const best = outcomes.find(({ score }) => !exceeds(score.moves, budget));
    if (best) {
      gains.push({ budget, ...figuresOf(current, best) });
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

function figuresOf(current: Rated, planned: Rated): Omit<Gain, 'budget'> {
  const { model, placement, score, prediction } = planned;
  const changes = model.current && changesOf(model, model.current, placement.slotOf);
  return {
    moves: changes?.moves ?? 0,
    workersRestarted: changes?.restarts ?? 0,
    cost: score.cost,
    imbalance: imbalanceOf(loadingsOf(placedOnly(model, placement.slotOf), placement)),
    nodes: workersByNode(model, slotsUsedBy(placement.slotOf)).size,
    gain: gainOver(current, planned),
    throughput: prediction.throughput,
    ...(model.prices && { monthlyPrice: monthlyPriceOf(model, placement.slotOf) }),
    action: verdictOf(current, planned).action,
  };
}
