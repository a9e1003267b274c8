// Maximum a posteriori fit of the prediction's costs to a job's samples: log-normal priors around the defaults, and
// Huber's loss on the logarithm of each error.
import { group } from 'd3-array';
import type { Costs } from '../../schemas/calibration.ts';
import type { Features, Observation, Sample } from '../../schemas/observation.ts';
import { rounded } from '../predict/caveats.ts';
import { coresOf, latencyOf, throughputOf } from '../predict/forecast.ts';
import { type Residual, robustFit } from './regression.ts';

/** How far a job's cost is expected to lie from the default: a standard deviation of the logarithm of their ratio. */
export type PriorDeviations = Partial<Record<keyof Costs, number>>;

const CAPACITY_DEVIATIONS: PriorDeviations = {
  workScale: 0.5,
  workerHopCpuUs: 1,
  byteCpuNs: 0.5,
  nodeHopCpuUs: 1,
  workerCores: 1,
  idleCores: 1,
  flushCores: 1,
  linkScale: 0.3,
};
const DELAY_DEVIATIONS: PriorDeviations = {
  handOffMs: 1,
  workerHopMs: 1,
  nodeHopMs: 1,
  rackHopMs: 1,
  turnMs: 1,
  variability: 0.5,
};

/** The same for repeated measurements of one placement. */
const NOISE = { throughput: 0.08, cores: 0.1, latency: 0.2 };
/** A latency was measured, so its queues were finite however full the costs so far would make them. */
const FULLEST = 0.95;

interface Evidence extends Observation {
  readonly features: Features;
  /** The measured rate over the snapshot's. */
  readonly load: number;
  readonly weight: number;
}

export const latencyAt = (features: Features, costs: Costs, rate: number): number | null =>
  latencyOf(features, costs, rate / features.sourceRate, FULLEST);

/** Capacity is fitted first, since latency depends on how full each station is. `deviations` amends those of capacity. */
export function fitCosts(samples: readonly Sample[], prior: Costs, deviations: PriorDeviations = {}): Costs {
  const evidence = evidenceOf(samples);
  const capacity = fitSome(prior, { ...CAPACITY_DEVIATIONS, ...deviations }, (costs) =>
    evidence.flatMap((one) => capacityErrors(one, costs)),
  );
  return fitSome(capacity, DELAY_DEVIATIONS, (costs) => evidence.flatMap((one) => delayErrors(one, costs)));
}

/** Repeats of one placement share its faults, so n of them count as √n. */
function evidenceOf(samples: readonly Sample[]): Evidence[] {
  const repeats = group(samples, ({ placement }) => placement);
  return samples.flatMap(({ placement, observation, features }) => {
    if (!features) return [];
    const weight = 1 / Math.sqrt(repeats.get(placement)?.length ?? 1);
    return { ...observation, features, load: observation.throughput / features.sourceRate, weight };
  });
}

function fitSome(prior: Costs, deviations: PriorDeviations, errors: (costs: Costs) => Residual[]): Costs {
  const free = Object.entries(deviations) as [keyof Costs, number][];
  const costsAt = (point: readonly number[]): Costs => {
    const costs = { ...prior };
    for (const [i, [name, deviation]] of free.entries()) costs[name] *= Math.exp(deviation * point[i]);
    return costs;
  };
  const fitted = costsAt(robustFit(free.length, (point) => errors(costsAt(point))));
  for (const [name] of free) fitted[name] = rounded(fitted[name], 4);
  return fitted;
}

function residual(predicted: number, measured: number, noise: number, weight: number): Residual {
  const error = Math.log(predicted / measured) / noise;
  return { error: Number.isFinite(error) ? error : 0, weight };
}

function capacityErrors({ features, throughput, saturated, cores, load, weight }: Evidence, costs: Costs): Residual[] {
  const predicted = throughputOf(features, costs);
  // A job that was not saturated shows only that it can do at least this much.
  const errors = [
    residual(saturated ? predicted : Math.min(predicted, throughput), throughput, NOISE.throughput, weight),
  ];
  if (cores) errors.push(residual(coresOf(features, costs, load), cores, NOISE.cores, weight));
  return errors;
}

function delayErrors({ features, throughput, saturated, latencyMs, weight }: Evidence, costs: Costs): Residual[] {
  if (saturated || !latencyMs || !features.path) return [];
  return [residual(latencyAt(features, costs, throughput) ?? latencyMs, latencyMs, NOISE.latency, weight)];
}
