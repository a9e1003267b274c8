import { z } from 'zod';
import { Prediction } from './prediction.ts';
import { Reasons } from './reasons.ts';
import { Flow } from './traffic.ts';

const Place = z.object({ node: z.string(), slot: z.int() });

export const Metrics = z
  .object({
    cost: z.number(),
    lowerBound: z
      .number()
      .describe('No placement on these workers, within the limits that this one keeps, costs less.'),
    interWorkerRate: z.number().describe('Messages a second that leave their worker.'),
    interNodeRate: z.number().describe('Messages a second that leave their node.'),
    interRackRate: z.number().describe('Messages a second that leave their rack.'),
    imbalance: z.number().describe("The largest of the workers' load ÷ share, less 1."),
    workers: z.int().describe('Those that hold a task.'),
    nodes: z.int().describe('Those that hold a task.'),
    moves: z.int().describe('Tasks whose node or slot differs from `current`, forced or not.'),
    workersRestarted: z.int().describe('Workers of `current` whose tasks change, forced or not.'),
    forcedMoves: z.int().optional().describe('With `current`: how many of `moves` no budget counts.'),
    forcedRestarts: z.int().optional().describe('With `current`: how many of `workersRestarted` no budget counts.'),
    monthlyPrice: z
      .number()
      .optional()
      .describe('With prices: 730 hours of each node that holds a task, and of the bytes between racks.'),
    nodesFreed: z
      .int()
      .optional()
      .describe(
        'Under `pack` or the goal `price`: how many fewer nodes it uses than `current`, or than the cluster has.',
      ),
  })
  .meta({ id: 'Metrics' });
export type Metrics = z.infer<typeof Metrics>;

export const Warning = z
  .object({
    code: z.string(),
    detail: z.string(),
    subjects: z.array(z.string()),
    pointer: z.string().optional().describe('For `soft-rule`: the constraint that is broken.'),
  })
  .meta({ id: 'Warning' });
export type Warning = z.infer<typeof Warning>;

export const Verdict = z.object({ action: z.enum(['apply', 'keep']), reason: z.string() }).meta({ id: 'Verdict' });
export type Verdict = z.infer<typeof Verdict>;

export const Move = z
  .object({ task: z.string(), from: Place.nullable(), to: Place, forced: z.boolean() })
  .meta({ id: 'Move' });
export type Move = z.infer<typeof Move>;

export const Gain = z
  .object({
    budget: z.int(),
    moves: z.int(),
    workersRestarted: z.int(),
    cost: z.number(),
    imbalance: z.number(),
    nodes: z.int(),
    gain: z.number(),
    throughput: z.number().nullable().optional().describe('Predicted, in messages a second.'),
    monthlyPrice: z.number().optional().describe('On a cluster with prices.'),
    action: Verdict.shape.action.optional().describe('The verdict on this plan.'),
  })
  .meta({
    id: 'Gain',
    description:
      'What a move budget buys. `gain` is the share of the current traffic cost saved, whatever the goal, and 0 where either placement lacks tasks.',
  });
export type Gain = z.infer<typeof Gain>;

export const WorkerCount = z
  .object({
    workers: z.int(),
    nodes: z.int(),
    throughput: z.number().nullable().describe('Null when the job has no source rate.'),
    headroom: z.number().nullable().describe('Null when the rates were estimated.'),
  })
  .meta({ id: 'WorkerCount', description: 'The prediction for the best placement found on so many workers.' });
export type WorkerCount = z.infer<typeof WorkerCount>;

export const Plan = z
  .object({
    assignments: z.array(Place.extend({ task: z.string() })),
    workers: z.array(Place.extend({ tasks: z.int(), load: z.number(), share: z.number() })).describe('Empty ones too.'),
    metrics: Metrics,
    prediction: Prediction,
    reasons: Reasons,
    warnings: z.array(Warning),
    unplaced: z.array(z.object({ task: z.string(), reason: z.string() })).optional(),
    estimatedFlows: z.array(Flow).optional().describe('Without `traffic`: the flows estimated from the streams.'),
    currentMetrics: Metrics.optional(),
    currentPrediction: Prediction.optional(),
    verdict: Verdict.optional(),
    moves: z.array(Move).optional().describe('With `current`: the moves, in the order in which to make them.'),
    moveOrder: z
      .object({
        safe: z.boolean(),
        status: z
          .enum(['safe', 'impossible', 'none-found'])
          .describe('`impossible` is proved; after `none-found` a safe order may exist.'),
        detail: z.string(),
      })
      .optional()
      .describe('Whether that order never overfills a node.'),
    gains: z.array(Gain).optional(),
    workerCounts: z.array(WorkerCount).optional().describe('Under the goal `throughput`: each count that was tried.'),
  })
  .meta({ id: 'Plan' });
export type Plan = z.infer<typeof Plan>;

export const Violation = Warning.extend({
  pointer: z.string().describe('The part of the request that sets the limit.'),
}).meta({ id: 'Violation', description: 'A hard limit that a placement breaks.' });
export type Violation = z.infer<typeof Violation>;

export const Evaluation = Plan.extend({
  valid: z.boolean().describe('Whether the placement keeps every hard limit.'),
  violations: z.array(Violation),
}).meta({ id: 'Evaluation' });
export type Evaluation = z.infer<typeof Evaluation>;
