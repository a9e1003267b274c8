// The cluster and its traffic as they are now: what every remedy starts from.
import type { Observer } from '../../../formats/index.ts';
import type { Constraint } from '../../../schemas/constraint.ts';
import type { Warning } from '../../../schemas/plan.ts';
import { CommandError } from '../../cli/failure.ts';
import { Geography } from '../cluster/geography.ts';
import type { Inventory } from '../cluster/inventory.ts';
import { isReady, ZONE } from '../cluster/objects.ts';
import { nodeNameOf, type Workload, workloadsOf } from '../cluster/workloads.ts';
import type { NodePrices } from '../remedies/nodes.ts';
import { Backends, type Call, callsOf, type Traffic } from '../routing/calls.ts';
import { type Crossing, crossingOf, type Placement } from '../routing/delivery.ts';
import { type Loads, loadsOf, overloadsOf } from '../routing/overload.ts';
import type { Link, Router } from '../routing/route.ts';
import { Routers } from '../routing/routers.ts';
import { Routing } from '../routing/routing.ts';
import { warningOn } from '../warning.ts';
import { Aim, type AimOptions } from './aim.ts';
import type { Allowances } from './concentration.ts';
import type { Scope } from './pins.ts';

export interface PlanningOptions extends Scope, AimOptions, Allowances {
  /** The share of a node's allocatable resources that a plan may fill. */
  readonly maxFill: number;
  /** The most that a replica may get, over its share. */
  readonly maxSkew: number;
  readonly maxMoves?: number;
  readonly minGain?: number;
  readonly effort?: 'fast' | 'default' | 'thorough';
  readonly seed?: number;
  readonly router?: Router;
  /** The minor one. */
  readonly kubernetesVersion?: number;
  readonly nodePrice?: NodePrices;
  /** The user's own, on components named `namespace/workload`. */
  readonly rules?: readonly Constraint[];
}

function checkScope({ pods }: Inventory, workloads: readonly Workload[], { pin = [], namespace = [] }: Scope): void {
  const stray = pin.find((id) => !workloads.some((workload) => workload.id === id));
  if (stray !== undefined) throw new CommandError(`--pin ${stray} names no workload. Write it as namespace/workload.`);
  const empty = namespace.find((name) => !pods.some(({ metadata }) => metadata.namespace === name));
  if (empty !== undefined) throw new CommandError(`--namespace ${empty} has no pods.`);
}

/** A pod that is not ready gets no traffic. */
function servingNodesOf({ pods }: Workload, { nodes }: Geography): string[] {
  const placed = pods.filter((pod) => nodes.has(nodeNameOf(pod)));
  return (placed.some(isReady) ? placed.filter(isReady) : placed).map(nodeNameOf);
}

function zoneWarnings(geography: Geography): Warning[] {
  const zoneless = [...geography.nodes.keys()].filter((name) => !geography.zoneOf(name));
  const words = (names: string): string =>
    geography.zones.length === 0
      ? `No node has the label ${ZONE}, so all were taken to be in one zone, where traffic is free.`
      : `These nodes have no zone, and were taken to share one of their own: ${names}.`;
  const detail = `Some nodes have only the label ${geography.zoneLabel}. kube-proxy routes by zone only with ${ZONE}.`;
  return [
    ...warningOn('no-zones', zoneless, words),
    ...(geography.zoneLabel === ZONE ? [] : [{ code: 'old-zone-label', detail, subjects: [] }]),
  ];
}

const MISCOUNTS: Partial<Record<Observer, string>> = {
  'service-graph': 'A service graph counts only traced requests, so under sampling the bytes and savings are too low.',
  hubble: "Hubble's flows are events and not requests. Bytes and savings hold only for `hubble_http_requests_total`.",
};

function countWarnings({ observer, messageBytes }: Traffic): Warning[] {
  const detail = observer && messageBytes !== undefined ? MISCOUNTS[observer] : undefined;
  return detail ? [{ code: 'inexact-counts', detail, subjects: [] }] : [];
}

export class Survey {
  readonly geography: Geography;
  /** Those with a pod on a known node. */
  readonly workloads: readonly Workload[];
  readonly placement: Placement;
  readonly calls: readonly Call[];
  readonly routing: Routing;
  readonly links: readonly Link[];
  readonly crossing: Crossing;
  readonly loads: Loads;
  readonly aim: Aim;
  readonly warnings: readonly Warning[];

  /** `isTimed` is false when the traffic holds counts over an unknown time. */
  constructor(
    readonly inventory: Inventory,
    traffic: Traffic & { readonly isTimed?: boolean },
    readonly options: PlanningOptions,
  ) {
    const geography = new Geography(inventory.nodes);
    this.geography = geography;
    this.workloads = workloadsOf(inventory.pods).filter((workload) => servingNodesOf(workload, geography).length > 0);
    checkScope(inventory, this.workloads, options);
    this.placement = new Map(this.workloads.map((workload) => [workload, servingNodesOf(workload, geography)]));
    const backends = new Backends(this.workloads, inventory.services);
    const { calls, unsized, warnings } = callsOf(traffic, this.workloads, inventory.services, backends);
    this.calls = calls;
    this.routing = new Routing(
      inventory,
      geography,
      backends,
      new Routers(inventory, traffic.observer, options.router),
    );
    this.links = this.routing.linksOf(calls);
    this.crossing = crossingOf(this.links, this.placement, geography);
    this.loads = loadsOf(this.links, this.placement, geography);
    this.aim = new Aim(geography, unsized.length === 0 && traffic.isTimed !== false, options);
    const noServices = {
      code: 'no-services',
      detail: 'No Services were given, so all routing was taken as even.',
      subjects: [],
    };
    this.warnings = [
      ...warnings,
      ...warningOn(
        'guessed-bytes',
        unsized,
        (names) =>
          `The traffic from ${names} is not known in bytes, so it has no price. Give --unit bytes if its figures ` +
          'are bytes, or the mean size of a request and its response as --message-bytes.',
      ),
      ...countWarnings(traffic),
      ...zoneWarnings(geography),
      ...(inventory.services.length === 0 ? [noServices] : []),
      ...this.routing.warningsOn(calls),
    ];
  }

  costOf(links: readonly Link[], placement: Placement): number {
    return this.aim.costOf(crossingOf(links, placement, this.geography));
  }

  /** `links` must hold all the traffic of the workloads that they lead to. */
  overloadsOf(links: readonly Link[], placement: Placement): Map<Workload, string> {
    return overloadsOf(this.loads, loadsOf(links, placement, this.geography), this.options.maxSkew);
  }

  /** The present placement, with some workloads elsewhere. */
  with(changes: Iterable<readonly [Workload, readonly string[]]>): Placement {
    return new Map([...this.placement, ...changes]);
  }
}
