import { z } from 'zod';
import { Calibration } from './calibration.ts';

const Interval = z.object({ low: z.number(), high: z.number() }).nullable();

export const Bottleneck = z
  .object({
    kind: z.enum(['task', 'node', 'link']).describe("A task's thread, a node's cores or a node's link."),
    id: z.string().describe('The task or node.'),
    utilisation: z.number().describe('At the observed rate; 1 when rates were estimated.'),
  })
  .meta({ id: 'Bottleneck' });
export type Bottleneck = z.infer<typeof Bottleneck>;

const NodeUse = z.object({
  node: z.string(),
  cpu: z.number().nullable().describe('The share of its free cores in use. Above 1 it cannot keep up.'),
  link: z.number().nullable().describe('The share of its link in use, in the busier direction.'),
  sentMbps: z.number().nullable(),
  receivedMbps: z.number().nullable(),
});

export const Prediction = z
  .object({
    throughput: z
      .number()
      .nullable()
      .describe('The highest source rate that the placement sustains, in messages a second.'),
    latencyMs: z.number().nullable().describe('The mean time from source to sink at the observed rate.'),
    bottleneck: Bottleneck.nullable().describe('What fills first as the rate grows.'),
    sourceRate: z.number().nullable().describe('The observed rate, in messages a second.'),
    headroom: z.number().nullable().describe('How many times the observed traffic the placement sustains.'),
    snapshot: z.int().describe('Which snapshot the figures are for: the one with the least headroom.'),
    utilisation: z.array(NodeUse).describe('At the observed rate, for each node that holds a task.'),
    missing: z
      .array(z.object({ figure: z.enum(['throughput', 'latencyMs', 'cpu', 'link']), reason: z.string() }))
      .describe('Why a figure is null, and what would supply it.'),
    assumptions: z.array(z.string()),
    calibrated: z.boolean().describe('Whether the per-hop costs were fitted to observations of this job.'),
    intervals: z
      .object({ throughput: Interval, latencyMs: Interval })
      .describe('Meant to hold 9 measurements in 10. Null for a figure that no observation bears on.'),
    calibration: Calibration.optional(),
  })
  .meta({ id: 'Prediction' });
export type Prediction = z.infer<typeof Prediction>;
