import { least } from 'd3-array';
import type { Warning } from '../../../schemas/plan.ts';
import { differ, exceeds } from '../../lib/tolerance.ts';
import { counted, percent, warning } from '../../lib/words.ts';
import type { Model } from '../../model/model.ts';
import type { Objective, Solution } from '../../objective/objective.ts';
import { bestOf, compareScores } from '../../objective/order.ts';
import { slotsUsedBy } from '../select/selection.ts';

/** Whether the first is better on the terms up to the goal's, with no tie for throughputs that are close. */
const isFaster = (a: Solution, b: Solution): boolean =>
  (compareScores(a.score, b.score, 'bottleneckLoad') || a.score.bottleneckLoad - b.score.bottleneckLoad) < 0;

/**
 * The best by the order of preference. Ties in throughput are not transitive, so they are taken against the fastest:
 * otherwise a chain of cheaper and slightly slower placements could end far below it. Of those that tie on all
 * else, it takes the faster, and then the one with fewer workers.
 */
export function chosenFrom(all: readonly Solution[]): Solution {
  const fastest = all.reduce((best, next) => (isFaster(next, best) ? next : best));
  const tied = all
    .filter(({ score }) => compareScores(score, fastest.score, 'price') <= 0)
    .sort((a, b) =>
      differ(a.score.bottleneckLoad, b.score.bottleneckLoad)
        ? a.score.bottleneckLoad - b.score.bottleneckLoad
        : a.workers.length - b.workers.length,
    );
  return bestOf(tied.map((solution) => ({ solution, score: { ...solution.score, bottleneckLoad: 0 } }))).solution;
}

/** The terms that outrank throughput, and what a placement that loses on each does. */
const OUTRANKING = [
  ['overload', 'has more load above `maxUtilisation`'],
  ['packedNodes', 'uses more nodes than `pack` allows'],
  ['balanceExcess', 'is further over `imbalance` or `maxSkew`'],
  ['softBroken', 'breaks more soft rules'],
] as const;

/** Says why the plan is not the fastest placement that was found, if that one is faster by `minGain`. */
export function heldBackWarnings({ settings }: Model, chosen: Solution, all: readonly Solution[]): Warning[] {
  const { score, workers } = least(all, (each) => each.score.bottleneckLoad) ?? chosen;
  const gain = chosen.score.bottleneckLoad / score.bottleneckLoad - 1;
  const cause = OUTRANKING.find(([term]) => exceeds(score[term], chosen.score[term]));
  if (!cause || !(gain > settings.minGain)) return [];
  const detail = `A placement on ${counted(workers.length, 'worker')} is predicted to be ${percent(gain)} faster, but it ${cause[1]}.`;
  return [warning('held-back', detail, [])];
}

/** Scores a placement that was found on a variant of the model. Null if there is none, or it breaks a hard limit. */
export const scored = (objective: Objective, slotOf: Int32Array | undefined): Solution | null =>
  slotOf ? objective.solution({ slotOf, workers: slotsUsedBy(slotOf) }) : null;
