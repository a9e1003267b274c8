// Translates Kubernetes' scheduling rules into constraints on each workload. Where Berth has no exact equivalent, it
// uses a stricter one.
import { sum } from 'd3-array';
import { domainOf, HOSTNAME, type Node, type Pod, type PodTerm, type Spread, ZONE } from '../cluster/objects.ts';
import {
  acceptsPod,
  globalMinimumOf,
  hardSpreadsOf,
  matchesTerm,
  spreadCounts,
  spreadSelects,
  termSelects,
} from '../cluster/selectors.ts';
import { controllerOf, nodeNameOf, type Workload } from '../cluster/workloads.ts';
import { endsOf, isLocal, type Link } from '../routing/route.ts';
import { keepRedundancy } from './concentration.ts';
import { reasonToStay } from './pins.ts';
import { domainAt, LEVELS, type Nodes, PlacementConstraints } from './placement-constraints.ts';
import type { Survey } from './survey.ts';

interface RuleContext {
  readonly nodes: Nodes;
  readonly workloads: readonly Workload[];
  /** For the workloads that are planned. The others never move. */
  readonly workloadConstraints: ReadonlyMap<Workload, PlacementConstraints>;
}

const selectedBy = ({ workloads }: RuleContext, isSelected: (pod: Pod) => boolean): Workload[] =>
  workloads.filter(({ pods }) => pods.some(isSelected));

const domainsOf = ({ nodes }: RuleContext, pods: readonly Pod[], key: string): Set<string | undefined> =>
  new Set(pods.filter(nodeNameOf).map((pod) => domainAt(nodes, pod, key)));

/** If workload A requires affinity to B, B is not moved, and A moves only to nodes that satisfy the rule. */
function applyRequiredAffinity(context: RuleContext, owner: Workload, term: PodTerm): void {
  const [pod] = owner.pods;
  const isAnchor = (other: Pod): boolean =>
    pod.spec.affinity.podAffinity.required.every((each) => termSelects(pod, each, other));
  const anchors = selectedBy(context, isAnchor);
  for (const anchor of anchors)
    context.workloadConstraints.get(anchor)?.pin(`${owner.id} has a required affinity to it`);
  const domains = domainsOf(context, anchors.flatMap(({ pods }) => pods).filter(isAnchor), term.topologyKey);
  const constraints = context.workloadConstraints.get(owner);
  constraints?.allowOnly((node) => domains.has(domainOf(node, term.topologyKey)));
  if (term.namespaceSelector) constraints?.pin('its affinity selects namespaces by label');
}

/**
 * At most one replica in each domain. An evicted pod still counts while it terminates, so if a zone is free the
 * scheduler sends the replacement there, whatever the plan says. Such a workload is pinned.
 */
function applySelfAntiAffinity({ nodes }: RuleContext, constraints: PlacementConstraints, key: string): void {
  const [pod] = constraints.workload.pods;
  const inUse = constraints.counts(key);
  const isFree = (node: Node): boolean => acceptsPod(node, pod) && !inUse.has(domainOf(node, key) ?? '');
  if (key === ZONE && controllerOf(pod)?.kind !== 'StatefulSet' && [...nodes.values()].some(isFree))
    constraints.pin('its anti-affinity would send each replacement to another zone');
  constraints.spread(key, { max: 1 });
}

function applyAntiAffinity(context: RuleContext, one: Workload, other: Workload, key: string): void {
  const [mine, theirs] = [context.workloadConstraints.get(one), context.workloadConstraints.get(other)];
  if (!mine && !theirs) return;
  const taken = domainsOf(context, (mine ? other : one).pods, key);
  if (!mine || !theirs) {
    (mine ?? theirs)?.allowOnly((node) => !taken.has(domainOf(node, key)));
    return;
  }
  const holdsNow = [...mine.counts(key)].every(([domain, count]) => (one === other ? count === 1 : !taken.has(domain)));
  if (!holdsNow || !LEVELS.has(key))
    for (const constraints of [mine, theirs]) constraints.pin(`an anti-affinity over ${key} cannot be modelled`);
  else if (one === other) applySelfAntiAffinity(context, mine, key);
  else mine.keepApart(theirs, key);
}

/** Limits on the fullest domain, and on the number in use, under which the skew cannot pass `maxSkew`. */
function limitsFor(counts: ReadonlyMap<string, number>, spread: Spread): { max: number; atLeast?: number }[] {
  const { maxSkew, minDomains = 1 } = spread;
  if (counts.size < minDomains) return [{ max: maxSkew }];
  const pods = sum(counts.values());
  return [
    { max: maxSkew + 1, atLeast: counts.size },
    { max: Math.max(maxSkew, Math.floor((pods + maxSkew) / counts.size)) },
  ];
}

function applyHardSpread(context: RuleContext, constraints: PlacementConstraints, spread: Spread): void {
  const { workload } = constraints;
  const { topologyKey: key } = spread;
  const counted = selectedBy(context, (pod) => spreadSelects(workload.pods[0], spread, pod));
  const pods = counted.flatMap((each) => each.pods);
  const counts = spreadCounts(workload.pods[0], spread, [...context.nodes.values()], pods);
  if (Math.max(...counts.values()) - globalMinimumOf(counts, spread) > spread.maxSkew)
    constraints.pin(`its spread over ${key} is broken now`);
  const now = constraints.counts(key);
  const isOwn = counted.length === 1 && counted[0] === workload && [...now.keys()].every((each) => counts.has(each));
  const limits = limitsFor(counts, spread).find(
    ({ max, atLeast = 1 }) => Math.max(...now.values()) <= max && now.size >= atLeast,
  );
  if (isOwn && limits && LEVELS.has(key)) constraints.spread(key, limits);
  else for (const each of [workload, ...counted]) context.workloadConstraints.get(each)?.keepInDomain(key);
}

