// The cluster in Berth's terms: a pod is a task, a workload a component, a node one slot, and a zone a rack.
import { groups, sum } from 'd3-array';
import type { Node as BerthNode } from '../../../schemas/cluster.ts';
import type { Constraint } from '../../../schemas/constraint.ts';
import type { Warning } from '../../../schemas/plan.ts';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import type { Flow } from '../../../schemas/traffic.ts';
import { CommandError } from '../../cli/failure.ts';
import { isSpot } from '../cluster/geography.ts';
import { domainOf, type Node, type Pod, ZONE } from '../cluster/objects.ts';
import { type Amounts, maxAmounts, requestsOf, usageOf } from '../cluster/resources.ts';
import { belongsToNode, countBy, movesBetween, nodeNameOf, type Workload } from '../cluster/workloads.ts';
import { deliver, type Placement } from '../routing/delivery.ts';
import { allotHints } from '../routing/hints.ts';
import { endsOf, type Link, type Route } from '../routing/route.ts';
import { warningOn } from '../warning.ts';
import { type PlacementConstraints, SPOT } from './placement-constraints.ts';
import { placementConstraintsOf } from './rules.ts';
import type { Survey } from './survey.ts';

export type Request = PlanRequest & Required<Pick<PlanRequest, 'current' | 'topology'>>;

/** Berth counts messages, so every flow is cut into ones of this size. */
const MESSAGE_BYTES = 1000;
const MEBIBYTE = 2 ** 20;
/** What the scheduler's own scoring assumes of a container that requests nothing. */
const ASSUMED: Amounts = new Map([
  ['cpu', 0.1],
  ['memory', 200 * MEBIBYTE],
]);
const DIVISIBLE = ['cpu', 'memory', 'pods', 'ephemeral-storage'];

const WITHIN: Partial<Record<Route['kind'], Flow['within']>> = {
  zone: 'rack',
  hints: 'rack',
  node: ['node', 'rack'],
  'node-or-any': 'node',
  'only-node': 'node',
};

/** The nearest that Berth's model comes to a link. Each workload of a pool keeps the part that it gets now. */
function flowsOf(link: Link, { placement, geography }: Survey): Flow[] {
  const { loadAt } = deliver(link, placement, geography);
  const nodesOf = (workload: Workload): readonly string[] => placement.get(workload) ?? [];
  const lacksHints =
    link.route.kind === 'hints' && !allotHints(countBy(link.to.flatMap(nodesOf), geography.zoneOf), geography);
  const within = lacksHints ? undefined : WITHIN[link.route.kind];
  return link.to.map((to) => ({
    from: link.from.id,
    to: to.id,
    rate: sum(nodesOf(to), loadAt) / MESSAGE_BYTES,
    bytes: MESSAGE_BYTES,
    ...(within && { routing: 'sticky', within }),
  }));
}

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

