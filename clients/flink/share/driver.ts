// Starts, stops and polls one job on Flink, and journals the outcome. Every call is idempotent, for use after a crash.

import { readFile } from 'node:fs/promises';
import { max, sum } from 'd3-array';
import { hasEnded, inputsOf, isProcessing, type Job } from '../answers.ts';
import type { Configuration } from '../configuration.ts';
import { type Flink, FlinkError, newFlinkId, rootCause } from '../flink.ts';
import type { Step } from './journal.ts';
import { type Progress, slotsOf, turnOf } from './progress.ts';
import { type Checkpointing, checkpointSettings } from './recovery.ts';

/** Of the time for which Flink remembers an ended job, the share that is relied on. */
const REMEMBERED_SHARE = 0.8;
/** A JobManager that has just taken over may not know its jobs yet. */
const MISSING_SECONDS = 30;
const RESUBMIT_SECONDS = 5;
const FORGOTTEN =
  'Flink does not know it, so whether it ran and how it ended cannot be told. It was not run again: check its output.';

type StepOf<Each> = Each extends Step ? Omit<Each, 'job' | 'at'> & { at?: number } : never;

export interface DriverContext extends Checkpointing {
  readonly flink: Flink;
  now(): number;
  record(step: Step): void;
}

const processedBy = (job: Job): number =>
  sum(job.vertices.filter(({ id }) => inputsOf(job, id).length === 0).map(({ metrics }) => metrics['write-records']));

export class Driver {
  readonly progress: Progress;
  readonly #context: DriverContext;
  #missingSince: number | undefined;
  #submittedAt = -Infinity;
  /** What this process knows of its last submission. */
  #submission: 'unsent' | 'sent' | 'duplicate' = 'sent';

  constructor(progress: Progress, context: DriverContext) {
    this.progress = progress;
    this.#context = context;
  }

