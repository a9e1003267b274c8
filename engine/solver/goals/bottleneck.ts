import { range } from 'd3-array';
import { descending, groupedBy } from '../../lib/collections.ts';
import type { Steps } from '../../lib/steps.ts';
import type { Model } from '../../model/model.ts';
import type { Objective, Solution } from '../../objective/objective.ts';
import { compareScores } from '../../objective/order.ts';
import { analyseLoad } from '../../predict/analysis.ts';
import { trialsFor } from '../select/trials.ts';
import { scored } from './choice.ts';

/** A step must raise the throughput by this share. A climb by smaller ones would only collect the prediction's errors. */
const LEAST_GAIN = 0.02;
/** A prediction takes about as long as this many scorings without one. */
const PREDICTION_WORK = 8;
const TRIALS_A_TASK = 2;
const MOST_DESTINATIONS = 3;

/**
 * Hill climbing on the prediction, with first improvement, over the moves and swaps that touch the bottleneck. It is
 * for small jobs, in which one task is a large part of a node and balance is too coarse a guide.
 */
export function* relieveBottleneck(objective: Objective, start: Solution): Steps<Solution> {
  const { model } = objective;
  let trials = Math.min(TRIALS_A_TASK * model.tasks.count, Math.floor(trialsFor(model) / PREDICTION_WORK));
  let best = start;
  for (let previous: Solution | null = null; previous !== best && trials > 0; ) {
    previous = best;
    for (const slotOf of neighboursOf(model, best)) {
      if (trials-- <= 0) break;
      const rival = scored(objective, slotOf);
      if (!rival || !isClearlyFaster(rival, best)) continue;
      best = rival;
      break;
    }
    yield 1;
  }
  return best;
}

const isClearlyFaster = ({ score }: Solution, { score: other }: Solution): boolean =>
  (compareScores(score, other, 'bottleneckLoad') || score.bottleneckLoad * (1 + LEAST_GAIN) - other.bottleneckLoad) < 0;

/** Moves out of the bottleneck's node or worker to the emptiest others, then moves into it, then swaps. */
function* neighboursOf(model: Model, { slotOf, workers }: Solution): Generator<Int32Array> {
  const { bottleneck, nodes, snapshot } = analyseLoad(model, slotOf);
  if (!bottleneck) return;
  const isInside = (slot: number): boolean =>
    bottleneck.kind === 'task' ? slot === slotOf[bottleneck.index] : model.slots.node[slot] === bottleneck.index;
  const outside = workers.filter((slot) => !isInside(slot));
  const destinations = descending(outside, (slot) => -(nodes?.[model.slots.node[slot]]?.work ?? Infinity)).slice(
    0,
    MOST_DESTINATIONS,
  );
  // The tasks of one component in one worker are much alike, so the busiest stands for them all.
  const { load } = model.snapshots[snapshot];
  const busiest = groupedBy(
    descending(range(slotOf.length), (task) => load[task]),
    (task) => model.tasks.component[task] * model.slots.count + slotOf[task],
  ).map(([task]) => task);
  const leaving = busiest.filter((task) => isInside(slotOf[task]));
  const entering = busiest.filter((task) => destinations.includes(slotOf[task]));
  for (const slot of destinations) for (const task of leaving) yield slotOf.with(task, slot);
  // Only fewer hops relieve a thread or a link, and a partner that comes nearer can give that.
  if (bottleneck.kind !== 'node') for (const task of entering) yield slotOf.with(task, slotOf[leaving[0]]);
  for (const task of leaving)
    for (const other of entering) yield slotOf.with(task, slotOf[other]).with(other, slotOf[task]);
}
