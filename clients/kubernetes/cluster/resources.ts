// What a pod takes of its node, counted as the scheduler counts it.
import { hasFinished, type Node, type Pod } from './objects.ts';

/** By resource name: cores, bytes or pieces. */
export type Amounts = ReadonlyMap<string, number>;

const ROUNDING = 1e-9;

function combine(all: readonly Amounts[], join: (a: number, b: number) => number): Map<string, number> {
  const result = new Map<string, number>();
  for (const amounts of all)
    for (const [name, amount] of amounts) result.set(name, join(result.get(name) ?? 0, amount));
  return result;
}

export const sumAmounts = (all: readonly Amounts[]): Map<string, number> => combine(all, (a, b) => a + b);
export const maxAmounts = (all: readonly Amounts[]): Map<string, number> => combine(all, Math.max);

/** While a container is resized in place, its node holds the larger of what it had and what it asks for. */
function requestsOfContainer({ status }: Pod, { name, resources }: Pod['spec']['containers'][number]): Amounts {
  const now = [...status.containerStatuses, ...status.initContainerStatuses].find((each) => each.name === name);
  return now ? maxAmounts([resources.requests, now.resources.requests, now.allocatedResources]) : resources.requests;
}

/** Init containers run one at a time, each beside the sidecars declared before it. */
function countRequests(pod: Pod): Amounts {
  const { spec } = pod;
  const sidecars: Amounts[] = [];
  const starts: Amounts[] = [];
  for (const container of spec.initContainers)
    if (container.restartPolicy === 'Always') sidecars.push(requestsOfContainer(pod, container));
    else starts.push(sumAmounts([...sidecars, container.resources.requests]));
  const running = sumAmounts([...sidecars, ...spec.containers.map((container) => requestsOfContainer(pod, container))]);
  const peak = new Map([...maxAmounts([running, ...starts]), ...spec.resources.requests, ['pods', 1]]);
  return sumAmounts([peak, spec.overhead]);
}

const counted = new WeakMap<Pod, Amounts>();

export function requestsOf(pod: Pod): Amounts {
  const requests = counted.get(pod) ?? countRequests(pod);
  counted.set(pod, requests);
  return requests;
}

/** By node name: what its pods take. */
export function usageOf(pods: Iterable<Pod>, needsOf: (pod: Pod) => Amounts = requestsOf): Map<string, Amounts> {
  const usage = new Map<string, Amounts>();
  for (const pod of pods) {
    const node = pod.spec.nodeName;
    if (node && !hasFinished(pod)) usage.set(node, sumAmounts([usage.get(node) ?? new Map(), needsOf(pod)]));
  }
  return usage;
}

export const hasRoom = (node: Node, used: Amounts | undefined, pod: Pod): boolean =>
  [...requestsOf(pod)].every(
    ([name, amount]) =>
      amount === 0 || amount + (used?.get(name) ?? 0) <= (node.status.allocatable.get(name) ?? 0) + ROUNDING,
  );
