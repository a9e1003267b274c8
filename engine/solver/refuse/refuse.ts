import { type Fault, Refusal } from '../../../schemas/refusal.ts';
import { isCounted, scopeOf } from '../../constraints/kinds/registry.ts';
import type { Prover } from '../../constraints/proof.ts';
import type { Steps } from '../../lib/steps.ts';
import { runToEnd } from '../../lib/steps.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { counted, listed } from '../../lib/words.ts';
import { changesOf } from '../../measure/changes.ts';
import { type Current, isBudgeted, type Model, NOWHERE, type TaskRange } from '../../model/model.ts';
import type { Rule } from '../../model/rule.ts';
import { Objective } from '../../objective/objective.ts';
import { isSmall, newWorkLimit, optimumOf } from '../exact/exact.ts';
import { MOST_NAMED } from '../infeasibility/conflict.ts';
import { disprove, refusalFor } from '../infeasibility/disprove.ts';
import { leastMovesOf } from '../infeasibility/least-moves.ts';
import { packWhatFits } from '../partial/what-fits.ts';
import { solve } from '../phases/solve.ts';
import { withoutBudgets, withoutPreferences, withSettings } from '../variants.ts';

type BudgetName = 'maxMoves' | 'maxRestarts';

/** Says why no placement was found: the limits themselves, or only the budgets. */
export function* refusalOf(model: Model): Steps<Refusal> {
  const { current, settings } = model;
  const ofBudget = current && isBudgeted(settings) && !disprove(model) ? yield* budgetRefusalOf(model, current) : null;
  if (ofBudget) return ofBudget;
  const refusal = refusalFor(model, [], thoroughProver());
  return refusal.kind === 'impossible' ? refusal : new Refusal('none-found', yield* nearMissOf(model));
}

/** The quick proofs, and for a small model trying every placement. All its calls share one limit on work. */
function thoroughProver(): Prover {
  const workLimit = newWorkLimit();
  workLimit.left *= 3;
  return (model) => {
    const proof = disprove(model);
    if (proof || !isSmall(model) || workLimit.left < 0) return proof;
    const bare = withoutPreferences(model);
    const { best, isProved } = runToEnd(optimumOf(new Objective(bare), workLimit));
    if (best || !isProved) return null;
    const names = model.resources.map(({ name }) => `\`${name}\``);
    if (model.workerMemoryMb < Infinity) names.push('`workerMemoryMb`');
    const within = names.length > 0 ? ` and stays within ${names.join(', ')}` : '';
    const ruled = model.rules.some((rule) => !rule.soft);
    const detail = `Every placement of the ${counted(model.tasks.count, 'task')} on ${counted(model.workerCount, 'worker')} was tried, and none ${ruled ? `keeps the rules${within}` : within.slice(' and '.length)}.`;
    return ruled
      ? { pointer: '/constraints', detail }
      : { pointer: '/cluster/nodes', detail: `${detail} Add capacity, reserve less, or set \`options.partial\`.` };
  };
}

/** Null when the budgets are not what stands in the way. */
function* budgetRefusalOf(model: Model, current: Current): Steps<Refusal | null> {
  const bare = withoutPreferences(model);
  const free = yield* solve(withSettings(bare, { maxMoves: Infinity, maxRestarts: Infinity }));
  if (!free) return null;
  const floor = leastMovesOf(model, current);
  const isProved = exceeds(floor, model.settings.maxMoves) || (yield* isRuledOut(bare));
  const faults: Fault[] = [];
  for (const budget of ['maxMoves', 'maxRestarts'] as const) {
    const given = model.settings[budget];
    const unlimited = given < Infinity && (yield* solve(withSettings(bare, { [budget]: Infinity })));
    if (!unlimited) continue;
    let tooFew = Math.max(given, budget === 'maxMoves' ? floor - 1 : 0);
    let enough = spentBy(model, current, unlimited.slotOf)[budget];
    for (let trial = tooFew + 1; trial < enough; trial = Math.max(tooFew + 1, Math.floor((tooFew + enough) / 2))) {
      const found = yield* solve(withSettings(bare, { [budget]: trial }));
      if (found) enough = spentBy(model, current, found.slotOf)[budget];
      else tooFew = trial;
    }
    const isLeast =
      (budget === 'maxMoves' && enough === floor) || (yield* isRuledOut(withSettings(bare, { [budget]: enough - 1 })));
    const detail = `\`current\` breaks a hard limit, and ${isProved ? 'cannot be mended' : 'no way was found to mend it'} within \`${budget}\` of ${given}. The least that ${isLeast ? 'would' : 'was found to'} do is ${enough}.`;
    faults.push({ pointer: `/options/${budget}`, detail });
  }
  if (faults.length === 0) {
    const { maxMoves, maxRestarts } = spentBy(model, current, free.slotOf);
    const detail = `\`current\` breaks a hard limit, and both budgets are too small to mend it. \`maxMoves\` of ${maxMoves} with \`maxRestarts\` of ${maxRestarts} would do.`;
    faults.push({ pointer: '/options', detail });
  }
  return new Refusal(isProved ? 'impossible' : 'none-found', faults);
}

function spentBy(model: Model, current: Current, slotOf: Int32Array): Record<BudgetName, number> {
  const { movesSpent, restartsSpent } = changesOf(model, current, slotOf);
  return { maxMoves: Math.ceil(movesSpent - 1e-9), maxRestarts: restartsSpent };
}

function* isRuledOut(model: Model): Steps<boolean> {
  if (!isSmall(model)) return false;
  const { best, isProved } = yield* optimumOf(new Objective(model));
  return isProved && !best;
}

/** What came nearest, for a refusal without a proof. */
function* nearMissOf(model: Model): Steps<Fault[]> {
  const slotOf = yield* packWhatFits(withoutBudgets(model));
  const left = model.tasks.ids.filter((_, task) => slotOf[task] < 0);
  const opening = 'No placement within the hard limits was found, though one may exist.';
  const advice = 'Try a higher `effort` or another `seed`, add capacity, or set `options.partial`.';
  if (left.length > 0)
    return [
      {
        pointer: '/cluster/nodes',
        detail: `${opening} The best try left out ${counted(left.length, 'task')}: ${listed(left)}. ${advice}`,
      },
      ...rulesOnUnplaced(model, slotOf).map(({ index, label }) => ({
        pointer: `/constraints/${index}`,
        detail: `This rule binds a task that was left out: ${label}. Relax it, or mark it \`soft\`.`,
      })),
    ];
  const suspects = model.rules.filter((rule) => !rule.soft && !isCounted(rule)).slice(0, MOST_NAMED);
  if (suspects.length === 0) return [{ pointer: '/cluster/nodes', detail: `${opening} ${advice}` }];
  return suspects.map(({ index, label }) => ({
    pointer: `/constraints/${index}`,
    detail: `${opening} The tasks fit without the rules on the whole placement, among them: ${label}. Relax it, or mark it \`soft\`.`,
  }));
}

function rulesOnUnplaced({ rules }: Model, slotOf: Int32Array): Rule[] {
  const isLeftOut = ({ first, count }: TaskRange): boolean => slotOf.subarray(first, first + count).includes(NOWHERE);
  return rules.filter((rule) => !rule.soft && scopeOf(rule).some(isLeftOut)).slice(0, MOST_NAMED);
}
