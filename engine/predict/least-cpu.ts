import { sum } from 'd3-array';
import { NODE, WORKER } from '../model/network.ts';
import { DEFAULT_COSTS, LEAST_MESSAGE_CPU_US } from './costs.ts';
import type { Situation } from './service-demand.ts';

/**
 * What the observed CPU says beside the least that the job's messages would have taken where the default costs were
 * measured. Without these two bounds a plan could be credited with saving CPU that was never spent.
 */
export interface LeastCpu {
  /**
   * The share of the costs in CPU that applies. A job that used less than the least runs on faster cores, or a leaner
   * system, so its hops and workers are cheaper too. One that used more may simply do more work.
   */
  readonly costScale: number;
  /** The share of the observed CPU that went on messages at the least, and so cannot be put down to idle workers. */
  readonly messageShare: number;
}

export function leastCpuOf({ model, traffic, before }: Situation): LeastCpu {
  const observed = sum(traffic.cpu ?? []);
  if (observed === 0 || !before || !model.current) return { costScale: 1, messageShare: 0 };
  const { workerHopCpuUs, nodeHopCpuUs, byteCpuNs, workerCores } = DEFAULT_COSTS;
  const microseconds =
    sum(before.sent.all) * LEAST_MESSAGE_CPU_US +
    sum(before.sent.crossing[WORKER]) * workerHopCpuUs +
    sum(before.sent.crossing[NODE]) * nodeHopCpuUs +
    (sum(before.bytes?.sent.crossing[WORKER] ?? []) * byteCpuNs) / 1000;
  const onMessages = microseconds / 1e6;
  const costScale = Math.min(1, observed / (onMessages + (new Set(model.current.slotOf).size - 1) * workerCores));
  return { costScale, messageShare: (costScale * onMessages) / observed };
}
