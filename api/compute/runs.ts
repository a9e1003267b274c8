import { checkRequest, evaluateSteps, planSteps } from '../../engine/index.ts';
import type { Plan } from '../../schemas/plan.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import type { Labels } from '../../schemas/resource.ts';
import { type InputIds, NewEvaluation, RunRequest, type RunSummary } from '../../schemas/run.ts';
import { encodeJson } from '../http/json.ts';
import { parseBody, parseJson } from '../validation/parse.ts';
import { type Context, drive } from './compute.ts';
import { inputIdsOf, withInputsInline } from './inputs.ts';

import { knowledgeOf, withSteeringCalibration } from './observations.ts';
import { announceSize, checkSize } from './size.ts';

export interface Planned {
  plan: Uint8Array;
  summary: RunSummary;
}

/** What is known of a run from its request. */
export interface Submission extends Labels {
  scheduler: string;
  inputs: InputIds;
  /** The request with its inputs and any calibration that steers it inline, when that is not the body as it came. */
  request?: Uint8Array;
  /** Absent when the run is to be queued. */
  planned?: Planned;
}

export function encodePlan(plan: Plan): Planned {
  const { workers, nodes, cost, imbalance, moves } = plan.metrics;
  const tasks = plan.assignments.length;
  const verdict = plan.verdict?.action ?? null;
  return {
    plan: encodeJson(plan),
    summary: { tasks, workers, nodes, cost, imbalance, moves, warnings: plan.warnings.length, verdict },
  };
}

async function planRequest(request: PlanRequest & Labels, context: Context): Promise<Planned> {
  return encodePlan(await drive(planSteps(request, await knowledgeOf(request, context)), context));
}

/** Checks the body of a run, and plans it unless it is to be queued. */
export async function submitRun(
  { body, queue }: { body: Uint8Array; queue: boolean },
  context: Context,
): Promise<Submission> {
  const sent = parseBody(RunRequest, body, context.limits);
  const inputs = inputIdsOf(sent);
  const inline = await withInputsInline(sent, body, context);
  const request = await withSteeringCalibration(inline, context);
  const size = checkSize(request, context.limits);
  const plansNow = !queue && size <= (context.limits.inlineSize ?? Infinity);
  if (!plansNow) checkRequest(request);
  return {
    name: sent.name,
    job: sent.job,
    scheduler: sent.scheduler ?? 'auto',
    inputs,
    planned: plansNow ? await planRequest(request, context) : undefined,
    request: Object.keys(inputs).length > 0 || request !== inline ? encodeJson(request) : undefined,
  };
}

/** Plans a request that `submitRun` has checked. */
export function planQueuedRun(json: Uint8Array, context: Context): Promise<Planned> {
  const request = parseJson(json) as PlanRequest & Labels;
  announceSize(request, context.limits);
  return planRequest(request, context);
}

export async function evaluatePlacement(body: Uint8Array, context: Context): Promise<Uint8Array> {
  const sent: NewEvaluation = parseBody(NewEvaluation, body, context.limits);
  const request = await withInputsInline(sent, body, context);
  checkSize(request, context.limits);
  return encodeJson(await drive(evaluateSteps(request, await knowledgeOf(sent, context)), context));
}
