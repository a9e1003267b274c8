import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { Observation } from './observation.ts';
import { PageQuery } from './page.ts';
import { Move } from './plan.ts';
import { Assignments, PlanRequest } from './plan-request.ts';
import { Amount, Count, Id } from './primitives.ts';
import { LONGEST_WINDOW_SECONDS, MergeRequest } from './report.ts';
import { Search, Timestamp, WriteTime } from './resource.ts';
import { Inputs } from './run.ts';
import { Topology } from './topology.ts';
import { Snapshot } from './traffic.ts';

const YEAR_SECONDS = 365 * 86_400;
const Seconds = z.number().min(0).max(YEAR_SECONDS);

export const JobPolicy = z
  .strictObject({
    mode: z
      .enum(['apply', 'advise'])
      .optional()
      .describe('Default `apply`. Under `advise` Berth never changes the assignment, and says what it would do.'),
    pausedUntil: z.iso.datetime({ offset: true }).optional().describe('Until then, Berth makes only repairs.'),
    cooldownSeconds: Seconds.optional().describe('The least time from one placement to the next. Default 600.'),
    confirmSeconds: Seconds.optional().describe('How long a gain, or a shift in traffic, must last. Default 300.'),
    reviewSeconds: Seconds.optional().describe('How often Berth plans anew while traffic is steady. Default 600.'),
    maxChangesPerDay: Count.max(1000)
      .optional()
      .describe('In any 24 hours. Repairs and rollbacks are free. Default 12.'),
    maxMoves: Count.optional().describe('The most tasks that one change may move. Repairs and rollbacks are free.'),
    maxRestarts: Count.optional().describe('The most workers that one change may restart, likewise.'),
    restartSeconds: Seconds.optional().describe('How much work a worker loses when it restarts. Default 30.'),
    paybackSeconds: Seconds.min(1).optional().describe('How soon a gain must make up for that. Default 3600.'),
    repair: z
      .enum(['replan', 'fewest-moves', 'fewest-restarts'])
      .optional()
      .describe(
        'Under `replan`, the default, a repair also makes any change that is due. The others spare the tasks that still run, or their workers too.',
      ),
    settleSeconds: Seconds.optional().describe('How long a new placement gets to warm up unmeasured. Default 60.'),
    trialSeconds: Seconds.optional().describe('How long it is then measured before it is judged. Default 120.'),
    tolerance: Amount.optional().describe('The share of its throughput that a change may lose. Default 0.1.'),
    windowSeconds: z
      .number()
      .positive({ abort: true })
      .min(LIMITS.leastMagnitude)
      .max(LONGEST_WINDOW_SECONDS)
      .optional()
      .describe("How much of the workers' reports makes one snapshot. Default 60."),
  })
  .meta({ id: 'JobPolicy', description: 'When a job may change its placement.' });
export type JobPolicy = z.infer<typeof JobPolicy>;

export const JobDescription = PlanRequest.omit({ traffic: true, current: true })
  .extend({
    topology: Topology,
    policy: JobPolicy.optional().describe('Left out, the policy in force stays. `{}` restores the defaults.'),
    clusterName: Id.optional().describe('The same for all jobs that share a cluster.'),
    aliases: MergeRequest.shape.aliases,
  })
  .meta({ id: 'JobDescription' });
export type JobDescription = z.infer<typeof JobDescription>;

export const JobRequest = JobDescription.extend({
  cluster: Inputs.shape.cluster,
  topology: Inputs.shape.topology.unwrap(),
  name: Id.optional().describe('A name for people, which its runs get.'),
  current: Assignments.optional().describe('Where tasks run, if that is not the last placement that was applied.'),
  at: WriteTime,
}).meta({ id: 'JobRequest' });
export type JobRequest = z.infer<typeof JobRequest>;

export const Measurement = Observation.extend({
  throughput: Amount.describe('The source rate that was measured, in messages a second.'),
}).meta({ id: 'Measurement', description: 'How the job ran. Without it, Berth cannot roll a bad change back.' });
export type Measurement = z.infer<typeof Measurement>;

export const JobTraffic = z
  .strictObject({
    traffic: z.union([Snapshot, Id.describe('The id of a stored snapshot.')]),
    seconds: Seconds.min(0.001).optional().describe('How long it was observed for, up to `at`. Default 60.'),
    measured: Measurement.optional(),
    at: WriteTime,
  })
  .meta({ id: 'JobTraffic' });
export type JobTraffic = z.infer<typeof JobTraffic>;

export const JobApplied = z.strictObject({ version: Count, at: WriteTime }).meta({ id: 'JobApplied' });
export type JobApplied = z.infer<typeof JobApplied>;

export const JobRejected = JobApplied.extend({
  reason: z.string().max(1000).optional().describe('Why it could not be carried out, for the history.'),
}).meta({ id: 'JobRejected' });
export type JobRejected = z.infer<typeof JobRejected>;

export const JobDeletionQuery = z.strictObject({ at: WriteTime });

export const JobAction = z
  .enum([
    'place',
    'repair',
    'change',
    'rollback',
    'withdraw',
    'adopt',
    'applied',
    'rejected',
    'measured',
    'advise',
    'blocked',
    'wait',
  ])
  .meta({
    id: 'JobAction',
    description:
      'Berth makes a new version with `place`, `repair`, `change`, `rollback` and `withdraw`. The orchestrator makes ' +
      'one with `adopt`, by sending `current`, and with `rejected`. The others leave the assignment as it is.',
  });
