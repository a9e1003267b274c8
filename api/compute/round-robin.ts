// The placement that a plan is shown against. It is the scheduler `even`'s, so that a run's page, the command and a
// comparison all give one figure for round robin.
import { evaluateSteps, listSchedulers, planSteps } from '../../engine/index.ts';
import type { Assignment, PlanRequest } from '../../schemas/plan-request.ts';
import { Refusal } from '../../schemas/refusal.ts';
import type { Labels } from '../../schemas/resource.ts';
import { RunRequest } from '../../schemas/run.ts';
import { encodeJson } from '../http/json.ts';
import { parseBody, parseJson } from '../validation/parse.ts';
import { type Context, drive } from './compute.ts';
import { withInputsInline } from './inputs.ts';
import { knowledgeOf } from './observations.ts';
import { checkSize } from './size.ts';

const [{ unsupported }] = listSchedulers().filter(({ id }) => id === 'even');

/** Runs `even` without the options and constraints for which it would refuse the request. */
async function place(request: PlanRequest, context: Context): Promise<Assignment[]> {
  const options = Object.entries(request.options ?? {}).filter(([name]) => !unsupported.options.includes(name));
  const kept = [...(request.constraints ?? []).entries()].filter(
    ([, { type }]) => !unsupported.constraints.includes(type),
  );
  const constraints = kept.map(([, constraint]) => constraint);
  try {
    const steps = planSteps({ ...request, scheduler: 'even', options: Object.fromEntries(options), constraints });
    return (await drive(steps, context)).assignments;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const asSent = (pointer: string) =>
      pointer.replace(/(?<=^\/constraints\/)\d+/, (at) => String(kept[Number(at)][0]));
    throw new Refusal(
      error.kind,
      error.faults.map(({ pointer, detail }) => ({ pointer: asSent(pointer), detail })),
    );
  }
}

/** Evaluates under every constraint, so that the hard ones that `even` could not honour show as violations. */
async function measure(given: PlanRequest & Labels, context: Context): Promise<Uint8Array> {
  checkSize(given, context.limits);
  // These two ask things of the request's own scheduler, which does not run.
  const { budgets, parameters, ...options } = given.options ?? {};
  const request = { ...given, options };
  const assignments = await place(request, context);
  return encodeJson(
    await drive(evaluateSteps({ ...request, assignments }, await knowledgeOf(given, context)), context),
  );
}

export async function evaluateRoundRobin(body: Uint8Array, context: Context): Promise<Uint8Array> {
  const sent = parseBody(RunRequest, body, context.limits);
  return measure(await withInputsInline(sent, body, context), context);
}

/** Takes a run's stored request, which has been checked and has its inputs inline. */
export const evaluateRoundRobinOfRun = (request: Uint8Array, context: Context): Promise<Uint8Array> =>
  measure(parseJson(request) as PlanRequest & Labels, context);
