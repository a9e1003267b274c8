import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { Warning } from './plan.ts';
import { Id } from './primitives.ts';

const JobIndex = z.int().describe('A position in `jobs`.');
const Money = z.number().nullable();

export const WhatIf = z
  .strictObject({
    load: z.number().min(0.001).max(1000).optional().describe("Multiplies the jobs' traffic and observed CPU."),
    lose: z
      .strictObject({
        racks: z.array(Id).max(LIMITS.nodes).optional(),
        nodes: z.array(Id).max(LIMITS.nodes).optional(),
      })
      .optional()
      .describe('Taken out of the cluster.'),
  })
  .meta({ id: 'WhatIf', description: 'Changes to suppose before planning.' });
export type WhatIf = z.infer<typeof WhatIf>;

export const FreedNode = z
  .object({
    node: z.string(),
    restarts: z.int().describe('Its own workers, and those that take their tasks in or make room for them.'),
    jobs: z.array(JobIndex).describe('Those that have such a worker.'),
    monthlySaving: Money.describe('Its price. Null without prices.'),
  })
  .meta({ id: 'FreedNode' });
export type FreedNode = z.infer<typeof FreedNode>;

export const Totals = z
  .object({
    nodes: z.int().describe('Those that hold a task, or that `busy` says others use.'),
    nodesFreed: z.int().describe('How many fewer that is than now, or than the cluster has if no job runs yet.'),
    freed: z.array(FreedNode).describe('The nodes that are in use now and can go.'),
    unused: z.array(z.string()).describe('Every node that is left empty, whether or not it is now.'),
    fewestNodes: z
      .int()
      .nullable()
      .describe('A lower bound on `nodes` without overload, if only the jobs that pack move. Null when none can.'),
    lowestPrice: Money.describe('The same for `monthlyPrice`, under the goal `price`.'),
    monthlyPrice: Money.describe('Of the nodes in use and the bytes between racks. Null without prices.'),
    monthlyPriceBefore: Money.describe('The same with every job at `current`.'),
    moves: z.int(),
    workersRestarted: z.int(),
    utilisation: z.array(
      z.object({
        node: z.string(),
        cpu: z.number().nullable().describe("All jobs' observed CPU, as a share of its cores. Null without `cores`."),
        link: z.number().nullable().describe('The same for its link, in the busier direction.'),
        workers: z.int(),
      }),
    ),
    warnings: z.array(Warning),
  })
  .meta({ id: 'BatchTotals', description: 'The cluster as it would be if every verdict were followed.' });
export type Totals = z.infer<typeof Totals>;

const Use = z.object({ workers: z.int(), cores: z.number().describe('Observed CPU.') });
const UseByJob = z.array(Use.extend({ job: JobIndex }));

export const NodeLoad = z
  .object({
    node: z.string(),
    rack: z.string().nullable(),
    slots: z.int(),
    cores: z.number().nullable(),
    outside: Use.describe('From its `busy`.'),
    before: UseByJob.describe('With every job at `current`.'),
    after: UseByJob.describe('With every verdict followed.'),
  })
  .meta({ id: 'NodeLoad', description: 'What each job takes of a node.' });
export type NodeLoad = z.infer<typeof NodeLoad>;

export const BatchStep = z
  .object({
    job: JobIndex,
    action: z.enum(['apply', 'stop']).describe('`stop`: stop the tasks that its plan moves. Its `apply` comes later.'),
  })
  .meta({ id: 'BatchStep' });
export type BatchStep = z.infer<typeof BatchStep>;

export const JobGain = z
  .object({
    job: JobIndex,
    action: z.enum(['apply', 'keep', 'place', 'failed']).describe('The verdict; `place` for a job without `current`.'),
    throughputBefore: z.number().nullable().describe('Predicted, with every job at `current`.'),
    throughput: z.number().nullable().describe('Predicted, with every verdict followed.'),
    throughputGain: z.number().nullable().describe('The share gained. A job that stays gains when others leave.'),
    monthlySaving: Money.describe('Its share of the nodes that go, less that of those that come on, and its bytes.'),
    costGain: z.number().nullable().describe('The share of its traffic cost that it saves.'),
    moves: z.int(),
    workersRestarted: z.int(),
  })
  .meta({ id: 'JobGain' });
export type JobGain = z.infer<typeof JobGain>;

export const Growth = z
  .object({
    factor: z.number().describe('How many times their load all jobs together sustain. Below 1, they do not keep up.'),
    job: JobIndex.describe('The job with the most load on what fills first.'),
    resource: z.enum(['cpu', 'link', 'task']),
    id: z.string().describe('The node, or the task whose thread fills.'),
  })
  .meta({ id: 'Growth' });
export type Growth = z.infer<typeof Growth>;

export const RackLoss = z
  .object({
    rack: z.string(),
    survives: z.boolean().describe('Whether its tasks find room on the other racks, and everything then keeps up.'),
    status: z.enum(['fits', 'overloaded', 'saturated', 'no-room']),
    needsFreedNodes: z.boolean().describe('Whether it survives only while nodes in `totals.freed` can still be used.'),
    tasks: z.int().describe('Those that would have to move.'),
    jobs: z.array(JobIndex).describe('Those for which no room was found.'),
    detail: z.string(),
  })
  .meta({ id: 'RackLoss' });
export type RackLoss = z.infer<typeof RackLoss>;

const Shortage = z.object({
  job: JobIndex,
  resource: z.string().describe('`cpu`, `link`, `task`, `slots`, `memoryMb`, a named resource, or `constraints`.'),
  detail: z.string(),
});

export const WhatIfAnswer = z
  .object({
    givesWay: Shortage.extend({ id: z.string().nullable().describe('The node or task, if one is to blame.') })
      .nullable()
      .describe('The first job that does not fit, or else the first that cannot keep up. Null when all is well.'),
    unplaced: z
      .array(Shortage.extend({ tasks: z.int().describe('Those that are left without a place.') }))
      .describe('The jobs that would not fit, in the order of planning.'),
  })
  .meta({ id: 'WhatIfAnswer' });
export type WhatIfAnswer = z.infer<typeof WhatIfAnswer>;

export const BatchReport = z.object({
  totals: Totals,
  load: z.array(NodeLoad),
  order: z.array(BatchStep).describe('Carried out one after another, these never hand out what is still held.'),
  ranking: z.array(JobGain).describe('Every job, those that gain most by replanning first.'),
  growth: z.union([Growth, z.null()]).describe('Null when no load and capacity are known.'),
  racks: z.array(RackLoss).describe('What losing each rack would do. Empty for a cluster of one rack.'),
  whatIf: WhatIfAnswer.optional(),
});
export type BatchReport = z.infer<typeof BatchReport>;
