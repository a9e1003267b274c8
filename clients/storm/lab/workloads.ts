import { max, range, sum } from 'd3-array';
import { CORES, NODES, type NodeSetting } from './nodes.ts';
import type { Conf } from './storm-yaml.ts';

export interface Workload {
  /** Its name in Console.java. */
  readonly id: string;
  readonly workers: number;
  /** Ackers included: there is one for each worker. */
  readonly executors: number;
  readonly spouts: number;
  /** Tracked tuples that one spout may have in flight: enough to keep the nodes busy. */
  readonly pending: number;
  /** Not run while the model was being made, and run only once. */
  readonly heldOut?: boolean;
}

export const WORKLOADS: readonly Workload[] = [
  { id: 'sol', workers: 2, executors: 9, spouts: 3, pending: 2000 },
  { id: 'rolling-count', workers: 4, executors: 26, spouts: 6, pending: 250 },
  { id: 'word-count', workers: 2, executors: 13, spouts: 3, pending: 600 },
  { id: 'spike-detection', workers: 2, executors: 12, spouts: 2, pending: 3000 },
  { id: 'sparse', workers: 4, executors: 40, spouts: 6, pending: 100 },
  { id: 'order-join', workers: 4, executors: 23, spouts: 4, pending: 500, heldOut: true },
];

const EXECUTOR_HEAP_MB = 16;

/**
 * ResourceAwareScheduler ignores `topology.workers` and goes by what executors declare. These declarations make the
 * topology fill the cluster, as it does at saturation, on the same number of workers as under the other schedulers.
 */
export function declaredResources({ executors, workers }: Workload, setting: NodeSetting): Conf {
  const fitting = (percent: number): number[] =>
    Object.values(CORES[setting]).map((cores) => Math.floor((100 * cores) / percent));
  const sizes = range(1, 100, 0.01).map((percent) => Number(percent.toFixed(2)));
  const cpuPercent = sizes.findLast((percent) => sum(fitting(percent * 1.001)) >= executors) ?? 1;
  const perWorker = Math.ceil((max(fitting(cpuPercent)) ?? executors) / (workers / NODES.length));
  return {
    'topology.component.cpu.pcore.percent': cpuPercent,
    'topology.acker.cpu.pcore.percent': cpuPercent,
    'topology.component.resources.onheap.memory.mb': EXECUTOR_HEAP_MB,
    'topology.acker.resources.onheap.memory.mb': EXECUTOR_HEAP_MB,
    'topology.worker.max.heap.size.mb': EXECUTOR_HEAP_MB * perWorker,
  };
}

/** The optimising compiler would take minutes of a node's CPU to settle; the quick one takes a second or two. */
export const QUICK_COMPILER = '-XX:TieredStopAtLevel=1 -Xbatch';
export const FIXED_HEAP = '-Xms256m -Xmx256m -Xmn64m';

export const workloadConf = (workload: Workload): Conf => ({
  'topology.workers': workload.workers,
  'topology.acker.executors': workload.workers,
  'topology.max.spout.pending': workload.pending,
  'topology.worker.childopts': `${FIXED_HEAP} ${QUICK_COMPILER}`,
});
