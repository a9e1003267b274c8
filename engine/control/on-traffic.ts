import type { JobPoint, Measurement } from '../../schemas/job.ts';
import type { Snapshot } from '../../schemas/traffic.ts';
import type { Steps } from '../lib/steps.ts';
import { imbalanceOf, loadingsOf } from '../measure/balance.ts';
import { cutOf } from '../measure/cost.ts';
import { NOWHERE } from '../model/model.ts';
import { amount } from '../observe/flows.ts';
import { predict } from '../predict/index.ts';
import { inContext } from '../report/answer.ts';
import { judgeCurrent } from '../report/current.ts';
import { type Decision, isoTime } from './decision.ts';
import { withMeasurement } from './measurements.ts';
import type { Policy } from './policy.ts';
import { reconcile } from './repair.ts';
import { compileLeniently, requestOf } from './requests.ts';
import { review } from './review.ts';
import { type ControlState, isPending } from './state.ts';
import { addSnapshot } from './traffic/history.ts';
import { ratesOf, totalRate } from './traffic/rates.ts';
import { concludeTrial } from './trial.ts';

export interface Observed {
  readonly traffic: Snapshot;
  readonly seconds: number;
  readonly measured?: Measurement;
}

/** When the applied placement has warmed up. Null for the one that the job was found in. */
export const settledAtOf = ({ applied }: ControlState, { settleSeconds }: Policy): number | null =>
  applied && applied.changedAt !== null ? applied.changedAt + 1000 * settleSeconds : null;

/** Refuses traffic that does not fit the job. */
function pointOf({ description, state, context, at }: Decision, { traffic, measured }: Observed): JobPoint {
  const { request, model } = compileLeniently(
    inContext(requestOf(description, traffic, state.applied?.assignments), context),
  );
  const judged = judgeCurrent(request, model);
  const whole = judged?.placement.slotOf.includes(NOWHERE) ? null : judged;
  const prediction = whole && predict(whole.model, whole.placement);
  return {
    at: isoTime(at),
    version: state.applied?.version ?? 0,
    rate: amount(totalRate(ratesOf(traffic))),
    cost: whole && amount(cutOf(whole.model, whole.placement.slotOf).cost),
    imbalance: whole && amount(imbalanceOf(loadingsOf(whole.model, whole.placement))),
    headroom: prediction?.headroom ?? null,
    predictedThroughput: prediction?.throughput ?? null,
    measuredThroughput: measured?.throughput ?? null,
    measuredLatencyMs: measured?.latencyMs ?? null,
  };
}

function latenessOf({ state: { trafficAt, resizedAt }, at }: Decision): string | null {
  if (trafficAt !== null && at <= trafficAt) return `The job already has traffic up to ${isoTime(trafficAt)}.`;
  return resizedAt !== null && at < resizedAt ? `The job's tasks have changed since, at ${isoTime(resizedAt)}.` : null;
}

/** Whether most of the time was spent warming up, or under a placement that has failed. */
function isDisturbed({ state, policy, at }: Decision, seconds: number): boolean {
  const isRollingBack = isPending(state) && state.assignment.action === 'rollback';
  return isRollingBack || at - 500 * seconds < (settledAtOf(state, policy) ?? -Infinity);
}

/** Disturbed traffic is better than none, and serves until there is other. Gives whether the traffic has shifted. */
function takeIn(decision: Decision, { traffic, seconds, measured }: Observed, disturbed: boolean): boolean {
  const { state, policy, description, at } = decision;
  const known = state.isProvisional ? null : state.traffic;
  if (disturbed && known) return false;
  const sample = { value: traffic, seconds, at };
  const { history, shifted } = addSnapshot(known, sample, description.topology, policy.confirmSeconds);
  state.traffic = history;
  state.isProvisional = disturbed;
  if (disturbed) return false;
  if (measured) state.measurements = withMeasurement(state.measurements, { ...measured, seconds });
  state.trial &&= { ...state.trial, seconds: state.trial.seconds + seconds };
  return shifted;
}

export function* onTraffic(decision: Decision, observed: Observed): Steps<void> {
  const { state } = decision;
  const lateness = latenessOf(decision);
  if (lateness) return decision.ignore(lateness);
  state.latest = decision.point = pointOf(decision, observed);
  state.trafficAt = decision.at;
  const disturbed = isDisturbed(decision, observed.seconds);
  const hasShifted = takeIn(decision, observed, disturbed);
  // A shift has already lasted when it is taken in, so a gain that it brings needs no further proof.
  if (hasShifted)
    Object.assign(state, { review: null, gainSince: decision.at - 1000 * decision.policy.confirmSeconds });
  if (state.blocked && (yield* reconcile(decision))) return;
  if (isPending(state)) return yield* review(decision);
  if (disturbed) {
    const settledAt = isoTime(settledAtOf(state, decision.policy) ?? decision.at);
    return decision.wait('settling', `Version ${state.assignment.version} is measured from ${settledAt}.`);
  }
  // What a trial teaches is not yet in the calibration, so the next plan waits for the next snapshot.
  if (!concludeTrial(decision)) yield* review(decision);
}
