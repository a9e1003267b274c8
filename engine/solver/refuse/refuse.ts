import { type Fault, Refusal } from '../../../schemas/refusal.ts';
import { isCounted, scopeOf } from '../../constraints/kinds/registry.ts';
import type { Prover } from '../../constraints/proof.ts';
import { runToEnd, type Steps } from '../../lib/steps.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { counted, listed } from '../../lib/words.ts';
import { type Current, type Model, NOWHERE, type TaskRange } from '../../model/model.ts';
import type { Rule } from '../../model/rule.ts';
import { Objective } from '../../objective/objective.ts';
import { Packer } from '../construct/packer.ts';
import { isSmall, newWorkLimit, optimumOf } from '../exact/exact.ts';
import { MOST_NAMED } from '../infeasibility/conflict.ts';
import { disprove, refusalFor } from '../infeasibility/disprove.ts';
import { leastMovesOf } from '../infeasibility/least-moves.ts';
import { packWhatFits } from '../partial/what-fits.ts';
import { hasUncountedLimits } from '../phases/tight.ts';
import { roomiestSlots } from '../select/spread.ts';
import { withoutBudgets, withoutPreferences } from '../variants.ts';
import type { Repair } from './least-budget.ts';

/** The share of the packer's work that goes to finding what came nearest. */
const NEAR_MISS_SHARE = 0.1;

/** Says why no placement was found: only the budgets, if there are repairs, or else the limits themselves. */
export function* refusalOf(model: Model, repairs: readonly Repair[]): Steps<Refusal> {
  if (model.current && repairs.length > 0) return budgetRefusalOf(model, model.current, repairs);
  const refusal = refusalFor(model, [], disprove(model) ? disprove : thoroughProver());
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
    if (!hasUncountedLimits(bare) && new Packer(bare, roomiestSlots(bare), 'tight').firstFit(false).length === 0)
      return null;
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

function budgetRefusalOf(model: Model, current: Current, repairs: readonly Repair[]): Refusal {
  const { settings } = model;
  const isProved = repairs.some(({ isLeast }) => isLeast) || exceeds(leastMovesOf(model, current), settings.maxMoves);
  const faults = repairs.map((repair): Fault => {
    const { minimises: budget, isLeast, maxMoves, maxRestarts } = repair;
    if (!budget) {
      const detail = `\`current\` breaks a hard limit, and both budgets are too small to mend it. \`maxMoves\` of ${maxMoves} with \`maxRestarts\` of ${maxRestarts} would do.`;
      return { pointer: '/options', detail };
    }
    const detail = `\`current\` breaks a hard limit, and ${isProved ? 'cannot be mended' : 'no way was found to mend it'} within \`${budget}\` of ${settings[budget]}. The least that ${isLeast ? 'would' : 'was found to'} do is ${repair[budget]}.`;
    return { pointer: `/options/${budget}`, detail };
  });
  return new Refusal(isProved ? 'impossible' : 'none-found', faults);
}

/** What came nearest, for a refusal without a proof. */
function* nearMissOf(model: Model): Steps<Fault[]> {
  const slotOf = yield* packWhatFits(withoutBudgets(model), NEAR_MISS_SHARE);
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
