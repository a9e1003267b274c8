// The advised changes as patches to Kubernetes' objects, each with its own saving.
import { group } from 'd3-array';
import { SPOT_LABELS } from '../cluster/geography.ts';
import { HOSTNAME, idOf, ZONE } from '../cluster/objects.ts';
import { ownerOf, type Workload } from '../cluster/workloads.ts';
import type { Survey } from '../plan/survey.ts';
import { someOf } from '../warning.ts';
import type { RoutingChange } from './distribution.ts';
import type { PricedRollout } from './patches.ts';
import { statesSpread } from './rollout.ts';

export interface Change {
  readonly purpose: 'routing' | PricedRollout['purpose'];
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  readonly summary: string;
  /** On top of the routing, for a pod template. All of them add up to the component's. */
  readonly monthlySaving: number | null;
  /** The pods that merging it restarts. */
  readonly restarts: number;
  /** A strategic merge patch. */
  readonly patch: object;
}

/** Labels that name an application and outlast its releases. */
const STABLE_LABEL = /^(app|k8s-app|name|component|app\.kubernetes\.io\/(name|instance|component))$/;
const GENERATED_LABEL = /(-hash|\/pod-name|\/pod-index)$/;
const TOP_WEIGHT = 100;

function selectorOf({ routing }: Survey, workload: Workload): Record<string, string> {
  const labels = [...workload.pods[0].metadata.labels].filter(([key]) => !GENERATED_LABEL.test(key));
  const stable = labels.filter(([key]) => STABLE_LABEL.test(key));
  const own = routing.backends.servicesOf(workload).find((service) => routing.backends.behind([service]).length === 1);
  return Object.fromEntries(own?.spec.selector ?? (stable.length > 0 ? stable : labels));
}

/** Soft, so that a zone that is full or down leaves no pod pending. Stating any spread ends the default one over nodes. */
function spreadsOf(survey: Survey, { workload }: PricedRollout): object[] {
  const keys = survey.aim.key === ZONE && !statesSpread(workload, HOSTNAME) ? [ZONE, HOSTNAME] : [survey.aim.key];
  return keys.map((key) => ({
    topologyKey: key === ZONE ? survey.geography.zoneLabel : key,
    maxSkew: 1,
    whenUnsatisfiable: 'ScheduleAnyway',
    labelSelector: { matchLabels: selectorOf(survey, workload) },
    // Or a rollout would count the pods that it is about to stop.
    ...(ownerOf(workload.pods[0]).kind === 'Deployment' && { matchLabelKeys: ['pod-template-hash'] }),
  }));
}

function preferencesOf({ aim, geography }: Survey, { domains, needsAffinity, avoidsSpot }: PricedRollout): object[] {
  const hostnameOf = (name: string): string => geography.nodes.get(name)?.metadata.labels.get(HOSTNAME) ?? name;
  const inDomains =
    aim.key === ZONE
      ? { key: geography.zoneLabel, operator: 'In', values: domains }
      : { key: HOSTNAME, operator: 'In', values: domains.map(hostnameOf) };
  const offSpot = SPOT_LABELS.filter(([key, value]) =>
    [...geography.nodes.keys()].some((node) => geography.domainOf(node, key) === value),
  ).map(([key, value]) => ({ key, operator: 'NotIn', values: [value] }));
  const terms = [...(needsAffinity ? [[inDomains]] : []), ...(avoidsSpot ? [offSpot] : [])];
  return terms.map((matchExpressions) => ({ weight: TOP_WEIGHT, preference: { matchExpressions } }));
}

export function changeOfRollout(survey: Survey, rollout: PricedRollout): Change {
  const { workload, purpose, domains, needsAffinity, needsSpread, nodes, betweenZones } = rollout;
  const { kind, name } = ownerOf(workload.pods[0]);
  const { namespace } = workload.pods[0].metadata;
  const preferences = preferencesOf(survey, rollout);
  const spec = {
    ...(needsSpread && { topologySpreadConstraints: spreadsOf(survey, rollout) }),
    ...(preferences.length > 0 && {
      affinity: { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: preferences } },
    }),
  };
  const all = survey.aim.key === ZONE ? 'the zones' : 'the nodes';
  return {
    ...{ purpose, kind, namespace, name },
    summary: `${needsSpread ? 'Spread over' : 'Prefer'} ${needsAffinity ? someOf(domains) : all}`,
    monthlySaving: survey.aim.savingOf(betweenZones),
    restarts: nodes.length,
    patch: { apiVersion: 'apps/v1', kind, metadata: { name, namespace }, spec: { template: { spec } } },
  };
}

/** The Services of a group share its saving equally. */
export const changesOfRouting = ({ aim }: Survey, { services, betweenZones }: RoutingChange, value: string): Change[] =>
  services.map(({ metadata: { namespace, name } }) => ({
    ...{ purpose: 'routing', kind: 'Service', namespace, name },
    summary: `trafficDistribution: ${value}`,
    monthlySaving: aim.savingOf(betweenZones / services.length),
    restarts: 0,
    patch: { apiVersion: 'v1', kind: 'Service', metadata: { name, namespace }, spec: { trafficDistribution: value } },
  }));

/** A Service whose routing would save something, but is not safe to change yet. */
export interface Withheld {
  readonly services: readonly string[];
  readonly monthlySaving: number | null;
  readonly reason: string;
  /** Whether the component holds the spreads that will make it safe. */
  readonly isSafeAfterRollout: boolean;
}

export function withheldOf(
  { aim }: Survey,
  changes: readonly RoutingChange[],
  rollouts: readonly PricedRollout[],
): Withheld[] {
  const patched = group(rollouts, ({ workload }) => workload);
  return changes.flatMap(({ services, betweenZones, spreads, withheldBecause }) => {
    if (!withheldBecause) return [];
    const isSafeAfterRollout =
      spreads.length > 0 && spreads.every(({ workload }) => patched.get(workload)?.[0].purpose === 'spread');
    return [
      {
        services: services.map(idOf),
        monthlySaving: aim.savingOf(betweenZones),
        reason: `It would ${withheldBecause}.`,
        isSafeAfterRollout,
      },
    ];
  });
}
