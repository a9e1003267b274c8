import { excessOver } from '../lib/tolerance.ts';
import type { Model } from '../model/model.ts';
import { sumByNode } from './traffic.ts';

/** Observed cores above `maxUtilisation`, over all nodes and snapshots. */
export function overloadOf(model: Model, slotOf: Int32Array): number {
  const { snapshots, nodes, settings } = model;
  let overload = 0;
  for (const { cpu } of snapshots) {
    if (!cpu) continue;
    const used = sumByNode(model, slotOf, cpu);
    for (let node = 0; node < nodes.count; node++)
      overload += excessOver(used[node], settings.maxUtilisation * nodes.cores[node]);
  }
  return overload;
}
