import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { Warning } from './plan.ts';
import { Amount, Id, SlotNumber } from './primitives.ts';

export const TIMETABLE_LIMITS = {
  jobs: 50_000,
  /** The next two bound the answer: its turns, and the slot numbers that they list in all. */
  turns: 100_000,
  listedSlots: 1_000_000,
  /** Room for Unix time, while a double still tells microseconds apart. */
  seconds: 1e10,
} as const;

const Seconds = z.number().min(0).max(TIMETABLE_LIMITS.seconds);
const Duration = z.number().min(0.001).max(TIMETABLE_LIMITS.seconds);
const Speed = z.number().min(1e-9).max(LIMITS.magnitude);

export const TimetablePolicy = z.enum(['auto', 'smeras', 'fifo']).meta({
  id: 'TimetablePolicy',
  description:
    '`smeras` is round robin by priority, with ageing. `fifo` runs each job to its end in order of arrival. ' +
    '`auto` weighs each switch against its cost, and is never worse than either on `weightedTurnaroundSeconds`.',
});
export type TimetablePolicy = z.infer<typeof TimetablePolicy>;

export const TimetableWorker = z
  .strictObject({
    id: Id,
    slots: z.int().min(1).max(LIMITS.slotsPerNode).optional().describe('Numbered from 0. Default 1.'),
    elastic: z
      .strictObject({
        startSeconds: Seconds.optional().describe('From asking for it until it can run a job. Default 0.'),
        idleSeconds: Seconds.optional().describe('How long it stays empty before it is released. Default 0.'),
        up: z.boolean().optional().describe('It is up at `now`. So is any worker that holds a job.'),
      })
      .optional()
      .describe('Makes it a worker that is added when a job would otherwise wait, and released when idle.'),
  })
  .meta({ id: 'TimetableWorker', description: 'A machine whose slots jobs share over time: a Flink TaskManager.' });
export type TimetableWorker = z.infer<typeof TimetableWorker>;

const Places = z
  .array(z.strictObject({ worker: Id, slots: z.array(SlotNumber).min(1).max(LIMITS.slotsPerNode) }))
  .max(LIMITS.nodes)
  .optional()
  .describe('The slots that it holds. Default: any free ones.');

export const JobState = z
  .discriminatedUnion('status', [
    z
      .strictObject({
        status: z.literal('running'),
        since: Seconds.optional().describe(
          "Its turn's `runFrom`, from which the quantum counts; after `now` if it is still restoring. Default `now`.",
        ),
        places: Places,
      })
      .meta({ id: 'RunningJobState' }),
    z
      .strictObject({
        status: z.literal('saving'),
        until: Seconds.optional().describe('When its snapshot will be done. Default: a whole snapshot from `now`.'),
        places: Places,
      })
      .meta({ id: 'SavingJobState' }),
    z
      .strictObject({
        status: z.literal('suspended'),
        since: Seconds.optional().describe('When it went back into the buffer, from which it ages. Default `now`.'),
      })
      .meta({ id: 'SuspendedJobState' }),
  ])
  .meta({ id: 'JobState', description: 'What a job that has already started is doing at `now`.' });
export type JobState = z.infer<typeof JobState>;

export const TimetableJob = z
  .strictObject({
    id: Id,
    priority: z.number().min(0.001).max(1e6).optional().describe('Higher goes first, and weighs more. Default 1.'),
    arrival: Seconds.optional().describe('When it is submitted. Default `now`.'),
    backlog: Amount.optional().describe('Messages waiting at its arrival, or at `now` if that is later. Default 0.'),
    streamRate: Amount.optional().describe('Messages that arrive each second, whether it runs or not. Default 0.'),
    streamEnd: Seconds.optional().describe('When its stream ends. Without it, a job with a `streamRate` is unbounded.'),
    processingRate: Speed.describe('Messages that it can process in a second, on all of its slots together.'),
    slots: z.int().min(1).max(LIMITS.slots).optional().describe('Slots that it needs at once. Default 1.'),
    stateMb: Amount.optional().describe('The size of its state. Default 0.'),
    snapshotSeconds: Seconds.optional().describe('The measured time of a whole stop, in place of the estimate.'),
    restoreSeconds: Seconds.optional().describe('The measured time of a whole resume, in place of the estimate.'),
    deadline: Seconds.optional().describe('When it should be finished.'),
    state: JobState.optional(),
  })
  .meta({ id: 'TimetableJob' });
export type TimetableJob = z.infer<typeof TimetableJob>;

export const TimetableRequest = z
  .strictObject({
    workers: z.array(TimetableWorker).min(1).max(LIMITS.nodes),
    jobs: z.array(TimetableJob).max(TIMETABLE_LIMITS.jobs).describe('When replanning, leave out the finished ones.'),
    policy: TimetablePolicy.optional().describe('Default `auto`.'),
    quantumSeconds: Duration.optional().describe('How long a job runs before it may have to give way. Default 60.'),
    ageingSeconds: Duration.optional().describe('The wait that raises a priority by 1. Default: 10 quanta.'),
    patienceSeconds: Seconds.optional().describe(
      'In its own orders, `auto` starts no job ahead of one that has waited this much longer. Default: 1,000 quanta.',
    ),
    snapshotMbPerSecond: Speed.optional().describe('Needed when a job has `stateMb` and no `snapshotSeconds`.'),
    restoreMbPerSecond: Speed.optional().describe('Needed when a job has `stateMb` and no `restoreSeconds`.'),
    startSeconds: Seconds.optional().describe('What every start or resume takes, apart from state. Default 0.'),
    stopSeconds: Seconds.optional().describe('What every stop takes, apart from state. Default 0.'),
    now: Seconds.optional().describe('Where the timetable begins. All times are seconds on this clock. Default 0.'),
    horizonSeconds: Duration.optional().describe('How far past `now` to plan. Needed when a stream is unbounded.'),
  })
  .meta({ id: 'TimetableRequest' });
