import type { Evaluation } from '../schemas/plan.ts';
import type { EvaluationRequest } from '../schemas/plan-request.ts';
import { compileForGoal } from './check-request.ts';
import { withGains } from './gains.ts';
import { mapProgress, runToEnd, type Steps } from './lib/steps.ts';
import { answer, inContext, type PlanContext } from './report/answer.ts';
import { rateCurrent } from './report/current.ts';
import { judgeGiven } from './report/given.ts';

/** Measures and predicts for a placement that the user brings. A hard limit that it breaks is reported, not refused. */
export const evaluate = (request: EvaluationRequest, context: PlanContext = {}): Evaluation =>
  runToEnd(evaluateSteps(request, context));

/** `evaluate` in stretches. Only `options.budgets`, for which the scheduler runs, makes it long. */
export function* evaluateSteps(sent: EvaluationRequest, context: PlanContext = {}): Steps<Evaluation> {
  const request = inContext(sent, context);
  const model = compileForGoal(request);
  const given = yield* mapProgress(judgeGiven(request, model), () => 0);
  const { violations } = given.checked;
  const current = rateCurrent(request, model);
  const evaluation = { valid: violations.length === 0, violations, ...answer(given, current) };
  return yield* withGains(evaluation, { scheduler: request.scheduler ?? 'auto', model, current });
}
