// Starts, stops and polls one job on Flink, and journals the outcome. Every call is idempotent, for use after a crash.

import { readFile } from 'node:fs/promises';
import { max, sum } from 'd3-array';
import { hasEnded, inputsOf, isProcessing, type Job } from '../answers.ts';
import { type Flink, FlinkError, newFlinkId, rootCause } from '../flink.ts';
import type { Step } from './journal.ts';
import { type Progress, slotsOf, turnOf } from './progress.ts';

/** Flink forgets an ended job after an hour. Past this, an unknown id no longer shows that the job never ran. */
const REMEMBERED_SECONDS = 3000;
/** A JobManager that has just taken over may not know its jobs yet. */
const MISSING_SECONDS = 30;
const RESUBMIT_SECONDS = 5;
const FORGOTTEN = 'Flink no longer knows it, so whether it finished cannot be told. Check its output.';

type StepOf<Each> = Each extends Step ? Omit<Each, 'job' | 'at'> & { at?: number } : never;

export interface DriverContext {
  readonly flink: Flink;
  readonly savepoints: string;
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

  constructor(progress: Progress, context: DriverContext) {
    this.progress = progress;
    this.#context = context;
  }

  /** The id is on record before Flink hears of it, and Flink refuses an id twice. So no turn can run twice. */
  async start(flinkId = newFlinkId()): Promise<void> {
    const { flink } = this.#context;
    const { job, savepoint } = this.progress;
    this.#record({ step: 'start', flinkId });
    this.#submittedAt = this.#context.now();
    try {
      await flink.submit(await flink.upload(await readFile(job.jar)), {
        jobId: flinkId,
        entryClass: job.entryClass,
        programArgsList: job.args,
        parallelism: job.parallelism ?? slotsOf(this.progress),
        savepointPath: savepoint,
      });
    } catch (error) {
      if (!(error instanceof FlinkError) || error.isTransient) throw error;
      const isThere = /DuplicateJobSubmission/.test(error.message) || (await flink.job(flinkId));
      if (!isThere) this.#record({ step: 'failed', reason: error.message });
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
    const { start, flinkId } = turnOf(this.progress);
    const now = this.#context.now();
    if (this.progress.status === 'starting' && now - start < REMEMBERED_SECONDS)
      return now - this.#submittedAt < RESUBMIT_SECONDS ? undefined : this.start(flinkId);
    this.#missingSince ??= now;
    if (now - this.#missingSince > MISSING_SECONDS) this.#record({ step: 'failed', reason: FORGOTTEN });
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
    // The job ended just before the stop, and Flink's cached view of it has yet to say so.
    if (!trace || trace.includes('FlinkJobNotFoundException')) return;
    this.#record({ step: 'stop-failed', reason: rootCause(trace) });
  }

  async #ended(job: Job, at: number): Promise<void> {
    if (job.state !== 'FINISHED')
      return this.#record({ step: 'failed', at, reason: `Flink job ${job.jid} is ${job.state}.` });
    const savepoint = await this.#stoppedAt(job);
    const processed = processedBy(job);
    if (savepoint === undefined) return;
    if (savepoint === null) return this.#record({ step: 'finished', at, processed });
    const { triggerId, stopFailedAt } = turnOf(this.progress);
    // A stop that was reported as failed may only have timed out, and have gone through after all.
    if (triggerId !== undefined || stopFailedAt !== undefined)
      return this.#record({ step: 'stopped', at, savepoint, processed });
    this.#record({ step: 'failed', at, reason: `Someone else stopped it, with the savepoint ${savepoint}.` });
  }

  /**
   * A stopped job and one whose input ended both read FINISHED. This gives the savepoint of the first, null for the
   * second, and undefined while Flink cannot yet say.
   */
  async #stoppedAt(job: Job): Promise<string | null | undefined> {
    const { flink } = this.#context;
    const { triggerId, stopFailedAt } = turnOf(this.progress);
    const trigger = triggerId === undefined ? undefined : await flink.trigger(job.jid, triggerId);
    if (trigger?.operation?.location) return trigger.operation.location;
    if (trigger?.status.id === 'IN_PROGRESS') return undefined;
    const wasAsked = triggerId !== undefined || stopFailedAt !== undefined;
    if (wasAsked && (job.now - job['end-time']) / 1000 < (await flink.cacheSeconds()) + 1) return undefined;
    const { savepoint, completed } = await flink.checkpoints(job.jid);
    const isLast = savepoint?.checkpoint_type === 'SYNC_SAVEPOINT' && savepoint.id >= (completed?.id ?? 0);
    return isLast && savepoint.external_path !== this.progress.savepoint ? (savepoint.external_path ?? null) : null;
  }

  #record(step: StepOf<Step>): void {
    this.#context.record({ at: this.#context.now(), job: this.progress.job.id, ...step } as Step);
  }
}
