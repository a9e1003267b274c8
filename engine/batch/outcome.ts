import type { Evaluation, Plan } from '../../schemas/plan.ts';
import type { EvaluationRequest, PlanRequest } from '../../schemas/plan-request.ts';
import { type Fault, Refusal, type RefusalKind } from '../../schemas/refusal.ts';
import type { Steps } from '../lib/steps.ts';
import type { PlanContext } from '../report/answer.ts';
import type { Member } from './state/member.ts';

export interface BatchOutcome {
  /** What the job was planned from: the nodes that it was offered, with the other jobs as `busy`. */
  readonly request: PlanRequest;
  readonly plan: Plan | null;
  /** Why it has no plan. */
  readonly refusal: { readonly kind: RefusalKind; readonly faults: readonly Fault[] } | null;
}

/** The use cases for one job, which a batch is built from. */
export interface Planner {
  plan(request: PlanRequest, context: PlanContext): Steps<Plan>;
  evaluate(request: EvaluationRequest, context: PlanContext): Steps<Evaluation>;
}

export function* attempt(planner: Planner, { context }: Member, request: PlanRequest): Steps<BatchOutcome> {
  try {
    return { request, plan: yield* planner.plan(request, context), refusal: null };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { request, plan: null, refusal: { kind: error.kind, faults: error.faults } };
  }
}

/** A placement that the batch made itself, as a plan. Null when it breaks a hard limit. */
export function* asPlan(planner: Planner, { context }: Member, request: EvaluationRequest): Steps<Plan | null> {
  const { valid, violations: _, ...plan } = yield* planner.evaluate(request, context);
  return valid ? plan : null;
}

/** Whether following the outcome puts the job where its plan says. */
export const isApplied = (plan: Plan | null): plan is Plan => plan !== null && plan.verdict?.action !== 'keep';

export const isComplete = ({ plan }: BatchOutcome): boolean => plan !== null && !plan.unplaced?.length;
