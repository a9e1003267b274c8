import type { Steps } from '../../lib/steps.ts';
import type { Model } from '../../model/model.ts';
import type { Rule } from '../../model/rule.ts';
import { betterOf, ranked, SOFT, type Solution } from '../../objective/objective.ts';
import type { UsableNodes } from '../../objective/usable-nodes.ts';
import { ConstraintSet } from '../../state/constraint-set.ts';
import { scoreOf } from '../improve/search.ts';
import { disprove } from '../infeasibility/disprove.ts';
import { briefOf } from './briefing.ts';

/** How many broken rules are tried one by one, when they cannot all be kept. */
const MOST_TRIED = 4;

type Solver = (model: Model, usable: UsableNodes) => Steps<Solution | null>;

/**
 * Workers are chosen for the hard limits, so a soft rule may break only because they are the wrong ones. This solves again,
 * briefly, with broken rules made hard, and in full for the last set of them that gave a better placement.
 */
export function* withSoftRulesMended(
  model: Model,
  usable: UsableNodes,
  found: Solution,
  solver: Solver,
): Steps<Solution> {
  const hasChoice = model.settings.placement === 'pack' || model.workerCount < model.slots.count;
  if (found.rank[SOFT] === 0 || !hasChoice) return found;
  const solved = function* (stricter: Model): Steps<Solution | null> {
    const result = disprove(stricter) ? null : yield* solver(stricter, usable);
    return result && ranked(model, usable, result, scoreOf(briefOf(model, result.workers), result.slotOf));
  };
  const brief: Model = { ...model, settings: { ...model.settings, effort: 'fast' } };
  let best = found;
  let broken = brokenBy(model, best);
  const singly = broken.length > 1 ? broken.slice(0, MOST_TRIED).map((rule) => [rule]) : [];
  for (const tried of [broken, ...singly]) {
    const conceded = broken.filter((rule) => !tried.includes(rule));
    if (conceded.length === broken.length) continue;
    const rival = yield* solved(keepingAllBut(brief, conceded));
    if (!rival || betterOf(best, rival) === best) continue;
    best = rival;
    broken = brokenBy(model, best);
  }
  if (best === found || model.settings.effort === 'fast') return best;
  return betterOf(best, yield* solved(keepingAllBut(model, broken))) ?? best;
}

const brokenBy = (model: Model, { slotOf }: Solution): readonly Rule[] =>
  new ConstraintSet(model).placeAll(slotOf).broken();

function keepingAllBut(model: Model, conceded: readonly Rule[]): Model {
  const stillSoft = new Set(conceded);
  return { ...model, rules: model.rules.map((rule) => ({ ...rule, soft: stillSoft.has(rule) })) };
}
