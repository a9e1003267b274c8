import { sizeOf } from '../../lib/bit-set.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { isVectorBetter, ORDER, type Score, vectorOf } from '../../objective/order.ts';
import { COLUMNS, type ExactInput, WIDTH } from './block-terms.ts';
import type { SharedBudget } from './budgets.ts';
import { type SubsetBounds, sumPrecedes, type WorkLimit } from './subset-dp.ts';
import type { Branch } from './tree.ts';

/** In the units of `WorkLimit`. */
const WORK_PER_BRANCH = 60;
const WORK_PER_SPLIT = 40;

/** Positions in a score's vector: of each column, and of two terms. */
const POSITIONS = COLUMNS.map((name) => ORDER.indexOf(name));
const EXCESS = ORDER.indexOf('balanceExcess');
const COST = ORDER.indexOf('cost');

/** A branch with its tasks, which are yet to be split. */
interface OpenBranch {
  readonly branch: Branch;
  readonly set: number;
  readonly next: OpenBranch | null;
}

export interface Subproblem {
  readonly input: ExactInput;
  readonly bounds: SubsetBounds;
  readonly budgets: readonly SharedBudget[];
  readonly workLimit: WorkLimit;
  /** The score to beat. Only `visit` changes it. */
  target(): Score | undefined;
  /** Takes each complete placement whose bound beats the target, as sets by slot. Returns its score if it is valid. */
  visit(sets: ReadonlyMap<number, number>): Score | undefined;
}

/**
 * Depth-first branch and bound. It branches on the set of tasks that each half of a branch takes, the most promising
 * split first, and its bounds come from `SubsetBounds`. `base` holds what no placement on these workers changes.
 *
 * The bounds fall short on `sticky` flows, by a gap that depends only on where the tasks of those flows are. So those
 * tasks are placed first, and the gap found at one complete placement tightens the bound of all that agree on them.
 */
export function branchAndBound(subproblem: Subproblem, root: Branch, base: Score): void {
  const { input, bounds, budgets, workLimit } = subproblem;
  const { all, twins, sticky } = input.tables;
  const sets = new Map<number, number>();
  const gaps = new Map<number, Gap>();
  const gapTasks = sticky === all ? 0 : sticky;
  const targetVector = (): number[] | undefined => {
    const score = subproblem.target();
    return score && vectorOf(score);
  };
  let target = targetVector();
  const raised = vectorOf(base);
  const mayWin = (bound: readonly number[], key: number): boolean => {
    if (!target) return true;
    const gap = key === 0 ? undefined : gaps.get(key);
    if (!gap) return isVectorBetter(bound, target);
    for (let at = 0; at < bound.length; at++) raised[at] = bound[at];
    raised[EXCESS] += gap.balanceExcess;
    raised[COST] += gap.cost;
    return isVectorBetter(raised, target);
  };

  /** `key` has a digit for each task in `gapTasks`: 0 until it is placed, then 1 + its worker's position. */
  const descend = (open: OpenBranch | null, bound: readonly number[], spent: readonly number[], key: number): void => {
    if (!open) {
      const score = !gaps.has(key) || mayWin(bound, key) ? subproblem.visit(sets) : undefined;
      if (score && gapTasks !== 0) gaps.set(key, gapBetween(bound, score));
      if (score) target = targetVector();
      return;
    }
    const { branch, set, next } = open;
    if (!branch.halves) {
      sets.set(branch.slots[0], set);
      const digit = 1 + root.slots.indexOf(branch.slots[0]);
      const longer = key + digit * placeValueOf(set & gapTasks, root.slots.length + 1);
      if (!gaps.has(longer) || mayWin(bound, longer)) descend(next, bound, spent, longer);
      return;
    }
    const [first, second] = branch.halves;
    const [firstRows, secondRows] = [bounds.rowsOf(first), bounds.rowsOf(second)];
    const { least, parts } = splitsOf(branch, set, firstRows, secondRows, twins);
    workLimit.left -= WORK_PER_BRANCH + (1 << sizeOf(set)) + parts.length * WORK_PER_SPLIT;
    const narrower = bound.slice();
    const besides = budgets.map((each, at) => spent[at] - (each.coversHalves ? each.ownOf(branch, set) : 0));
    for (const part of parts) {
      if (workLimit.left < 0) return;
      const rest = set ^ part;
      for (let term = 0; term < WIDTH; term++) {
        const more = firstRows[part * WIDTH + term] + secondRows[rest * WIDTH + term] - least[term];
        const total = bound[POSITIONS[term]] + more;
        narrower[POSITIONS[term]] = total > 1e-12 * least[term] ? total : 0;
      }
      if (!mayWin(narrower, key)) continue;
      const more =
        budgets.length === 0
          ? spent
          : budgets.map((each, at) => besides[at] + each.ownOf(first, part) + each.ownOf(second, rest));
      if (isWithin(budgets, more))
        descend(queued(first, part, queued(second, rest, next, gapTasks), gapTasks), narrower, more, key);
    }
  };

  const spent = budgets.map((each) => each.fixed + each.ownOf(root, all));
  if (!isWithin(budgets, spent)) return;
  const rows = bounds.rowsOf(root);
  const bound = vectorOf(base);
  for (let term = 0; term < WIDTH; term++) bound[POSITIONS[term]] += rows[all * WIDTH + term];
  if (rows[all * WIDTH] < Infinity && mayWin(bound, 0))
    descend({ branch: root, set: all, next: null }, bound, spent, 0);
}

