// What in the cluster moves pods of its own accord, and so wears a plan away.
import type { Warning } from '../../../schemas/plan.ts';
import type { Workload } from '../cluster/workloads.ts';
import type { Placement } from '../routing/delivery.ts';
import { warningOn } from '../warning.ts';
import type { Survey } from './survey.ts';

const CONTROLLERS = [
  [/cluster-autoscaler/, 'The cluster autoscaler evicts the pods of nodes that it finds underused'],
  [/descheduler/, 'The descheduler evicts pods by rules of its own'],
] as const;

export function undoingWarnings(
  { inventory, geography }: Survey,
  moved: readonly Workload[],
  placement: Placement,
): Warning[] {
  const scaled = new Set(
    inventory.autoscalers?.map(({ metadata, spec }) => `${metadata.namespace}/${spec.scaleTargetRef.name}`),
  );
  const isOn = (isSuch: (node: string) => boolean) => (workload: Workload) =>
    placement.get(workload)?.some(isSuch) ?? false;
  const isKarpenters = (node: string): boolean =>
    ['karpenter.sh/nodepool', 'karpenter.sh/provisioner-name'].some((key) => geography.domainOf(node, key));
  const undoneBy = (cause: string, isAffected: (workload: Workload) => boolean): Warning[] =>
    warningOn(
      'will-be-undone',
      moved.filter(isAffected).map(({ id }) => id),
      (names) => `${cause}, which will undo the placement of ${names} over time.`,
    );
  return [
    ...undoneBy('A HorizontalPodAutoscaler adds and removes replicas wherever Kubernetes chooses', ({ id }) =>
      scaled.has(id),
    ),
    ...undoneBy('A VerticalPodAutoscaler may evict pods to resize them', ({ pods }) =>
      pods[0].metadata.annotations.has('vpaObservedContainers'),
    ),
    ...undoneBy("Karpenter's consolidation replaces nodes and repacks their pods", isOn(isKarpenters)),
    ...undoneBy('Spot nodes are taken back', isOn(geography.isSpot)),
    ...CONTROLLERS.flatMap(([name, cause]) =>
      inventory.pods.some(({ metadata }) => name.test(metadata.name)) ? undoneBy(cause, () => true) : [],
    ),
  ];
}
