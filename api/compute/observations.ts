import { calibrate, observeRun, type PlanContext, SAMPLES_KEPT } from '../../engine/index.ts';
import type { Calibration } from '../../schemas/calibration.ts';
import { RunObservation, type Sample } from '../../schemas/observation.ts';
import type { Plan } from '../../schemas/plan.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import type { Labels } from '../../schemas/resource.ts';
import { parseBody, parseJson } from '../validation/parse.ts';
import type { Context } from './compute.ts';

interface Observed {
  readonly body: Uint8Array;
  readonly job: string | null;
  /** The run's documents. */
  readonly request: Uint8Array;
  readonly plan: Uint8Array;
}

export interface Learned {
  readonly sample: Sample;
  readonly calibration: Calibration | null;
}

export const learnedFrom = (sample: Sample, history: readonly Sample[]): Learned => ({
  sample,
  calibration: calibrate([...history, sample]),
});

export async function learnFrom(
  { body, job, request, plan }: Observed,
  { limits, lookups }: Context,
): Promise<Learned> {
  const observation = parseBody(RunObservation, body, limits);
  const history = job === null ? [] : await lookups.samples(job, SAMPLES_KEPT);
  const sample = observeRun(parseJson(request) as PlanRequest, parseJson(plan) as Plan, observation, history);
  return job === null ? { sample, calibration: null } : learnedFrom(sample, history);
}

/** What has been learned of the request's job. */
export async function knowledgeOf({ job }: Labels, { lookups }: Context): Promise<PlanContext> {
  return { calibration: job === undefined ? null : await lookups.calibration(job) };
}

/** The job's calibration moves on, so one that steers a plan goes into the request. The run can then be repeated. */
export async function withSteeringCalibration<Request extends PlanRequest & Labels>(
  request: Request,
  context: Context,
): Promise<Request> {
  if (request.options?.goal !== 'throughput' || request.calibration) return request;
  const { calibration } = await knowledgeOf(request, context);
  return calibration ? { ...request, calibration } : request;
}
