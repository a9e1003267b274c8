// How much of a workload one failure would take: a node, a zone, or the spot market. No plan raises that unasked.
import { max, min } from 'd3-array';
import type { Geography } from '../cluster/geography.ts';
import { HOSTNAME, ZONE } from '../cluster/objects.ts';
import { acceptsPod } from '../cluster/selectors.ts';
import { countBy, type Workload } from '../cluster/workloads.ts';
import type { Placement } from '../routing/delivery.ts';
import type { PlacementConstraints } from './placement-constraints.ts';

export const RISKS = ['node', 'zone', 'spot'] as const;
export type Risk = (typeof RISKS)[number];

export interface Allowances {
  readonly allowConcentration?: readonly Risk[];
  /** The same as allowing `zone`. */
  readonly allowFewerZones?: boolean;
}

/** A workload's largest share on one node, in one zone or on spot nodes, where a plan raises it. */
export interface Concession {
  readonly workload: string;
  readonly risk: Risk;
  readonly now: number;
  readonly planned: number;
}

/** kube-scheduler's own soft spread, for a replicated pod that states none. */
const DEFAULT_SPREADS = [
  { risk: 'node', key: HOSTNAME, maxSkew: 3 },
  { risk: 'zone', key: ZONE, maxSkew: 5 },
] as const;

export const allows = ({ allowConcentration = [], allowFewerZones }: Allowances, risk: Risk): boolean =>
  allowConcentration.includes(risk) || (risk === 'zone' && allowFewerZones === true);

export function keepRedundancy(constraints: PlacementConstraints, allowances: Allowances): void {
  const [nodes, zones] = [constraints.counts(HOSTNAME), constraints.counts(ZONE)];
  if (zones.size > 1 && !allows(allowances, 'zone'))
    constraints.spread(ZONE, { max: max(zones.values()), atLeast: zones.size });
  if (nodes.size > 1)
    constraints.spread(HOSTNAME, allows(allowances, 'node') ? { atLeast: 2 } : { max: max(nodes.values()) });
  if (!allows(allowances, 'spot')) constraints.keepOffSpot();
}

function shareAt(risk: Risk, nodes: readonly string[], geography: Geography): number {
  if (risk === 'spot') return nodes.filter(geography.isSpot).length / nodes.length;
  return (max(countBy(nodes, risk === 'zone' ? geography.zoneOf : String).values()) ?? 0) / nodes.length;
}

export function concessionsOf(now: Placement, planned: Placement, geography: Geography): Concession[] {
  return [...now].flatMap(([workload, before]) => {
    const after = planned.get(workload) ?? before;
    return (after === before ? [] : RISKS)
      .map((risk) => ({
        workload: workload.id,
        risk,
        now: shareAt(risk, before, geography),
        planned: shareAt(risk, after, geography),
      }))
      .filter((shares) => shares.planned > shares.now);
  });
}

/** A cap on the fullest domain still lets the emptiest one drain, which the scheduler's default spread would not. */
export function breaksDefaultSpread(
  { pods: [pod] }: Workload,
  [before, after]: readonly (readonly string[])[],
  geography: Geography,
  allowances: Allowances,
): boolean {
  if (pod.spec.topologySpreadConstraints.length > 0) return false;
  const eligible = [...geography.nodes].filter(([, node]) => acceptsPod(node, pod)).map(([name]) => name);
  function skewOf(nodes: readonly string[], key: string): number {
    const counts = countBy(nodes, (node) => geography.domainOf(node, key));
    return (max(counts.values()) ?? 0) - (min(eligible, (node) => counts.get(geography.domainOf(node, key)) ?? 0) ?? 0);
  }
  return DEFAULT_SPREADS.some(
    ({ risk, key, maxSkew }) =>
      !allows(allowances, risk) && skewOf(after, key) > Math.max(maxSkew, skewOf(before, key)),
  );
}
