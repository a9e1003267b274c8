import { exceeds } from '../../lib/tolerance.ts';
import { COST, EXCESS, MOVES, OVERLOAD, precedes, type Rank, RESTARTS } from '../../objective/objective.ts';
import type { SharedBudget } from './budgets.ts';
import { type SubsetBounds, sumPrecedes, type WorkLimit } from './subset-dp.ts';
import { type ExactInput, TERMS } from './terms.ts';
import type { Branch } from './tree.ts';

/** By term: its place in a rank. */
const PLACES = [OVERLOAD, EXCESS, COST, RESTARTS, MOVES];
const STEPS_PER_SPLIT = 40;

/** A branch with its tasks, which are yet to be split. */
interface OpenBranch {
  readonly branch: Branch;
  readonly set: number;
  readonly next: OpenBranch | null;
}

export interface Subproblem {
  readonly input: ExactInput;
  readonly bounds: SubsetBounds;
  readonly allowances: readonly SharedBudget[];
  readonly workLimit: WorkLimit;
  /** The rank to beat, as it stands. */
  target(): Rank | undefined;
  /** Hears of each whole deal whose bound beats the target. The sets are by slot. */
  visit(sets: ReadonlyMap<number, number>, bound: Rank): void;
}

/** Branch and bound: splits the tasks down the tree, the most promising way first. `base` holds what no deal changes. */
export function branchAndBound(dealing: Subproblem, root: Branch, base: Rank): void {
  const { input, bounds, allowances, workLimit } = dealing;
  const { all, twins } = input.tables;
  const sets = new Map<number, number>();

  const play = (hand: OpenBranch | null, bound: Rank, spent: readonly number[]): void => {
    if (!hand) {
      dealing.visit(sets, bound);
      return;
    }
    const { branch, set, next } = hand;
    if (!branch.halves) {
      sets.set(branch.slots[0], set);
      play(next, bound, spent);
      return;
    }
    const [first, second] = branch.halves;
    const [firstRows, secondRows] = [bounds.rowsOf(first), bounds.rowsOf(second)];
    const { least, parts } = splitsOf(branch, set, firstRows, secondRows, twins);
    workLimit.left -= parts.length * STEPS_PER_SPLIT;
    const narrower = [...bound];
    const besides = allowances.map((each, at) => spent[at] - (each.coversHalves ? each.ownOf(branch, set) : 0));
    for (const part of parts) {
      if (workLimit.left < 0) return;
      const rest = set ^ part;
      for (let term = 0; term < TERMS; term++) {
        const more = firstRows[part * TERMS + term] + secondRows[rest * TERMS + term] - least[term];
        const sum = bound[PLACES[term]] + more;
        narrower[PLACES[term]] = sum > 1e-12 * least[term] ? sum : 0;
      }
      if (!precedes(narrower, dealing.target())) continue;
      const more = allowances.map((each, at) => besides[at] + each.ownOf(first, part) + each.ownOf(second, rest));
      if (isWithin(allowances, more))
        play({ branch: first, set: part, next: { branch: second, set: rest, next } }, narrower, more);
    }
  };

  const spent = allowances.map((each) => each.fixed + each.ownOf(root, all));
  if (!isWithin(allowances, spent)) return;
  const rows = bounds.rowsOf(root);
  const bound = [...base];
  for (let term = 0; term < TERMS; term++) bound[PLACES[term]] += rows[all * TERMS + term];
  if (bound[OVERLOAD] < Infinity && precedes(bound, dealing.target()))
    play({ branch: root, set: all, next: null }, bound, spent);
}

const isWithin = (allowances: readonly SharedBudget[], spent: readonly number[]): boolean =>
  allowances.every(({ limit }, at) => !exceeds(spent[at], limit));

/** The parts of the set that the first half could take, the best first, and that one's terms. */
function splitsOf(
  branch: Branch,
  set: number,
  first: Float64Array,
  second: Float64Array,
  twins: number,
): { least: Float64Array; parts: number[] } {
  const lowest = branch.isUniform ? set & -set : 0;
  const least = new Float64Array(TERMS).fill(Infinity);
  const parts: number[] = [];
  for (let part = set; ; part = (part - 1) & set) {
    const atFirst = part * TERMS;
    const atSecond = (set ^ part) * TERMS;
    // Of twins, the first half takes the earlier.
    const isCanonical = (part & lowest) === lowest && (part & twins & ((set ^ part) << 1)) === 0;
    if (isCanonical && first[atFirst] + second[atSecond] < Infinity) {
      parts.push(part);
      if (sumPrecedes(first, atFirst, second, atSecond, least, 0)) {
        for (let term = 0; term < TERMS; term++) least[term] = first[atFirst + term] + second[atSecond + term];
        parts[parts.length - 1] = parts[0];
        parts[0] = part;
      }
    }
    if (part === 0) return { least, parts };
  }
}
