import { mean, sum } from 'd3-array';
import { type Model, NOWHERE } from '../model/model.ts';
import { RACK, workersByNode } from '../model/network.ts';
import { taskTraffic } from './traffic.ts';

export const HOURS_A_MONTH = 730;

/** The nodes that hold a task and the bytes between racks, for a month. 0 without prices. */
export function monthlyPriceOf(model: Model, slotOf: Int32Array): number {
  const { prices, snapshots } = model;
  if (!prices) return 0;
  const nodes = workersByNode(
    model,
    slotOf.filter((slot) => slot !== NOWHERE),
  ).keys();
  const bytesASecond =
    prices.perGb > 0
      ? mean(snapshots, (snapshot) => sum(taskTraffic(model, slotOf, snapshot, 'bytes').sent.crossing[RACK]))
      : 0;
  return (
    HOURS_A_MONTH * (sum(nodes, (node) => prices.perHour[node]) + (prices.perGb * 3600 * (bytesASecond ?? 0)) / 1e9)
  );
}
