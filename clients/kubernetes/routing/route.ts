import type { Workload } from '../cluster/workloads.ts';

/** Each group of zones gets its weight's share of the traffic, which its replicas split evenly. */
export type ZoneWeights = readonly { readonly zones: readonly string[]; readonly weight: number }[];

/** How a sender chooses among the ready replicas. */
export type Route =
  /** All alike. `direct` has no Service whose settings could change that. */
  | { readonly kind: 'even' | 'direct' }
  /** Those in its zone, or else all. */
  | { readonly kind: 'zone' }
  /** Those on its node, or else: those in its zone, all, or none. */
  | { readonly kind: 'node' | 'node-or-any' | 'only-node' }
  /** Those that `topology-mode: Auto` allots to its zone. */
  | { readonly kind: 'hints' }
  /** By the sender's zone. A zone that has no weights sends to all alike. */
  | { readonly kind: 'weighted'; readonly weights: ReadonlyMap<string, ZoneWeights> };

export const EVEN: Route = { kind: 'even' };

/** Whether the choice of replica depends on where the pods are. */
export const isLocal = ({ kind }: Route): boolean => kind !== 'even' && kind !== 'direct';

/** `istio` is a sidecar, a gateway or a waypoint, and `ambient` is Istio's ztunnel. */
export const ROUTERS = ['kube-proxy', 'istio', 'ambient', 'linkerd'] as const;
export type Router = (typeof ROUTERS)[number];

/** Traffic from one workload to the pool of replicas that it chooses among. */
export interface Link {
  readonly from: Workload;
  readonly to: readonly Workload[];
  readonly bytesPerSecond: number;
  readonly router: Router;
  readonly route: Route;
}

export const endsOf = ({ from, to }: Pick<Link, 'from' | 'to'>): Workload[] => [from, ...to];
