// Kubernetes' scheduling rules, as limits on each workload's freedom. Where they differ, Berth's are the stricter.
import { sum } from 'd3-array';
import type { Inventory } from '../cluster/inventory.ts';
import { domainOf, HOSTNAME, type Node, type Pod, type PodTerm, type Spread, ZONE } from '../cluster/objects.ts';
import {
  floorOf,
  hardSpreadsOf,
  matchesTerm,
  spreadCounts,
  spreadSelects,
  termSelects,
  welcomes,
} from '../cluster/selectors.ts';
import { controllerOf, nodeNameOf, type Workload } from '../cluster/workloads.ts';
import { domainAt, Freedom, LEVELS, type Nodes } from './freedom.ts';
import { type Link, routesTo } from './links.ts';
import { reasonToStay, type Scope } from './pins.ts';

export interface RuleOptions extends Scope {
  readonly allowFewerZones?: boolean;
}

interface Scene {
  readonly nodes: Nodes;
  readonly workloads: readonly Workload[];
  /** For the workloads that have traffic. The others never move. */
  readonly freedoms: ReadonlyMap<Workload, Freedom>;
}

const selectedBy = ({ workloads }: Scene, isSelected: (pod: Pod) => boolean): Workload[] =>
  workloads.filter(({ pods }) => pods.some(isSelected));

const domainsOf = ({ nodes }: Scene, pods: readonly Pod[], key: string): Set<string | undefined> =>
  new Set(pods.filter(nodeNameOf).map((pod) => domainAt(nodes, pod, key)));

/** What is followed stays, and the follower may go wherever that is. */
function followAffinity(scene: Scene, owner: Workload, term: PodTerm): void {
  const [pod] = owner.pods;
  const isAnchor = (other: Pod): boolean =>
    pod.spec.affinity.podAffinity.required.every((each) => termSelects(pod, each, other));
  const anchors = selectedBy(scene, isAnchor);
  for (const anchor of anchors) scene.freedoms.get(anchor)?.pin(`${owner.id} has a required affinity to it`);
  const domains = domainsOf(scene, anchors.flatMap(({ pods }) => pods).filter(isAnchor), term.topologyKey);
  const freedom = scene.freedoms.get(owner);
  freedom?.allowOnly((node) => domains.has(domainOf(node, term.topologyKey)));
  if (term.namespaceSelector) freedom?.pin('its affinity selects namespaces by label');
}

/** A terminating pod keeps its replacement out of its zone, so that would go to a free zone whatever the plan says. */
function keepAlone({ nodes }: Scene, freedom: Freedom, key: string): void {
  const [pod] = freedom.workload.pods;
  const inUse = freedom.counts(key);
  const isFree = (node: Node): boolean => welcomes(node, pod) && !inUse.has(domainOf(node, key) ?? '');
  if (key === ZONE && controllerOf(pod)?.kind !== 'StatefulSet' && [...nodes.values()].some(isFree))
    freedom.pin('its anti-affinity would send each replacement to another zone');
  freedom.spread(key, { max: 1 });
}

