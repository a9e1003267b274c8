// When to plan anew for a placement that works, and when a gain has lasted long enough to be taken.
import type { Assignment } from '../../schemas/plan-request.ts';
import { Refusal } from '../../schemas/refusal.ts';
import type { Steps } from '../lib/steps.ts';
import { type Decision, isoTime, type PlannedRun } from './decision.ts';
import { type Obstacle, obstacleOf } from './obstacles.ts';
import { against, improved, isBeyondDoubt, lackOfGain, objectionTo, propose, takesBudgets } from './proposal.ts';
import { orRefusal } from './requests.ts';
import { isCloseTo, trafficEstimateOf, uncertaintyOf } from './traffic/history.ts';

/** A gain that noise could explain must last this many times `confirmSeconds`, by when the estimate has been renewed. */
const CONFIRMATIONS_IN_DOUBT = 6;
/** While the traffic stays as it was at a review that found nothing, this many reviews in a row are left out. */
const REVIEWS_SKIPPED = 5;

/** Why it is too soon to plan again. */
function delayOf({ state, policy, at }: Decision): Obstacle | null {
  const { gainSince, review, traffic } = state;
  const confirmedAt = (gainSince ?? -Infinity) + 1000 * policy.confirmSeconds;
  if (at < confirmedAt) return ['confirming', `A better placement must stay better until ${isoTime(confirmedAt)}.`];
  if (!review) return null;
  const isAlike = traffic && review.traffic && isCloseTo(traffic, review.traffic);
  const dueAt = review.at + 1000 * policy.reviewSeconds * (isAlike ? REVIEWS_SKIPPED + 1 : 1);
  return at < dueAt ? ['steady', `The last review was at ${isoTime(review.at)}. ${review.reason}`] : null;
}

/** Advice stands until a plan is as clearly better than it as it would have to be for a change. */
function standingAdvice({ state: { advice }, policy }: Decision, run: PlannedRun): Obstacle | null {
  return advice && lackOfGain(against(run, advice.assignments), policy) ? ['steady', advice.reason] : null;
}

function stay(decision: Decision, [cause, reason]: Obstacle): void {
  const { state, at } = decision;
  state.review = { at, reason, traffic: state.traffic && trafficEstimateOf(state.traffic) };
  state.gainSince = null;
  if (cause !== 'steady') state.advice = null;
  decision.wait(cause, reason);
}

function* change(decision: Decision, current: Assignment[], proposed: PlannedRun): Steps<void> {
  const { state, policy, at } = decision;
  const mayImprove = takesBudgets(decision) && uncertaintyOf(state.traffic).load > 0;
  const better = mayImprove ? yield* orRefusal(improved(decision, current, proposed)) : null;
  const run = better && !(better instanceof Refusal) ? better.run : proposed;
  const reason = run.plan.verdict?.reason ?? '';
  if (policy.mode === 'advise') return decision.advise(reason, run);
  state.changeTimes = [...state.changeTimes, at];
  decision.offer('change', reason, run);
}

export function* review(decision: Decision): Steps<void> {
  const { state, policy, at } = decision;
  const obstacle = obstacleOf(decision) ?? delayOf(decision);
  if (obstacle) return decision.wait(...obstacle);
  const current = state.assignment.assignments;
  const run = yield* orRefusal(propose(decision, current));
  if (run instanceof Refusal) return stay(decision, ['no-plan', run.message]);
  const objection = objectionTo(run, policy) ?? standingAdvice(decision, run);
  if (objection) return stay(decision, objection);
  state.review = null;
  state.gainSince ??= at;
  const delay = delayOf(decision);
  if (delay) return decision.wait(delay[0], `${run.plan.verdict?.reason} ${delay[1]}`);
  const provedAt = state.gainSince + 1000 * CONFIRMATIONS_IN_DOUBT * policy.confirmSeconds;
  if (at >= provedAt || isBeyondDoubt(decision, run)) return yield* change(decision, current, run);
  const reason = `${run.plan.verdict?.reason} Noise could explain that, so it must last until ${isoTime(provedAt)}.`;
  state.review = { at, reason };
  decision.wait('confirming', reason);
}
