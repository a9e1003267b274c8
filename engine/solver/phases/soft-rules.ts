import type { Steps } from '../../lib/steps.ts';
import type { Model } from '../../model/model.ts';
import { Objective, type Solution } from '../../objective/objective.ts';
import { betterOf, isBetter } from '../../objective/order.ts';
import { disprove } from '../infeasibility/disprove.ts';
import { hasChoiceOfWorkers } from '../select/selection.ts';
import { withRulesHard, withSettings } from '../variants.ts';
import { searchByPenalties, selectAndSearch } from './select-workers.ts';

/** How many broken rules are tried one by one, when they cannot all be kept. */
const MOST_TRIED = 4;

/**
 * Constraint hardening, as in MaxSAT. Workers are chosen for the hard limits, so a soft rule may break only because they
 * are the wrong ones. This solves again at the lowest effort with the broken rules made hard, all together and then one
 * at a time. If that gives a better placement, it solves once more in full, with every rule hard that this one keeps.
 */
export function* mendSoftRules(objective: Objective, found: Solution): Steps<Solution> {
  const { model } = objective;
  if (found.score.softBroken === 0 || !hasChoiceOfWorkers(model)) return found;
  const quick = withSettings(model, { effort: 'fast' });
  let best = found;
  let broken = objective.brokenRules(best.slotOf);
  const singly = broken.length > 1 ? broken.slice(0, MOST_TRIED).map((rule) => [rule]) : [];
  for (const tried of [broken, ...singly]) {
    const conceded = broken.filter((rule) => !tried.includes(rule));
    if (conceded.length === broken.length) continue;
    const rival = yield* solveVariant(objective, withRulesHard(quick, conceded));
    if (!rival || !isBetter(rival.score, best.score)) continue;
    best = rival;
    broken = objective.brokenRules(best.slotOf);
  }
  if (best === found || model.settings.effort === 'fast') return best;
  return betterOf(best, yield* solveVariant(objective, withRulesHard(model, broken))) ?? best;
}

function* solveVariant(objective: Objective, variant: Model): Steps<Solution | null> {
  if (disprove(variant)) return null;
  const stricter = new Objective(variant, objective.usable);
  const found = (yield* selectAndSearch(stricter)) ?? (yield* searchByPenalties(stricter));
  return found && objective.solution(found);
}
