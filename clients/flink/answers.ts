// The parts of Flink's REST answers that are used here.
import { z } from 'zod';

/** Flink writes a figure that it lacks as "NaN", or as -1. */
const Measure = z
  .unknown()
  .optional()
  .transform((value) => (typeof value === 'number' && value >= 0 ? value : null));

export const TaskManagers = z.object({
  taskmanagers: z.array(
    z.object({
      id: z.string(),
      path: z.string(),
      slotsNumber: z.number(),
      freeSlots: z.number(),
      totalResource: z.object({ cpuCores: Measure }),
    }),
  ),
});
export type TaskManager = z.infer<typeof TaskManagers>['taskmanagers'][number];

export const Jobs = z.object({ jobs: z.array(z.object({ jid: z.string(), name: z.string(), state: z.string() })) });
export type JobSummary = z.infer<typeof Jobs>['jobs'][number];

export const Job = z.object({
  jid: z.string(),
  name: z.string(),
  state: z.string(),
  now: z.number(),
  'end-time': z.number(),
  vertices: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      slotSharingGroupId: z.string(),
      parallelism: z.number(),
      maxParallelism: z.number(),
      status: z.string(),
      tasks: z.record(z.string(), z.number()),
      metrics: z.object({ 'write-records': z.number() }),
    }),
  ),
  plan: z
    .object({
      nodes: z
        .array(
          z.object({
            id: z.string(),
            inputs: z.array(z.object({ id: z.string(), ship_strategy: z.string().optional() })).optional(),
          }),
        )
        .optional(),
    })
    .nullish(),
});
export type Job = z.infer<typeof Job>;

export const Subtasks = z.object({
  subtasks: z.array(
    z.object({
      subtask: z.number(),
      'start-time': z.number(),
      'taskmanager-id': z.string(),
      'status-duration': z.object({ DEPLOYING: Measure, INITIALIZING: Measure }),
      metrics: z.object({
        'read-records': z.number(),
        'read-bytes': z.number(),
        'write-records': z.number(),
        'write-bytes': z.number(),
        'accumulated-busy-time': Measure,
        'accumulated-idle-time': Measure,
        'accumulated-backpressured-time': Measure,
      }),
    }),
  ),
});
export type Subtask = z.infer<typeof Subtasks>['subtasks'][number];

export const Metrics = z.array(z.object({ id: z.string(), sum: Measure }));

const Checkpoint = z.object({
  id: z.number(),
  checkpoint_type: z.string(),
  state_size: z.number(),
  external_path: z.string().nullish(),
  tasks: z.record(z.string(), z.object({ state_size: z.number() })).optional(),
});
export const Checkpoints = z.object({
  latest: z.object({ completed: Checkpoint.nullish(), savepoint: Checkpoint.nullish() }),
});
export type LatestCheckpoints = z.infer<typeof Checkpoints>['latest'];
export const CheckpointDetails = Checkpoint;

export const Requirements = z.record(
  z.string(),
  z.object({ parallelism: z.object({ lowerBound: z.number(), upperBound: z.number() }) }),
);
export type Requirements = z.infer<typeof Requirements>;

export const Trigger = z.object({
  status: z.object({ id: z.string() }),
  operation: z
    .object({
      location: z.string().nullish(),
      'failure-cause': z.object({ 'stack-trace': z.string() }).nullish(),
    })
    .nullish(),
});
export type Trigger = z.infer<typeof Trigger>;

export const Jars = z.object({ files: z.array(z.object({ id: z.string(), name: z.string() })) });
export const Upload = z.object({ filename: z.string() });
export const WebSettings = z.object({ 'refresh-interval': z.number(), 'flink-version': z.string().optional() });
export const Configuration = z.array(z.object({ key: z.string(), value: z.string() }));
export const CheckpointSettings = z.object({ interval: z.number() });
export const JobSettings = z.object({ 'execution-config': z.object({ 'restart-strategy': z.string() }).nullish() });
export const Failure = z.object({ errors: z.array(z.string()) });

export const hasEnded = ({ state }: { state: string }): boolean => ['FINISHED', 'FAILED', 'CANCELED'].includes(state);

/** A job reads RUNNING as soon as it is scheduled, while its subtasks are still being deployed or restored. */
export const isProcessing = ({ state, vertices }: Job): boolean =>
  state === 'RUNNING' &&
  vertices.length > 0 &&
  vertices.every(({ tasks, parallelism }) => (tasks.RUNNING ?? 0) + (tasks.FINISHED ?? 0) === parallelism);

export const inputsOf = (job: Job, vertex: string): { id: string; ship_strategy?: string }[] =>
  job.plan?.nodes?.find(({ id }) => id === vertex)?.inputs ?? [];
