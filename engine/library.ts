// `berth-scheduler/engine`: the planner without a server. Each function checks its request as the API does, and throws
// a `Refusal` for one that is invalid or cannot be placed.
import type { z } from 'zod';
import { type Advice, AdviceRequest } from '../schemas/advice.ts';
import { ComparisonRequest, type ComparisonTable } from '../schemas/comparison.ts';
import { withoutNegligible } from '../schemas/negligible.ts';
import type { Evaluation, Plan } from '../schemas/plan.ts';
import { EvaluationRequest, PlanRequest } from '../schemas/plan-request.ts';
import { Refusal } from '../schemas/refusal.ts';
import type { SchedulerInfo } from '../schemas/scheduler.ts';
import { type Timetable, TimetableRequest } from '../schemas/timetable.ts';
import { firstFaults } from '../schemas/validation/faults.ts';
import * as engine from './index.ts';

export type { Fault, RefusalKind } from '../schemas/refusal.ts';
export type {
  Advice,
  AdviceRequest,
  ComparisonRequest,
  ComparisonTable,
  Evaluation,
  EvaluationRequest,
  Plan,
  PlanRequest,
  SchedulerInfo,
  Timetable,
  TimetableRequest,
};
export { Refusal };

/** Within one version, the same request and seed give the same assignments on every runtime. */
export const ENGINE_VERSION: string = engine.ENGINE_VERSION;

function checked<Request>(schema: z.ZodType<Request>, request: Request): Request {
  const faults = firstFaults(schema, request);
  if (faults.length > 0) throw new Refusal('invalid-request', faults);
  return withoutNegligible(request);
}

export const plan = (request: PlanRequest): Plan => engine.plan(checked(PlanRequest, request));

/** `plan` in stretches, yielding its progress from 0 to 1. To cancel, stop asking for more. */
export const planSteps = (request: PlanRequest): Generator<number, Plan> =>
  engine.planSteps(checked(PlanRequest, request));

/** Measures a placement of your own. A hard limit that it breaks is reported, not refused. */
export const evaluate = (request: EvaluationRequest): Evaluation =>
  engine.evaluate(checked(EvaluationRequest, request));

/** Ranks the plans of several schedulers, beside `current`. */
export const compare = (request: ComparisonRequest): ComparisonTable =>
  engine.compare(checked(ComparisonRequest, request));

/** Finds a job's bottleneck, and the parallelism that a target rate needs. */
export const advise = (request: AdviceRequest): Advice => engine.advise(checked(AdviceRequest, request));

/** Shares workers between jobs over time. */
export const timetable = (request: TimetableRequest): Timetable => engine.timetable(checked(TimetableRequest, request));

export const listSchedulers = (): SchedulerInfo[] => engine.listSchedulers();