  /** The id is on record before Flink hears of it, so that a later process can ask what became of it. */
  async start(configuration: Configuration, flinkId = newFlinkId()): Promise<void> {
    const { flink } = this.#context;
    const { job, savepoint } = this.progress;
    this.#record({ step: 'start', flinkId, jobManager: configuration.jobManager });
    this.#submittedAt = this.#context.now();
    this.#submission = 'unsent';
    this.#missingSince = undefined;
    try {
      const jar = await flink.upload(await readFile(job.jar));
      this.#submission = 'sent';
      await flink.submit(jar, {
        jobId: flinkId,
        entryClass: job.entryClass,
        programArgsList: job.args,
        parallelism: job.parallelism ?? slotsOf(this.progress),
        savepointPath: savepoint,
        flinkConfiguration: checkpointSettings(this.#context, configuration),
      });
    } catch (error) {
      if (!(error instanceof FlinkError) || error.isTransient) throw error;
      if (/DuplicateJobSubmission/.test(error.message)) this.#submission = 'duplicate';
      else if (!(await flink.job(flinkId))) this.#record({ step: 'failed', reason: error.message });
    }
  }

  /** Flink takes a repeated trigger id for the same stop. */
  async stop(triggerId = newFlinkId()): Promise<void> {
    const { flink, savepoints } = this.#context;
    this.#record({ step: 'stop', triggerId });
    try {
      await flink.stop(turnOf(this.progress).flinkId, triggerId, savepoints);
    } catch (error) {
      if (!(error instanceof FlinkError) || error.isTransient) throw error;
      this.#record({ step: 'stop-failed', reason: error.message });
    }
  }

  async check(): Promise<void> {
    const job = await this.#context.flink.job(turnOf(this.progress).flinkId);
    if (!job) return this.#missing();
    this.#missingSince = undefined;
    const readAt = this.#context.now();
    // Only differences are taken from Flink's clock, which need not agree with this one.
    const timeOf = (flinkMs: number): number =>
      Math.max(turnOf(this.progress).start, readAt - (job.now - flinkMs) / 1000);
    if (this.progress.status === 'starting' && (isProcessing(job) || job.state === 'FINISHED'))
      this.#record({ step: 'running', at: timeOf(await this.#processingSince(job)) });
    if (hasEnded(job)) return this.#ended(job, timeOf(job['end-time']));
    if (this.progress.status === 'stopping') return this.#stopping();
    const processed = processedBy(job);
    if (processed > (this.progress.live?.processed ?? 0)) this.progress.live = { processed, at: readAt };
  }

  async #missing(): Promise<void> {
    const now = this.#context.now();
    if (this.progress.status === 'starting') {
      if (now - this.#submittedAt < RESUBMIT_SECONDS) return;
      const configuration = await this.#context.flink.configuration();
      if (this.#cannotRunTwice(configuration)) return this.start(configuration, turnOf(this.progress).flinkId);
    }
    this.#missingSince ??= now;
    if (now - this.#missingSince > MISSING_SECONDS) this.#record({ step: 'failed', reason: FORGOTTEN });
  }

  /**
   * Whether a turn that Flink does not know may be submitted again. A JobManager that restarts or takes over knows
   * nothing of jobs that ended before, and accepts their ids. A failover cannot be seen from here, since a standby
   * JobManager answers for the leader.
   */
  #cannotRunTwice(configuration: Configuration): boolean {
    if (this.#submission !== 'sent') return this.#submission === 'unsent';
    if (configuration.isHighlyAvailable) return configuration.keepsJobResults;
    const { start, jobManager = configuration.jobManager } = turnOf(this.progress);
    const isRemembered = this.#context.now() - start < configuration.remembersSeconds * REMEMBERED_SHARE;
    return isRemembered && jobManager === configuration.jobManager;
  }

  async #processingSince({ jid, vertices }: Job): Promise<number> {
    const subtasks = (await Promise.all(vertices.map(({ id }) => this.#context.flink.subtasks(jid, id)))).flat();
    return (
      max(
        subtasks,
        ({ 'start-time': start, 'status-duration': spent }) =>
          start + (spent.DEPLOYING ?? 0) + (spent.INITIALIZING ?? 0),
      ) ?? 0
    );
  }

  async #stopping(): Promise<void> {
    const { flinkId, triggerId = '' } = turnOf(this.progress);
    const trigger = await this.#context.flink.trigger(flinkId, triggerId);
    if (!trigger) return this.stop(triggerId);
    const trace = trigger.operation?.['failure-cause']?.['stack-trace'];
    // The job ended just before the stop, or after its savepoint, and Flink's cached view of it has yet to say so.
    if (!trace || /FlinkJobNotFoundException|StopWithSavepointStoppingException/.test(trace)) return;
    this.#record({ step: 'stop-failed', reason: rootCause(trace) });
  }

  async #ended(job: Job, at: number): Promise<void> {
    const { triggerId, stopFailedAt } = turnOf(this.progress);
    // A stop that was reported as failed may only have timed out, and have gone through after all.
    const wasAsked = triggerId !== undefined || stopFailedAt !== undefined;
    // Flink fails a job that has a fault after its last savepoint. Resuming from that commits what is outstanding.
    const mayHaveStopped = job.state === 'FINISHED' || (job.state === 'FAILED' && wasAsked);
    const savepoint = mayHaveStopped ? await this.#stoppedAt(job, wasAsked) : null;
    const processed = processedBy(job);
    if (savepoint === undefined) return;
    if (savepoint === null && job.state === 'FINISHED') return this.#record({ step: 'finished', at, processed });
    if (savepoint === null)
      return this.#record({ step: 'failed', at, reason: `Flink job ${job.jid} is ${job.state}.` });
    if (wasAsked) return this.#record({ step: 'stopped', at, savepoint, processed });
    this.#record({ step: 'failed', at, reason: `Someone else stopped it, with the savepoint ${savepoint}.` });
  }

  /**
   * A stopped job and one whose input ended both read FINISHED. This gives the savepoint of the first, null for the
   * second, and undefined while Flink cannot yet say.
   */
  async #stoppedAt(job: Job, wasAsked: boolean): Promise<string | null | undefined> {
    const { flink } = this.#context;
    const { triggerId } = turnOf(this.progress);
    const trigger = triggerId === undefined ? undefined : await flink.trigger(job.jid, triggerId);
    if (trigger?.operation?.location) return trigger.operation.location;
    if (trigger?.status.id === 'IN_PROGRESS') return undefined;
    if (wasAsked && (job.now - job['end-time']) / 1000 < (await flink.cacheSeconds()) + 1) return undefined;
    const { savepoint, completed } = await flink.checkpoints(job.jid);
    const isLast = savepoint?.checkpoint_type === 'SYNC_SAVEPOINT' && savepoint.id >= (completed?.id ?? 0);
    return isLast && savepoint.external_path !== this.progress.savepoint ? (savepoint.external_path ?? null) : null;
  }

  #record(step: StepOf<Step>): void {
    this.#context.record({ at: this.#context.now(), job: this.progress.job.id, ...step } as Step);
  }
}
