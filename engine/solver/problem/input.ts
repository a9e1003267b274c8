import type { Model } from '../../model/model.ts';

/** What the search is asked to do: place every task of the model on these workers. */
export interface SearchInput {
  readonly model: Model;
  /** Slots of the model, ascending. */
  readonly workers: Int32Array;
  /**
   * By snapshot, then by position in `workers`: the load that the worker should stay within. Empty when balance is off.
   */
  readonly loadLimits: readonly Float64Array[];
  /** Null when the model has no rules and no `sticky` flow. */
  readonly constraints: RuleKeeper | null;
  /** By task, a slot among `workers` or NOWHERE: a placement to begin from. With `current`, the search begins there. */
  readonly start: Int32Array | null;
  /** Scales the steps that the effort allows, for a caller that searches several times. */
  readonly workShare: number;
}

/**
 * Follows a placement as it changes and knows how far it is from the model's rules and skew limit. The search itself
 * keeps resources, worker memory, balance and the budgets. Every task begins NOWHERE.
 */
export interface RuleKeeper {
  /** False when a hard `allow` rule bars the task from the slot. */
  allows(task: number, slot: number): boolean;
  /** Moves the task, from wherever it was. NOWHERE takes it out. */
  place(task: number, slot: number): void;
  /** Roughly how many tasks must move for the hard rules to hold; exactly 0 when they do. */
  readonly hardExcess: number;
  /** The same for the soft rules, which gives the search a slope where `softBroken` has none. */
  readonly softExcess: number;
  readonly softBroken: number;
  /** Summed over the receivers of `sticky` flows: what each gets ÷ its share, beyond `maxSkew`. */
  readonly skewExcess: number;
  /** By task: equal numbers for tasks that the rules cannot tell apart. */
  readonly kinds: Int32Array;
}

/** How good a placement is. An earlier field outranks all later ones, and less is better. */
export interface Score {
  /** 0 exactly when every hard limit holds. */
  readonly hardExcess: number;
  /** Load beyond the limits, as a share of the mean worker's load, plus the skew excess. */
  readonly balanceExcess: number;
  readonly softBroken: number;
  readonly cost: number;
  readonly restarts: number;
  /** Weighted by `moveCost`. */
  readonly moves: number;
}

export interface Found {
  /** By task: a slot of the model. */
  readonly slotOf: Int32Array;
  readonly score: Score;
}

const RANKING = ['hardExcess', 'balanceExcess', 'softBroken', 'cost', 'restarts', 'moves'] as const;

/** Differences that rounding could explain are ties. */
export function isBetter(score: Score, other: Score): boolean {
  for (const key of RANKING) {
    const margin = 1e-9 * Math.max(score[key], other[key]);
    if (Math.abs(score[key] - other[key]) > margin) return score[key] < other[key];
  }
  return false;
}
