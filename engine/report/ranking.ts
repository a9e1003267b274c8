import type { ComparisonRow } from '../../schemas/comparison.ts';
import { exceeds } from '../lib/tolerance.ts';
import { percent, warning } from '../lib/words.ts';
import type { Settings } from '../model/model.ts';
import { decisiveDifference } from '../objective/margins.ts';
import { bestOf, compareScores } from '../objective/order.ts';
import { isSlower, type Rated, speedUpOf } from './rating.ts';

export interface Entrant {
  readonly row: Omit<ComparisonRow, 'rank' | 'balanced'>;
  /** Null for a scheduler that failed. */
  readonly rated: Rated | null;
}

/** Best first, by the order of preference. As in the verdict, a lower cost does not make up for a lower throughput. */
export function ranked(entrants: readonly Entrant[], settings: Settings): ComparisonRow[] {
  const finished = entrants.flatMap(({ rated }) => rated ?? []);
  const ranks = ranksOf(finished);
  const allowed = allowedImbalance(entrants, settings);
  const rows = entrants.map(({ row: { scheduler, ...row }, rated }): ComparisonRow => {
    const balanced = row.imbalance === null ? null : !exceeds(1 + row.imbalance, 1 + allowed);
    const warnings = [...row.warnings, ...(rated ? slownessWarnings(rated, finished) : [])];
    return { rank: (rated && ranks.get(rated)) ?? null, scheduler, ...row, warnings, balanced };
  });
  return rows.sort((a, b) => (a.rank ?? rows.length + 1) - (b.rank ?? rows.length + 1));
}

/** A topological sort by `outruns`, in which the order of preference chooses among the rows that are free to come next. */
function ranksOf(all: readonly Rated[]): Map<Rated, number> {
  const ranks = new Map<Rated, number>();
  for (let left = all; left.length > 0; left = left.filter((each) => !ranks.has(each))) {
    const free = left.filter((each) => !left.some((rival) => outruns(rival, each)));
    const { score } = bestOf(free);
    const rank = ranks.size + 1;
    for (const each of free) if (compareScores(each.score, score) === 0) ranks.set(each, rank);
  }
  return ranks;
}

/** Whether `fast` is predicted to be clearly faster, and `slow` has nothing but its cost to show for that. */
function outruns(fast: Rated, slow: Rated): boolean {
  if (!isSlower(fast, slow)) return false;
  const difference = decisiveDifference(slow.model.settings, fast, slow);
  return !difference?.isBetter || difference.term === 'cost';
}

/** For a row that only its throughput puts behind another. */
function slownessWarnings(slow: Rated, all: readonly Rated[]): ComparisonRow['warnings'] {
  const rivals = all.filter((rival) => outruns(rival, slow) && compareScores(slow.score, rival.score) <= 0);
  if (rivals.length === 0) return [];
  const fast = bestOf(rivals);
  const loss = percent(1 - (speedUpOf(fast, slow) ?? 1));
  const detail = `It is predicted to sustain ${loss} less than \`${fast.author ?? 'current'}\`, so it ranks below that whatever its cost.`;
  return [warning('lower-throughput', detail, [])];
}

/** For the label `balanced`: the limit, or where a hot task or a tight cluster puts that beyond every row, `slack` above the best. */
function allowedImbalance(entrants: readonly Entrant[], { imbalance, slack }: Settings): number {
  if (imbalance === null) return Infinity;
  const valid = entrants.flatMap(({ row }) => (row.violations.length === 0 ? (row.imbalance ?? []) : []));
  const least = Math.min(...valid);
  return valid.length > 0 && exceeds(1 + least, 1 + imbalance) ? least + slack : imbalance;
}
