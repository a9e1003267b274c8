import type { Calibration, Costs } from '../../schemas/calibration.ts';
import type { Sample } from '../../schemas/observation.ts';
import { rounded } from '../predict/caveats.ts';
import { DEFAULT_COSTS } from '../predict/costs.ts';
import { fitCosts } from './fit.ts';

/** Only this many of a job's newest samples are used, so that the fit follows a job that changes. */
export const SAMPLES_KEPT = 60;
const ERRORS_KEPT = 20;

/** The logarithm of the factor that holds 9 errors in 10, as believed before a job has errors of its own. */
const FIRST_SPREAD = { throughput: 0.35, latency: 0.7 };
/** That belief counts as this many errors. */
const FIRST_ERRORS = 3;
/**
 * Of an error's size, the 90th percentile over the mean. For a normal error it would be 2.06, but a few placements tend to
 * err alike, and the next one differently.
 */
const NINTH_DECILE = 3;

/** The costs that best explain a job's samples, given oldest first. Null when none of them can teach anything. */
export const calibrate = (history: readonly Sample[]): Calibration | null => calibrateFrom(DEFAULT_COSTS, history);

export function calibrateFrom(prior: Costs, history: readonly Sample[]): Calibration | null {
  const samples = history.filter((sample) => sample.features).slice(-SAMPLES_KEPT);
  const saturated = samples.filter(({ observation }) => observation.saturated);
  const loaded = samples.filter(({ observation }) => observation.saturated || observation.cores);
  const timed = samples.filter(
    ({ observation, features }) => !observation.saturated && observation.latencyMs && features?.path,
  );
  const costs = fitCosts(samples, prior);
  if (loaded.length + timed.length === 0 && costs.workScale === prior.workScale) return null;
  const throughputs = saturated.map(
    ({ predicted, observation }) => (predicted.throughput ?? 0) / observation.throughput,
  );
  const latencies = timed.map(
    ({ predicted, observation }) => (predicted.latencyMs ?? 0) / (observation.latencyMs ?? 1),
  );
  return {
    costs,
    throughput: { observations: loaded.length, ...trackRecord(throughputs, FIRST_SPREAD.throughput) },
    latency: { observations: timed.length, ...trackRecord(latencies, FIRST_SPREAD.latency) },
  };
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** From the ratios of predicted to measured, oldest first. */
function trackRecord(all: readonly number[], firstSpread: number): Omit<Calibration['latency'], 'observations'> {
  const ratios = all.filter((ratio) => ratio > 0 && ratio < Infinity).slice(-ERRORS_KEPT);
  const logs = ratios.reduce((sum, ratio) => sum + Math.abs(Math.log(ratio)), 0);
  const spread = Math.exp((FIRST_ERRORS * firstSpread + NINTH_DECILE * logs) / (FIRST_ERRORS + ratios.length));
  const errors = ratios.map((ratio) => Math.abs(ratio - 1));
  return {
    spread: rounded(Math.min(spread, 1e6), 3),
    pastError:
      errors.length === 0
        ? null
        : { observations: errors.length, median: rounded(median(errors), 3), worst: rounded(Math.max(...errors), 3) },
  };
}
