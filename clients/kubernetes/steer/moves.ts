// Which pods can be evicted now, going by the cluster as it is and not as it was planned from.
import { group, sum } from 'd3-array';
import { domainOf, hasFinished, isLive, isReady, type Node, type Pod, ZONE } from '../cluster/objects.ts';
import { hasRoom, usageOf } from '../cluster/resources.ts';
import {
  acceptsPod,
  globalMinimumOf,
  hardSpreadsOf,
  spreadCounts,
  spreadSelects,
  termSelects,
} from '../cluster/selectors.ts';
import { countBy, nodeNameOf, workloadIdOf } from '../cluster/workloads.ts';
import type { Layout } from './layout.ts';

export interface State {
  readonly nodes: readonly Node[];
  readonly pods: readonly Pod[];
}

export interface Goal {
  readonly layout: Layout;
  /** By workload: the fewest zones that any step may leave it in. */
  readonly fewestZones: ReadonlyMap<string, number>;
}

interface Mismatch {
  readonly id: string;
  readonly replicas: readonly Pod[];
  /** Its pods on nodes that have more than planned. */
  readonly surplus: readonly Pod[];
  readonly shortNodes: readonly string[];
  readonly moves: number;
}

export function mismatchesOf(pods: readonly Pod[], layout: Layout): Mismatch[] {
  const workloads = group(pods.filter(isLive), workloadIdOf);
  return [...layout.counts].flatMap(([id, planned]) => {
    const replicas = workloads.get(id) ?? [];
    const counts = countBy(replicas.filter(nodeNameOf), nodeNameOf);
    const excess = (node: string): number => (counts.get(node) ?? 0) - (planned.get(node) ?? 0);
    const shortNodes = [...planned.keys()].filter((node) => excess(node) < 0);
    const over = sum(counts.keys(), (node) => Math.max(0, excess(node)));
    const moves = Math.min(
      over,
      sum(shortNodes, (node) => -excess(node)),
    );
    const surplus = replicas.filter((pod) => excess(nodeNameOf(pod)) > 0);
    return moves > 0 ? [{ id, replicas, surplus, shortNodes, moves }] : [];
  });
}

/** Whether a required anti-affinity, of the pod or of one of the others, keeps it off the node. */
function violatesAntiAffinity(pod: Pod, node: Node, others: readonly Pod[], nodes: ReadonlyMap<string, Node>): boolean {
  const repels = (owner: Pod, target: Pod, otherNode: Node | undefined): boolean =>
    owner.spec.affinity.podAntiAffinity.required.some((term) => {
      const domain = domainOf(node, term.topologyKey);
      const isNear = domain !== undefined && otherNode && domainOf(otherNode, term.topologyKey) === domain;
      return isNear && termSelects(owner, term, target);
    });
  return others.some((other) => {
    const otherNode = nodes.get(nodeNameOf(other));
    return repels(pod, other, otherNode) || repels(other, pod, otherNode);
  });
}

const keepsSpread = (pod: Pod, node: Node, others: readonly Pod[], nodes: readonly Node[]): boolean =>
  hardSpreadsOf(pod).every((spread) => {
    const counts = spreadCounts(pod, spread, nodes, others.filter(isLive));
    const there = (counts.get(domainOf(node, spread.topologyKey) ?? '') ?? 0) + Number(spreadSelects(pod, spread, pod));
    return there - globalMinimumOf(counts, spread) <= spread.maxSkew;
  });

/** For each workload whose replicas are all ready, one pod whose replacement a planned node would take now. */
export function* evictable({ nodes, pods }: State, { layout, fewestZones }: Goal): Iterable<Pod> {
  const byName = new Map(nodes.map((node) => [node.metadata.name, node]));
  const usage = usageOf(pods);
  const zoneOf = (name: string): string => {
    const node = byName.get(name);
    return (node && domainOf(node, ZONE)) ?? '';
  };
  for (const { id, replicas, surplus, shortNodes } of mismatchesOf(pods, layout)) {
    function canMove(pod: Pod, name: string): boolean {
      const node = byName.get(name);
      if (!node || !hasRoom(node, usage.get(name), pod) || !acceptsPod(node, pod)) return false;
      const zones = new Set(replicas.map((each) => zoneOf(each === pod ? name : nodeNameOf(each))));
      if (zones.size < (fewestZones.get(id) ?? 0)) return false;
      const others = pods.filter((other) => other !== pod && !hasFinished(other));
      return !violatesAntiAffinity(pod, node, others, byName) && keepsSpread(pod, node, others, nodes);
    }
    const pod = replicas.every(isReady) && surplus.find((each) => shortNodes.some((name) => canMove(each, name)));
    if (pod) yield pod;
  }
}
