import { z } from 'zod';

export const SchedulerId = z
  .enum([
    'auto',
    'even',
    'workload',
    'a3',
    'bss',
    'aniello-offline',
    'aniello-online',
    't-storm',
    'r-storm',
    'd-storm',
    'top-storm',
  ])
  .meta({ id: 'SchedulerId' });
export type SchedulerId = z.infer<typeof SchedulerId>;

const Fraction = z.number().min(0).max(1);
const Weight = z.number().min(0).max(1e6);
const Ratio = z.number().min(1).max(1e6);

export const SchedulerParameters = z
  .strictObject({
    mode: z
      .enum(['offline', 'online'])
      .optional()
      .describe('`a3`: group by the streams, or by the traffic. Default `online` when the request has traffic.'),
    speedWeight: Fraction.optional().describe(
      "`a3`, `top-storm`: the weight of speed in a node's power. Memory has the rest.",
    ),
    maxLoadRatio: Ratio.optional().describe(
      '`workload`, `bss`: the heaviest part over the mean; default 1 + `imbalance`. `aniello-online`: the same for workers (gamma); by default no limit.',
    ),
    workerSlack: Fraction.optional().describe(
      '`aniello-offline`, `aniello-online`: the cap on tasks in a worker, from an even split at 0 to as many as leave one for every other worker at 1 (alpha).',
    ),
    nodeSpread: Fraction.optional().describe(
      '`aniello-offline`, `aniello-online`: the nodes used, from the fewest at 0 to the most at 1 (beta).',
    ),
    nodeSlack: Fraction.optional().describe(
      '`aniello-online`: the cap on workers on a node, scaled as `workerSlack` is (delta).',
    ),
    emptyAfter: Fraction.optional().describe(
      '`aniello-offline`: the fraction of the components after which empty workers come first (epsilon).',
    ),
    consolidation: Ratio.optional().describe(
      '`t-storm`: how many times its even share of the tasks a node may hold (gamma).',
    ),
    cpuWeight: Weight.optional().describe("`r-storm`: the weight of CPU in a node's distance from a task."),
    memoryWeight: Weight.optional().describe('`r-storm`: the weight of memory in that distance.'),
    networkWeight: Weight.optional().describe('`r-storm`: the weight of the network in that distance.'),
    resourceWeight: Weight.optional().describe("`d-storm`: the weight of a task's demand in its priority."),
    trafficWeight: Weight.optional().describe(
      "`d-storm`: the weight of a task's traffic to the open node in its priority.",
    ),
  })
  .meta({
    id: 'SchedulerParameters',
    description: 'Settings of a published scheduler. One that the chosen scheduler lacks is refused.',
  });
export type SchedulerParameters = z.infer<typeof SchedulerParameters>;

const Aspects = z
  .object({
    resourceAware: z.boolean().describe("Its own rule weighs nodes' CPU or memory."),
    trafficAware: z.boolean().describe('It reads observed traffic.'),
    dynamic: z.boolean().describe('It plans from what is measured while the job runs.'),
    heterogeneous: z.boolean().describe('It tells strong nodes from weak ones.'),
    selfAdaptive: z.boolean().describe('As published, it decides by itself when to plan again.'),
    topologyAware: z.boolean().describe("It reads the job's streams."),
    networkAware: z.boolean().describe('It tells near nodes from far ones.'),
  })
  .describe('The seven aspects on which stream schedulers are commonly compared.');

const Parameter = z.object({
  name: z.string().describe('Its key in `options.parameters`.'),
  description: z.string(),
  default: z.union([z.string(), z.number()]).nullable().describe('Null when it depends on the request.'),
});

export const SchedulerInfo = z
  .object({
    id: SchedulerId,
    name: z.string(),
    summary: z.string(),
    citation: z.string().nullable().describe("Where it was published. Null for Berth's own."),
    aspects: Aspects,
    parameters: z.array(Parameter),
    unsupported: z
      .object({
        options: z
          .array(z.string())
          .describe('Keys of `options`. `placement` stands for the value `pack`, and `goal` for any but `traffic`.'),
        constraints: z.array(z.string()).describe('Types of constraint.'),
      })
      .describe('What it cannot honour. A request that has one of these is refused.'),
  })
  .meta({ id: 'SchedulerInfo' });
export type SchedulerInfo = z.infer<typeof SchedulerInfo>;

export const SchedulerList = z.object({ items: z.array(SchedulerInfo) }).meta({ id: 'SchedulerList' });
export type SchedulerList = z.infer<typeof SchedulerList>;
