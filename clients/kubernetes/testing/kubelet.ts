// Stands in for every node's kubelet: a bound pod gets an address and becomes ready, and a terminating one goes. No container runs.
import type { KubeApi } from '../cluster/api.ts';
import { Informer } from '../cluster/informer.ts';
import { isLive, isReady, Pod } from '../cluster/objects.ts';
import { podAddress } from './network.ts';

const RUNNING = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] };

export class Kubelet {
  readonly pods: Informer<Pod>;
  /** While set, new pods never become ready. */
  isStalled = false;
  readonly #handled = new Set<string>();
  /** By UID. */
  readonly #addresses = new Map<string, string>();

  constructor(readonly api: KubeApi) {
    this.pods = new Informer(api, '/api/v1/pods', Pod);
    this.pods.onChange(() => this.tend());
  }

  tend() {
    for (const pod of this.pods.items.values()) {
      const { namespace, name, uid, deletionTimestamp } = pod.metadata;
      const path = `/api/v1/namespaces/${namespace}/pods/${name}`;
      if (deletionTimestamp) this.#once(`stop ${uid}`, `${path}?gracePeriodSeconds=0`, { method: 'DELETE' });
      else if (pod.spec.nodeName && !isReady(pod) && !this.isStalled) {
        const ip = this.#addresses.get(uid) ?? podAddress(pod.spec.nodeName, this.#addresses.size);
        this.#addresses.set(uid, ip);
        const status = { ...RUNNING, podIP: ip, podIPs: [{ ip }] };
        this.#once(`start ${uid}`, `${path}/status`, { method: 'PATCH', body: { status } });
      }
    }
  }

  serving() {
    const ready = this.pods.all().filter((pod) => isLive(pod) && isReady(pod));
    return ready.map((pod) => ({ pod, node: pod.spec.nodeName, address: this.#addresses.get(pod.metadata.uid) }));
  }

  #once(step: string, path: string, call: object) {
    if (this.#handled.has(step)) return;
    this.#handled.add(step);
    this.api.send(path, call).catch(() => this.#handled.delete(step));
  }
}
