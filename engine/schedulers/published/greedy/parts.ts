import { sum } from 'd3-array';
import { Random } from '../../../lib/random.ts';
import type { Steps } from '../../../lib/steps.ts';
import type { Model } from '../../../model/model.ts';
import { withLoads } from '../../../solver/partition/graph.ts';
import { partitionSteps } from '../../../solver/partition/partition.ts';
import { partsFor } from '../../../solver/partition/parts.ts';
import { graphOf } from '../../../solver/partition/task-graph.ts';
import { type TrafficGraph, totalsOf } from '../traffic/traffic-graph.ts';
import type { CappedPlacement } from './capped-placement.ts';

const TRIES = { fast: 1, default: 2, thorough: 8 } as const;
const DEFAULT_IMBALANCE = 0.1;

export interface Split {
  /** By task. */
  readonly partOf: Int32Array;
  readonly weights: Float64Array;
  /** What a part should weigh at most. */
  readonly limit: number;
}

/** Splits the tasks into parts of about equal traffic in plus out, with as little as it can between them. */
export function* splitByTraffic(model: Model, traffic: TrafficGraph, count: number): Steps<Split> {
  const { parameters, imbalance, seed, effort } = model.settings;
  const weights = weightsOf(traffic);
  const graph = withLoads(graphOf(model), weights);
  const ratio = parameters.maxLoadRatio ?? 1 + (imbalance ?? DEFAULT_IMBALANCE);
  const parts = partsFor(graph, Array(count).fill(1), ratio - 1);
  const partOf = yield* partitionSteps(graph, parts, new Random(seed), TRIES[effort]);
  return { partOf, weights, limit: parts.limits[0] };
}

/** A silent task weighs a little, as in the authors' code, or nothing would spread such tasks over the parts. */
function weightsOf(traffic: TrafficGraph): Float64Array {
  const totals = totalsOf(traffic);
  const least = sum(totals) / traffic.count / 1000 || 1;
  return totals.map((total) => total || least);
}

/** Holds each node to the weight of a part, so that tasks which their own node refuses do not all go to one other. */
export function capAtPartWeight(
  placement: CappedPlacement,
  { partOf, weights, limit }: Split,
  nodeOfPart: readonly number[],
): void {
  const planned = new Float64Array(placement.model.nodes.count);
  for (const [task, part] of partOf.entries()) planned[nodeOfPart[part]] += weights[task];
  placement.capNodes({ name: 'traffic', demand: weights, capacity: planned.map((weight) => Math.max(weight, limit)) });
}
