import type { Metrics, Verdict, Violation } from '../../schemas/plan.ts';
import { exceeds } from '../lib/tolerance.ts';
import { counted, percent } from '../lib/words.ts';
import { overloadOf } from '../measure/overload.ts';
import type { Judged } from './answer.ts';

/** The share of the current cost that a plan saves. Negative when it costs more. */
export function gainOver(currentCost: number, cost: number): number {
  const differs = exceeds(currentCost, cost) || exceeds(cost, currentCost);
  return differs && currentCost > 0 ? (currentCost - cost) / currentCost : 0;
}

export function verdictOf(current: Judged, planned: Judged, before: Metrics, after: Metrics): Verdict {
  const { settings } = planned.model;
  const apply = (reason: string): Verdict => ({ action: 'apply', reason });
  const [violation] = current.checked.violations;
  if (violation) return apply(`The current placement ${faultOf(current, violation)}. ${violation.detail}`);
  const { imbalance, slack, minGain } = settings;
  const lopsided = imbalance !== null && exceeds(1 + before.imbalance, 1 + imbalance + slack);
  if (lopsided && exceeds(1 + before.imbalance, 1 + after.imbalance))
    return apply(`The plan lowers the imbalance from ${percent(before.imbalance)} to ${percent(after.imbalance)}.`);
  if (settings.placement === 'pack' && after.nodes < before.nodes)
    return apply(`The plan frees ${counted(before.nodes - after.nodes, 'node')}.`);
  const gain = gainOver(before.cost, after.cost);
  const saving = `The plan lowers cost by ${percent(gain)} with ${counted(after.moves, 'move')}`;
  if (gain > 0 && !exceeds(minGain, gain)) return apply(`${saving}.`);
  if (after.moves === 0) return { action: 'keep', reason: 'The plan is the current placement.' };
  const reason =
    gain > 0
      ? `${saving}, less than the ${percent(minGain)} of \`minGain\`.`
      : 'The plan costs no less than the current placement.';
  const merits = [
    exceeds(overloadOf(current.model, current.placement.slotOf), overloadOf(planned.model, planned.placement.slotOf)) &&
      'lowers the observed CPU above `maxUtilisation`',
    mendsSoftRules(current, planned) && 'breaks fewer soft rules',
    settings.placement === 'spread' &&
      after.nodes > before.nodes &&
      `uses ${counted(after.nodes - before.nodes, 'more node')}`,
  ].filter(Boolean);
  const aside = merits.length > 0 ? ` It ${merits.join(' and ')}, which the verdict does not weigh.` : '';
  return { action: 'keep', reason: reason + aside };
}

const mendsSoftRules = (current: Judged, planned: Judged): boolean =>
  planned.checked.brokenSoftRules.length < current.checked.brokenSoftRules.length;

function faultOf({ model }: Judged, { code }: Violation): string {
  if (code !== 'unplaced') return 'breaks a hard limit';
  return model.current?.entries.includes(undefined) ? 'is partial' : 'uses a node or slot that is gone';
}
