// Pods grouped by what runs them. They are read as admitted, so injected sidecars and default requests count.
import { groups, rollup } from 'd3-array';
import { isLive, type Pod } from './objects.ts';

export interface Workload {
  /** `namespace/name`, as service meshes report it. */
  readonly id: string;
  /** The live ones, by name. Never empty. */
  readonly pods: readonly Pod[];
}

export const controllerOf = ({ metadata }: Pod): Pod['metadata']['ownerReferences'][number] | undefined =>
  metadata.ownerReferences.find(({ controller }) => controller);

/** A Deployment names each of its ReplicaSets after itself and the hash of its template. */
export function workloadIdOf(pod: Pod): string {
  const { namespace, name, labels } = pod.metadata;
  const controller = controllerOf(pod);
  const owner = !controller || controller.kind === 'Node' ? name : controller.name;
  const suffix = `-${labels.get('pod-template-hash') ?? labels.get('rollouts-pod-template-hash')}`;
  return `${namespace}/${owner.endsWith(suffix) ? owner.slice(0, -suffix.length) : owner}`;
}

export const countBy = <Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, number> =>
  rollup(items, (members) => members.length, keyOf);

export const nodeNameOf = (pod: Pod): string => pod.spec.nodeName ?? '';

export function workloadsOf(pods: readonly Pod[]): Workload[] {
  const live = pods.filter(isLive).sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1));
  return groups(live, workloadIdOf)
    .map(([id, own]) => ({ id, pods: own }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}