function nodesOf({ inventory, options }: Survey, needs: ReadonlyMap<Pod, Amounts>): BerthNode[] {
  const { nodes, pods } = inventory;
  const { maxFill, rules = [] } = options;
  // Only the labels that the user's rules ask for leave the cluster.
  const asked = new Set(rules.flatMap((rule) => Object.keys(('labels' in rule && rule.labels) || {})));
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
      labels: {
        ...Object.fromEntries([...node.metadata.labels].filter(([key]) => asked.has(key))),
        ...(isSpot(node) && SPOT),
      },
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

export const workloadIdOfTask = (task: string): string => task.replace(/:\d+$/, '');

function workloadsIn(rule: Constraint, workloads: readonly Workload[]): Workload[] {
  const { component, task } = rule as { component?: string; task?: string };
  const names = 'components' in rule ? rule.components : [component ?? (task && workloadIdOfTask(task)) ?? []].flat();
  return names.map((name) => {
    const workload = workloads.find(({ id }) => id === name);
    if (workload) return workload;
    throw new CommandError(`"${name}" in --constraints names no workload. Write it as namespace/workload.`);
  });
}

export class Translation {
  /** For the workloads at the ends of the links, those that the user's rules name or drain, and `others`. */
  readonly constraints: ReadonlyMap<Workload, PlacementConstraints>;
  readonly warnings: readonly Warning[];
  readonly flows: Flow[];
  readonly #base: Request;

  constructor(
    readonly survey: Survey,
    readonly links: readonly Link[],
    others: readonly Workload[] = [],
  ) {
    const { rules = [], maxSkew, effort, seed } = survey.options;
    const named = rules.flatMap((rule) => workloadsIn(rule, survey.workloads));
    const drained = new Set(rules.flatMap((rule) => (rule.type === 'drain' ? [rule.node] : [])));
    const leaving = survey.workloads.filter(
      (workload) => !belongsToNode(workload) && workload.pods.some((pod) => drained.has(nodeNameOf(pod))),
    );
    const wanted = new Set([...links.flatMap(endsOf), ...named, ...leaving, ...others]);
    const all = placementConstraintsOf(
      survey,
      survey.workloads.filter((workload) => wanted.has(workload)),
      links,
    );
    this.constraints = new Map(all.map((each) => [each.workload, each]));
    this.warnings = warningsOf(all);
    // A pinned workload reserves nothing as a component: its pods, which may differ in size, count as busy.
    const needs = new Map(all.filter((each) => !each.pinnedBecause).map((each) => [each, needsOf(each)]));
    const needsByPod = new Map([...needs].flatMap(([{ pods }, amounts]) => pods.map((pod) => [pod, amounts] as const)));
    const components = all.map((constraints) => {
      const amounts: Amounts = needs.get(constraints) ?? new Map();
      const amountOf = (name: string): number => amounts.get(name) ?? 0;
      const reserved = { cpu: amountOf('cpu'), ...inBerthUnits(amounts.keys(), amountOf) };
      return { id: constraints.workload.id, parallelism: constraints.pods.length, ...reserved };
    });
    this.flows = links.flatMap((link) => flowsOf(link, survey));
    this.#base = {
      cluster: { nodes: nodesOf(survey, needsByPod), distances: survey.aim.distances },
      topology: { components },
      traffic: { flows: this.flows },
      // The user's come first, so that a refusal points at them by their place in the user's file.
      constraints: [...rules, ...all.flatMap((each) => each.toConstraints(drained))],
      current: all.flatMap(({ workload, pods }) =>
        pods.map((pod, at) => ({ task: `${workload.id}:${at}`, node: nodeNameOf(pod), slot: 0 })),
      ),
      // In Kubernetes it is requests, not an even load, that say what a node may hold.
      options: { objective: 'bytes', imbalance: null, maxSkew, effort, seed },
    };
  }

  /** A `held` workload costs more to move than the budget allows. Pins would take a constraint for each pod. */
  request(held: ReadonlySet<Workload> = new Set(), maxMoves = this.survey.options.maxMoves): Request {
    const { topology, current, options } = this.#base;
    const heldIds = new Set([...held].map(({ id }) => id));
    const components = topology.components.map((each) =>
      heldIds.has(each.id) ? { ...each, moveCost: current.length + 1 } : each,
    );
    const budget = held.size > 0 ? Math.min(maxMoves ?? Infinity, current.length) : maxMoves;
    return { ...this.#base, topology: { components }, options: { ...options, maxMoves: budget } };
  }

  /** Replicas are interchangeable, so a workload whose pods only swap places has not moved. */
  placementOf(assignments: readonly { task: string; node: string }[]): Placement {
    const tasks = new Map(groups(assignments, ({ task }) => workloadIdOfTask(task)));
    return this.survey.with(
      [...this.constraints].flatMap(([workload, { pods }]) => {
        const nodes = (tasks.get(workload.id) ?? []).map(({ node }) => node);
        return movesBetween(pods.map(nodeNameOf), nodes) > 0 ? [[workload, nodes] as const] : [];
      }),
    );
  }
}