function separate(scene: Scene, one: Workload, other: Workload, key: string): void {
  const [mine, theirs] = [scene.freedoms.get(one), scene.freedoms.get(other)];
  if (!mine && !theirs) return;
  const taken = domainsOf(scene, (mine ? other : one).pods, key);
  if (!mine || !theirs) {
    (mine ?? theirs)?.allowOnly((node) => !taken.has(domainOf(node, key)));
    return;
  }
  const holdsNow = [...mine.counts(key)].every(([domain, count]) => (one === other ? count === 1 : !taken.has(domain)));
  if (!holdsNow || !LEVELS.has(key))
    for (const freedom of [mine, theirs]) freedom.pin(`an anti-affinity over ${key} cannot be modelled`);
  else if (one === other) keepAlone(scene, mine, key);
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

function followSpread(scene: Scene, freedom: Freedom, spread: Spread): void {
  const { workload } = freedom;
  const { topologyKey: key } = spread;
  const counted = selectedBy(scene, (pod) => spreadSelects(workload.pods[0], spread, pod));
  const pods = counted.flatMap((each) => each.pods);
  const counts = spreadCounts(workload.pods[0], spread, [...scene.nodes.values()], pods);
  if (Math.max(...counts.values()) - floorOf(counts, spread) > spread.maxSkew)
    freedom.pin(`its spread over ${key} is broken now`);
  const now = freedom.counts(key);
  const isOwn = counted.length === 1 && counted[0] === workload && [...now.keys()].every((each) => counts.has(each));
  const limits = limitsFor(counts, spread).find(
    ({ max, atLeast = 1 }) => Math.max(...now.values()) <= max && now.size >= atLeast,
  );
  if (isOwn && limits && LEVELS.has(key)) freedom.spread(key, limits);
  else for (const each of [workload, ...counted]) scene.freedoms.get(each)?.hold(key);
}

/** A workload without traffic never moves, but its spread may count the pods of one that does. */
function holdCountedPods(scene: Scene, owner: Pod): void {
  for (const spread of hardSpreadsOf(owner))
    for (const counted of selectedBy(scene, (pod) => spreadSelects(owner, spread, pod)))
      scene.freedoms.get(counted)?.hold(spread.topologyKey);
}

/** The extender outweighs preferences, so the plan must serve them no worse than the present placement does. */
function keepPreferences(scene: Scene, freedom: Freedom): void {
  const [pod] = freedom.workload.pods;
  const { nodeAffinity, podAffinity, podAntiAffinity } = pod.spec.affinity;
  const liking = (node: Node | undefined): number =>
    sum(nodeAffinity.preferred, (each) => (node && matchesTerm(node, each.preference) ? each.weight : 0));
  const best = Math.max(...freedom.pods.map((each) => liking(scene.nodes.get(nodeNameOf(each)))));
  freedom.allowOnly((node) => liking(node) >= best);
  if (podAffinity.preferred.length > 0) freedom.pin('its preferred pod affinity cannot be modelled');

  function keepSpread(key: string, isSelected: (other: Pod) => boolean): void {
    const selected = selectedBy(scene, isSelected);
    const now = freedom.counts(key);
    if (selected.some((each) => each !== freedom.workload))
      freedom.pin('its preference to stay away from other workloads cannot be modelled');
    else if (LEVELS.has(key)) freedom.spread(key, { max: Math.max(...now.values()), atLeast: now.size });
    else freedom.hold(key);
  }
  for (const term of podAntiAffinity.preferred) keepSpread(term.topologyKey, (other) => termSelects(pod, term, other));
  for (const spread of pod.spec.topologySpreadConstraints)
    if (spread.whenUnsatisfiable !== 'DoNotSchedule')
      keepSpread(spread.topologyKey, (other) => spreadSelects(pod, spread, other));
}

function pinPreferenceTargets(scene: Scene, owner: Workload): void {
  const [pod] = owner.pods;
  const { podAffinity, podAntiAffinity } = pod.spec.affinity;
  for (const term of [...podAffinity.preferred, ...podAntiAffinity.preferred])
    for (const other of selectedBy(scene, (each) => termSelects(pod, term, each)))
      if (other !== owner)
        scene.freedoms.get(other)?.pin(`${owner.id} has a preference to be near it, or away from it`);
}

function keepRedundancy(freedom: Freedom, { allowFewerZones }: RuleOptions): void {
  const zones = freedom.counts(ZONE).size;
  if (zones > 1 && !allowFewerZones) freedom.spread(ZONE, { atLeast: zones });
  else if (freedom.counts(HOSTNAME).size > 1) freedom.spread(HOSTNAME, { atLeast: 2 });
}

/** Under `internalTrafficPolicy: Local`, a sender on a node without a replica reaches none. */
function keepLocalService(scene: Scene, receiver: Freedom, links: readonly Link[]): void {
  receiver.pin('its Service has `internalTrafficPolicy: Local`, and the nodes it left would lose it');
  const served = domainsOf(scene, receiver.pods, HOSTNAME);
  for (const { from, to } of links)
    if (to === receiver.workload) scene.freedoms.get(from)?.allowOnly((node) => served.has(node.metadata.name));
}

export function freedomsOf(
  inventory: Inventory,
  workloads: readonly Workload[],
  links: readonly Link[],
  options: RuleOptions,
): Freedom[] {
  const nodes = new Map(inventory.nodes.map((node) => [node.metadata.name, node]));
  const talking = new Set(links.flatMap(({ from, to }) => [from, to]));
  const planned = workloads.filter((workload) => talking.has(workload));
  const freedoms = new Map(planned.map((workload) => [workload, new Freedom(workload, nodes)]));
  const scene = { nodes, workloads, freedoms };
  for (const [workload, freedom] of freedoms) {
    freedom.pin(reasonToStay(workload, inventory.budgets, options));
    if (freedom.pods.length < workload.pods.length) freedom.pin('some of its pods are on no known node');
    if (routesTo(workload, inventory.services).has('only-node')) keepLocalService(scene, freedom, links);
    for (const spread of hardSpreadsOf(workload.pods[0])) followSpread(scene, freedom, spread);
    keepPreferences(scene, freedom);
    keepRedundancy(freedom, options);
  }
  for (const owner of workloads) {
    const [pod] = owner.pods;
    for (const term of pod.spec.affinity.podAffinity.required) followAffinity(scene, owner, term);
    for (const term of pod.spec.affinity.podAntiAffinity.required)
      for (const other of selectedBy(scene, (each) => termSelects(pod, term, each)))
        separate(scene, owner, other, term.topologyKey);
    pinPreferenceTargets(scene, owner);
    if (!freedoms.has(owner)) holdCountedPods(scene, pod);
  }
  return [...freedoms.values()];
}
