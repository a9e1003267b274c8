// Collects the constraints on one workload's pods. Each rule narrows the allowed nodes, and a pod whose present node
// is no longer allowed is pinned there, so the present placement always satisfies them.
import type { Constraint } from '../../../schemas/constraint.ts';
import { domainOf, HOSTNAME, type Node, type Pod, ZONE } from '../cluster/objects.ts';
import { acceptsPod } from '../cluster/selectors.ts';
import { countBy, nodeNameOf, type Workload } from '../cluster/workloads.ts';

export type Nodes = ReadonlyMap<string, Node>;

/** The topology keys that Berth's model has a level for. */
export const LEVELS = new Map<string, 'node' | 'rack'>([
  [HOSTNAME, 'node'],
  [ZONE, 'rack'],
]);

/** Nodes without the key share the domain ''. */
export function domainAt(nodes: Nodes, pod: Pod, key: string): string {
  const node = nodes.get(nodeNameOf(pod));
  return (node && domainOf(node, key)) ?? '';
}

export class PlacementConstraints {
  readonly workload: Workload;
  /** The workload's pods that are on a known node. The nth is Berth's task `id:n`. */
  readonly pods: readonly Pod[];
  pinnedBecause: string | undefined;
  readonly #nodes: Nodes;
  #allowed: Node[];
  readonly #fixedKeys = new Set<string>();
  readonly #rules: Constraint[] = [];

  constructor(workload: Workload, nodes: Nodes) {
    this.workload = workload;
    this.pods = workload.pods.filter((pod) => nodes.has(nodeNameOf(pod)));
    this.#nodes = nodes;
    this.#allowed = [...nodes.values()].filter((node) => acceptsPod(node, workload.pods[0]));
  }

  pin(reason: string | undefined): void {
    this.pinnedBecause ??= reason;
  }

  allowOnly(isAllowed: (node: Node) => boolean): void {
    this.#allowed = this.#allowed.filter(isAllowed);
  }

  /** Each pod may move only between nodes that have its present node's value of the topology key. */
  keepInDomain(key: string): void {
    if (key === HOSTNAME) this.pin('its spread over nodes cannot be modelled');
    this.#fixedKeys.add(key);
  }

  /** How many of the pods are now in each domain of the topology key. */
  counts(key: string): Map<string, number> {
    return countBy(this.pods, (pod) => domainAt(this.#nodes, pod, key));
  }

  spread(key: string, limits: { max?: number; atLeast?: number }): void {
    this.#rules.push({ type: 'spread', component: this.workload.id, over: LEVELS.get(key), ...limits });
  }

  keepApart(other: PlacementConstraints, key: string): void {
    this.#rules.push({ type: 'apart', components: [this.workload.id, other.workload.id], over: LEVELS.get(key) });
  }

  toConstraints(): Constraint[] {
    const component = this.workload.id;
    const allowed = new Set(this.#allowed.map(({ metadata }) => metadata.name));
    const mustStay = (pod: Pod): boolean => this.pinnedBecause !== undefined || !allowed.has(nodeNameOf(pod));
    if (this.#fixedKeys.size === 0 && !this.pods.some(mustStay))
      return allowed.size === this.#nodes.size
        ? this.#rules
        : [...this.#rules, { type: 'require', component, nodes: [...allowed] }];
    const ofTasks = this.pods.map((pod, at): Constraint => {
      const task = `${component}:${at}`;
      if (mustStay(pod)) return { type: 'pin', task, node: nodeNameOf(pod) };
      return { type: 'require', task, nodes: this.#sameDomains(pod).map(({ metadata }) => metadata.name) };
    });
    return [...this.#rules, ...ofTasks];
  }

  #sameDomains(pod: Pod): Node[] {
    return this.#allowed.filter((node) =>
      [...this.#fixedKeys].every((key) => (domainOf(node, key) ?? '') === domainAt(this.#nodes, pod, key)),
    );
  }
}