export type JobAction = z.infer<typeof JobAction>;

export const JobAssignment = z
  .object({
    version: z.int().describe('Rises when the placement changes, and only then. 0 before the first.'),
    action: JobAction,
    assignments: z.array(z.object({ task: z.string(), node: z.string(), slot: z.int() }).meta({ id: 'TaskPlace' })),
    moves: z.array(Move).describe('From the placement that was applied before it, in the order in which to make them.'),
    reason: z.string(),
    run: z.string().nullable().describe('The run that planned it. Null for a placement that `current` gave.'),
  })
  .meta({ id: 'JobAssignment', description: 'Where tasks should run now.' });
export type JobAssignment = z.infer<typeof JobAssignment>;

export const AssignmentQuery = z.strictObject({
  after: Count.optional().describe('The version that the caller has. `If-None-Match` may say so instead.'),
  wait: z.int().min(0).max(60).optional().describe('Seconds to hold the answer back until there is another version.'),
});
export type AssignmentQuery = z.infer<typeof AssignmentQuery>;

export const WaitCause = z
  .enum([
    'no-traffic',
    'pending',
    'settling',
    'trial',
    'paused',
    'cooldown',
    'held',
    'budget',
    'shifting',
    'confirming',
    'no-gain',
    'no-plan',
    'steady',
  ])
  .meta({ id: 'WaitCause' });
export type WaitCause = z.infer<typeof WaitCause>;

export const JobEvent = z
  .object({
    sequence: z.int().describe("Counts the job's events from 1."),
    at: Timestamp,
    action: JobAction,
    cause: WaitCause.optional(),
    reason: z.string(),
    version: z.int().describe('The version that it is about.'),
    run: z.string().nullable(),
    moves: z.int().optional(),
    workersRestarted: z.int().optional(),
  })
  .meta({ id: 'JobEvent' });
export type JobEvent = z.infer<typeof JobEvent>;

export const JobPoint = z
  .object({
    at: Timestamp,
    version: z.int().describe('The version that was applied.'),
    rate: z.number().describe('Messages a second, over all flows.'),
    cost: z.number().nullable(),
    imbalance: z.number().nullable(),
    headroom: z.number().nullable(),
    predictedThroughput: z.number().nullable().describe('The most that the placement should sustain.'),
    measuredThroughput: z.number().nullable(),
    measuredLatencyMs: z.number().nullable(),
  })
  .meta({ id: 'JobPoint', description: 'How the applied placement fared under one snapshot.' });
export type JobPoint = z.infer<typeof JobPoint>;

export const JobSeries = z
  .object({
    points: z.array(JobPoint).describe('Oldest first.'),
    changes: z.array(JobEvent).describe('The events that were no decision to wait, oldest first.'),
  })
  .meta({ id: 'JobSeries' });
export type JobSeries = z.infer<typeof JobSeries>;

export const JobStatus = z.enum(['steady', 'no-traffic', 'pending', 'trial', 'blocked', 'paused', 'advising']).meta({
  id: 'JobStatus',
  description:
    '`pending`: the assignment is not yet confirmed. `trial`: it is being measured. `blocked`: the job needs a repair ' +
    'and has none.',
});
export type JobStatus = z.infer<typeof JobStatus>;

export const JobSummary = z.object({
  status: JobStatus,
  reason: z.string().describe('Of the last decision.'),
  at: Timestamp.describe('The time of the last decision.'),
  describedAt: Timestamp.describe('The `at` of the last PUT.'),
  version: z.int(),
  appliedVersion: z.int().describe('0 until one is applied.'),
  appliedAt: Timestamp.nullable(),
  advice: z.string().nullable().describe('Under `advise`: the run that Berth would apply.'),
  tasks: z.int(),
  workers: z.int().describe('Those that the assignment uses.'),
  nodes: z.int().describe('Those that the assignment uses.'),
  latest: z.union([JobPoint, z.null()]),
});
export type JobSummary = z.infer<typeof JobSummary>;

export const JobItem = z
  .object({
    id: z.string().describe('The name in its path.'),
    name: z.string().nullable(),
    clusterName: z.string().nullable(),
    createdAt: Timestamp,
    createdBy: z.string().nullable(),
    ...JobSummary.shape,
  })
  .meta({ id: 'JobItem' });
export type JobItem = z.infer<typeof JobItem>;

export const Job = JobItem.extend({ description: JobDescription }).meta({ id: 'Job' });
export type Job = z.infer<typeof Job>;

export const JobUpdate = JobItem.extend({
  events: z.array(JobEvent).describe('What this write set off, oldest first.'),
  ignored: z.string().nullable().describe('Why a late or repeated write changed nothing.'),
}).meta({ id: 'JobUpdate' });
export type JobUpdate = z.infer<typeof JobUpdate>;

export const JobListQuery = PageQuery.extend({
  search: Search,
  clusterName: Id.optional().describe('Only the jobs of this cluster.'),
  status: JobStatus.optional(),
});
export type JobListQuery = z.infer<typeof JobListQuery>;
