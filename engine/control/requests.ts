// The requests that a job puts to the planner.
import type { JobDescription } from '../../schemas/job.ts';
import type { Options } from '../../schemas/options.ts';
import type { Assignment, PlanRequest } from '../../schemas/plan-request.ts';
import { Refusal } from '../../schemas/refusal.ts';
import type { Snapshot } from '../../schemas/traffic.ts';
import { compileForGoal } from '../check-request.ts';
import { evaluate } from '../evaluate.ts';
import type { Steps } from '../lib/steps.ts';
import { compile } from '../model/compile.ts';
import type { Model } from '../model/model.ts';
import { planSteps } from '../plan.ts';
import { inContext } from '../report/answer.ts';
import type { Decision, PlannedRun } from './decision.ts';
import { snapshotOf, trafficEstimateOf } from './traffic/history.ts';

export const withOptions = (request: PlanRequest, options: Options): PlanRequest => ({
  ...request,
  options: { ...request.options, ...options },
});

const NO_BUDGETS: Options = { maxMoves: undefined, maxRestarts: undefined, budgets: undefined };

export const withoutBudgets = (request: PlanRequest): PlanRequest => withOptions(request, NO_BUDGETS);

/** The job as its description asks for it to be planned. */
export function requestOf(
  { cluster, topology, constraints, scheduler, options, calibration }: JobDescription,
  traffic: Snapshot | undefined,
  current: Assignment[] | undefined,
): PlanRequest {
  const request = { cluster, topology, traffic, constraints, current, scheduler, options, calibration };
  return current ? request : withoutBudgets(request);
}

/** Without what only measurements can serve: the goal, and whatever counts bytes. */
export const withoutMeasuredAims = (request: PlanRequest): PlanRequest => ({
  ...withOptions(request, { goal: undefined, objective: undefined }),
  constraints: request.constraints?.filter(({ type }) => type !== 'maxLink'),
});

type JobAsItStands = Pick<Decision, 'state' | 'description'>;

export function smoothedTraffic({ state, description }: JobAsItStands): Snapshot | undefined {
  return state.traffic ? snapshotOf(trafficEstimateOf(state.traffic), description.topology) : undefined;
}

/** The refusal in place of the result, when the request cannot be met. */
export function* orRefusal<Result>(steps: Steps<Result>): Steps<Result | Refusal> {
  try {
    return yield* steps;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** For what cannot wait for better inputs: gives up whatever the request's traffic cannot serve. */
export function compileLeniently(request: PlanRequest): { request: PlanRequest; model: Model } {
  try {
    return { request, model: compileForGoal(request) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const plainer = withoutMeasuredAims(request);
    return { request: plainer, model: compile(plainer) };
  }
}

export const urgentRequest = (decision: JobAsItStands, current: Assignment[] | undefined): PlanRequest =>
  compileLeniently(requestOf(decision.description, smoothedTraffic(decision), current)).request;

/** The job with its smoothed traffic, where it runs now. */
export const standingRequest = (job: JobAsItStands): PlanRequest => urgentRequest(job, job.state.applied?.assignments);

/** After a plan has failed, the search starts from another seed, so as not to find the same again. */
export function* planRun(decision: Decision, asked: PlanRequest, failures: number): Steps<PlannedRun> {
  const seeded = failures > 0 ? withOptions(asked, { seed: (asked.options?.seed ?? 1) ^ failures }) : asked;
  // The job's calibration moves on, so it goes into the request. The run can then be repeated.
  const request = inContext(seeded, decision.context);
  return { request, plan: yield* planSteps(request) };
}

/** The run for going from `current` to a placement that is already known. */
export function runTo(decision: Decision, current: Assignment[], assignments: Assignment[]): PlannedRun {
  const request = withoutBudgets(urgentRequest(decision, current));
  const { valid: _, violations: __, ...plan } = evaluate({ ...request, assignments }, decision.context);
  return { request, plan };
}
