import { sum } from 'd3-array';
import type { ComponentAdvice } from '../../schemas/advice.ts';
import { isBroadcast, isSource, peak, type Stage, type StageEdge } from './graph.ts';

/** Skew up to this is ordinary unevenness, which shrinks with the tasks' share. More is put down to one key. */
const UNEVEN = 1.2;

/** How a stage's messages fall on its tasks. */
export interface LoadSpread {
  /** The partitions or key groups that are dealt out whole, if any. */
  readonly units: number | undefined;
  readonly hotKeyShare: number;
  /** The share of all messages that the busiest task gets however many tasks there are, and its main cause. */
  readonly floor: number;
  readonly floorCause: ComponentAdvice['limitedBy'];
  /** The busiest task's observed load over the mean. */
  readonly skew: number;
  /** Its tasks are far from even, and no key or partition explains it. */
  readonly isLopsided: boolean;
  /** The share of all messages that the busiest task gets. It never rises with the parallelism. */
  busiest(parallelism: number): number;
}

export const isKeyed = ({ stream }: StageEdge): boolean =>
  stream.grouping === 'fields' || stream.grouping === 'partialKey';

export function spreadOf(stage: Stage, demanded: (edge: StageEdge) => number): LoadSpread {
  const { load, inputs, parallelism } = stage;
  const keyed = inputs.some(isKeyed);
  const units = isSource(stage) ? load.partitions : keyed ? load.keyGroups : undefined;
  const even = (tasks: number): number => (units ? Math.ceil(units / tasks) / units : 1 / tasks);
  const skew = skewOf(stage);

  // The skew was seen under the observed mix of inputs, so what the other groupings explain of it is taken out first.
  const seen = mixOf(inputs, (edge) => edge.rate);
  const seenShare = (skew / parallelism) * (1 + seen.broadcast * (parallelism - 1));
  const hasKeys = keyed || units !== undefined;
  const inferable = even(parallelism) < 1 && seen.dealt > 0;
  const dealtShare = inferable ? Math.min(1, (seenShare - seen.broadcast - seen.global) / seen.dealt) : 0;
  const excess = Math.max(1, dealtShare / even(parallelism));
  const isHot = hasKeys && (excess > UNEVEN || dealtShare > 0.95);
  const hotKeyShare =
    load.hotKeyShare ?? (isHot ? Math.max(0, dealtShare - even(parallelism)) / (1 - even(parallelism)) : 0);
  const uneven = hotKeyShare > 0 ? 1 : excess;

  const { broadcast, global, dealt } = mixOf(inputs, demanded);
  const hot = dealt * hotKeyShare;
  return {
    units,
    hotKeyShare,
    floor: broadcast + global + hot,
    floorCause: hot >= Math.max(broadcast, global) ? 'hot-key' : broadcast >= global ? 'broadcast' : 'global',
    skew,
    isLopsided: uneven > UNEVEN,
    busiest: (tasks) => broadcast + global + hot + (dealt - hot) * Math.min(1, uneven * even(tasks)),
  };
}

/** A key may be hot by being frequent or by being slow to process, and busy time shows both. */
function skewOf({ load, parallelism }: Stage): number {
  const values = [load.busy, load.rate].filter((each) => Array.isArray(each)).find((each) => sum(each) > 0);
  return values ? (peak(values) * parallelism) / sum(values) : 1;
}

/** The shares of a stage's input that every task gets, that the first task gets, and that are dealt among them. */
function mixOf(
  inputs: readonly StageEdge[],
  rateOf: (edge: StageEdge) => number,
): Record<'broadcast' | 'global' | 'dealt', number> {
  const total = sum(inputs.map(rateOf));
  const share = (test: (edge: StageEdge) => boolean): number =>
    total > 0 ? sum(inputs.filter(test).map(rateOf)) / total : 0;
  const broadcast = share(isBroadcast);
  const global = share((edge) => edge.stream.grouping === 'global');
  return { broadcast, global, dealt: Math.max(0, 1 - broadcast - global) };
}
