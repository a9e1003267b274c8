// Pods grouped by what runs them. They are read as admitted, so injected sidecars and default requests count.
import { groups, rollup, sum } from 'd3-array';
import { isLive, type Pod } from './objects.ts';

export interface Workload {
  /** `namespace/name`, as service meshes report it. */
  readonly id: string;
  /** The live ones, by name. Never empty. */
  readonly pods: readonly Pod[];
}

const HASH_LABELS = [
  ['pod-template-hash', 'Deployment'],
  ['rollouts-pod-template-hash', 'Rollout'],
];

export const controllerOf = ({ metadata }: Pod): Pod['metadata']['ownerReferences'][number] | undefined =>
  metadata.ownerReferences.find(({ controller }) => controller);

/**
 * What runs the pod, by the name that Istio gives it. A Deployment names its ReplicaSets after itself and the hash of
 * their template, a CronJob its Jobs after itself and the minute, and a DeploymentConfig puts its name in a label.
 */
export function ownerOf(pod: Pod): { kind: string; name: string } {
  const { labels } = pod.metadata;
  const controller = controllerOf(pod);
  if (!controller || controller.kind === 'Node') return { kind: 'Pod', name: pod.metadata.name };
  const { kind, name } = controller;
  for (const [label, owner] of HASH_LABELS) {
    const suffix = `-${labels.get(label)}`;
    if (kind === 'ReplicaSet' && name.endsWith(suffix)) return { kind: owner, name: name.slice(0, -suffix.length) };
  }
  const cronJob = kind === 'Job' && /^(.+)-\d{8,10}$/.exec(name)?.[1];
  if (cronJob) return { kind: 'CronJob', name: cronJob };
  const config = kind === 'ReplicationController' && labels.get('deploymentconfig');
  return config ? { kind: 'DeploymentConfig', name: config } : { kind, name };
}

export const workloadIdOf = (pod: Pod): string => `${pod.metadata.namespace}/${ownerOf(pod).name}`;

export const countBy = <Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, number> =>
  rollup(items, (members) => members.length, keyOf);

export const nodeNameOf = (pod: Pod): string => pod.spec.nodeName ?? '';

export function workloadsOf(pods: readonly Pod[]): Workload[] {
  const live = pods.filter(isLive).sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1));
  return groups(live, workloadIdOf)
    .map(([id, own]) => ({ id, pods: own }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** How many replicas must leave their place, given the place of each before and after. */
export function movesBetween(before: readonly string[], after: readonly string[]): number {
  const planned = countBy(after, String);
  return sum(countBy(before, String), ([place, count]) => Math.max(0, count - (planned.get(place) ?? 0)));
}

/** A DaemonSet's pod, or a static one, comes and goes with its node. */
export const belongsToNode = ({ pods: [pod] }: Workload): boolean =>
  ['DaemonSet', 'Node'].includes(controllerOf(pod)?.kind ?? '');
