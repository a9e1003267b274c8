// Carries a share out: watches the jobs, asks for a new timetable at every change, and takes the steps that are due.

import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from 'd3-array';
import { BerthError, type Client } from '../../typescript/index.ts';
import { type Flink, FlinkError } from '../flink.ts';
import { type Decision, follow, keepRunning } from './decide.ts';
import { Driver } from './driver.ts';
import type { Beginning, Journal, Step } from './journal.ts';
import { advance, holdsSlots, isOver, lingering, type Progress, slotsOf } from './progress.ts';
import { requestAt } from './replan.ts';
import type { Workload } from './workload.ts';

const TICK_MS = 200;
const BERTH_TIMEOUT_MS = 10_000;
const SLOTS_RETRY_SECONDS = 1;
const REPEAT_NOTICE_SECONDS = 60;

export interface Share {
  readonly workload: Workload;
  readonly beginning: Beginning;
  readonly all: readonly Progress[];
  readonly journal: Journal;
  readonly flink: Flink;
  readonly berth: Client;
  onStep(step: Step): void;
  onTrouble(words: string): void;
}

export const secondsSince = ({ beganAt }: Beginning): number => Math.max(0, Date.now() - Date.parse(beganAt)) / 1000;

export class Conductor {
  readonly #share: Share;
  readonly #drivers: Map<Progress, Driver>;
  /** One call at a time for each job. They run side by side, since a submission can take many seconds. */
  readonly #calls = new Map<Progress, Promise<void>>();
  readonly #noticedAt = new Map<string, number>();
  #reviewAt = 0;
  #steps = 0;
  #crash: { error: unknown } | undefined;

  constructor(share: Share) {
    const { flink, workload, all } = share;
    this.#share = share;
    const around = (progress: Progress): ConstructorParameters<typeof Driver>[1] => ({
      flink,
      savepoints: workload.savepoints,
      now: () => this.#now(),
      record: (step) => this.#record(progress, step),
    });
    this.#drivers = new Map(all.map((progress) => [progress, new Driver(progress, around(progress))]));
  }

  /** Ends when every job has, or at the signal. It never stops a job on its way out. */
  async run(signal: AbortSignal): Promise<void> {
    const { all } = this.#share;
    // What happened while no process watched comes before any new decision.
    await Promise.all(all.filter(holdsSlots).map((progress) => this.#call(progress, (driver) => driver.check())));
    try {
      while (!all.every(isOver) && !signal.aborted && !this.#crash) {
        if (this.#now() >= this.#reviewAt) await this.#review().catch((error) => this.#survive(error));
        for (const progress of all.filter(holdsSlots))
          if (!this.#calls.has(progress)) void this.#call(progress, (driver) => driver.check());
        for (const words of all.flatMap((progress) => lingering(progress, this.#now()))) this.#notice(words);
        await sleep(TICK_MS);
      }
    } finally {
      await Promise.all(this.#calls.values());
    }
    if (this.#crash) throw this.#crash.error;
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
    const { berth, workload, beginning, all } = this.#share;
    const now = this.#now();
    const body = requestAt(workload, beginning.slots, all, now);
    try {
      const { turns } = await berth.createTimetable({ body, retries: 0, timeoutMs: BERTH_TIMEOUT_MS });
      return follow(turns, all, now);
    } catch (error) {
      if (!(error instanceof BerthError)) throw error;
      this.#notice(`No timetable, so no job is stopped and free slots go to the longest waiting. ${error.message}`);
      return keepRunning(all, beginning.slots, this.#now());
    }
  }

  /** Flink would start a job on too few slots, and narrower, so the slots are counted first. */
  async #startWhatFits(due: readonly Progress[]): Promise<void> {
    const { flink, beginning, all } = this.#share;
    let own = beginning.slots - sum(all.filter(holdsSlots).map(slotsOf));
    const promised = sum(all.filter(({ status }) => status === 'starting').map(slotsOf));
    let free = (await flink.freeSlots()) - promised;
    for (const progress of due) {
      own -= slotsOf(progress);
      free -= slotsOf(progress);
      if (own < 0) return;
      if (free < 0) return this.#awaitSlots(progress);
      void this.#call(progress, async (driver) => (progress.status === 'waiting' ? driver.start() : undefined));
    }
  }

  #awaitSlots({ job }: Progress): void {
    this.#reviewAt = Math.min(this.#reviewAt, this.#now() + SLOTS_RETRY_SECONDS);
    if (!this.#share.all.some(holdsSlots))
      this.#notice(`"${job.id}" is due, and waits for Flink to have its slots free.`);
  }

  #call(progress: Progress, work: (driver: Driver) => Promise<void>): Promise<void> {
    const driver = this.#drivers.get(progress) as Driver;
    const earlier = this.#calls.get(progress);
    const call: Promise<void> = (earlier ? earlier.then(() => work(driver)) : work(driver))
      .catch((error) => this.#survive(error))
      .finally(() => this.#calls.get(progress) === call && this.#calls.delete(progress));
    this.#calls.set(progress, call);
    return call;
  }

  #record(progress: Progress, step: Step): void {
    this.#share.journal.append(step);
    advance(progress, step);
    this.#share.onStep(step);
    this.#steps++;
    // An intention is part of the timetable that led to it. Anything else is news.
    if (step.step !== 'start' && step.step !== 'stop') this.#reviewAt = 0;
  }

  /** Flink may come back. Any other failure, such as a full disk under the journal, ends the command. */
  #survive(error: unknown): void {
    if (error instanceof FlinkError) {
      this.#notice(`${error.message} Trying again.`);
      this.#reviewAt = Math.min(this.#reviewAt, this.#now() + SLOTS_RETRY_SECONDS);
    } else this.#crash ??= { error };
  }

  #notice(words: string): void {
    if (this.#now() - (this.#noticedAt.get(words) ?? -Infinity) < REPEAT_NOTICE_SECONDS) return;
    this.#noticedAt.set(words, this.#now());
    this.#share.onTrouble(words);
  }

  #now(): number {
    return secondsSince(this.#share.beginning);
  }
}
