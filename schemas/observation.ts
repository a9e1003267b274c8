import { z } from 'zod';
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

export const Costs = z
  .object({
    workScale: z.number().describe('Multiplies the CPU that was observed or declared.'),
    workerHopCpuUs: z.number().describe('CPU for a message that leaves its worker, both ends together.'),
    byteCpuNs: z.number().describe('The same for each of its bytes.'),
    nodeHopCpuUs: z.number().describe('Further CPU when it leaves its node too.'),
    workerCores: z.number().describe('CPU that a worker spends on being connected to many others, whatever the rate.'),
    idleCores: z.number().describe('CPU that a task spends polling on an idle node. It falls to 0 as the node fills.'),
    flushCores: z.number().describe('The same for a worker’s sending to others, in small batches while it has time.'),
    linkScale: z.number().describe('Bytes on a link for each byte of a message.'),
    handOffMs: z.number().describe('The delay of passing a message to any task.'),
    workerHopMs: z.number().describe('Further delay when it leaves its worker.'),
    nodeHopMs: z.number().describe('Further delay when it leaves its node.'),
    rackHopMs: z.number().describe('Further delay when it leaves its rack.'),
    turnMs: z
      .number()
      .describe('How long a thread that is handed a message waits for a core, on a half-busy node of one.'),
    variability: z.number().describe("Kingman's factor: 1 for random arrivals and service times."),
  })
  .meta({ id: 'Costs' });
export type Costs = z.infer<typeof Costs>;

const PastError = z
  .object({
    observations: z.int(),
    median: z.number().describe('Of |predicted ÷ measured − 1|.'),
    worst: z.number(),
  })
  .nullable();

const Fit = z.object({
  observations: z.int().describe('How many observations bear on this figure.'),
  spread: z.number().describe('The interval runs from the figure ÷ spread to the figure × spread.'),
  pastError: PastError.describe('Of predictions made before anything was observed of their placement.'),
});

export const Calibration = z
  .object({ costs: Costs, throughput: Fit, latency: Fit })
  .meta({ id: 'Calibration', description: "Per-hop costs fitted to a job's observations." });
export type Calibration = z.infer<typeof Calibration>;

/** A task's thread, a node's cores or a node's link. Amounts are at the snapshot's rate, over the capacity. */
export const Station = z.object({
  kind: z.enum(['task', 'node', 'link']),
  work: z.number(),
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
