import { differ } from '../../lib/tolerance.ts';
import { TERMS } from '../../objective/order.ts';
import { addTerms, EXCESS_COLUMN, type ExactInput, loadExcessOf, WIDTH } from './block-terms.ts';
import type { Branch } from './tree.ts';

/** The work that is left, shared by all parts of one exact search. A unit is about one step of the inner loop of `merge`. */
export interface WorkLimit {
  left: number;
}

const MOST_REMEMBERED = 100;

/** Whether the sum of two rows comes before a third. */
export function sumPrecedes(
  a: Float64Array,
  atA: number,
  b: Float64Array,
  atB: number,
  c: Float64Array,
  atC: number,
): boolean {
  for (let term = 0; term < WIDTH; term++) {
    const sum = a[atA + term] + b[atB + term];
    if (differ(sum, c[atC + term])) return sum < c[atC + term];
  }
  return false;
}

/**
 * Dynamic programming over subsets, as for set partitioning in O(3ⁿ), here up the tree of workers and with a row of terms
 * compared lexicographically in place of one cost. It gives the best row with which each branch can hold each set of
 * tasks. For most models that is exact. Budgets, `atLeast`, `sticky` flows and failover depend on several blocks at
 * once, and make it a lower bound.
 */
export class SubsetBounds {
  private readonly input: ExactInput;
  private readonly workLimit: WorkLimit;
  private readonly remembered: Map<string, Float64Array>;
  private readonly context: string;
  private readonly mostExcess: number;
  private readonly own = new Map<Branch, Float64Array>();

  /** Sets that lead to more than `mostExcess` are dropped. Rows are shared through `remembered` where `context` is equal. */
  constructor(
    input: ExactInput,
    workLimit: WorkLimit,
    mostExcess: number,
    remembered: Map<string, Float64Array>,
    context: string,
  ) {
    this.input = input;
    this.workLimit = workLimit;
    this.mostExcess = mostExcess * (1 + 1e-8) + (TERMS.balanceExcess.resolution ?? 0);
    this.remembered = remembered;
    this.context = `${context};${mostExcess};`;
    if (remembered.size > MOST_REMEMBERED) remembered.clear();
  }

  /** By set. */
  rowsOf(branch: Branch): Float64Array {
    const key = (): string => this.context + this.limitsOf(branch.slots.slice(0, 1)) + branch.key;
    const rows = this.own.get(branch) ?? this.remembered.get(key()) ?? this.compute(branch);
    if (!this.own.has(branch)) this.remembered.set(key(), rows);
    this.own.set(branch, rows);
    return rows;
  }

  private compute(branch: Branch): Float64Array {
    const { input } = this;
    const rows = new Float64Array((input.tables.all + 1) * WIDTH);
    this.workLimit.left -= rows.length * (1 + branch.levels.length * (1 + input.rules.length / 2));
    const holdsAll = branch.slots.length === input.workerCount;
    if (branch.halves) this.merge(this.rowsOf(branch.halves[0]), this.rowsOf(branch.halves[1]), rows, branch, holdsAll);
    for (const level of branch.levels) addTerms(input, level, branch.slots[0], rows);
    if (this.mostExcess < Infinity) this.pruneByExcess(branch, rows);
    return rows;
  }

  private merge(
    first: Float64Array,
    second: Float64Array,
    rows: Float64Array,
    branch: Branch,
    holdsAll: boolean,
  ): void {
    const { all } = this.input.tables;
    let work = 0;
    for (let at = 0; at < rows.length; at += WIDTH) rows[at] = Infinity;
    for (let set = 0; set <= all; set++) {
      const atFirst = set * WIDTH;
      if (first[atFirst] === Infinity) continue;
      // In a uniform branch the first half has the lowest task: the second gets only higher ones, and none if it is empty.
      const free = all & ~set & (branch.isUniform ? -(set & -set) : all);
      for (let rest = free; ; rest = (rest - 1) & free) {
        work++;
        const atSecond = rest * WIDTH;
        const at = atFirst + atSecond;
        if (second[atSecond] < Infinity && sumPrecedes(first, atFirst, second, atSecond, rows, at))
          for (let term = 0; term < WIDTH; term++) rows[at + term] = first[atFirst + term] + second[atSecond + term];
        if (rest === 0 || holdsAll) break;
      }
    }
    this.workLimit.left -= work;
  }

  /** Forbids each set whose excess, plus that of the other tasks on the other workers taken as one, passes `mostExcess`. */
  private pruneByExcess(branch: Branch, rows: Float64Array): void {
    const { input } = this;
    const { all } = input.tables;
    const limits = this.limitsOf([...input.loadLimits.keys()].filter((slot) => !branch.slots.includes(slot)));
    for (let set = 0; set <= all; set++)
      if (rows[set * WIDTH + EXCESS_COLUMN] + loadExcessOf(input, limits, all & ~set) > this.mostExcess)
        rows[set * WIDTH] = Infinity;
  }

  /** By snapshot: the sum of these workers' load limits. */
  private limitsOf(slots: readonly number[]): number[] {
    const limits = slots.map((slot) => this.input.loadLimits.get(slot) ?? []);
    return limits[0]?.map((_, snapshot) => limits.reduce((sum, own) => sum + own[snapshot], 0)) ?? [];
  }
}
