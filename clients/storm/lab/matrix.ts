import type { Snapshot } from '../../../schemas/traffic.ts';
import type { Conf } from './storm-yaml.ts';
import type { Workload } from './workloads.ts';

/** `default` and `resource-aware` are Storm's own. `pack` is `auto`, told to use one node. */
export const SCHEDULERS = ['default', 'resource-aware', 'workload', 'a3', 'bss', 'auto', 'pack'] as const;
export type Scheduler = (typeof SCHEDULERS)[number];

export interface Cell {
  readonly topology: string;
  readonly scheduler: Scheduler;
  /** Whether shuffles prefer near receivers, as they do by default in Storm 2. */
  readonly locality: boolean;
  readonly round: number;
}

export const keyOf = (cell: Cell): string =>
  `${cell.topology} ${cell.scheduler} locality-${cell.locality ? 'on' : 'off'} round-${cell.round}`;

/**
 * A topology's comparisons in one round: with locality on and, if it shuffles, off. Storm's default comes first,
 * since the others are planned from the traffic seen under it. The rest rotate from round to round.
 */
export function comparisonsOf(round: number, workload: Workload): Cell[][] {
  const [first, ...others] = SCHEDULERS;
  const turn = (2 * (round - 1)) % others.length;
  const order = [first, ...others.slice(turn), ...others.slice(0, turn)];
  return (workload.shuffles ? [true, false] : [true]).map((locality) =>
    order
      .filter((scheduler) => locality || scheduler !== 'pack')
      .map((scheduler) => ({ topology: workload.id, scheduler, locality, round })),
  );
}

export function cellConf(cell: Cell, profile: Snapshot | undefined): Conf {
  return {
    'topology.disable.loadaware.messaging': !cell.locality,
    'berth.report.secs': 1,
    ...schedulerConf(cell.scheduler, profile),
  };
}

function schedulerConf(scheduler: Scheduler, profile: Snapshot | undefined): Conf {
  if (scheduler === 'default') return { 'lab.scheduler': 'org.apache.storm.scheduler.DefaultScheduler' };
  if (scheduler === 'resource-aware')
    return { 'lab.scheduler': 'org.apache.storm.scheduler.resource.ResourceAwareScheduler' };
  const berth = { 'lab.scheduler': 'berth.storm.BerthScheduler', 'berth.initial.traffic': profile };
  // The profile fills both nodes, so at the default `maxUtilisation` packing would change nothing.
  if (scheduler === 'pack') return { ...berth, 'berth.options': { placement: 'pack', maxUtilisation: 3 } };
  return { ...berth, 'berth.scheduler': scheduler };
}
