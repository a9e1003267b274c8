// The cluster in Berth's terms: a pod is a task, a workload a component, a node one slot, and a zone a rack.
import { groups, sum } from 'd3-array';
import type { Node as BerthNode } from '../../../schemas/cluster.ts';
import type { Warning } from '../../../schemas/plan.ts';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import type { Flow, Snapshot } from '../../../schemas/traffic.ts';
import { CommandError } from '../../cli/failure.ts';
import type { Inventory } from '../cluster/inventory.ts';
import { domainOf, type Node, type Pod, ZONE } from '../cluster/objects.ts';
import { type Amounts, maxAmounts, requestsOf, usageOf } from '../cluster/resources.ts';
import { nodeNameOf, workloadsOf } from '../cluster/workloads.ts';
import { type Link, linksOf, type Route, warningOn } from './links.ts';
import type { PlacementConstraints } from './placement-constraints.ts';
import { placementConstraintsOf, type RuleOptions } from './rules.ts';

export interface PlanningOptions extends RuleOptions {
  /** The share of a node's allocatable resources that the plan may fill. */
  readonly maxFill: number;
  readonly maxMoves?: number;
  readonly minGain?: number;
  readonly effort?: 'fast' | 'default' | 'thorough';
  readonly seed?: number;
}

export interface Translation {
  readonly request: PlanRequest & Required<Pick<PlanRequest, 'current'>>;
  readonly links: readonly Link[];
  readonly workloadConstraints: readonly PlacementConstraints[];
  readonly warnings: Warning[];
}

/** Every flow is sent in messages of this size, so that Berth's rates convert back to bytes. */
export const MESSAGE_BYTES = 1000;
/** Traffic between zones is the kind that is billed. */
const DISTANCES = { sameNode: 0, sameRack: 1, otherRack: 10 };
const DEFAULT_MIN_GAIN = 0.05;
const MEBIBYTE = 2 ** 20;
/** What the scheduler's own scoring assumes of a container that requests nothing. */
const ASSUMED: Amounts = new Map([
  ['cpu', 0.1],
  ['memory', 200 * MEBIBYTE],
]);
const DIVISIBLE = ['cpu', 'memory', 'pods', 'ephemeral-storage'];

const ROUTINGS: Record<Route, Pick<Flow, 'routing' | 'within'>> = {
  direct: {},
  even: {},
  zone: { routing: 'sticky', within: 'rack' },
  node: { routing: 'sticky', within: 'node' },
  'only-node': { routing: 'sticky', within: 'node' },
};

export const trafficOf = (links: readonly Link[]): Snapshot => ({
  flows: links.map(({ from, to, bytesPerSecond, route }) => ({
    from: from.id,
    to: to.id,
    rate: bytesPerSecond / MESSAGE_BYTES,
    bytes: MESSAGE_BYTES,
    ...ROUTINGS[route],
  })),
});

const unrequested = ({ pods }: PlacementConstraints): [string, number][] =>
  [...ASSUMED].filter(([name]) => pods.every((pod) => !requestsOf(pod).get(name)));

const needsOf = (constraints: PlacementConstraints): Amounts =>
  new Map(
    [...maxAmounts(constraints.pods.map(requestsOf)), ...unrequested(constraints)].filter(([, amount]) => amount > 0),
  );

function inBerthUnits(names: Iterable<string>, amountOf: (name: string) => number) {
  const others = [...names].filter((name) => !ASSUMED.has(name));
  return {
    memoryMb: amountOf('memory') / MEBIBYTE,
    resources: Object.fromEntries(others.map((name) => [name, amountOf(name)])),
  };
}

function nodesOf({ nodes, pods }: Inventory, needs: ReadonlyMap<Pod, Amounts>, maxFill: number): BerthNode[] {
  const names = new Set([...needs.values()].flatMap((amounts) => [...amounts.keys()]));
  const used = usageOf(pods, (pod) => needs.get(pod) ?? requestsOf(pod));
  const taken = usageOf(pods.filter((pod) => !needs.has(pod)));
  return nodes.map((node: Node) => {
    const id = node.metadata.name;
    // A node that is fuller than `maxFill` may stay so, or the present placement would count as broken.
    const limit = (name: string): number =>
      Math.max(
        (node.status.allocatable.get(name) ?? 0) * (DIVISIBLE.includes(name) ? maxFill : 1),
        used.get(id)?.get(name) ?? 0,
      );
    const busy = (name: string): number => taken.get(id)?.get(name) ?? 0;
    return {
      id,
      rack: domainOf(node, ZONE) || undefined,
      cores: limit('cpu') || Number.EPSILON,
      ...inBerthUnits(names, limit),
      busy: { cores: busy('cpu'), ...inBerthUnits(names, busy) },
    };
  });
}

