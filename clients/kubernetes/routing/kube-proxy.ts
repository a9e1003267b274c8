// How kube-proxy and Linkerd route a Service. Both follow the hints that the EndpointSlice controller writes.
// The rules are those of Kubernetes' `pkg/proxy/topology.go` and of `filterAddresses` in Linkerd's destination service.
import type { Geography } from '../cluster/geography.ts';
import { type Service, ZONE } from '../cluster/objects.ts';
import { EVEN, type Route } from './route.ts';

export function hasAutoHints({ metadata: { annotations } }: Service): boolean {
  const mode =
    annotations.get('service.kubernetes.io/topology-aware-hints') ??
    annotations.get('service.kubernetes.io/topology-mode');
  return mode === 'Auto' || mode === 'auto';
}

export function kubeProxyRoute(service: Service, { zoneLabel }: Geography): Route {
  const { internalTrafficPolicy, trafficDistribution } = service.spec;
  const hasZoneHints = zoneLabel === ZONE;
  if (internalTrafficPolicy === 'Local') return { kind: 'only-node' };
  if (hasAutoHints(service)) return hasZoneHints ? { kind: 'hints' } : EVEN;
  if (trafficDistribution === 'PreferSameNode') return { kind: hasZoneHints ? 'node' : 'node-or-any' };
  const prefersZone = trafficDistribution === 'PreferSameZone' || trafficDistribution === 'PreferClose';
  return prefersZone && hasZoneHints ? { kind: 'zone' } : EVEN;
}

/** Linkerd reads the hints for zones, and not those for nodes. */
export function linkerdRoute(service: Service, geography: Geography): Route {
  const route = kubeProxyRoute(service, geography);
  if (route.kind === 'node') return { kind: 'zone' };
  return route.kind === 'node-or-any' ? EVEN : route;
}
