import { differ } from '../lib/tolerance.ts';
import { balanceExcess } from './terms/balance.ts';
import { contention } from './terms/contention.ts';
import { cost } from './terms/cost.ts';
import { bottleneckLoad, price } from './terms/goals.ts';
import { hardExcess, unplaced } from './terms/hard-limits.ts';
import { moves, restarts } from './terms/migration.ts';
import { packedNodes } from './terms/nodes.ts';
import { overload } from './terms/overload.ts';
import { softBroken } from './terms/soft-rules.ts';
import { disproportion, sharingWorkers, wastedWorkers } from './terms/spread.ts';
import type { Term } from './terms/term.ts';

/** The order of preference: a lexicographic objective, in which each term outranks all that follow it. */
export const TERMS = {
  hardExcess,
  unplaced,
  wastedWorkers,
  sharingWorkers,
  disproportion,
  overload,
  packedNodes,
  balanceExcess,
  softBroken,
  bottleneckLoad,
  price,
  cost,
  restarts,
  moves,
  contention,
} satisfies Record<string, Term>;

export type TermName = keyof typeof TERMS;
export type Score = Record<TermName, number>;

export const ORDER = Object.keys(TERMS) as readonly TermName[];
const RESOLUTIONS = ORDER.map((name) => TERMS[name].resolution ?? 0);
const TIES = ORDER.map((name) => TERMS[name].tie ?? 0);

export const scoreFrom = (measure: (term: Term) => number): Score =>
  Object.fromEntries(ORDER.map((name) => [name, measure(TERMS[name])])) as Score;

/** No placement is better than this. */
export const ZERO_SCORE: Readonly<Score> = scoreFrom(() => 0);

/** The spread terms say how `auto` chooses its workers. They are no merit when placements of any origin are compared. */
export const withoutSpreadTerms = (score: Score): Score => ({
  ...score,
  wastedWorkers: 0,
  sharingWorkers: 0,
  disproportion: 0,
});

/** Negative when the first is better and positive when the second is. With `before`, only earlier terms count. */
export function compareScores(a: Score, b: Score, before?: TermName): number {
  for (let at = 0; at < ORDER.length && ORDER[at] !== before; at++) {
    const one = a[ORDER[at]];
    const other = b[ORDER[at]];
    if (isDecisive(one, other, at)) return one < other ? -1 : 1;
  }
  return 0;
}

const isDecisive = (one: number, other: number, at: number): boolean =>
  differ(one, other) &&
  (one === 0 || other === 0 || Math.abs(one - other) > RESOLUTIONS[at] + TIES[at] * Math.max(one, other));

/** A score as an array in the order of preference, for hot loops. */
export const vectorOf = (score: Score): number[] => ORDER.map((name) => score[name]);

/** `isBetter` for two vectors. */
export function isVectorBetter(a: readonly number[], b: readonly number[]): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at] && isDecisive(a[at], b[at], at)) return a[at] < b[at];
  return false;
}

/** Any score is better than none. */
export const isBetter = (score: Score, other: Score | undefined, before?: TermName): boolean =>
  !other || compareScores(score, other, before) < 0;

/** The first, unless the second is better. */
export const betterOf = <Scored extends { readonly score: Score }>(
  a: Scored | null,
  b: Scored | null,
): Scored | null => (b && isBetter(b.score, a?.score) ? b : a);

/** The first of the best. There must be at least one. */
export const bestOf = <Scored extends { readonly score: Score }>(all: readonly Scored[]): Scored =>
  all.reduce((best, next) => (isBetter(next.score, best.score) ? next : best));

/** Whether it breaks a hard limit, the balance or skew limit, or a soft rule. */
export const violatesLimits = (score: Score): boolean => score.hardExcess + score.balanceExcess + score.softBroken > 0;

/**
 * The terms that the local search follows, as the weights of a sum that ranks almost as the order does. Cost weighs 1,
 * and the others are in units of the highest possible cost. The remaining terms judge the search's result.
 */
export const STRICT_WEIGHTS = {
  hardExcess: 1e10,
  balanceExcess: 1e6,
  softBroken: 8,
  restarts: 1e-10,
  moves: 1e-13,
} as const satisfies Partial<Score>;
