import type { Steps } from '../../lib/steps.ts';
import type { Objective, Solution } from '../../objective/objective.ts';
import { isSmall, optimumOn } from '../exact/exact.ts';
import { searchWorkers } from '../phases/search-workers.ts';
import type { WorkerSelection } from '../select/selection.ts';

/** A goal's inner loop. On given workers, the exact search of a small job is quicker than the local search. */
export function* searchOn(objective: Objective, selection: WorkerSelection, workShare = 1): Steps<Solution | null> {
  const exact = isSmall(objective.model) ? optimumOn(objective, selection.workers) : null;
  return exact ?? (yield* searchWorkers(objective, selection, workShare));
}
