import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { Amount, dictionary, Id } from './primitives.ts';
import { WriteTime } from './resource.ts';
import { Topology } from './topology.ts';
import { Routing, Snapshot, TaskId, Within } from './traffic.ts';

/** The longest window that can be merged, and so how long a report is worth keeping. */
export const LONGEST_WINDOW_SECONDS = 3600;
export const DEFAULT_WINDOW_SECONDS = 60;

const Instant = z.int().min(0).describe('Milliseconds since 1970.');

const Sent = z.strictObject({
  to: TaskId,
  messages: Amount,
  bytes: Amount.optional().describe('The mean size of a message.'),
  routing: Routing.optional().describe('How the stream chooses its receiver. Default `fixed`.'),
  within: Within.optional(),
  uniform: z.boolean().optional().describe('True when a `fixed` stream is known to treat all receivers alike.'),
});

const TaskReport = z.strictObject({
  task: TaskId,
  sent: z.array(Sent).max(LIMITS.flows).optional().describe('A receiver may repeat, once for each stream.'),
  cpuSeconds: Amount.optional(),
  sourceMessages: Amount.optional().describe('For a source: the messages that it brought into the job.'),
  latency: z
    .strictObject({ messages: Amount, meanMs: Amount })
    .optional()
    .describe('For a source: how many messages were timed to the end of their processing, and their mean.'),
  localAcker: Id.optional().describe("For a source that keeps its acks in its worker: the snapshot's `localAcker`."),
});

export const Report = z
  .strictObject({
    worker: Id.describe('Any name for the process.'),
    seconds: z.number().min(0.001).max(LONGEST_WINDOW_SECONDS).describe('How long it counted for.'),
    end: Instant.optional().describe('When it stopped, in milliseconds since 1970. Default: when the report arrives.'),
    at: WriteTime.describe('In place of `end`, as RFC 3339. It may be any time, so that a recording can be replayed.'),
    tasks: z.array(TaskReport).max(LIMITS.tasks).describe('Every task of the worker, idle ones too.'),
    cpuSeconds: Amount.optional().describe('Of the whole process. What its tasks do not account for is shared out.'),
  })
  .meta({ id: 'Report', description: 'What one worker counted in one interval. Counts are not cumulative.' });
export type Report = z.infer<typeof Report>;

/** A report as it is stored, with its `end` filled in. */
export type DatedReport = Report & { readonly end: number };

export const MergeRequest = z
  .strictObject({
    topology: Topology.describe('Names the tasks of each component, in the order that shares will follow.'),
    aliases: dictionary(TaskId, 'Other names that reports use for tasks. Several may stand for one task.').optional(),
    windowSeconds: z
      .number()
      .positive({ abort: true })
      .min(LIMITS.leastMagnitude)
      .max(LONGEST_WINDOW_SECONDS)
      .optional()
      .describe(
        'Only reports that lie wholly within it count. Default 60, and then one of over 30 s need only end in it.',
      ),
    until: Instant.optional().describe('The end of the window. Default: now.'),
  })
  .meta({ id: 'MergeRequest' });
export type MergeRequest = z.infer<typeof MergeRequest>;

export const Coverage = z
  .object({
    seconds: z.number().describe('From the start of the first report in the window to the end of the last.'),
    reports: z.int().describe('0 when the window is empty.'),
    workers: z.array(z.string()).describe('Those that reported.'),
    tasks: z.number().describe("The share of the topology's tasks that reported, from 0 to 1."),
    time: z.number().describe('The share of `seconds` that the mean task covers, from 0 to 1.'),
    missingTasks: z.array(z.string()).describe('The first 100. They are taken to behave like their component.'),
    unknownTasks: z.array(z.string()).describe('The first 100 that the topology lacks. Their counts are left out.'),
  })
  .meta({ id: 'Coverage' });
export type Coverage = z.infer<typeof Coverage>;

export const MergedReports = z.object({
  snapshot: Snapshot.nullable().describe('Null when no task of the topology reported in the window.'),
  reason: z.string().optional().describe('Why `snapshot` is null.'),
  coverage: Coverage,
  sourceRate: z.number().nullable().describe('Messages a second that entered the job. Null when no source said.'),
  latencyMs: z.number().nullable(),
  cores: z.number().nullable().describe('The CPU that the whole job used.'),
});
export type MergedReports = z.infer<typeof MergedReports>;
