// What cannot wait: a first placement, and the repair of one that no longer fits the job or its cluster.
import type { Options } from '../../schemas/options.ts';
import type { Assignment, PlanRequest } from '../../schemas/plan-request.ts';
import { Refusal } from '../../schemas/refusal.ts';
import type { Steps } from '../lib/steps.ts';
import { counted, listed } from '../lib/words.ts';
import { NOWHERE } from '../model/model.ts';
import { judgeCurrent } from '../report/current.ts';
import { type Decision, isoTime, type PlannedRun } from './decision.ts';
import { obstacleOf } from './obstacles.ts';
import { isPaused } from './policy.ts';
import { improved, takesBudgets } from './proposal.ts';
import {
  compileLeniently,
  orRefusal,
  planRun,
  requestOf,
  runTo,
  smoothedTraffic,
  urgentRequest,
  withOptions,
} from './requests.ts';
import { isPending, isSamePlacement } from './state.ts';
import { isCorroborated } from './traffic/history.ts';

const FIRST_RETRY_MS = 30_000;
const LONGEST_RETRY_MS = 900_000;

/** Why tasks cannot run so, or null. Under `partial`, an offer may leave tasks out, since nothing better was found. */
export function faultOf(decision: Decision, assignments: Assignment[], isOffer = false): string | null {
  const { request, model } = compileLeniently(requestOf(decision.description, smoothedTraffic(decision), assignments));
  const judged = judgeCurrent(request, model);
  if (!judged || !model.current) return null;
  const { entries, gone } = model.current;
  const lost = entries.filter((entry, task) => entry && judged.placement.slotOf[task] === NOWHERE);
  if (lost.length > 0) {
    const nodes = [...new Set(lost.flatMap((entry) => entry?.node ?? []))];
    return `The slots of ${counted(lost.length, 'task')} are gone, on ${listed(nodes)}.`;
  }
  if (gone.length > 0) return `The job no longer has ${listed(gone.map(({ task }) => task))}.`;
  const mayOmit = isOffer && model.settings.partial;
  return judged.checked.violations.find(({ code }) => !mayOmit || code !== 'unplaced')?.detail ?? null;
}

/** Notes that the job stays broken for now. Each failure in a row doubles the wait for the next attempt. */
export function block({ state, at }: Decision, reason: string): number {
  const attempts = (state.blocked?.attempts ?? 0) + 1;
  const retryAt = at + Math.min(FIRST_RETRY_MS * ((1 << Math.min(attempts - 1, 10)) - 1), LONGEST_RETRY_MS);
  state.blocked = { reason, attempts, retryAt };
  return retryAt;
}

/** Only what is forced moves, unless the hard limits need more. The published schedulers cannot keep tasks in place. */
function repairRequests(decision: Decision, current: Assignment[] | undefined): PlanRequest[] {
  const request = urgentRequest(decision, current);
  if (!current) return [request];
  const byAuto = withOptions({ ...request, scheduler: 'auto' }, { parameters: undefined, budgets: undefined });
  const sparing: Options[] = [decision.policy.repair === 'fewest-restarts' ? { maxRestarts: 0 } : { maxMoves: 0 }, {}];
  return sparing.map((budget) => withOptions(byAuto, budget));
}

function* planRepair(decision: Decision, current: Assignment[] | undefined): Steps<PlannedRun | Refusal> {
  const [first, ...others] = repairRequests(decision, current);
  const failures = decision.state.blocked?.attempts ?? 0;
  let outcome = yield* orRefusal(planRun(decision, first, failures));
  for (const request of others)
    if (outcome instanceof Refusal) outcome = yield* orRefusal(planRun(decision, request, failures));
  return outcome;
}

/** If the job is free to change, and the least repair would soon be followed by a change, it makes both in one. */
function* fullPlan(decision: Decision, current: Assignment[], least: PlannedRun): ReturnType<typeof improved> {
  const { policy, state } = decision;
  const mayChange = policy.repair === 'replan' && takesBudgets(decision) && isCorroborated(state.traffic);
  if (!mayChange || obstacleOf(decision)) return null;
  const better = yield* orRefusal(improved(decision, current, least));
  return better instanceof Refusal ? null : better;
}

function* repair(decision: Decision, fault: string): Steps<void> {
  const { state, policy } = decision;
  const known = state.applied ?? state.assignment;
  const current = known.assignments.length > 0 ? known.assignments : undefined;
  const run = yield* planRepair(decision, current);
  if (run instanceof Refusal && state.sequence === 0 && !current) throw run;
  if (run instanceof Refusal || (current && isSamePlacement(current, run.plan.assignments))) {
    const reason = `${fault} ${run instanceof Refusal ? run.message : 'No more of it can be placed.'}`;
    block(decision, reason);
    return decision.record('blocked', reason);
  }
  const basis = run.request.traffic ? 'its traffic' : 'its structure';
  const better = current ? yield* fullPlan(decision, current, run) : null;
  const { plan } = better?.run ?? run;
  const taking = `${fault} The repair takes ${counted(plan.metrics.moves, 'move')}`;
  const ending = better ? `, where ${run.plan.metrics.moves} would do. Against those: ${better.reason}` : '.';
  const reason = current ? taking + ending : `The job is placed from ${basis}.`;
  if (policy.mode === 'apply') return decision.offer(current ? 'repair' : 'place', reason, better?.run ?? run);
  state.blocked = { reason, attempts: 0, retryAt: Number.MAX_SAFE_INTEGER };
  decision.advise(reason, better?.run ?? run);
}

/** Why a pending assignment is no longer wanted, though the applied one could stay. */
function obsolescenceOf(decision: Decision): string | null {
  const { state, policy, at } = decision;
  const { action, assignments } = state.assignment;
  if (action === 'repair') return 'The applied placement fits again.';
  if (isPaused(policy, at)) return 'The job is paused.';
  return faultOf(decision, assignments, true);
}

function withdraw(decision: Decision, cause: string): void {
  const { assignment, applied } = decision.state;
  const reason = `Version ${assignment.version} is withdrawn. ${cause}`;
  const running = applied?.assignments ?? [];
  const isSound = running.length > 0 && faultOf(decision, running) === null;
  decision.run = isSound ? runTo(decision, running, running) : null;
  decision.restore('withdraw', reason, { run: isSound ? decision.context.runId : null });
}

/** Holds the applied and the pending placement to the job's description. False when both can stay. */
export function* reconcile(decision: Decision): Steps<boolean> {
  const { state, policy } = decision;
  const running = state.applied?.assignments ?? [];
  const fault = state.applied ? faultOf(decision, running) : 'The job has no placement.';
  if (fault === null) state.blocked = null;
  if (isPending(state)) {
    const cause = policy.mode === 'advise' ? 'The mode is `advise`.' : fault === null && obsolescenceOf(decision);
    if (cause) withdraw(decision, cause);
    else if (fault === null || faultOf(decision, state.assignment.assignments, true) === null) return false;
  }
  if (fault === null) return decision.run !== null;
  const { blocked } = state;
  if (!blocked || decision.at >= blocked.retryAt) yield* repair(decision, fault);
  else if (state.advice) decision.wait('steady', state.advice.reason);
  else decision.wait('no-plan', `${blocked.reason} Berth tries again from ${isoTime(blocked.retryAt)}.`);
  return true;
}
