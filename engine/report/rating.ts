import type { Prediction } from '../../schemas/prediction.ts';
import type { SchedulerId } from '../../schemas/scheduler.ts';
import type { Checked } from '../check/check.ts';
import { exceeds } from '../lib/tolerance.ts';
import type { Model, Placement } from '../model/model.ts';
import { workersOf } from '../model/spread.ts';
import { type Standing, standingOf } from '../objective/margins.ts';
import { Objective } from '../objective/objective.ts';
import { withoutSpreadTerms } from '../objective/order.ts';
import { predict } from '../predict/index.ts';

/** A loss of predicted throughput up to this share is taken for the prediction's error. */
export const TOLERATED_SLOWDOWN = 0.05;

/** Who chose a placement: a scheduler, or null for the user. */
export type Author = SchedulerId | null;

/** A placement that has been through the checker. */
export interface Judged {
  readonly model: Model;
  readonly placement: Placement;
  readonly checked: Checked;
  readonly author: Author;
}

/** A placement with all that decides between it and another. */
export interface Rated extends Judged, Standing {
  /** On the workers that it would have as `current`. */
  readonly asRun: Placement;
  readonly prediction: Prediction;
}

export function rate(judged: Judged): Rated {
  const { model, placement, checked } = judged;
  // Some schedulers choose few workers, and a job on one worker is perfectly balanced by its own measure.
  const asRun = { slotOf: placement.slotOf, workers: workersOf(model, placement.slotOf) };
  // The checker has the last word on hard limits. Tasks left out have a term of their own.
  const hardExcess = Number(checked.violations.some(({ code }) => code !== 'unplaced'));
  const score = {
    ...withoutSpreadTerms(new Objective(model).score(asRun)),
    hardExcess,
    softBroken: checked.brokenSoftRules.length,
  };
  const prediction = predict(model, placement);
  return { ...judged, ...standingOf(model, { ...asRun, score }), asRun, prediction };
}

/**
 * The load that `after` is predicted to sustain, as a multiple of what `before` is. Headroom comes first, since two
 * throughputs may be for different snapshots. Null when it is not known.
 */
export function speedUpOf({ prediction: before }: Rated, { prediction: after }: Rated): number | null {
  if (before.headroom && after.headroom) return after.headroom / before.headroom;
  return before.throughput && after.throughput ? after.throughput / before.throughput : null;
}

export const isSlower = (before: Rated, after: Rated): boolean =>
  exceeds(1 - TOLERATED_SLOWDOWN, speedUpOf(before, after) ?? 1);

/** The share of the cost that `after` saves, negative when it costs more. 0 if either lacks tasks, and so their traffic. */
export function gainOver({ score: before }: Rated, { score: after }: Rated): number {
  if (before.unplaced + after.unplaced > 0 || before.cost === 0) return 0;
  const differs = exceeds(before.cost, after.cost) || exceeds(after.cost, before.cost);
  return differs ? (before.cost - after.cost) / before.cost : 0;
}
