// Evaluates a pod's selectors, affinity terms, tolerations and spread constraints against nodes and other pods.

import type { Selector, Service, Spread } from './objects.ts';
import { domainOf, type Node, type NodeTerm, type Pod, type PodTerm, type Requirement } from './objects.ts';

type Labels = ReadonlyMap<string, string>;

function meets(labels: Labels, { key, operator, values }: Requirement): boolean {
  const value = labels.get(key);
  if (value === undefined) return operator === 'NotIn' || operator === 'DoesNotExist';
  if (operator === 'In') return values.includes(value);
  if (operator === 'NotIn') return !values.includes(value);
  if (operator === 'Gt') return /^[+-]?\d+$/.test(value) && Number(value) > Number(values[0]);
  if (operator === 'Lt') return /^[+-]?\d+$/.test(value) && Number(value) < Number(values[0]);
  return operator === 'Exists';
}

export const hasLabels = (labels: Labels, wanted: Labels): boolean =>
  [...wanted].every(([key, value]) => labels.get(key) === value);

/** A missing selector selects nothing, and an empty one everything. */
export const selects = (selector: Selector | null | undefined, { metadata: { labels } }: Pod): boolean =>
  !!selector &&
  hasLabels(labels, selector.matchLabels) &&
  selector.matchExpressions.every((requirement) => meets(labels, requirement));

export const serves = ({ metadata, spec }: Service, pod: Pod): boolean =>
  metadata.namespace === pod.metadata.namespace &&
  spec.selector.size > 0 &&
  hasLabels(pod.metadata.labels, spec.selector);

export const matchesTerm = ({ metadata }: Node, { matchExpressions, matchFields }: NodeTerm): boolean =>
  matchExpressions.length + matchFields.length > 0 &&
  matchExpressions.every((requirement) => meets(metadata.labels, requirement)) &&
  matchFields.every((requirement) => meets(new Map([['metadata.name', metadata.name]]), requirement));

const hasAffinity = ({ spec }: Pod, node: Node): boolean =>
  hasLabels(node.metadata.labels, spec.nodeSelector) &&
  (spec.affinity.nodeAffinity.required?.some((term) => matchesTerm(node, term)) ?? true);

const tolerates = ({ spec }: Pod, taint: Node['spec']['taints'][number]): boolean =>
  spec.tolerations.some(
    ({ key, operator, value = '', effect }) =>
      (!effect || effect === taint.effect) &&
      (!key || key === taint.key) &&
      (operator === 'Exists' || ((operator || 'Equal') === 'Equal' && value === (taint.value ?? ''))),
  );

/** Stricter than the scheduler: a node that is not ready, or has an untolerated soft taint, takes no pod. */
export const acceptsPod = (node: Node, pod: Pod): boolean =>
  !node.spec.unschedulable &&
  !node.status.conditions.some(({ type, status }) => type === 'Ready' && status !== 'True') &&
  node.spec.taints.every((taint) => tolerates(pod, taint)) &&
  hasAffinity(pod, node) &&
  hardSpreadsOf(pod).every(({ topologyKey }) => domainOf(node, topologyKey) !== undefined);

/** Namespaces' labels are not read, so a `namespaceSelector` is taken to cover them all. */
export function termSelects(owner: Pod, { namespaces, namespaceSelector, labelSelector }: PodTerm, pod: Pod): boolean {
  const covered = namespaces.length > 0 ? namespaces : [owner.metadata.namespace];
  return (!!namespaceSelector || covered.includes(pod.metadata.namespace)) && selects(labelSelector, pod);
}

export const hardSpreadsOf = ({ spec }: Pod): Spread[] =>
  spec.topologySpreadConstraints.filter(({ whenUnsatisfiable }) => whenUnsatisfiable === 'DoNotSchedule');

export const spreadSelects = (owner: Pod, { labelSelector, matchLabelKeys }: Spread, pod: Pod): boolean =>
  owner.metadata.namespace === pod.metadata.namespace &&
  selects(labelSelector, pod) &&
  matchLabelKeys.every((key) => {
    const value = owner.metadata.labels.get(key);
    return value === undefined || value === pod.metadata.labels.get(key);
  });

/** By domain: how many of `pods` the owner's spread constraint counts there. */
export function spreadCounts(
  owner: Pod,
  spread: Spread,
  nodes: readonly Node[],
  pods: readonly Pod[],
): Map<string, number> {
  const isCounted = (node: Node): boolean =>
    (spread.nodeAffinityPolicy === 'Ignore' || hasAffinity(owner, node)) &&
    (spread.nodeTaintsPolicy !== 'Honor' ||
      node.spec.taints.every((taint) => taint.effect === 'PreferNoSchedule' || tolerates(owner, taint))) &&
    hardSpreadsOf(owner).every(({ topologyKey }) => domainOf(node, topologyKey) !== undefined);
  const domains = new Map(
    nodes.filter(isCounted).map((node) => [node.metadata.name, domainOf(node, spread.topologyKey) ?? '']),
  );
  const counts = new Map([...domains.values()].map((domain) => [domain, 0]));
  for (const pod of pods) {
    const domain = domains.get(pod.spec.nodeName ?? '');
    if (domain !== undefined && spreadSelects(owner, spread, pod)) counts.set(domain, (counts.get(domain) ?? 0) + 1);
  }
  return counts;
}

/** Kubernetes' "global minimum": the count that skew is measured from. */
export const globalMinimumOf = (counts: ReadonlyMap<string, number>, { minDomains = 1 }: Spread): number =>
  counts.size < minDomains ? 0 : Math.min(...counts.values());
