import { exceeds } from '../../lib/tolerance.ts';
import type { Score } from '../../objective/order.ts';
import { isBetter } from '../../objective/order.ts';
import { COLUMNS, type ExactInput, WIDTH } from './block-terms.ts';
import type { SharedBudget } from './budgets.ts';
import { type SubsetBounds, sumPrecedes, type WorkLimit } from './subset-dp.ts';
import type { Branch } from './tree.ts';

const WORK_PER_SPLIT = 40;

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
  /** The score to beat, as it stands. */
  target(): Score | undefined;
  /** Is called with each complete placement whose bound beats the target. The sets are by slot. */
  visit(sets: ReadonlyMap<number, number>): void;
}

/**
 * Depth-first branch and bound. It branches on the set of tasks that each half of a branch takes, the most promising
 * split first, and its bounds come from `SubsetBounds`. `base` holds what no placement on these workers changes.
 */
export function branchAndBound(subproblem: Subproblem, root: Branch, base: Score): void {
  const { input, bounds, budgets, workLimit } = subproblem;
  const { all, twins } = input.tables;
  const sets = new Map<number, number>();

  const descend = (open: OpenBranch | null, bound: Score, spent: readonly number[]): void => {
    if (!open) {
      subproblem.visit(sets);
      return;
    }
    const { branch, set, next } = open;
    if (!branch.halves) {
      sets.set(branch.slots[0], set);
      descend(next, bound, spent);
      return;
    }
    const [first, second] = branch.halves;
    const [firstRows, secondRows] = [bounds.rowsOf(first), bounds.rowsOf(second)];
    const { least, parts } = splitsOf(branch, set, firstRows, secondRows, twins);
    workLimit.left -= parts.length * WORK_PER_SPLIT;
    const narrower = { ...bound };
    const besides = budgets.map((each, at) => spent[at] - (each.coversHalves ? each.ownOf(branch, set) : 0));
    for (const part of parts) {
      if (workLimit.left < 0) return;
      const rest = set ^ part;
      for (let term = 0; term < WIDTH; term++) {
        const more = firstRows[part * WIDTH + term] + secondRows[rest * WIDTH + term] - least[term];
        const total = bound[COLUMNS[term]] + more;
        narrower[COLUMNS[term]] = total > 1e-12 * least[term] ? total : 0;
      }
      if (!isBetter(narrower, subproblem.target())) continue;
      const more = budgets.map((each, at) => besides[at] + each.ownOf(first, part) + each.ownOf(second, rest));
      if (isWithin(budgets, more))
        descend({ branch: first, set: part, next: { branch: second, set: rest, next } }, narrower, more);
    }
  };

  const spent = budgets.map((each) => each.fixed + each.ownOf(root, all));
  if (!isWithin(budgets, spent)) return;
  const rows = bounds.rowsOf(root);
  const bound = { ...base };
  for (let term = 0; term < WIDTH; term++) bound[COLUMNS[term]] += rows[all * WIDTH + term];
  if (rows[all * WIDTH] < Infinity && isBetter(bound, subproblem.target()))
    descend({ branch: root, set: all, next: null }, bound, spent);
}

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
