// A change to a pod template that tells the default scheduler which zones, or in one zone which nodes, to use.
import { least, sort } from 'd3-array';
import { domainOf, ZONE } from '../cluster/objects.ts';
import { countBy, ownerOf, type Workload } from '../cluster/workloads.ts';
import type { Translation } from '../plan/request.ts';

/** The replicas are divided evenly between the domains. Merging it restarts them all. */
export interface Rollout {
  readonly workload: Workload;
  readonly domains: readonly string[];
  /** Whether there are other domains, so that it takes a preferred node affinity. */
  readonly needsAffinity: boolean;
  /** Whether it takes a topology spread that the pods do not state yet. */
  readonly needsSpread: boolean;
  /** Whether the cluster has spot nodes and the workload is on none, which a restart must not change. */
  readonly avoidsSpot: boolean;
  /** Whether a restart may put more of it on spot nodes, since no preference can be added that prevents it. */
  readonly risksSpot: boolean;
  /** Where the replicas should end up. Within a zone, the scheduler may choose other nodes. */
  readonly nodes: readonly string[];
}

const PATCHABLE = ['Deployment', 'StatefulSet'];

export function statesSpread({ pods: [{ spec }] }: Workload, key: string): boolean {
  const { required, preferred } = spec.affinity.podAntiAffinity;
  return [...spec.topologySpreadConstraints, ...required, ...preferred].some(({ topologyKey }) => topologyKey === key);
}

/**
 * `like` is a placement of the replicas to stay close to. `over` is `same` to keep to its domains, or `all` to use as
 * many as there are. Undefined if no patch could do that, or none is needed.
 */
export function rolloutOf(
  { survey, constraints }: Translation,
  workload: Workload,
  like: readonly string[],
  over: 'same' | 'all',
): Rollout | undefined {
  const { geography, aim } = survey;
  const own = constraints.get(workload);
  const [pod] = workload.pods;
  if (!own || own.pinnedBecause || !PATCHABLE.includes(ownerOf(pod).kind)) return undefined;
  const domainAt = (node: string): string => geography.domainOf(node, aim.key);
  const isOnSpot = like.some(geography.isSpot);
  const allowed = own.allowed.filter((node) => domainOf(node, aim.key)).map(({ metadata }) => metadata.name);
  const usable = allowed.filter((node) => isOnSpot || !geography.isSpot(node));
  const counts = countBy(like, domainAt);
  const open = sort(new Set(usable.map(domainAt)), (domain) => -(counts.get(domain) ?? 0));
  const domains = open.slice(0, over === 'same' ? counts.size : like.length);
  if (domains.length === 0 || (over === 'same' && domains.some((domain) => !counts.has(domain)))) return undefined;

  const needsAffinity = domains.length < open.length;
  const needsSpread = domains.length > 1 && !statesSpread(workload, aim.key);
  // A patch replaces the whole list of preferences, so one that the workload has is left alone.
  const hasPreferences = pod.spec.affinity.nodeAffinity.preferred.length > 0;
  const avoidsSpot = usable.length < allowed.length && !hasPreferences;
  const risksSpot = isOnSpot ? !like.every(geography.isSpot) : usable.length < allowed.length && hasPreferences;
  if (needsAffinity ? hasPreferences : !needsSpread) return undefined;

  const [nodes, unused] = [[] as string[], [...like]];
  for (let replica = 0; replica < like.length; replica++) {
    const isThere = (node: string): boolean => domainAt(node) === domains[replica % domains.length];
    const kept = unused.findIndex(isThere);
    const emptiest = (): string =>
      least(usable.filter(isThere), (node) => nodes.filter((each) => each === node).length) ?? '';
    nodes.push(kept < 0 ? emptiest() : unused.splice(kept, 1)[0]);
  }
  return { workload, domains: sort(domains), needsAffinity, needsSpread, avoidsSpot, risksSpot, nodes };
}

/** Zone routing stays fair only while the replicas stay spread, which the scheduler's default does not ensure. */
export function spreadOf(translation: Translation, workload: Workload): Rollout | undefined {
  const { placement, aim } = translation.survey;
  const nodes = placement.get(workload) ?? [];
  const isNeeded = aim.key === ZONE && nodes.length > 1 && !statesSpread(workload, ZONE);
  return isNeeded ? rolloutOf(translation, workload, nodes, 'all') : undefined;
}
