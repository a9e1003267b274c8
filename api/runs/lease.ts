import type { RunRow } from '../../db/runs.ts';
import type { Services } from '../runtime/services.ts';

const RENEW_EVERY_MS = 300;

/** Holds a claimed run: stores its progress, extends the lease, and notices when the run is taken away. */
export class Lease {
  readonly #services: Services;
  readonly #run: RunRow;
  readonly #lost = new AbortController();
  readonly #timer = setInterval(() => this.checkIn(), RENEW_EVERY_MS);
  #progress = 0;
  #renewedAt = Date.now();

  constructor(services: Services, run: RunRow) {
    this.#services = services;
    this.#run = run;
  }

  /** Aborts when the run is cancelled, deleted, or claimed by another, and when the process stops. */
  get signal(): AbortSignal {
    return this.#lost.signal;
  }

  /** On Workers no timer fires during a computation, so progress calls this too. Never rejects. */
  async checkIn(progress = this.#progress): Promise<void> {
    const { store, config, stopping, reportError } = this.#services;
    if (stopping?.aborted) return this.#lost.abort();
    this.#progress = progress;
    try {
      // Reading comes first: on Workers the clock moves only after I/O.
      const now = await store.runs.findQueued(this.#run);
      if (now?.status !== 'running' || now.attempts !== this.#run.attempts) return this.#lost.abort();
      if (Date.now() - this.#renewedAt < RENEW_EVERY_MS) return;
      this.#renewedAt = Date.now();
      await store.atomic([store.queue.renew(this.#run, this.#progress, config.leaseSeconds * 1000)]);
    } catch (error) {
      reportError(error);
    }
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}