export type TimetableRequest = z.infer<typeof TimetableRequest>;

export const Turn = z
  .object({
    job: z.string(),
    places: z.array(z.object({ worker: z.string(), slots: z.array(z.int()) })),
    begins: z
      .enum(['start', 'resume', 'continue'])
      .describe('Start the job afresh, resume it from its snapshot, or leave it be: it holds its slots at `now`.'),
    queuedAt: z.number().describe('When it joined the buffer, from which it ages. Its wait may begin at another time.'),
    start: z.number().describe('It takes its slots, and starts or restores.'),
    runFrom: z.number().describe('It begins to process.'),
    runUntil: z.number().describe('It stops processing. If it is preempted, its snapshot begins.'),
    end: z.number().describe('Its slots are free again.'),
    processed: z.number().describe('Messages processed in this turn.'),
    outcome: z.enum(['finished', 'preempted', 'horizon']),
  })
  .meta({ id: 'Turn', description: 'One stay of one job on its slots. No time in it is past the horizon.' });
export type Turn = z.infer<typeof Turn>;

export const JobOutcome = z
  .object({
    id: z.string(),
    from: z.number().optional().describe('Its arrival, or `now` if that is later.'),
    until: z.number().optional().describe('Its finish, or else the horizon.'),
    finish: z.number().nullable().describe('Null if it is not finished at the horizon.'),
    turnaroundSeconds: z.number().nullable().describe('From its arrival to its finish.'),
    waitingSeconds: z.number().describe('Its time without slots between `from` and `until`.'),
    longestWaitSeconds: z.number(),
    preemptions: z.int(),
    checkpointSeconds: z.number().describe('Time spent on snapshots and restores.'),
    processed: z.number(),
    backlog: z.number().describe('Messages left at the horizon.'),
    worstBacklog: z.number(),
    worstLagSeconds: z.number().nullable().describe('The greatest age of a waiting message. Null without a stream.'),
    deadlineMet: z.boolean().nullable().describe('Null without a deadline, or if the horizon leaves it open.'),
  })
  .meta({ id: 'JobOutcome' });
export type JobOutcome = z.infer<typeof JobOutcome>;

export const Lease = z
  .object({ worker: z.string(), requestedAt: z.number(), readyAt: z.number(), releasedAt: z.number() })
  .meta({
    id: 'Lease',
    description: 'A stretch for which an elastic worker is held. The last ends with the timetable.',
  });
export type Lease = z.infer<typeof Lease>;

export const TimetableMetrics = z
  .object({
    makespanSeconds: z.number().describe('From the first arrival, or `now` if later, to the end of the timetable.'),
    utilisation: z.number().describe('The share of the slot time on offer that is spent processing messages.'),
    occupancy: z.number().describe('The share for which a job holds the slot, switching and idling included.'),
    slotSeconds: z.number().describe('The slot time on offer. An elastic worker counts only while it is leased.'),
    weightedTurnaroundSeconds: z
      .number()
      .describe(
        'The mean turnaround, weighted by priority. An unbounded stream counts with its worst lag, ' +
          'and a job that the horizon cuts off as if it ran alone from then on.',
      ),
    meanTurnaroundSeconds: z.number().nullable().describe('Over the jobs that finish.'),
    meanWaitingSeconds: z.number(),
    preemptions: z.int(),
    checkpointSeconds: z.number(),
    missedDeadlines: z.int(),
  })
  .meta({ id: 'TimetableMetrics' });
export type TimetableMetrics = z.infer<typeof TimetableMetrics>;

export const Timetable = z
  .object({
    policy: TimetablePolicy,
    strategy: z
      .object({
        order: z.enum(['arrival', 'priority', 'shortest']),
        quantumSeconds: z.number().nullable().describe('Null if no job is ever preempted.'),
        overtakeSeconds: z.number().describe('No job starts ahead of one that has waited this much longer.'),
        detail: z.string(),
      })
      .describe('The rules that were followed. `auto` chooses them.'),
    turns: z.array(Turn).describe('Who runs where and when, in order of `start`.'),
    jobs: z.array(JobOutcome).describe('In the order of the request.'),
    leases: z.array(Lease),
    metrics: TimetableMetrics,
    baselines: z
      .object({ fifo: TimetableMetrics.optional(), smeras: TimetableMetrics.optional() })
      .optional()
      .describe('Under `auto`: what the other policies give. One whose timetable would be too large is left out.'),
    warnings: z.array(Warning),
  })
  .meta({ id: 'Timetable' });
export type Timetable = z.infer<typeof Timetable>;
