// Whether the advice is worth a restart, and what its reader should know of each component.
import { groups } from 'd3-array';
import type { Verdict, Warning } from '../../schemas/plan.ts';
import { figure, listed, quote, warning } from '../lib/words.ts';
import type { Sized } from './size.ts';

const NOTHING_MEASURED =
  'No component reported both work and busy time, so nothing was measured. ' +
  'If the job is idle, ask again under load; otherwise check its metrics.';

const isUnmeasured = (sized: readonly Sized[]): boolean => sized.every(({ advice }) => advice.taskRate === null);

function keptInDoubt(sized: readonly Sized[]): Warning[] {
  return groups(sized, ({ keptBy }) => keptBy).flatMap(([doubt, kept]) => {
    const ids = kept.map(({ stage }) => stage.id);
    return doubt ? warning(doubt.code, `Scaling down was withheld for ${listed(ids)}: ${doubt.detail}`, ids) : [];
  });
}

export const sizingWarnings = (sized: readonly Sized[]): Warning[] => [
  ...(isUnmeasured(sized) ? [warning('nothing-measured', NOTHING_MEASURED, [])] : []),
  ...sized.flatMap(warningsAbout),
  ...sized.flatMap(lopsided),
  ...keptInDoubt(sized),
];

function lopsided({ stage: { id }, spread }: Sized): Warning[] {
  const detail =
    `${quote(id)} is sized as if its busiest task will keep ${figure(spread.skew)} times the mean load. ` +
    'Look for a slow node, or give its `grouping` or `partitions`.';
  return spread.isLopsided ? [warning('uneven-load', detail, [id])] : [];
}

function warningsAbout({ advice, stage }: Sized): Warning[] {
  const { id, limitedBy, taskRate, targetRate, reason } = advice;
  const unmeasured = taskRate === null && (targetRate > 0 || stage.rate > 0);
  const code = limitedBy ?? (unmeasured ? 'not-measured' : undefined);
  return code ? [warning(code, `${quote(id)}: ${reason}`, [id])] : [];
}

export function verdictOf(sized: readonly Sized[]): Verdict {
  const pressing = sized.filter((each) => each.pressing).map((each) => each.stage.id);
  if (pressing.length > 0) return { action: 'apply', reason: `Resizing is worth a restart for ${listed(pressing)}.` };
  const stuck = sized.filter(({ advice }) => advice.limitedBy !== null).map((each) => each.stage.id);
  if (stuck.length > 0) return { action: 'keep', reason: `Resizing will not bring ${listed(stuck)} to the target.` };
  if (isUnmeasured(sized)) return { action: 'keep', reason: NOTHING_MEASURED };
  const doubt = sized.find(({ keptBy }) => keptBy)?.keptBy;
  if (doubt) return { action: 'keep', reason: `It is not safe to scale down: ${doubt.detail}` };
  return {
    action: 'keep',
    reason: 'No measured component is far enough from the target utilisation to be worth a restart.',
  };
}
