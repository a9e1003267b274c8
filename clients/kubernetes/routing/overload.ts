// Local routing can send one replica, or one canary, far more than it has now.
import { max, sum } from 'd3-array';
import type { Geography } from '../cluster/geography.ts';
import type { Workload } from '../cluster/workloads.ts';
import { deliver, type Placement } from './delivery.ts';
import type { Link } from './route.ts';

/** In bytes a second, over all the links into a workload. */
export interface Load {
  readonly total: number;
  /** The busiest replica's load ÷ the mean. */
  readonly skew: number;
}

export type Loads = ReadonlyMap<Workload, Load>;

/** How much a workload's part of a shared Service's traffic may grow. */
const MOST_GROWTH = 1.1;
const ROUNDING = 1 + 1e-9;

export function loadsOf(links: readonly Link[], placement: Placement, geography: Geography): Loads {
  const byReplica = new Map<Workload, number[]>();
  for (const link of links) {
    const { loadAt } = deliver(link, placement, geography);
    for (const workload of link.to) {
      const earlier = byReplica.get(workload);
      byReplica.set(
        workload,
        (placement.get(workload) ?? []).map((node, at) => loadAt(node) + (earlier?.[at] ?? 0)),
      );
    }
  }
  return new Map(
    [...byReplica].map(([workload, loads]) => {
      const total = sum(loads);
      return [workload, { total, skew: total > 0 ? ((max(loads) ?? 0) * loads.length) / total : 1 }];
    }),
  );
}

/** By workload: how it would be overloaded, in words that follow "would". */
export function overloadsOf(before: Loads, after: Loads, maxSkew: number): Map<Workload, string> {
  const overloads = new Map<Workload, string>();
  for (const [workload, { total, skew }] of after) {
    const now = before.get(workload) ?? { total: 0, skew: 1 };
    if (total > now.total * MOST_GROWTH * ROUNDING)
      overloads.set(workload, `give ${workload.id} a larger part of its Service's traffic`);
    else if (skew > Math.max(maxSkew, now.skew) * ROUNDING)
      overloads.set(workload, `give a replica of ${workload.id} ${Number(skew.toFixed(1))} times its share`);
  }
  return overloads;
}
