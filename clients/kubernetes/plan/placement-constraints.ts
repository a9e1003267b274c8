// Collects the constraints on one workload's pods. Each rule narrows the allowed nodes, and a pod whose present node
// is no longer allowed is pinned there, so the present placement always satisfies them.
import type { Constraint } from '../../../schemas/constraint.ts';
import { isSpot } from '../cluster/geography.ts';
import { BETA_ZONE, domainOf, HOSTNAME, type Node, type Pod, ZONE } from '../cluster/objects.ts';
import { acceptsPod } from '../cluster/selectors.ts';
import { countBy, nodeNameOf, type Workload } from '../cluster/workloads.ts';

export type Nodes = ReadonlyMap<string, Node>;

/** The topology keys that Berth's model has a level for. */
export const LEVELS = new Map<string, 'node' | 'rack'>([
  [HOSTNAME, 'node'],
  [ZONE, 'rack'],
  [BETA_ZONE, 'rack'],
]);

/** Nodes without the key share the domain ''. */
export function domainAt(nodes: Nodes, pod: Pod, key: string): string {
  const node = nodes.get(nodeNameOf(pod));
  return (node && domainOf(node, key)) ?? '';
}

/** The label that a spot node has in the request, whichever cloud it is in. */
export const SPOT = { 'berth/spot': 'true' };

const nameOf = ({ metadata }: Node): string => metadata.name;

export class PlacementConstraints {
  readonly workload: Workload;
  /** The workload's pods that are on a known node. The nth is Berth's task `id:n`. */
  readonly pods: readonly Pod[];
  pinnedBecause: string | undefined;
  readonly #nodes: Nodes;
  #allowed: Node[];
  readonly #fixedKeys = new Set<string>();
  readonly #rules: Constraint[] = [];
  #keepsOffSpot = false;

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

  /** The nodes that a new pod may go to. */
  get allowed(): readonly Node[] {
    return this.#allowed;
  }

  /** Only the pods that are on spot nodes now may go to one. */
  keepOffSpot(): void {
    this.#keepsOffSpot = true;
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

  /** Pods on `drained` nodes may leave, even if a cordon would keep them. */
  toConstraints(drained: ReadonlySet<string>): Constraint[] {
    const component = this.workload.id;
    const allowed = new Set(this.#allowed.map(nameOf));
    const mustStay = (pod: Pod): boolean =>
      this.pinnedBecause !== undefined || !(allowed.has(nodeNameOf(pod)) || drained.has(nodeNameOf(pod)));
    const rules = this.pinnedBecause === undefined ? [...this.#rules, ...this.#spotRules()] : [];
    if (this.#fixedKeys.size === 0 && !this.pods.some(mustStay))
      return allowed.size === this.#nodes.size
        ? rules
        : [...rules, { type: 'require', component, nodes: [...allowed] }];
    const ofTasks = this.pods.map((pod, at): Constraint => {
      const task = `${component}:${at}`;
      if (mustStay(pod)) return { type: 'pin', task, node: nodeNameOf(pod) };
      return { type: 'require', task, nodes: this.#sameDomains(pod).map(nameOf) };
    });
    return [...rules, ...ofTasks];
  }

  #spotRules(): Constraint[] {
    if (!this.#keepsOffSpot || !this.#allowed.some(isSpot)) return [];
    const component = this.workload.id;
    const tasks = this.pods.flatMap((pod, at) => {
      const node = this.#nodes.get(nodeNameOf(pod));
      return node && isSpot(node) ? [] : [`${component}:${at}`];
    });
    if (tasks.length === this.pods.length) return [{ type: 'avoid', component, labels: SPOT }];
    return tasks.map((task) => ({ type: 'avoid', task, labels: SPOT }));
  }

  #sameDomains(pod: Pod): Node[] {
    return this.#allowed.filter((node) =>
      [...this.#fixedKeys].every((key) => (domainOf(node, key) ?? '') === domainAt(this.#nodes, pod, key)),
    );
  }
}
