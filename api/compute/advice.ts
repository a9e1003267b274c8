import { adviseSteps, ENGINE_VERSION, Refusal } from '../../engine/index.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import type { ServiceLimits } from '../../schemas/service-limits.ts';
import { type AdviceItem, NewAdvice } from '../../schemas/stored-advice.ts';
import { encodeJson } from '../http/json.ts';
import { parseBody } from '../validation/parse.ts';
import { type Context, drive } from './compute.ts';
import { InputLoader, inputIdsOf } from './inputs.ts';
import type { NewResource } from './new-resource.ts';
import { checkSize } from './size.ts';

export async function giveAdvice(body: Uint8Array, context: Context): Promise<NewResource> {
  const { name, job, ...sent } = parseBody(NewAdvice, body, context.limits);
  const inputs = await InputLoader.gather(body, context, async (loader) => ({
    topology: await loader.load('topology', sent.topology, 'topology'),
    cluster: sent.cluster === undefined ? undefined : await loader.load('cluster', sent.cluster, 'cluster'),
  }));
  const steps = adviseSteps({ ...sent, ...inputs }, { admit: (run) => admit(run, context.limits) });
  const advice = await drive(steps, context);
  const summary: AdviceItem['summary'] = {
    action: advice.verdict.action,
    bottleneck: advice.bottleneck?.component ?? null,
    tasks: advice.needs.tasks,
    workers: advice.needs.workers,
  };
  return { name, job, summary, content: encodeJson({ engine: ENGINE_VERSION, inputs: inputIdsOf(sent), ...advice }) };
}

/** Advice is never queued, so a job that would be gets its advice without a plan. */
function admit(run: PlanRequest, limits: ServiceLimits): void {
  if (checkSize(run, limits) <= (limits.inlineSize ?? Infinity)) return;
  const detail =
    "It is too large to plan within this request. Start a run with this answer's `topology` and `traffic`.";
  throw new Refusal('too-large', [{ pointer: '', detail }]);
}
