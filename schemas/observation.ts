import { z } from 'zod';
import { Calibration } from './calibration.ts';
import { EvaluationRequest } from './plan-request.ts';
import { PositiveAmount } from './primitives.ts';
import { Stored } from './resource.ts';

export const Observation = z.strictObject({
  throughput: PositiveAmount.describe('The source rate that was measured, in messages a second.'),
  saturated: z.boolean().optional().describe('True when the job could go no faster. Default false.'),
  latencyMs: PositiveAmount.optional().describe('The mean at that rate. A saturated job’s is kept but not fitted.'),
  cores: PositiveAmount.optional().describe('The CPU that the whole job used at that rate.'),
});
export type Observation = z.infer<typeof Observation>;

export const RunObservation = Observation.extend({
  ran: z
    .enum(['plan', 'current'])
    .optional()
    .describe("Which of the run's placements was measured. Default: `current` after the verdict `keep`, else `plan`."),
  assignments: EvaluationRequest.shape.assignments
    .optional()
    .describe('The placement that was measured, if it was neither.'),
}).meta({ id: 'Observation', description: 'What was measured, and under which placement.' });
export type RunObservation = z.infer<typeof RunObservation>;

const Ran = z.enum(['plan', 'current', 'assignments']);

/** A task's thread, a node's cores or a node's link. Amounts are at the snapshot's rate, over the capacity. */
export const Station = z.object({
  kind: z.enum(['task', 'node', 'link']),
  work: z.number(),
  leastWork: z.number().optional().describe('The part of `work` that cannot be overhead. Older samples lack it.'),
  workerHops: z.number(),
  hopBytes: z.number(),
  nodeHops: z.number(),
  workers: z.number(),
  workersBefore: z.number(),
  pollers: z.number(),
  pollersBefore: z.number(),
  servers: z.number(),
  visits: z.number(),
  serviceMs: z.number(),
});
export type Station = z.infer<typeof Station>;

/** All that a prediction needs to know of one placement, in a few kilobytes whatever the size of the job. */
export const Features = z.object({
  sourceRate: z.number(),
  stations: z.array(Station),
  /** The used nodes as one, and the cores that they have; 0 when those are not given. */
  job: Station,
  cores: z.number(),
  path: z
    .object({
      handOffs: z.number(),
      workerHops: z.number(),
      nodeHops: z.number(),
      rackHops: z.number(),
      serviceMs: z.number(),
    })
    .nullable(),
});
export type Features = z.infer<typeof Features>;

export const Forecast = z
  .object({ throughput: z.number().nullable(), latencyMs: z.number().nullable().describe('At the measured rate.') })
  .meta({ id: 'Forecast', description: 'What was predicted before anything was observed of this placement.' });
export type Forecast = z.infer<typeof Forecast>;

export const StoredObservation = Stored.omit({ name: true })
  .extend({
    run: z.string(),
    ...Observation.shape,
    ran: Ran.optional().describe('The placement that it was scored against.'),
    predicted: Forecast,
    calibration: z.union([Calibration, z.null()]).describe("The job's, once this was learned from."),
  })
  .meta({ id: 'StoredObservation' });
export type StoredObservation = z.infer<typeof StoredObservation>;

/** An observation as it is stored for its job. It outlives its run. */
export const Sample = z.object({
  version: z.literal(1),
  /** Equal for equal placements, whichever run made them. */
  placement: z.string(),
  ran: Ran.optional(),
  observation: Observation,
  /** Null when the run's inputs support no prediction. */
  features: Features.nullable(),
  predicted: Forecast,
});
export type Sample = z.infer<typeof Sample>;
