import { z } from 'zod';
import { Amount, Count, PositiveAmount } from './primitives.ts';
import { SchedulerParameters } from './scheduler.ts';

export const Effort = z.enum(['fast', 'default', 'thorough']);
export type Effort = z.infer<typeof Effort>;

export const Goal = z.enum(['traffic', 'throughput', 'price']);
export type Goal = z.infer<typeof Goal>;

export const Options = z
  .strictObject({
    goal: Goal.optional().describe(
      'What the plan is for: the least cost of `traffic` (the default), the highest predicted `throughput`, or the least monthly `price`. For the last two, Berth chooses how many workers to use, and balance is limited only if `imbalance` is given.',
    ),
    imbalance: Amount.nullable()
      .optional()
      .describe(
        'How far above its share a worker may be loaded. Default 0.1 under the goal `traffic`, and otherwise none; null turns the limit off.',
      ),
    seed: z.int().optional().describe('Default 1. The same request and seed give the same plan.'),
    effort: Effort.optional(),
    placement: z
      .enum(['spread', 'pack'])
      .optional()
      .describe(
        'Use as many nodes as possible (the default), or as few. Under the goals `throughput` and `price`, `spread` leaves the number to the goal, and `pack` outranks the goal.',
      ),
    objective: z.enum(['messages', 'bytes']).optional().describe('What cost counts. Default `messages`.'),
    maxUtilisation: PositiveAmount.optional().describe(
      "The share of a node's free cores, and of its link, that observed use should stay under. Default 0.8.",
    ),
    maxSkew: z
      .number()
      .min(1)
      .optional()
      .describe('The most that a receiver of a `sticky` flow should get, over its share. Default 2.'),
    spill: z
      .boolean()
      .optional()
      .describe(
        'Whether `local` senders turn to farther receivers when the near ones have their share. Default true. When false, the prediction reads those flows as `sticky`. The placement and its cost stay the same.',
      ),
    partial: z.boolean().optional().describe('Place what fits and list the rest in `unplaced`, in place of a refusal.'),
    maxMoves: Count.optional().describe(
      'The most tasks that may leave their place in `current`. Forced moves are free; any other spends its `moveCost`.',
    ),
    maxRestarts: Count.optional().describe(
      'The most workers of `current` whose tasks may change. Forced restarts are free.',
    ),
    slack: Amount.optional().describe(
      'The change in overload or balance that the verdict takes for noise. Default 0.1.',
    ),
    minGain: Amount.optional().describe(
      "The share by which a plan must improve the goal's measure (cost, throughput or price) for the verdict `apply`. Default 0.05.",
    ),
    budgets: z.array(Count).min(1).max(8).optional().describe('Move budgets at which to report the gain, in `gains`.'),
    parameters: SchedulerParameters.optional(),
  })
  .meta({ id: 'Options' });
export type Options = z.infer<typeof Options>;