/** The list with this branch in front, or if it has none of the `urgent` tasks, behind the branches that have some. */
function queued(branch: Branch, set: number, list: OpenBranch | null, urgent: number): OpenBranch {
  if (!list || set & urgent || !(list.set & urgent)) return { branch, set, next: list };
  return { branch: list.branch, set: list.set, next: queued(branch, set, list.next, urgent) };
}

/** The number that has, in this base, the digit 1 for each task of the set. Twelve digits in base 13 are exact. */
function placeValueOf(set: number, base: number): number {
  let value = 0;
  for (let rest = set, place = 1; rest !== 0; rest >>= 1, place *= base) if (rest & 1) value += place;
  return value;
}

/** What a bound leaves out. */
type Gap = Pick<Score, 'balanceExcess' | 'cost'>;

const shortfall = (bound: number, actual: number): number => (exceeds(actual, bound) ? actual - bound : 0);

const gapBetween = (bound: readonly number[], score: Score): Gap => ({
  balanceExcess: shortfall(bound[EXCESS], score.balanceExcess),
  cost: shortfall(bound[COST], score.cost),
});

const isWithin = (budgets: readonly SharedBudget[], spent: readonly number[]): boolean =>
  budgets.every(({ limit }, at) => !exceeds(spent[at], limit));

/** The subsets that the first half could take, with the best in front, and the terms of that best split. */
function splitsOf(
  branch: Branch,
  set: number,
  first: Float64Array,
  second: Float64Array,
  twins: number,
): { least: Float64Array; parts: number[] } {
  const lowest = branch.isUniform ? set & -set : 0;
  const least = new Float64Array(WIDTH).fill(Infinity);
  const parts: number[] = [];
  for (let part = set; ; part = (part - 1) & set) {
    const atFirst = part * WIDTH;
    const atSecond = (set ^ part) * WIDTH;
    // Symmetry breaking: of two interchangeable tasks, the first half never takes only the later.
    const isCanonical = (part & lowest) === lowest && (part & twins & ((set ^ part) << 1)) === 0;
    if (isCanonical && first[atFirst] + second[atSecond] < Infinity) {
      parts.push(part);
      if (sumPrecedes(first, atFirst, second, atSecond, least, 0)) {
        for (let term = 0; term < WIDTH; term++) least[term] = first[atFirst + term] + second[atSecond + term];
        parts[parts.length - 1] = parts[0];
        parts[0] = part;
      }
    }
    if (part === 0) return { least, parts };
  }
}
