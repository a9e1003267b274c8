import type { Assignment } from '../../../schemas/plan-request.ts';
import type { Snapshot } from '../../../schemas/traffic.ts';
import { CORES, NODE_SETTINGS, NODES, type NodeSetting } from './nodes.ts';
import type { Conf } from './storm-yaml.ts';
import { declaredResources, QUICK_COMPILER, type Workload } from './workloads.ts';

export const PUBLISHED = ['workload', 'a3', 'bss'] as const;
/** The lanes in which the plug-in decides by itself, each with the lane of its first placement, which it observes. */
export const OBSERVED_IN = { auto: 'first', 'local-acks': 'first-local-acks' } as const;
export type Planned = keyof typeof OBSERVED_IN;
export const PLANNED = Object.keys(OBSERVED_IN) as Planned[];

/** The first three are Storm's own, with no hook. `one-per-node` is its default scheduler on fewer workers. */
export type Scheduler =
  'default' | 'one-per-node' | 'resource-aware' | (typeof PUBLISHED)[number] | Planned | (typeof OBSERVED_IN)[Planned];

/** The most topologies that a comparison runs at once. */
export const LANES = 14;

/** One topology's lanes, which are measured together. */
export interface Comparison {
  readonly topology: string;
  /** `default` is Storm's: the sum of what a worker's executors declare. */
  readonly heap: 'fixed' | 'default';
  readonly round: number;
}

export interface Cell extends Comparison {
  readonly scheduler: Scheduler;
  readonly nodes: NodeSetting;
}

export const keyOf = ({ topology, heap, round }: Comparison): string => `${topology} ${heap}-heap round-${round}`;

/** One running copy of a topology. Storm's default scheduler ignores cores, so one copy serves both settings. */
export interface Lane {
  readonly scheduler: Scheduler;
  readonly settings: readonly NodeSetting[];
  readonly conf: Conf;
}

/** A copy runs for less than a tenth of the time, so this makes a report for every 10 s of it, as is usual. */
const BERTH = { 'lab.scheduler': 'berth.storm.BerthScheduler', 'berth.report.secs': 120 };
export const STORM_DEFAULT = {
  'lab.scheduler': 'org.apache.storm.scheduler.DefaultScheduler',
  'lab.cores': CORES.equal,
};
const NO_HOOK = { 'topology.auto.task.hooks': [] };
export const WINDOW_SECONDS = 4;

export const heapConf = ({ heap }: Comparison): Conf =>
  heap === 'default' ? { 'topology.worker.childopts': QUICK_COMPILER } : {};

const berthConf = (planned: Planned, setting: NodeSetting): Conf => ({
  ...BERTH,
  'lab.cores': CORES[setting],
  'berth.local.acks': planned === 'local-acks',
});

/** The plug-in with its own settings but for its timers: it places the topology from its structure, and observes it. */
export const firstLane = (planned: Planned, setting: NodeSetting): Lane => ({
  scheduler: OBSERVED_IN[planned],
  settings: [setting],
  conf: {
    ...berthConf(planned, setting),
    'berth.report.secs': 1,
    'berth.settle.secs': 0,
    'berth.window.secs': WINDOW_SECONDS,
    'berth.cooldown.secs': 0,
  },
});

/** The placement that the plug-in came to, on fresh workers. */
export const plannedLane = (planned: Planned, setting: NodeSetting, assignments: readonly Assignment[]): Lane => ({
  scheduler: planned,
  settings: [setting],
  conf: { ...berthConf(planned, setting), 'berth.constraints': assignments.map((at) => ({ type: 'pin', ...at })) },
});

export function defaultLanes({ workers }: Workload, { heap }: Comparison): Lane[] {
  const conf = { ...STORM_DEFAULT, ...NO_HOOK };
  const fewer = { ...conf, 'topology.workers': NODES.length, 'topology.acker.executors': NODES.length };
  const lanes: Lane[] = [{ scheduler: 'default', settings: NODE_SETTINGS, conf }];
  if (workers > NODES.length && heap === 'fixed')
    lanes.push({ scheduler: 'one-per-node', settings: NODE_SETTINGS, conf: fewer });
  return lanes;
}

/** They run on unequal nodes, which is the BSS study's setting. */
export function rivalLanes(workload: Workload, traffic: Snapshot): Lane[] {
  const lane = (scheduler: Scheduler, conf: Conf): Lane => ({
    scheduler,
    settings: ['unequal'],
    conf: { 'lab.cores': CORES.unequal, ...conf },
  });
  const resourceAware = { 'lab.scheduler': 'org.apache.storm.scheduler.resource.ResourceAwareScheduler' };
  return [
    lane('resource-aware', { ...resourceAware, ...NO_HOOK, ...declaredResources(workload, 'unequal') }),
    ...PUBLISHED.map((id) => lane(id, { ...BERTH, 'berth.scheduler': id, 'berth.initial.traffic': traffic })),
  ];
}
