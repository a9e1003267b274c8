import { compareSteps, ENGINE_VERSION } from '../../engine/index.ts';
import type { ComparisonRow } from '../../schemas/comparison.ts';
import type { ServiceLimits } from '../../schemas/service-limits.ts';
import { type ComparisonItem, NewComparison } from '../../schemas/stored-comparison.ts';
import { encodeJson } from '../http/json.ts';
import { ApiError } from '../http/problem.ts';
import { parseBody } from '../validation/parse.ts';
import { type Context, drive } from './compute.ts';
import { inputIdsOf, withInputsInline } from './inputs.ts';
import type { NewResource } from './new-resource.ts';
import { knowledgeOf, withSteeringCalibration } from './observations.ts';
import { checkSize } from './size.ts';

interface Compared {
  comparison: NewResource;
  /** What schedulers threw through no fault of the request, for the log. */
  crashes: unknown[];
}

export async function compareSchedulers(body: Uint8Array, context: Context): Promise<Compared> {
  const sent = parseBody(NewComparison, body, context.limits);
  const request = await withSteeringCalibration(await withInputsInline(sent, body, context), context);
  requireInlineSize(checkSize(request, context.limits), context.limits);
  const crashes: unknown[] = [];
  const steps = compareSteps(request, {
    ...(await knowledgeOf(sent, context)),
    now: () => performance.now(),
    onError: (error) => crashes.push(error),
  });
  const { rows } = await drive(steps, context);
  const content = encodeJson({ engine: ENGINE_VERSION, inputs: inputIdsOf(sent), rows });
  const attachments = { request: encodeJson(request) };
  return { comparison: { name: sent.name, job: sent.job, summary: summarise(rows), content, attachments }, crashes };
}

/** A comparison is never queued. */
function requireInlineSize(size: number, { inlineSize }: ServiceLimits): void {
  if (inlineSize === null || size <= inlineSize) return;
  const detail = `The request comes to ${size} tasks and flows, and a comparison here may have ${inlineSize}. Start a run for each scheduler instead.`;
  throw new ApiError('too-large', [{ pointer: '', detail }]);
}

const summarise = (rows: readonly ComparisonRow[]): ComparisonItem['summary'] => ({
  rows: rows.length,
  failed: rows.filter(({ status }) => status === 'failed').length,
  best: rows.filter(({ rank }) => rank === 1).map(({ scheduler }) => scheduler),
});
