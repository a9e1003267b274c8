import type { ComparisonRow } from '../../schemas/comparison.ts';
import { exceeds } from '../lib/tolerance.ts';
import type { Settings } from '../model/model.ts';

export type Entrant = Omit<ComparisonRow, 'rank' | 'balanced'>;

/** Best first. Cost alone would crown whichever plan piles the most on one worker, so balance outranks it. */
export function ranked(entrants: readonly Entrant[], settings: Settings): ComparisonRow[] {
  const allowed = allowedImbalance(entrants, settings);
  const rows = entrants.map(({ scheduler, ...entrant }): ComparisonRow => {
    const balanced = entrant.imbalance === null ? null : !exceeds(1 + entrant.imbalance, 1 + allowed);
    return { rank: null, scheduler, ...entrant, balanced };
  });
  const finished = rows.filter(({ metrics }) => metrics);
  for (const row of finished)
    row.rank = 1 + finished.filter((other) => beats(demerits(other, settings), demerits(row, settings))).length;
  return rows.sort((a, b) => (a.rank ?? rows.length + 1) - (b.rank ?? rows.length + 1));
}

/** The balance limit; or where a hot task or a tight cluster puts that beyond every row, `slack` above the best. */
function allowedImbalance(entrants: readonly Entrant[], { imbalance, slack }: Settings): number {
  if (imbalance === null) return Infinity;
  const valid = entrants.flatMap((entrant) => (entrant.violations.length === 0 ? (entrant.imbalance ?? []) : []));
  const least = Math.min(...valid);
  return valid.length > 0 && exceeds(1 + least, 1 + imbalance) ? least + slack : imbalance;
}

const demerits = ({ violations, unplaced, balanced, metrics }: ComparisonRow, { placement }: Settings): number[] => [
  violations.length > 0 ? 1 : 0,
  unplaced ?? 0,
  placement === 'pack' ? (metrics?.nodes ?? 0) : 0,
  balanced ? 0 : 1,
  metrics?.cost ?? 0,
];

function beats(ours: readonly number[], theirs: readonly number[]): boolean {
  for (const [i, own] of ours.entries()) {
    if (exceeds(theirs[i], own)) return true;
    if (exceeds(own, theirs[i])) return false;
  }
  return false;
}
