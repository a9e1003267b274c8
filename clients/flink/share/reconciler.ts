// The control loop of `berth flink share`: it polls the jobs, asks Berth for a new timetable after every change, and
// starts and stops the jobs that are due.

import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from 'd3-array';
import { BerthError, type Client } from '../../typescript/index.ts';
import { type Flink, FlinkError } from '../flink.ts';
import { type Decision, follow, keepRunning } from './decide.ts';
import { Driver, type DriverContext } from './driver.ts';
import type { Journal, JournalHeader, Step } from './journal.ts';
import { advance, holdsSlots, isOver, type Progress, slotsOf, stuckWarnings, turnOf } from './progress.ts';
import { noRestartWarning } from './recovery.ts';
import { requestAt } from './replan.ts';
import type { Workload } from './workload.ts';

const TICK_MS = 200;
const BERTH_TIMEOUT_MS = 10_000;
const SLOTS_RETRY_SECONDS = 1;
const REPEAT_WARNING_SECONDS = 60;

export interface Share {
  readonly workload: Workload;
  readonly header: JournalHeader;
  readonly all: readonly Progress[];
  readonly journal: Journal;
  readonly flink: Flink;
  readonly berth: Client;
  onStep(step: Step): void;
  onWarning(message: string): void;
}

export const secondsSince = ({ beganAt }: JournalHeader): number =>
  Math.max(0, Date.now() - Date.parse(beganAt)) / 1000;

export class Reconciler {
  readonly #share: Share;
  readonly #drivers: Map<Progress, Driver>;
  /** One call at a time for each job. They run side by side, since a submission can take many seconds. */
  readonly #calls = new Map<Progress, Promise<void>>();
  readonly #warnedAt = new Map<string, number>();
  #reviewAt = 0;
  #steps = 0;
  #fatal: { error: unknown } | undefined;

  constructor(share: Share) {
    const { flink, workload, all } = share;
    this.#share = share;
    const contextOf = (progress: Progress): DriverContext => ({
      flink,
      savepoints: workload.savepoints,
      checkpointSeconds: workload.checkpointSeconds,
      now: () => this.#now(),
      record: (step) => this.#record(progress, step),
    });
    this.#drivers = new Map(all.map((progress) => [progress, new Driver(progress, contextOf(progress))]));
  }

  /** Ends when every job has, or at the signal. It never stops a job on its way out. */
  async run(signal: AbortSignal): Promise<void> {
    const { all } = this.#share;
    // Jobs may have changed while this command was not running, so their state is read before anything is decided.
    await Promise.all(all.filter(holdsSlots).map((progress) => this.#call(progress, (driver) => driver.check())));
    try {
      while (!all.every(isOver) && !signal.aborted && !this.#fatal) {
        if (this.#now() >= this.#reviewAt) await this.#review().catch((error) => this.#handleError(error));
        for (const progress of all.filter(holdsSlots))
          if (!this.#calls.has(progress)) void this.#call(progress, (driver) => driver.check());
        for (const message of all.flatMap((progress) => stuckWarnings(progress, this.#now()))) this.#warn(message);
        await sleep(TICK_MS);
      }
    } finally {
      await Promise.all(this.#calls.values());
    }
    if (this.#fatal) throw this.#fatal.error;
  }

  async #review(): Promise<void> {
    const steps = this.#steps;
    const decision = await this.#decide();
    const isOutdated = this.#steps !== steps;
    if (isOutdated) return;
    this.#reviewAt = decision.reviewAt;
    for (const progress of decision.stop)
      void this.#call(progress, async (driver) => (progress.status === 'running' ? driver.stop() : undefined));
    if (decision.start.length > 0) await this.#startWhatFits(decision.start);
  }

  async #decide(): Promise<Decision> {
    const { berth, workload, header, all } = this.#share;
    const now = this.#now();
    const body = requestAt(workload, header.slots, all, now);
    try {
      const { turns } = await berth.createTimetable({ body, retries: 0, timeoutMs: BERTH_TIMEOUT_MS });
      return follow(turns, all, now);
    } catch (error) {
      if (!(error instanceof BerthError)) throw error;
      this.#warn(`No timetable, so no job is stopped and free slots go to the longest waiting. ${error.message}`);
      return keepRunning(all, header.slots, this.#now());
    }
  }

  /** Short of slots, Flink would run the job at a lower parallelism, so the free slots are counted first. */
  async #startWhatFits(due: readonly Progress[]): Promise<void> {
    const { flink, header, all } = this.#share;
    let own = header.slots - sum(all.filter(holdsSlots).map(slotsOf));
    const promised = sum(all.filter(({ status }) => status === 'starting').map(slotsOf));
    const configuration = await flink.configuration();
    let free = (await flink.slots(configuration)).obtainable - promised;
    for (const progress of due) {
      own -= slotsOf(progress);
      free -= slotsOf(progress);
      if (own < 0) return;
      if (free < 0) return this.#awaitSlots(progress);
      void this.#call(progress, async (driver) =>
        progress.status === 'waiting' ? driver.start(configuration) : undefined,
      );
    }
  }

  #awaitSlots({ job }: Progress): void {
    this.#reviewAt = Math.min(this.#reviewAt, this.#now() + SLOTS_RETRY_SECONDS);
    if (!this.#share.all.some(holdsSlots))
      this.#warn(`"${job.id}" is due, and waits for Flink to have its slots free.`);
  }

  #call(progress: Progress, work: (driver: Driver) => Promise<void>): Promise<void> {
    const driver = this.#drivers.get(progress) as Driver;
    const earlier = this.#calls.get(progress);
    const call: Promise<void> = (earlier ? earlier.then(() => work(driver)) : work(driver))
      .catch((error) => this.#handleError(error))
      .finally(() => this.#calls.get(progress) === call && this.#calls.delete(progress));
    this.#calls.set(progress, call);
    return call;
  }

  #record(progress: Progress, step: Step): void {
    this.#share.journal.append(step);
    advance(progress, step);
    this.#share.onStep(step);
    this.#steps++;
    // A start or stop only follows the present timetable. Any other step reports a change, which calls for a new one.
    if (step.step !== 'start' && step.step !== 'stop') this.#reviewAt = 0;
    if (step.step === 'running' && progress.turns.length === 1)
      void this.#call(progress, () => this.#checkRestarts(progress));
  }

  /** A job's own code has the last word on its checkpoints, and that shows only once it runs. */
  async #checkRestarts(progress: Progress): Promise<void> {
    const { flink } = this.#share;
    const restarts = await flink.restarts(turnOf(progress).flinkId, await flink.configuration());
    if (!restarts) this.#warn(noRestartWarning(progress.job.id));
  }

  /** Flink's errors are retried. Any other, such as a full disk under the journal, ends the command. */
  #handleError(error: unknown): void {
    if (error instanceof FlinkError) {
      this.#warn(`${error.message} Trying again.`);
      this.#reviewAt = Math.min(this.#reviewAt, this.#now() + SLOTS_RETRY_SECONDS);
    } else this.#fatal ??= { error };
  }

  #warn(message: string): void {
    if (this.#now() - (this.#warnedAt.get(message) ?? -Infinity) < REPEAT_WARNING_SECONDS) return;
    this.#warnedAt.set(message, this.#now());
    this.#share.onWarning(message);
  }

  #now(): number {
    return secondsSince(this.#share.header);
  }
}
