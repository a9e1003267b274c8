import { sum } from 'd3-array';
import { Hold } from '../http/hold.ts';
import { ApiError } from '../http/problem.ts';

/** A request of up to this size still gets in when its tenant's large ones are turned away. */
const SMALL_BYTES = 64 * 1024;
const SMALL_LEEWAY = 4;

interface Claim {
  readonly tenant: string;
  bytes: number;
  hold?: Hold;
}

/** One request's part of the budget. */
export interface Allowance {
  /** Call it before holding more bytes. It throws a 429 if they do not fit. */
  take(bytes: number): void;
  /** From now on nothing is refused: the request has begun to write, and a 429 says that it changed nothing. */
  commit(): void;
  isCommitted(): boolean;
  /** The request now holds only this many, for its answer. */
  keep(bytes: number): void;
  release(): void;
}

/**
 * Bounds the bytes of bodies, documents and answers that one process or isolate holds. A request gets more only if it
 * leaves as much free as its tenant's other requests hold, so one tenant can never take it all. This is Choudhury and
 * Hahne's dynamic threshold for the shared buffer of a switch.
 */
export class ByteBudget {
  readonly #most: number;
  readonly #claims = new Set<Claim>();
  readonly #byTenant = new Map<string, number>();

  constructor(most: number) {
    this.#most = most;
  }

  get inHand(): number {
    return sum(this.#claims, ({ hold, bytes }) => (hold?.isLive ? bytes : 0));
  }

  open(tenant: string): Allowance {
    const claim: Claim = { tenant, bytes: 0 };
    let state: 'open' | 'committed' | 'released' = 'open';
    return {
      take: (bytes) => {
        if (state === 'open') this.#requireRoom(claim, bytes);
        if (state !== 'released') this.#resize(claim, claim.bytes + bytes);
      },
      commit: () => {
        if (state === 'open') state = 'committed';
      },
      isCommitted: () => state === 'committed',
      keep: (bytes) => this.#resize(claim, bytes),
      release: () => {
        state = 'released';
        claim.hold?.release();
        this.#resize(claim, 0);
      },
    };
  }

  #fits({ tenant, bytes }: Claim, more: number): boolean {
    const inHand = sum(this.#byTenant.values());
    // Alone, a request is bounded by the other limits, and waiting would not help it.
    if (inHand === bytes || more === 0) return true;
    const ofOthers = (this.#byTenant.get(tenant) ?? 0) - bytes;
    return this.#most - inHand - more >= (bytes + more <= SMALL_BYTES ? ofOthers / SMALL_LEEWAY : ofOthers);
  }

  #requireRoom(claim: Claim, more: number): void {
    if (this.#fits(claim, more)) return;
    for (const other of this.#claims) if (other !== claim && !other.hold?.isLive) this.#resize(other, 0);
    if (this.#fits(claim, more)) return;
    throw new ApiError(
      'queue-full',
      `Requests and unread answers may hold ${this.#most} bytes in all, and one tenant's about half. ` +
        'Send fewer large ones at once, or ask the operator to raise BERTH_MAX_BYTES_IN_HAND.',
      { 'retry-after': '2' },
    );
  }

  #resize(claim: Claim, bytes: number): void {
    const held = (this.#byTenant.get(claim.tenant) ?? 0) + bytes - claim.bytes;
    claim.bytes = bytes;
    if (held > 0) this.#byTenant.set(claim.tenant, held);
    else this.#byTenant.delete(claim.tenant);
    if (bytes === 0) return void this.#claims.delete(claim);
    claim.hold ??= new Hold();
    this.#claims.add(claim);
  }
}
