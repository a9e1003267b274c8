const RENEW_EVERY_MS = 1000;
const LAPSE_MS = 5 * RENEW_EVERY_MS;

/**
 * A request's claim on something in memory. Workers drop a request whose sender has gone, without running its
 * `finally`. Its timer goes with it, so the claim soon lapses.
 */
export class Hold {
  #until = Date.now() + LAPSE_MS;
  readonly #timer = setInterval(() => {
    this.#until = Date.now() + LAPSE_MS;
  }, RENEW_EVERY_MS);

  get isLive(): boolean {
    return this.#until > Date.now();
  }

  release(): void {
    clearInterval(this.#timer);
    this.#until = 0;
  }
}
