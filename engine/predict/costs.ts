import type { Costs } from '../../schemas/calibration.ts';

/** For a job with no observations: the best fit to the Storm lab's trials, by `npm run bench:prediction -- --defaults`. */
export const DEFAULT_COSTS: Costs = {
  workScale: 1,
  workerHopCpuUs: 1.5,
  byteCpuNs: 12,
  nodeHopCpuUs: 0.22,
  workerCores: 0.12,
  idleCores: 0.026,
  flushCores: 0.79,
  linkScale: 1.1,
  handOffMs: 0.079,
  workerHopMs: 0.22,
  nodeHopMs: 0.087,
  rackHopMs: 0.2,
  turnMs: 0.99,
  variability: 0.94,
};
