import type { Objective, Solution } from '../../objective/objective.ts';
import { bestOf, compareScores } from '../../objective/order.ts';
import { slotsUsedBy } from '../select/selection.ts';

/** Whether the first is better on the terms up to the goal's, with no tie for throughputs that are close. */
export const isFaster = (a: Solution, b: Solution): boolean =>
  (compareScores(a.score, b.score, 'bottleneckLoad') || a.score.bottleneckLoad - b.score.bottleneckLoad) < 0;

/**
 * The best by the order of preference. Ties in throughput are not transitive, so they are taken against the fastest:
 * otherwise a chain of cheaper and slightly slower placements could end far below it.
 */
export function chosenFrom(all: readonly Solution[]): Solution {
  const fastest = all.reduce((best, next) => (isFaster(next, best) ? next : best));
  const tied = all.filter(({ score }) => compareScores(score, fastest.score, 'price') <= 0);
  return bestOf(tied.map((solution) => ({ solution, score: { ...solution.score, bottleneckLoad: 0 } }))).solution;
}

/** Scores a placement that was found on a variant of the model. Null if there is none, or it breaks a hard limit. */
export const scored = (objective: Objective, slotOf: Int32Array | undefined): Solution | null =>
  slotOf ? objective.solution({ slotOf, workers: slotsUsedBy(slotOf) }) : null;
