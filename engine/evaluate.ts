import type { Evaluation } from '../schemas/plan.ts';
import type { EvaluationRequest } from '../schemas/plan-request.ts';
import { check } from './check/check.ts';
import { withGains } from './gains.ts';
import { runToEnd, type Steps } from './lib/steps.ts';
import { compile } from './model/compile.ts';
import { readAssignments } from './model/read-assignments.ts';
import { reopen } from './model/reopen.ts';
import { workersOf } from './model/spread.ts';
import { answer, type PlanContext } from './report/answer.ts';
import { judgeCurrent } from './report/current.ts';

/** Measures and predicts for a placement that the user brings. A hard limit that it breaks is reported, not refused. */
export const evaluate = (request: EvaluationRequest, context: PlanContext = {}): Evaluation =>
  runToEnd(evaluateSteps(request, context));

/** `evaluate` in stretches. Only `options.budgets`, for which the scheduler runs, makes it long. */
export function* evaluateSteps(request: EvaluationRequest, context: PlanContext = {}): Steps<Evaluation> {
  const asGiven = compile(request);
  const opened = reopen(request, request.assignments);
  const model = opened.request === request ? asGiven : compile(opened.request);
  const slotOf = readAssignments(model, request.cluster.nodes, request.assignments);
  const placement = { slotOf, workers: workersOf(model, slotOf) };
  const checked = check(model, slotOf);
  const violations = [...opened.violations, ...checked.violations];
  const plan = answer({ model, placement, checked, author: null }, judgeCurrent(request, asGiven), context);
  const evaluation = { valid: violations.length === 0, violations, ...plan };
  return yield* withGains(evaluation, request.scheduler ?? 'auto', asGiven);
}
