import type { Plan } from '../schemas/plan.ts';
import type { PlanRequest } from '../schemas/plan-request.ts';
import { certify } from './check/check.ts';
import { compileForGoal } from './check-request.ts';
import { withGains } from './gains.ts';
import { asPart, runToEnd, type Steps } from './lib/steps.ts';
import { answer, inContext, type PlanContext } from './report/answer.ts';
import { rateCurrent } from './report/current.ts';
import { schedule } from './schedulers/registry.ts';

/** Plans a request that has passed its schema. Throws a `Refusal` when it is invalid or cannot be placed. */
export const plan = (request: PlanRequest, context: PlanContext = {}): Plan => runToEnd(planSteps(request, context));

/** `plan` in stretches, yielding its progress from 0 to 1. To cancel, stop asking for more. */
export function* planSteps(sent: PlanRequest, context: PlanContext = {}): Steps<Plan> {
  const request = inContext(sent, context);
  const { scheduler = 'auto' } = request;
  const model = compileForGoal(request);
  const placement = yield* asPart(schedule(scheduler, model), 0, 1 + model.settings.budgets.length);
  const checked = certify(model, placement);
  const current = rateCurrent(request, model);
  const planned = answer({ model, placement, checked, author: scheduler }, current);
  return yield* withGains(planned, { scheduler, model, current });
}
