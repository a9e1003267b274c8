import { median, pairs, sum } from 'd3-array';
import type { Measurement } from '../../schemas/job.ts';
import { amount } from '../observe/flows.ts';
import type { TimedMeasurement } from './state.ts';

/** Latency is often timed in whole milliseconds. */
const LATENCY_NOISE_MS = 2;
/** Latency swings more than throughput, so its tolerance is this many times as wide. */
const LATENCY_SWING = 5;
/** A loss of this many tolerances is not put down to the input. */
const COLLAPSE = 3;
/** A fall counts only past this many times the usual step from one measurement to the next. */
const STEPS_OF_NOISE = 2;
const MEASUREMENTS_KEPT = 16;

export const withMeasurement = (
  measurements: readonly TimedMeasurement[],
  next: TimedMeasurement,
): TimedMeasurement[] => [...measurements, next].slice(-MEASUREMENTS_KEPT);

/** The mean of the newest measurements that cover this long. There must be one. */
export function recentMean(measurements: readonly TimedMeasurement[], seconds: number): Measurement {
  let first = measurements.length - 1;
  for (let covered = measurements[first].seconds; first > 0 && covered < seconds; )
    covered += measurements[--first].seconds;
  const recent = measurements.slice(first);
  const meanOf = (figureOf: (measurement: Measurement) => number | undefined): number | undefined => {
    const known = recent.filter((each) => figureOf(each) !== undefined);
    const total = sum(known, (each) => each.seconds * (figureOf(each) ?? 0));
    return known.length > 0 ? amount(total / sum(known, (each) => each.seconds)) : undefined;
  };
  return {
    throughput: meanOf(({ throughput }) => throughput) ?? 0,
    saturated: recent.every(({ saturated }) => saturated),
    latencyMs: meanOf(({ latencyMs }) => latencyMs),
    cores: meanOf(({ cores }) => cores),
  };
}

/** The usual factor between one measurement and the next, less 1. */
function usualStep(values: readonly (number | undefined)[]): number {
  const known = values.flatMap((value) => value || []);
  return known.length < 3 ? 0 : (median(pairs(known, (a, b) => Math.max(a / b, b / a) - 1)) ?? 0);
}

/**
 * A job's input rises and falls by itself. So fewer messages count against a placement only if they are no quicker, and
 * slower messages only if there are no more of them. `earlier` shows how much the figures swing anyway.
 */
export function isWorse(
  after: Measurement,
  before: Measurement,
  earlier: readonly Measurement[],
  tolerance: number,
): boolean {
  const swing = (figure: 'throughput' | 'latencyMs'): number =>
    1 + STEPS_OF_NOISE * usualStep(earlier.map((each) => each[figure]));
  const fellBy = (share: number): boolean => after.throughput < (before.throughput * (1 - share)) / swing('throughput');
  const rose = after.throughput > before.throughput * (1 + tolerance);
  const [now = NaN, then = NaN] = [after.latencyMs, before.latencyMs];
  const quicker = now < then * (1 - tolerance);
  const slower = now > then * (1 + LATENCY_SWING * tolerance) * swing('latencyMs') + LATENCY_NOISE_MS;
  // Only messages that complete are timed, so a stalled worker can make a job look quicker.
  return fellBy(COLLAPSE * tolerance) || (fellBy(tolerance) && !quicker) || (slower && !rose);
}

export function describeMeasurement({ throughput, latencyMs }: Measurement): string {
  const brief = (value: number): number => Number(value.toPrecision(4));
  return `${brief(throughput)} messages a second${latencyMs ? ` at ${brief(latencyMs)} ms` : ''}`;
}