function warningsOf(workloadConstraints: readonly PlacementConstraints[]): Warning[] {
  const idsOf = (some: readonly PlacementConstraints[]): string[] => some.map(({ workload }) => workload.id);
  const pinned = workloadConstraints.filter(({ pinnedBecause }) => pinnedBecause);
  const guessed = workloadConstraints.filter(
    (constraints) => !constraints.pinnedBecause && unrequested(constraints).length > 0,
  );
  return [
    ...groups(pinned, ({ pinnedBecause = '' }) => pinnedBecause).flatMap(([reason, some]) =>
      warningOn('pinned', idsOf(some), (names) => `Pinned, since ${reason}: ${names}.`),
    ),
    ...warningOn(
      'no-requests',
      idsOf(guessed),
      (names) => `A missing request was taken as 100m of CPU or 200Mi of memory for ${names}.`,
    ),
  ];
}

/**
 * Berth weighs a gain against all traffic. A plan for one namespace, or of a few moves, would never be worth it in a
 * large cluster, so the bar is lowered to the share of the traffic that the plan can reach.
 */
function leastGain(
  links: readonly Link[],
  workloadConstraints: readonly PlacementConstraints[],
  options: PlanningOptions,
): number {
  const { minGain = DEFAULT_MIN_GAIN, maxMoves = Infinity } = options;
  const movable = new Set(workloadConstraints.filter((each) => !each.pinnedBecause).map(({ workload }) => workload));
  const pods = sum(movable, (workload) => workload.pods.length);
  if (pods === 0 || maxMoves === 0) return minGain;
  const bytesOf = (some: readonly Link[]): number => sum(some, (link) => link.bytesPerSecond);
  const reached = bytesOf(links.filter(({ from, to }) => movable.has(from) || movable.has(to)));
  return minGain * (reached / bytesOf(links)) * Math.min(1, maxMoves / pods);
}

function checkScope({ pods }: Inventory, ids: readonly string[], { pin = [], namespace = [] }: RuleOptions): void {
  const stray = pin.find((id) => !ids.includes(id));
  if (stray !== undefined) throw new CommandError(`--pin ${stray} names no workload. Write it as namespace/workload.`);
  const empty = namespace.find((name) => !pods.some(({ metadata }) => metadata.namespace === name));
  if (empty !== undefined) throw new CommandError(`--namespace ${empty} has no pods.`);
}

export function translate(inventory: Inventory, traffic: Snapshot, options: PlanningOptions): Translation {
  const known = new Set(inventory.nodes.map(({ metadata }) => metadata.name));
  const workloads = workloadsOf(inventory.pods).filter(({ pods }) => pods.some((pod) => known.has(nodeNameOf(pod))));
  checkScope(
    inventory,
    workloads.map(({ id }) => id),
    options,
  );
  const { links, warnings } = linksOf(traffic, workloads, inventory.services);
  const workloadConstraints = placementConstraintsOf(inventory, workloads, links, options);
  // A pinned workload reserves nothing as a component: its pods, which may differ in size, count as busy.
  const needs = new Map(workloadConstraints.filter((each) => !each.pinnedBecause).map((each) => [each, needsOf(each)]));
  const needsByPod = new Map([...needs].flatMap(([{ pods }, amounts]) => pods.map((pod) => [pod, amounts] as const)));
  const components = workloadConstraints.map((constraints) => {
    const amounts: Amounts = needs.get(constraints) ?? new Map();
    const amountOf = (name: string): number => amounts.get(name) ?? 0;
    const reserved = { cpu: amountOf('cpu'), ...inBerthUnits(amounts.keys(), amountOf) };
    return { id: constraints.workload.id, parallelism: constraints.pods.length, ...reserved };
  });
  const { maxFill, maxMoves, effort, seed } = options;
  const minGain = leastGain(links, workloadConstraints, options);
  const request: Translation['request'] = {
    cluster: { nodes: nodesOf(inventory, needsByPod, maxFill), distances: DISTANCES },
    topology: { components },
    traffic: trafficOf(links),
    constraints: workloadConstraints.flatMap((constraints) => constraints.toConstraints()),
    current: workloadConstraints.flatMap(({ workload, pods }) =>
      pods.map((pod, at) => ({ task: `${workload.id}:${at}`, node: nodeNameOf(pod), slot: 0 })),
    ),
    // In Kubernetes it is requests, not an even load, that say what a node may hold.
    options: { objective: 'bytes', imbalance: null, maxMoves, minGain, effort, seed },
  };
  return { request, links, workloadConstraints, warnings: [...warnings, ...warningsOf(workloadConstraints)] };
}
