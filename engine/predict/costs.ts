import type { Costs } from '../../schemas/calibration.ts';

/** For a job with no observations: the best fit to the Storm lab's trials, by `npm run bench:prediction -- --defaults`. */
export const DEFAULT_COSTS: Costs = {
  workScale: 1,
  workerHopCpuUs: 2.6,
  byteCpuNs: 14,
  nodeHopCpuUs: 0.26,
  workerCores: 0.105,
  idleCores: 0.023,
  flushCores: 1.24,
  linkScale: 1.1,
  handOffMs: 0.11,
  workerHopMs: 0.17,
  nodeHopMs: 0.07,
  rackHopMs: 0.2,
  turnMs: 0.8,
  variability: 1.05,
};

/** In the same trials: the CPU of a message that stays in its worker, in the topologies that do least with it. */
export const LEAST_MESSAGE_CPU_US = 3.4;