/** A workload without traffic never moves, but its spread may count the pods of one that does. */
function keepCountedPodsInDomain(context: RuleContext, owner: Pod): void {
  for (const spread of hardSpreadsOf(owner))
    for (const counted of selectedBy(context, (pod) => spreadSelects(owner, spread, pod)))
      context.workloadConstraints.get(counted)?.keepInDomain(spread.topologyKey);
}

/** The extender's score outweighs a pod's preferred rules, so the plan must meet them as well as they are met now. */
function keepPreferences(context: RuleContext, constraints: PlacementConstraints): void {
  const [pod] = constraints.workload.pods;
  const { nodeAffinity, podAffinity, podAntiAffinity } = pod.spec.affinity;
  const preferenceScore = (node: Node | undefined): number =>
    sum(nodeAffinity.preferred, (each) => (node && matchesTerm(node, each.preference) ? each.weight : 0));
  const best = Math.max(...constraints.pods.map((each) => preferenceScore(context.nodes.get(nodeNameOf(each)))));
  constraints.allowOnly((node) => preferenceScore(node) >= best);
  if (podAffinity.preferred.length > 0) constraints.pin('its preferred pod affinity cannot be modelled');

  function keepSpread(key: string, isSelected: (other: Pod) => boolean): void {
    const selected = selectedBy(context, isSelected);
    const now = constraints.counts(key);
    if (selected.some((each) => each !== constraints.workload))
      constraints.pin('its preference to stay away from other workloads cannot be modelled');
    else if (LEVELS.has(key)) constraints.spread(key, { max: Math.max(...now.values()), atLeast: now.size });
    else constraints.keepInDomain(key);
  }
  for (const term of podAntiAffinity.preferred) keepSpread(term.topologyKey, (other) => termSelects(pod, term, other));
  for (const spread of pod.spec.topologySpreadConstraints)
    if (spread.whenUnsatisfiable !== 'DoNotSchedule')
      keepSpread(spread.topologyKey, (other) => spreadSelects(pod, spread, other));
}

function pinPreferenceTargets(context: RuleContext, owner: Workload): void {
  const [pod] = owner.pods;
  const { podAffinity, podAntiAffinity } = pod.spec.affinity;
  for (const term of [...podAffinity.preferred, ...podAntiAffinity.preferred])
    for (const other of selectedBy(context, (each) => termSelects(pod, term, each)))
      if (other !== owner)
        context.workloadConstraints.get(other)?.pin(`${owner.id} has a preference to be near it, or away from it`);
}

/** Under local routing, where the pods are decides how much of a shared Service's traffic each workload gets. */
function keepPoolShares({ workloadConstraints }: RuleContext, link: Link): void {
  if (link.to.length > 1 && isLocal(link.route))
    for (const workload of endsOf(link)) workloadConstraints.get(workload)?.keepInDomain(ZONE);
}

/** Under `internalTrafficPolicy: Local`, a sender on a node without a replica reaches none. */
function keepLocalService(context: RuleContext, receiver: PlacementConstraints, links: readonly Link[]): void {
  receiver.pin('its Service has `internalTrafficPolicy: Local`, and the nodes it left would lose it');
  const served = domainsOf(context, receiver.pods, HOSTNAME);
  for (const { from, to } of links)
    if (to.includes(receiver.workload))
      context.workloadConstraints.get(from)?.allowOnly((node) => served.has(node.metadata.name));
}

/** The workloads that are not `planned` never move. */
export function placementConstraintsOf(
  { inventory, geography: { nodes }, workloads, routing, options }: Survey,
  planned: readonly Workload[],
  links: readonly Link[],
): PlacementConstraints[] {
  const workloadConstraints = new Map(planned.map((workload) => [workload, new PlacementConstraints(workload, nodes)]));
  const context = { nodes, workloads, workloadConstraints };
  for (const [workload, constraints] of workloadConstraints) {
    constraints.pin(reasonToStay(workload, inventory.budgets, options));
    if (constraints.pods.length < workload.pods.length) constraints.pin('some of its pods are on no known node');
    if (routing.backends.servicesOf(workload).some(({ spec }) => spec.internalTrafficPolicy === 'Local'))
      keepLocalService(context, constraints, links);
    for (const spread of hardSpreadsOf(workload.pods[0])) applyHardSpread(context, constraints, spread);
    keepPreferences(context, constraints);
    keepRedundancy(constraints, options);
  }
  for (const link of links) keepPoolShares(context, link);
  for (const owner of workloads) {
    const [pod] = owner.pods;
    for (const term of pod.spec.affinity.podAffinity.required) applyRequiredAffinity(context, owner, term);
    for (const term of pod.spec.affinity.podAntiAffinity.required)
      for (const other of selectedBy(context, (each) => termSelects(pod, term, each)))
        applyAntiAffinity(context, owner, other, term.topologyKey);
    pinPreferenceTargets(context, owner);
    if (!workloadConstraints.has(owner)) keepCountedPodsInDomain(context, pod);
  }
  return [...workloadConstraints.values()];
}
