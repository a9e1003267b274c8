import type { Actor } from '../../db/ids.ts';
import { ApiError } from '../http/problem.ts';
import type { Config } from '../runtime/config.ts';

const MINUTE_MS = 60_000;

export const requestsPerMinuteOf = (config: Config, { keyId }: Actor): number | null =>
  keyId !== null || config.limitsKeylessRate ? config.limits.requestsPerMinute : null;

/** A token bucket for each key, which holds a minute's requests. It counts within one process or isolate. */
export class RateLimiter {
  readonly #config: Config;
  readonly #buckets = new Map<string | null, { tokens: number; at: number }>();

  constructor(config: Config) {
    this.#config = config;
  }

  admit(caller: Actor, now = Date.now()): void {
    const perMinute = requestsPerMinuteOf(this.#config, caller);
    if (perMinute === null) return;
    const bucket = this.#buckets.get(caller.keyId) ?? { tokens: perMinute, at: now };
    const tokens = Math.min(perMinute, bucket.tokens + (Math.max(0, now - bucket.at) * perMinute) / MINUTE_MS);
    if (tokens < 1) {
      const seconds = Math.ceil(((1 - tokens) * 60) / perMinute);
      throw new ApiError('rate-limited', `The limit is ${perMinute} requests a minute. Try again in ${seconds} s.`, {
        'retry-after': String(seconds),
      });
    }
    this.#buckets.set(caller.keyId, { tokens: tokens - 1, at: now });
  }
}
