import { z } from 'zod';
import { Cluster } from './cluster.ts';
import { LIMITS } from './limits.ts';
import { Plan, Verdict, Warning } from './plan.ts';
import { PlanRequest } from './plan-request.ts';
import { Amount, Id, PositiveAmount } from './primitives.ts';
import { Topology } from './topology.ts';
import { Snapshot } from './traffic.ts';

const Fraction = z.number().min(0).max(1);
const Growth = z.number().min(-LIMITS.magnitude).max(LIMITS.magnitude);
const Parallelism = z.int().min(1).max(LIMITS.tasks);
const perTask = (value: z.ZodNumber) => z.union([value, z.array(value).min(1).max(LIMITS.tasks)]);

export const ComponentLoad = z
  .strictObject({
    id: Id.describe('A component of the topology.'),
    rate: perTask(Amount).describe('Messages processed (by a source: emitted) a second, in all or task by task.'),
    outRate: Amount.optional().describe(
      "Messages emitted a second. Used only to tell apart a receiver's several inputs. Default `rate`.",
    ),
    busy: perTask(Fraction)
      .optional()
      .describe(
        'The share of time spent working, not idle or blocked: the mean, or task by task. ' +
          'Without it the component keeps its parallelism.',
      ),
    backPressured: perTask(Fraction).optional().describe('The share of time spent blocked by a full receiver.'),
    queue: perTask(Amount).optional().describe("Messages in a task's input queue: the mean, or task by task."),
    queueCapacity: PositiveAmount.optional().describe("The size of one task's input queue."),
    cpu: Amount.optional().describe('Observed cores per task.'),
    source: z
      .boolean()
      .optional()
      .describe("True makes it a source although streams lead to it, as Storm's acks do to a spout."),
    targetRate: Amount.optional().describe('A source only: the rate that it should emit.'),
    backlog: Amount.optional().describe('A source only: messages waiting outside the job, such as consumer lag.'),
    backlogGrowth: Growth.optional().describe('A source only: how fast its backlog grows, in messages a second.'),
    partitions: Parallelism.optional().describe('A source only: the partitions that its tasks share.'),
    keyGroups: Parallelism.optional().describe("The key groups that its tasks share: Flink's maximum parallelism."),
    hotKeyShare: Fraction.optional().describe('The share of its load on one key. Default: inferred from its skew.'),
    minParallelism: Parallelism.optional(),
    maxParallelism: Parallelism.optional(),
    slotSharingGroup: Id.optional().describe(
      "Components of one group share slots, as in Flink. The plan then places the group's slots, one to a worker.",
    ),
  })
  .meta({ id: 'ComponentLoad', description: 'What was measured of one component, and what limits its parallelism.' });
export type ComponentLoad = z.infer<typeof ComponentLoad>;

export const Sizing = z
  .strictObject({
    utilisation: z.number().min(0.01).max(1).optional().describe('How busy the busiest task should be. Default 0.7.'),
    boundary: Fraction.optional().describe(
      'The verdict is `keep` while every component is within this of `utilisation`. Default 0.2.',
    ),
    catchUpSeconds: z
      .number()
      .min(0)
      .max(1e9)
      .optional()
      .describe('The time allowed for working off backlogs. Default 1800; 0 ignores them and the restart.'),
    restartSeconds: Amount.optional().describe('How long a rescale stops the job, as a backlog builds. Default 300.'),
    align: z
      .enum(['divisors', 'fewest'])
      .optional()
      .describe('Round up to a divisor of the key groups or partitions (the default), or take the fewest tasks.'),
    scaleDown: z.boolean().optional().describe('Default true.'),
    tasksPerWorker: z
      .number()
      .min(1)
      .optional()
      .describe(
        'Default: what gives the highest predicted throughput, if the nodes have `cores`. Otherwise as many as now if the topology has `workers`, or else 4.',
      ),
  })
  .meta({ id: 'Sizing' });
export type Sizing = z.infer<typeof Sizing>;

export const AdviceRequest = z
  .strictObject({
    topology: Topology.describe('The job as it runs now.'),
    load: z.array(ComponentLoad).min(1).max(LIMITS.tasks).describe('One entry for each component.'),
    streamRates: z
      .array(z.strictObject({ from: Id, to: Id, rate: Amount }))
      .max(LIMITS.flows)
      .optional()
      .describe("Messages received a second on a stream, where known. By default a receiver's rate is shared out."),
    targetRate: Amount.optional().describe(
      'Messages a second that the sources should emit in all. Default: what is arriving for them now.',
    ),
    sizing: Sizing.optional(),
    cluster: Cluster.optional().describe("With the job's own slots shown as free. Without it there is no plan."),
    ...PlanRequest.pick({ constraints: true, current: true, scheduler: true, options: true }).shape,
  })
  .meta({ id: 'AdviceRequest' });
export type AdviceRequest = z.infer<typeof AdviceRequest>;

export const ComponentAdvice = z
  .object({
    id: z.string(),
    currentParallelism: z.int(),
    parallelism: z.int().describe('What it should have.'),
    targetRate: z.number().describe('Messages a second that reach it when the sources emit their targets.'),
    requiredRate: z.number().describe('The capacity that it needs, with headroom and catching up.'),
    taskRate: z.number().nullable().describe('What one task processes when always busy. Null if not measured.'),
    utilisationBefore: z.number().nullable().describe('Of its busiest task at the target rate, if nothing changes.'),
    utilisation: z.number().nullable().describe('The same after resizing. Above 1, it cannot keep up.'),
    hotKeyShare: z.number(),
    limitedBy: z
      .enum(['hot-key', 'broadcast', 'global', 'partitions', 'key-groups', 'max-parallelism'])
      .nullable()
      .describe('What keeps it from reaching `requiredRate`.'),
    reason: z.string(),
  })
  .meta({ id: 'ComponentAdvice' });
export type ComponentAdvice = z.infer<typeof ComponentAdvice>;

export const Advice = z
  .object({
    bottleneck: z
      .object({
        component: z.string(),
        cause: z
          .enum(['busy', 'queue', 'projected'])
          .describe('It is saturated; or its queue is full; or nothing is, and it would saturate first.'),
        detail: z.string(),
      })
      .nullable()
      .describe('Null when nothing measured points to one.'),
    verdict: Verdict,
    targetRate: z.number().describe('What the job is sized for, over all sources.'),
    capacityBefore: z.number().nullable().describe('The source rate at which the first task saturates now.'),
    capacity: z.number().nullable().describe('The same after resizing.'),
    components: z.array(ComponentAdvice).describe('In the order of the topology.'),
    needs: z.object({
      tasks: z.int(),
      workers: z.int().describe('With slot-sharing groups, these are Flink slots.'),
      nodes: z.int().nullable().describe('The fewest whose slots and resources add up. Null without `cluster`.'),
      nodesToAdd: z.int().nullable().describe("How many of those the cluster lacks, each like the cluster's largest."),
    }),
    topology: Topology.describe('The resized job, as planned.'),
    traffic: Snapshot.describe('Its traffic at the target rate.'),
    plan: Plan.nullable().describe('Null without `cluster`, or with a `no-plan` warning that says why.'),
    warnings: z.array(Warning),
  })
  .meta({ id: 'Advice' });
export type Advice = z.infer<typeof Advice>;
