// What a change is worth, and what it must be worth to restart a pod.
import type { Geography } from '../cluster/geography.ts';
import { HOSTNAME, ZONE } from '../cluster/objects.ts';
import type { Crossing } from '../routing/delivery.ts';

export interface AimOptions {
  readonly pricePerGb: number;
  /** What each pod that is evicted or restarted must save a month, on average. */
  readonly minSaving: number;
}

export const HOURS_A_MONTH = 730;
const SECONDS_A_MONTH = HOURS_A_MONTH * 3600;
/** In bytes a second. A smaller difference is rounding. */
export const NO_GAIN = 1e-3;

/**
 * Between zones the aim is money. In one zone, where no traffic is billed, it is to keep traffic on its node.
 * `--min-saving 0` asks for both. Gains are in bytes a second.
 */
export class Aim {
  /** The topology key whose borders matter most. */
  readonly key: typeof ZONE | typeof HOSTNAME;
  readonly distances: { sameNode: number; sameRack: number; otherRack: number };
  /** Whether restarts must pay for themselves, which cannot be shown without sizes. */
  readonly needsSizes: boolean;
  readonly #pricePerByteRate: number;
  readonly #gainPerRestart: number;

  constructor(
    { zones }: Geography,
    readonly isSized: boolean,
    { pricePerGb, minSaving }: AimOptions,
  ) {
    const isForMoney = zones.length > 1 && minSaving > 0;
    this.key = zones.length > 1 ? ZONE : HOSTNAME;
    this.distances = { sameNode: 0, sameRack: this.key === HOSTNAME ? 1 : isForMoney ? 0 : 0.1, otherRack: 1 };
    this.needsSizes = isForMoney && !isSized;
    this.#pricePerByteRate = (pricePerGb * SECONDS_A_MONTH) / 1e9;
    this.#gainPerRestart = isForMoney && isSized ? minSaving / this.#pricePerByteRate : 0;
  }

  costOf({ betweenNodes, betweenZones }: Crossing): number {
    const { sameRack, otherRack } = this.distances;
    return betweenNodes * sameRack + betweenZones * (otherRack - sameRack);
  }

  /** The least gain that pays for so many restarts. */
  barFor(restarts: number): number {
    return restarts === 0 ? 0 : restarts * this.#gainPerRestart;
  }

  /** The money a month that so many fewer bytes between zones save. Null if the bytes are not known. */
  savingOf(betweenZones: number): number | null {
    if (!this.isSized) return null;
    return Math.abs(betweenZones) < NO_GAIN ? 0 : betweenZones * this.#pricePerByteRate;
  }

  /** The gain that is worth this much money a month. Where traffic has no price, any money outweighs it. */
  gainOf(saving: number): number {
    return this.key === ZONE && this.isSized ? saving / this.#pricePerByteRate : Infinity;
  }
}
