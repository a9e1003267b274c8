import type { Model } from '../../model/model.ts';
import { loadLimitsOf } from '../../objective/terms/balance.ts';
import { type ConstraintSet, constraintSetOf } from '../../state/constraint-set.ts';

/** What the local search is asked to do: place every task of the model on these workers. */
export interface SearchInput {
  readonly model: Model;
  /** Slots of the model, ascending. */
  readonly workers: Int32Array;
  /** See `loadLimitsOf`. */
  readonly loadLimits: readonly Float64Array[];
  readonly constraints: ConstraintSet | null;
  /** By task, a slot among `workers` or NOWHERE: a placement to begin from. Without one, the search begins at `current`. */
  readonly start: Int32Array | null;
  /** A placement on these workers that may be good already. It joins the search's population as it is. */
  readonly incumbent: Int32Array | null;
  /** Scales the work that the effort allows, for a caller that searches several times. */
  readonly workShare: number;
}

export function searchInputOf(
  model: Model,
  workers: Int32Array,
  {
    start = null,
    incumbent = null,
    workShare = 1,
  }: Partial<Pick<SearchInput, 'start' | 'incumbent' | 'workShare'>> = {},
): SearchInput {
  const constraints = constraintSetOf(model);
  return { model, workers, loadLimits: loadLimitsOf(model, workers), constraints, start, incumbent, workShare };
}
