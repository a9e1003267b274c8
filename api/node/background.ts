import { setMaxListeners } from 'node:events';
import { purgeSteps } from '../operations/purge.ts';
import { executeRun } from '../runs/execute.ts';
import type { Services } from '../runtime/services.ts';
import { deliver } from '../webhooks/deliver.ts';

/** How soon work is found that another process queued, or that fell due. */
const POLL_MS = 250;
const DELIVERIES_AT_ONCE = 64;
/** So that a target that never answers holds up only its own deliveries. */
const DELIVERIES_TO_ONE_WEBHOOK = 4;
const PURGE_EVERY_MS = 60_000;

/** Does the work that waits in the database. Any number of processes may do so on one file. */
export class Background {
  readonly #services: Services;
  readonly #runsAtOnce: number;
  readonly #runs = new Map<string, Promise<void>>();
  readonly #deliveries = new Map<string, Promise<void>>();
  readonly #timers: NodeJS.Timeout[];
  #purging: Promise<void> | undefined;

  constructor(services: Services, runsAtOnce: number) {
    this.#services = services;
    this.#runsAtOnce = runsAtOnce;
    // Each delivery in hand listens to it, and Node would warn of a leak.
    if (services.stopping) setMaxListeners(0, services.stopping);
    this.#timers = [setInterval(() => this.wake(), POLL_MS), setInterval(() => this.#startPurge(), PURGE_EVERY_MS)];
    this.#timers.push(setTimeout(() => this.#startPurge(), POLL_MS));
  }

  /** Looks for work now. */
  wake(): void {
    if (this.#services.stopping?.aborted) return;
    Promise.all([this.#startRuns(), this.#startDeliveries()]).catch(this.#services.reportError);
  }

  /** Resolves once the work in hand has ended or been given back. */
  async stop(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    await Promise.all([...this.#runs.values(), ...this.#deliveries.values(), this.#purging]);
  }

  async #startRuns(): Promise<void> {
    for (const id of await this.#services.store.queue.due(this.#runsAtOnce))
      this.#start(this.#runs, this.#runsAtOnce, id, () => executeRun(this.#services, id));
  }

  async #startDeliveries(): Promise<void> {
    const webhooksInHand = () => [...this.#deliveries.keys()].map((id) => id.split(' ')[0]);
    const isBusy = (webhook: string) =>
      webhooksInHand().filter((id) => id === webhook).length >= DELIVERIES_TO_ONE_WEBHOOK;
    const busy = [...new Set(webhooksInHand())].filter(isBusy);
    for (const due of await this.#services.store.deliveries.due(DELIVERIES_AT_ONCE, Date.now(), busy)) {
      const id = `${due.webhookId} ${due.runId}`;
      if (!isBusy(due.webhookId))
        this.#start(this.#deliveries, DELIVERIES_AT_ONCE, id, () => deliver(this.#services, due));
    }
  }

  /** After an error the next poll tries again, so that a failing database is not asked in a tight loop. */
  #start(inHand: Map<string, Promise<void>>, atOnce: number, id: string, work: () => Promise<void>): void {
    if (inHand.size >= atOnce || inHand.has(id)) return;
    const done = work().then(() => void setImmediate(() => this.wake()), this.#services.reportError);
    inHand.set(
      id,
      done.finally(() => inHand.delete(id)),
    );
  }

  #startPurge(): void {
    this.#purging ??= this.#purge().finally(() => {
      this.#purging = undefined;
    });
  }

  async #purge(): Promise<void> {
    const { store, config, stopping, reportError } = this.#services;
    try {
      const purge = purgeSteps(store, config.retentionDays);
      while (!stopping?.aborted && !(await purge.next()).done) await new Promise(setImmediate);
    } catch (error) {
      reportError(error);
    }
  }
}
