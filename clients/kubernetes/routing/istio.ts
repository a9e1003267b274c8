// How Istio routes a Service. It ignores Kubernetes' hints, and so `topology-mode`. The rules are those of
// `GetTrafficDistribution` and `GetEffectiveLbSetting` in Istio's pilot, with the mesh's default settings.
import { greatest } from 'd3-array';
import type { DestinationRule, LocalitySetting } from '../cluster/destination-rule.ts';
import type { Geography } from '../cluster/geography.ts';
import type { Inventory } from '../cluster/inventory.ts';
import { HOSTNAME, type Pod, type Service, ZONE } from '../cluster/objects.ts';
import { hasLabels } from '../cluster/selectors.ts';
import { EVEN, type Route, type ZoneWeights } from './route.ts';
import { istioVersionOf } from './routers.ts';

const ANNOTATION = 'networking.istio.io/traffic-distribution';
const ROOT_NAMESPACE = 'istio-system';
const REGION = 'topology.kubernetes.io/region';
/** The minor versions from which a sidecar heeds `PreferClose`, and the two newer values. */
export const ISTIO_SINCE = { preferClose: 25, preferSame: 27 };

/** All that ztunnel heeds. A sidecar heeds it unless a DestinationRule says otherwise. */
export function distributionRoute(service: Service, { namespaces }: Inventory, version = Infinity): Route {
  const { metadata, spec } = service;
  if (spec.internalTrafficPolicy === 'Local') return { kind: 'only-node' };
  const namespace = namespaces?.find((each) => each.metadata.name === metadata.namespace);
  const value =
    spec.trafficDistribution || metadata.annotations.get(ANNOTATION) || namespace?.metadata.annotations.get(ANNOTATION);
  const distribution = value?.toLowerCase();
  if (distribution === 'preferclose' && version >= ISTIO_SINCE.preferClose) return { kind: 'zone' };
  if (version < ISTIO_SINCE.preferSame) return EVEN;
  if (distribution === 'prefersamenode') return { kind: 'node' };
  return distribution === 'prefersamezone' ? { kind: 'zone' } : EVEN;
}

/** How exactly the rule's host names the Service: 0 if it does not. */
function specificityOf({ metadata, spec: { host } }: DestinationRule, service: Service): number {
  const { name, namespace } = service.metadata;
  const full = `${name}.${namespace}.svc.cluster.local`;
  if (host.startsWith('*')) return full.endsWith(host.slice(1)) ? host.length : 0;
  const isOwn = host === name ? metadata.namespace === namespace : host.startsWith(`${name}.${namespace}.svc.`);
  return isOwn ? Infinity : 0;
}

/** Istio looks in the sender's namespace, then in the Service's, then in its own. */
export function ruleFor(
  sender: Pod,
  service: Service,
  { destinationRules = [] }: Inventory,
): DestinationRule | undefined {
  const { namespace, labels } = sender.metadata;
  function isVisible({ metadata, spec: { exportTo, workloadSelector } }: DestinationRule): boolean {
    const isHome = metadata.namespace === namespace;
    if (workloadSelector) return isHome && hasLabels(labels, workloadSelector.matchLabels);
    return exportTo.length === 0 || exportTo.some((to) => to === '*' || to === namespace || (to === '.' && isHome));
  }
  const fitting = destinationRules.filter((rule) => specificityOf(rule, service) > 0 && isVisible(rule));
  return [namespace, service.metadata.namespace, ROOT_NAMESPACE]
    .map((place) => fitting.filter(({ metadata }) => metadata.namespace === place))
    .map(
      (rules) =>
        rules.find(({ spec }) => spec.workloadSelector) ?? greatest(rules, (rule) => specificityOf(rule, service)),
    )
    .find(Boolean);
}

/** Each subset is balanced on its own, and a VirtualService divides the traffic between them. */
export const subsetOf = (
  rule: DestinationRule | undefined,
  receiver: Pod,
): DestinationRule['spec']['subsets'][number] | undefined =>
  rule?.spec.subsets.find(({ labels }) => hasLabels(receiver.metadata.labels, labels));

/** A locality is `region/zone/subzone`, where `*` or a missing part matches any. */
function weightsOf({ distribute }: LocalitySetting, geography: Geography): Map<string, ZoneWeights> {
  const regions = new Map(
    [...geography.nodes.keys()].map((name) => [geography.zoneOf(name), geography.domainOf(name, REGION)]),
  );
  function matches(locality: string, zone: string): boolean {
    const [region, wanted = '*'] = locality.split('/');
    return (region === '*' || region === regions.get(zone)) && (wanted === '*' || wanted === zone);
  }
  return new Map(
    geography.zones.map((zone) => {
      const to = distribute.find(({ from }) => matches(from, zone))?.to ?? [];
      return [
        zone,
        [...to].map(([locality, weight]) => ({
          weight,
          zones: geography.zones.filter((each) => matches(locality, each)),
        })),
      ];
    }),
  );
}

function failoverRoute({ failoverPriority }: LocalitySetting): Route {
  const hasZone = failoverPriority.length === 0 || failoverPriority.includes(ZONE);
  if (failoverPriority.includes(HOSTNAME)) return { kind: hasZone ? 'node' : 'node-or-any' };
  return hasZone ? { kind: 'zone' } : EVEN;
}

export function envoyRoute(
  sender: Pod,
  service: Service,
  receiver: Pod,
  inventory: Inventory,
  geography: Geography,
): Route {
  const distribution = distributionRoute(service, inventory, istioVersionOf(sender));
  if (distribution.kind === 'only-node') return distribution;
  const rule = ruleFor(sender, service, inventory);
  const [own, general] = [subsetOf(rule, receiver)?.trafficPolicy, rule?.spec.trafficPolicy];
  const setting = (own?.loadBalancer ?? general?.loadBalancer)?.localityLbSetting;
  // Without outlier detection Envoy could never fail over, so Istio then prefers no locality.
  const canFailOver = Boolean(own?.outlierDetection ?? general?.outlierDetection);
  if (!setting) return distribution.kind === 'even' && canFailOver ? { kind: 'zone' } : distribution;
  if (setting.enabled === false) return EVEN;
  if (setting.distribute.length > 0) return { kind: 'weighted', weights: weightsOf(setting, geography) };
  return canFailOver ? failoverRoute(setting) : EVEN;
}

export const hasUnreadSettings = ({ spec }: DestinationRule): boolean =>
  [spec, ...spec.subsets].some(
    ({ trafficPolicy }) => trafficPolicy?.portLevelSettings.length || trafficPolicy?.loadBalancer?.zoneAwareLbSetting,
  );
