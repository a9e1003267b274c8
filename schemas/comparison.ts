import { z } from 'zod';
import { Metrics, Violation, Warning } from './plan.ts';
import { PlanRequest } from './plan-request.ts';
import { SchedulerId } from './scheduler.ts';

export const ComparedSchedulers = z
  .array(SchedulerId)
  .min(1)
  .max(SchedulerId.options.length)
  .describe('The schedulers to run. Default: all of them.');

/** What the engine compares on: the request of a run with every input inline, and several schedulers for its one. */
export const ComparisonRequest = PlanRequest.omit({ scheduler: true }).extend({
  schedulers: ComparedSchedulers.optional(),
});
export type ComparisonRequest = z.infer<typeof ComparisonRequest>;

export const ComparisonRow = z
  .object({
    scheduler: z.enum([...SchedulerId.options, 'current']).describe('`current` is the placement in the request.'),
    status: z.enum(['succeeded', 'failed']),
    rank: z.int().nullable().describe('From 1. Rows that tie share a rank, and one that failed has none.'),
    imbalance: z
      .number()
      .nullable()
      .describe(
        '`metrics.imbalance` on a common footing: under `spread`, a worker that the row leaves unused has its share too.',
      ),
    balanced: z
      .boolean()
      .nullable()
      .describe(
        'Whether `imbalance` is within the balance limit or, when no row is, within `slack` of the best balanced row.',
      ),
    metrics: Metrics.nullable(),
    unplaced: z.int().nullable().describe('How many tasks it leaves without a slot.'),
    throughput: z.number().nullable().describe('Predicted, in messages a second.'),
    latencyMs: z.number().nullable().describe('Predicted.'),
    planningMs: z
      .number()
      .nullable()
      .describe(
        'The time in the scheduler. Null for `current`, and when the clock stood still, as it does on Workers.',
      ),
    warnings: z.array(Warning),
    violations: z.array(Violation).describe('Only `current` can have any.'),
    error: z
      .object({ kind: z.string(), errors: z.array(z.object({ pointer: z.string(), detail: z.string() })) })
      .nullable()
      .describe('Why the scheduler gave no plan.'),
  })
  .meta({ id: 'ComparisonRow' });
export type ComparisonRow = z.infer<typeof ComparisonRow>;

export const ComparisonTable = z.object({
  rows: z
    .array(ComparisonRow)
    .describe(
      'Best first, by the order of preference. A lower cost never outranks a predicted throughput that is over 5% higher.',
    ),
});
export type ComparisonTable = z.infer<typeof ComparisonTable>;
