// The fields of Kubernetes' objects that Berth reads. Parsing drops the rest, a pod's environment among them.
import { z } from 'zod';
import { parseQuantity } from './quantity.ts';

/** Kubernetes leaves out what is empty, or writes it as null. */
export const list = <Item>(item: z.ZodType<Item>) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
export const map = <Value>(value: z.ZodType<Value>) =>
  z
    .record(z.string(), value)
    .nullish()
    .transform((entries) => new Map(Object.entries(entries ?? {})));
const text = z.string().optional();

const Quantities = map(
  z
    .union([z.string(), z.number()])
    .transform((quantity) => parseQuantity(String(quantity)))
    .refine((amount) => amount >= 0, 'This is not a quantity such as 250m or 2Gi'),
);
const Resources = z.object({ requests: Quantities }).prefault({});
const Conditions = list(z.object({ type: z.string(), status: z.string() }));

export const Metadata = z.object({
  name: z.string(),
  namespace: z.string().default('default'),
  uid: z.string().default(''),
  labels: map(z.string()),
  annotations: map(z.string()),
  deletionTimestamp: z.string().nullish(),
  ownerReferences: list(
    z.object({ kind: z.string(), name: z.string(), uid: z.string(), controller: z.boolean().optional() }),
  ),
});

const Requirement = z.object({ key: z.string(), operator: z.string(), values: list(z.string()) });
export type Requirement = z.infer<typeof Requirement>;

const Selector = z.object({ matchLabels: map(z.string()), matchExpressions: list(Requirement) });
export type Selector = z.infer<typeof Selector>;

const NodeTerm = z.object({ matchExpressions: list(Requirement), matchFields: list(Requirement) });
export type NodeTerm = z.infer<typeof NodeTerm>;

const PodTerm = z.object({
  topologyKey: z.string(),
  labelSelector: Selector.nullish(),
  namespaces: list(z.string()),
  namespaceSelector: Selector.nullish(),
});
export type PodTerm = z.infer<typeof PodTerm>;

const NodeAffinity = z
  .object({
    requiredDuringSchedulingIgnoredDuringExecution: z.object({ nodeSelectorTerms: list(NodeTerm) }).nullish(),
    preferredDuringSchedulingIgnoredDuringExecution: list(z.object({ weight: z.number(), preference: NodeTerm })),
  })
  .prefault({})
  .transform((affinity) => ({
    required: affinity.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms,
    preferred: affinity.preferredDuringSchedulingIgnoredDuringExecution,
  }));

const PodAffinity = z
  .object({
    requiredDuringSchedulingIgnoredDuringExecution: list(PodTerm),
    preferredDuringSchedulingIgnoredDuringExecution: list(z.object({ podAffinityTerm: PodTerm })),
  })
  .prefault({})
  .transform((affinity) => ({
    required: affinity.requiredDuringSchedulingIgnoredDuringExecution,
    preferred: affinity.preferredDuringSchedulingIgnoredDuringExecution.map((each) => each.podAffinityTerm),
  }));

const Spread = z.object({
  topologyKey: z.string(),
  maxSkew: z.number(),
  whenUnsatisfiable: z.string(),
  labelSelector: Selector.nullish(),
  matchLabelKeys: list(z.string()),
  minDomains: z.number().optional(),
  nodeAffinityPolicy: text,
  nodeTaintsPolicy: text,
});
export type Spread = z.infer<typeof Spread>;

const ContainerStatuses = list(z.object({ name: text, resources: Resources, allocatedResources: Quantities }));

const Container = z.object({
  name: text,
  image: text,
  resources: Resources,
  restartPolicy: text,
  ports: list(z.object({ hostPort: z.number().optional() })),
});

export const Pod = z.object({
  metadata: Metadata,
  spec: z.object({
    nodeName: text,
    schedulerName: z.string().default('default-scheduler'),
    priorityClassName: text,
    containers: list(Container),
    initContainers: list(Container),
    resources: Resources,
    overhead: Quantities,
    nodeSelector: map(z.string()),
    affinity: z
      .object({ nodeAffinity: NodeAffinity, podAffinity: PodAffinity, podAntiAffinity: PodAffinity })
      .prefault({}),
    tolerations: list(z.object({ key: text, operator: text, value: text, effect: text })),
    topologySpreadConstraints: list(Spread),
    /** The kind of each volume, such as `configMap`. */
    volumes: list(z.record(z.string(), z.unknown()).transform((volume) => Object.keys(volume).find(isNotName) ?? '')),
    resourceClaims: list(z.object({})),
  }),
  status: z
    .object({
      phase: text,
      conditions: Conditions,
      containerStatuses: ContainerStatuses,
      initContainerStatuses: ContainerStatuses,
    })
    .prefault({}),
});
export type Pod = z.infer<typeof Pod>;

function isNotName(field: string): boolean {
  return field !== 'name';
}

export const Node = z.object({
  metadata: Metadata,
  spec: z
    .object({
      unschedulable: z.boolean().optional(),
      taints: list(z.object({ key: z.string(), value: text, effect: z.string() })),
    })
    .prefault({}),
  status: z
    .object({ allocatable: Quantities, conditions: Conditions, nodeInfo: z.object({ kubeletVersion: text }).nullish() })
    .prefault({}),
});
export type Node = z.infer<typeof Node>;

export const Service = z.object({
  metadata: Metadata,
  spec: z.object({
    selector: map(z.string()),
    clusterIP: text,
    internalTrafficPolicy: text,
    trafficDistribution: text,
  }),
});
export type Service = z.infer<typeof Service>;

export const DisruptionBudget = z.object({
  metadata: Metadata,
  spec: z.object({ selector: Selector.nullish() }),
  status: z.object({ disruptionsAllowed: z.number().optional() }).optional(),
});
export type DisruptionBudget = z.infer<typeof DisruptionBudget>;

export const Namespace = z.object({ metadata: Metadata });
export type Namespace = z.infer<typeof Namespace>;

export const Autoscaler = z.object({
  metadata: Metadata,
  spec: z.object({ scaleTargetRef: z.object({ name: z.string() }) }),
});
export type Autoscaler = z.infer<typeof Autoscaler>;

export const ConfigMap = z.object({ metadata: Metadata, data: map(z.string()) });
export type ConfigMap = z.infer<typeof ConfigMap>;

export const ZONE = 'topology.kubernetes.io/zone';
/** Older nodes have only this label. */
export const BETA_ZONE = 'failure-domain.beta.kubernetes.io/zone';
export const HOSTNAME = 'kubernetes.io/hostname';

/** The node's value for a topology key. */
export function domainOf({ metadata: { name, labels } }: Node, key: string): string | undefined {
  if (key === HOSTNAME) return name;
  return key === ZONE ? (labels.get(ZONE) ?? labels.get(BETA_ZONE)) : labels.get(key);
}

export const idOf = ({ metadata }: { metadata: { namespace: string; name: string } }): string =>
  `${metadata.namespace}/${metadata.name}`;

/** A pod that has finished holds nothing on its node. One that is terminating still does. */
export const hasFinished = ({ status }: Pod): boolean => status.phase === 'Succeeded' || status.phase === 'Failed';

export const isLive = (pod: Pod): boolean => !hasFinished(pod) && !pod.metadata.deletionTimestamp;

export const isReady = ({ status }: Pod): boolean =>
  status.conditions.some((condition) => condition.type === 'Ready' && condition.status === 'True');
