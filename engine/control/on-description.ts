// A job is registered, or its cluster, topology, rules or policy change.
import type { JobDescription } from '../../schemas/job.ts';
import type { Assignment } from '../../schemas/plan-request.ts';
import type { Steps } from '../lib/steps.ts';
import { schedule } from '../schedulers/registry.ts';
import { type Decision, isoTime } from './decision.ts';
import { differ, essenceOf, withoutObserved, withoutTuning } from './description.ts';
import { confirm, takeEffect } from './on-outcome.ts';
import { reconcile } from './repair.ts';
import { compileLeniently, requestOf } from './requests.ts';
import { review } from './review.ts';
import { isPending, isSamePlacement } from './state.ts';
import { resizeHistory } from './traffic/history.ts';
import { holdBack } from './trial.ts';

export interface Described {
  readonly description: JobDescription;
  readonly current?: Assignment[];
  readonly at: number;
}

/** A goal's inputs may come later, but a scheduler that cannot honour it never will. */
function checkDescription(description: JobDescription, current: Assignment[] = []): void {
  const { scheduler = 'auto', options: { goal = 'traffic' } = {} } = description;
  const { model } = compileLeniently(requestOf(description, undefined, current));
  schedule(scheduler, { ...model, settings: { ...model.settings, goal } });
}

/** Forgets what was concluded from the old description. */
function redescribe(decision: Decision, next: JobDescription): void {
  const { state, description: last } = decision;
  decision.description = next;
  if (differ(withoutObserved(last), withoutObserved(next))) state.blocked = null;
  if (differ(last.policy, next.policy)) state.review = null;
  // Advice that stood would keep the job from making the very change that it advised.
  if (decision.policy.mode !== 'advise') state.advice = null;
  if (differ(essenceOf(last), essenceOf(next))) Object.assign(state, { review: null, advice: null });
  if (differ(essenceOf(withoutTuning(last)), essenceOf(withoutTuning(next)))) state.hold = null;
  if (!differ(last.topology.components, next.topology.components)) return;
  state.traffic &&= resizeHistory(state.traffic, last.topology, next.topology);
  Object.assign(state, { resizedAt: decision.at, trial: null, gainSince: null, measurements: [], setbacks: 0 });
}

/** Takes the orchestrator's word for where tasks run. */
function adopt(decision: Decision, current: Assignment[]): void {
  const { state } = decision;
  const { applied, trial } = state;
  const hasGoneBack = applied && trial?.before && isSamePlacement(current, trial.before.placement.assignments);
  if (hasGoneBack) holdBack(decision, trial, applied.version);
  const reason = hasGoneBack
    ? `The orchestrator has gone back from version ${applied.version} to the placement before it.`
    : 'The job stays where `current` has it.';
  decision.publish({ action: 'adopt', assignments: current, moves: [], reason, run: null });
  takeEffect(decision, state.assignment);
}

export function* onDescription(decision: Decision, { description: sent, current: given, at }: Described): Steps<void> {
  const { state, description: last } = decision;
  const description = { ...sent, policy: sent.policy ?? last.policy };
  checkDescription(description, given);
  if (at < state.describedAt)
    return decision.ignore(`The job has a later description, from ${isoTime(state.describedAt)}.`);
  const { applied } = state;
  const isNews =
    given && (applied ? at >= applied.at && !isSamePlacement(given, applied.assignments) : given.length > 0);
  const hasChanged = differ(last, description);
  if (state.sequence > 0 && at === state.describedAt && !hasChanged && !isNews)
    return decision.ignore('The job already has this description.');
  state.describedAt = at;
  if (hasChanged) redescribe(decision, description);
  if (isNews && isPending(state) && isSamePlacement(given, state.assignment.assignments)) confirm(decision);
  else if (isNews) adopt(decision, given);
  if (!(yield* reconcile(decision))) yield* review(decision);
}

export function* onCluster(decision: Decision): Steps<void> {
  const { state } = decision;
  const wasBlocked = state.blocked !== null;
  state.blocked = null;
  if (yield* reconcile(decision)) return;
  if (!wasBlocked) return decision.ignore('The placement still fits the cluster.');
  state.advice = null;
  decision.wait(isPending(state) ? 'pending' : 'steady', `Version ${state.assignment.version} fits the cluster.`);
}
