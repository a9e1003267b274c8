import { setMaxListeners } from 'node:events';
import { sum } from 'd3-array';
import { purgeSteps } from '../operations/purge.ts';
import { executeRun } from '../runs/execute.ts';
import type { Services } from '../runtime/services.ts';
import { deliver } from '../webhooks/deliver.ts';

/** How soon work is found that another process queued, or that fell due. */
const POLL_MS = 250;
/** A tenant may start another only while it has fewer than are free, so its silent targets leave room for others'. */
const DELIVERIES_AT_ONCE = 512;
const DELIVERIES_READ_AT_ONCE = 128;
/** So that a target that never answers holds up only its own deliveries. */
const DELIVERIES_TO_ONE_WEBHOOK = 4;
const PURGE_EVERY_MS = 60_000;

/** Tenants that may have a run in hand beyond one tenant's limit. The pool shares the threads between them. */
const MORE_TENANTS = 4;

interface InHand {
  readonly tenant: string;
  readonly webhook?: string;
  readonly done: Promise<void>;
}

const countOf = (inHand: Map<string, InHand>, field: 'tenant' | 'webhook', value: string): number =>
  sum(inHand.values(), (work) => Number(work[field] === value));

/** Does the work that waits in the database. Any number of processes may do so on one file. */
export class Background {
  readonly #services: Services;
  readonly #runsAtOnce: number;
  readonly #runs = new Map<string, InHand>();
  readonly #deliveries = new Map<string, InHand>();
  readonly #timers: NodeJS.Timeout[];
  #purging: Promise<void> | undefined;
  #waking: NodeJS.Immediate | undefined;

  /** `runsAtOnce` is for each tenant. */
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
    const inHand = [...this.#runs.values(), ...this.#deliveries.values()];
    await Promise.all([...inHand.map(({ done }) => done), this.#purging]);
  }

  async #startRuns(): Promise<void> {
    const runs = this.#runs;
    const due = await this.#services.store.queue.firstDue([...runs.keys()]);
    const before = runs.size;
    for (const { id, tenant } of due) {
      const held = countOf(runs, 'tenant', tenant);
      if (runs.size < this.#runsAtOnce + (held === 0 ? MORE_TENANTS : 0))
        this.#start(runs, id, { tenant }, () => executeRun(this.#services, id));
    }
    // One run was read for each tenant, and more may be due.
    if (runs.size > before) await this.#startRuns();
  }

  async #startDeliveries(): Promise<void> {
    const inHand = this.#deliveries;
    const isBusy = (webhook: string) => countOf(inHand, 'webhook', webhook) >= DELIVERIES_TO_ONE_WEBHOOK;
    const isFull = (tenant: string) => countOf(inHand, 'tenant', tenant) >= DELIVERIES_AT_ONCE - inHand.size;
    const distinct = (field: 'tenant' | 'webhook') => [
      ...new Set([...inHand.values()].flatMap((work) => work[field] ?? [])),
    ];
    const [busy, full] = [distinct('webhook').filter(isBusy), distinct('tenant').filter(isFull)];
    for (const due of await this.#services.store.deliveries.due(DELIVERIES_READ_AT_ONCE, Date.now(), busy, full)) {
      const { tenant, webhookId: webhook, runId } = due;
      if (!isBusy(webhook) && !isFull(tenant))
        this.#start(inHand, `${webhook} ${runId}`, { tenant, webhook }, () => deliver(this.#services, due));
    }
  }

  /** After an error the next poll tries again, so that a failing database is not asked in a tight loop. */
  #start(inHand: Map<string, InHand>, id: string, owner: Omit<InHand, 'done'>, work: () => Promise<void>): void {
    if (inHand.has(id)) return;
    const done = work().then(() => this.#wakeSoon(), this.#services.reportError);
    inHand.set(id, { ...owner, done: done.finally(() => inHand.delete(id)) });
  }

  #wakeSoon(): void {
    this.#waking ??= setImmediate(() => {
      this.#waking = undefined;
      this.wake();
    });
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
