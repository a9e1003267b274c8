// Which Services should get a `trafficDistribution`. It restarts nothing, but it can overload a replica.
import { sum } from 'd3-array';
import type { Warning } from '../../../schemas/plan.ts';
import { type Service, ZONE } from '../cluster/objects.ts';
import type { Workload } from '../cluster/workloads.ts';
import { NO_GAIN } from '../plan/aim.ts';
import type { Translation } from '../plan/request.ts';
import type { Survey } from '../plan/survey.ts';
import type { Call } from '../routing/calls.ts';
import { crossingOf, type Placement } from '../routing/delivery.ts';
import { ISTIO_SINCE } from '../routing/istio.ts';
import { oldestIstioOf } from '../routing/routers.ts';
import { type Rollout, spreadOf } from './rollout.ts';

/** Services that share a workload change together, since Berth cannot tell which of them a sender uses. */
export interface ServiceGroup {
  readonly services: readonly Service[];
  readonly receivers: readonly Workload[];
  readonly calls: readonly Call[];
}

export interface RoutingChange extends ServiceGroup {
  /** Bytes a second that no longer cross zones. For one that is withheld: once it has its spreads. */
  readonly betweenZones: number;
  readonly gain: number;
  /** What keeps it safe, or would make it so. */
  readonly spreads: readonly Rollout[];
  /** Why it is not safe with the pods where they are. */
  readonly withheldBecause?: string;
}

export interface RoutingAdvice {
  readonly value: string;
  readonly changes: readonly RoutingChange[];
  readonly warnings: readonly Warning[];
}

/** The minor versions of Kubernetes in which the field, and its two newer values, are on by default. */
const SINCE = { preferClose: 31, preferSame: 34 };

export function serviceGroupsOf({ calls, routing: { backends }, options }: Survey): ServiceGroup[] {
  const groups: ServiceGroup[] = [];
  const seen = new Set<Service>();
  for (const first of calls.flatMap(({ services }) => services)) {
    if (seen.has(first) || options.namespace?.includes(first.metadata.namespace) === false) continue;
    const members = new Set([first]);
    for (const service of members)
      for (const workload of backends.behind([service]))
        for (const other of backends.servicesOf(workload)) members.add(other);
    const [services, receivers] = [[...members], backends.behind([...members])];
    for (const service of services) seen.add(service);
    groups.push({ services, receivers, calls: calls.filter(({ to }) => receivers.includes(to[0])) });
  }
  return groups;
}

/** The spelling that both Kubernetes and Istio's sidecars take. Undefined if the cluster is too old for any. */
function spellingFor({ aim, inventory }: Survey, version: number | undefined): string | undefined {
  if (aim.key !== ZONE) return (version ?? Infinity) >= SINCE.preferSame ? 'PreferSameNode' : undefined;
  if ((version ?? Infinity) < SINCE.preferClose) return undefined;
  const isNew =
    (version ?? 0) >= SINCE.preferSame && (oldestIstioOf(inventory.pods) ?? Infinity) >= ISTIO_SINCE.preferSame;
  return isNew ? 'PreferSameZone' : 'PreferClose';
}

export const restartsOf = (rollouts: readonly Rollout[]): number => sum(rollouts, ({ nodes }) => nodes.length);

function changeOf(translation: Translation, group: ServiceGroup, value: string): RoutingChange | undefined {
  const { survey } = translation;
  const { routing, geography, aim } = survey;
  const before = crossingOf(routing.linksOf(group.calls), survey.placement, geography);
  const links = routing.linksOf(group.calls, new Map(group.services.map((service) => [service, value])));
  function outcome(placement: Placement): { gain: number; betweenZones: number; harm: string | undefined } {
    const after = crossingOf(links, placement, geography);
    const [harm] = survey.overloadsOf(links, placement).values();
    return {
      gain: aim.costOf(before) - aim.costOf(after),
      betweenZones: before.betweenZones - after.betweenZones,
      harm,
    };
  }
  const spreadsOf = (workloads: Iterable<Workload>): Rollout[] =>
    [...workloads].flatMap((each) => spreadOf(translation, each) ?? []);
  const withSpreads = (spreads: readonly Rollout[]): Placement =>
    survey.with(spreads.map(({ workload, nodes }) => [workload, nodes]));
  const pays = (gain: number, spreads: readonly Rollout[]): boolean =>
    gain >= Math.max(NO_GAIN, aim.barFor(restartsOf(spreads)));

  const { harm, ...now } = outcome(survey.placement);
  const own = spreadsOf(group.receivers);
  if (!harm) {
    const spread = outcome(withSpreads(own));
    const isRerouted =
      Math.abs(survey.costOf(routing.linksOf(group.calls), withSpreads(own)) - (aim.costOf(before) - spread.gain)) >=
      NO_GAIN;
    if (!spread.harm && isRerouted && pays(spread.gain, own)) return { ...group, ...now, spreads: own };
    return pays(now.gain, own) ? { ...group, ...now, spreads: [] } : undefined;
  }
  const withSenders = spreadsOf(new Set([...group.receivers, ...group.calls.map(({ from }) => from)]));
  for (const spreads of [own, withSenders]) {
    const { harm: remaining, ...then } = outcome(withSpreads(spreads));
    if (!remaining && pays(then.gain, spreads)) return { ...group, ...then, spreads, withheldBecause: harm };
  }
  return pays(now.gain, own) ? { ...group, ...now, spreads: [], withheldBecause: harm } : undefined;
}

export function adviseRouting(translation: Translation): RoutingAdvice {
  const { survey } = translation;
  const version = survey.options.kubernetesVersion ?? survey.geography.minorVersion;
  const value = spellingFor(survey, version);
  const newest = survey.aim.key === ZONE ? 'PreferSameZone' : 'PreferSameNode';
  const changes = serviceGroupsOf(survey).flatMap((group) => changeOf(translation, group, value ?? newest) ?? []);
  if (!value) {
    const withheldBecause = `need a newer Kubernetes than 1.${version}`;
    return {
      value: newest,
      changes: changes.map((change) => ({ ...change, spreads: [], withheldBecause })),
      warnings: [],
    };
  }
  const since = value === 'PreferClose' ? SINCE.preferClose : SINCE.preferSame;
  const detail = `The nodes do not give their version. Berth assumed Kubernetes 1.${since} or later, which ${value} needs. If not, set --kubernetes-version.`;
  const isAssumed = version === undefined && changes.length > 0;
  return { value, changes, warnings: isAssumed ? [{ code: 'assumed-version', detail, subjects: [] }] : [] };
}
