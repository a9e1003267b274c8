// What chooses the replica for a workload's requests: a mesh's proxy at the sender, or else kube-proxy.
import { min } from 'd3-array';
import type { Observer } from '../../../formats/index.ts';
import type { Warning } from '../../../schemas/plan.ts';
import type { Inventory } from '../cluster/inventory.ts';
import type { Pod } from '../cluster/objects.ts';
import { minorVersionOf } from '../cluster/version.ts';
import type { Router } from './route.ts';

const containerOf = ({ spec }: Pod, name: string): Pod['spec']['containers'][number] | undefined =>
  [...spec.containers, ...spec.initContainers].find((container) => container.name === name);

/** The minor version in the tag of a sidecar's image. */
export const istioVersionOf = (pod: Pod): number | undefined =>
  minorVersionOf(/:([^:/@]+)(@|$)/.exec(containerOf(pod, 'istio-proxy')?.image ?? '')?.[1]);

export const oldestIstioOf = (pods: readonly Pod[]): number | undefined => min(pods, istioVersionOf);

function meshOf(pod: Pod, { namespaces }: Inventory): Router | undefined {
  const { namespace, labels, annotations } = pod.metadata;
  if (containerOf(pod, 'linkerd-proxy')) return 'linkerd';
  if (containerOf(pod, 'istio-proxy') || annotations.has('sidecar.istio.io/status')) return 'istio';
  const mode =
    labels.get('istio.io/dataplane-mode') ??
    namespaces?.find(({ metadata }) => metadata.name === namespace)?.metadata.labels.get('istio.io/dataplane-mode');
  return annotations.get('ambient.istio.io/redirection') === 'enabled' || mode === 'ambient' ? 'ambient' : undefined;
}

const runs = ({ pods }: Inventory, name: RegExp): boolean => pods.some(({ metadata }) => name.test(metadata.name));

/** For pods that show no mesh. `doubt` is set when the router is an assumption. */
function defaultRouter(inventory: Inventory, observer: Observer | undefined): { router: Router; doubt?: string } {
  const isMeshed = inventory.pods.some((pod) => meshOf(pod, inventory));
  if (!isMeshed && (observer === 'istio' || observer === 'linkerd'))
    return { router: observer, doubt: `No pod shows a mesh's proxy, but the metrics are ${observer}'s` };
  if (runs(inventory, /^kube-proxy-/)) return { router: 'kube-proxy' };
  const doubt = runs(inventory, /^(cilium|anetd)-/)
    ? 'Cilium runs in place of kube-proxy, and routes like it only with `loadBalancer.serviceTopology` on'
    : 'No kube-proxy pod was seen';
  return { router: 'kube-proxy', doubt };
}

export class Routers {
  readonly #inventory: Inventory;
  readonly #default: { router: Router; doubt?: string };

  constructor(inventory: Inventory, observer: Observer | undefined, stated: Router | undefined) {
    this.#inventory = inventory;
    this.#default = stated ? { router: stated } : defaultRouter(inventory, observer);
  }

  of(sender: Pod): Router {
    return meshOf(sender, this.#inventory) ?? this.#default.router;
  }

  warningsOn(senders: readonly Pod[]): Warning[] {
    const { router, doubt } = this.#default;
    if (!doubt || senders.every((pod) => meshOf(pod, this.#inventory))) return [];
    const detail = `${doubt}. Berth assumed that ${router} routes the traffic. If not, set --router.`;
    return [{ code: 'assumed-router', detail, subjects: [router] }];
  }
}
