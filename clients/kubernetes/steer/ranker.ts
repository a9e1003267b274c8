// Chooses, among the nodes that Kubernetes' filters have passed, one that is short of the pod's workload.
import { rollup, sum } from 'd3-array';
import { isLive, type Pod } from '../cluster/objects.ts';
import { controllerOf, countBy, workloadIdOf } from '../cluster/workloads.ts';
import type { Layout } from './layout.ts';

/** Far longer than a binding takes to show in the watch. */
const RESERVATION_MS = 30_000;

interface Reservation {
  readonly controller: string | undefined;
  readonly node: string;
  readonly until: number;
}

export class Ranker {
  /** By pod UID. The scheduler asks for the next pod before the watch shows where the last one went. */
  readonly #reservations = new Map<string, Reservation>();

  /** `pods` is by UID. Undefined leaves the choice to the scheduler. */
  choose(
    pod: Pod,
    candidates: readonly string[],
    { layout, pods, now }: { layout: Layout; pods: ReadonlyMap<string, Pod>; now: number },
  ): string | undefined {
    this.settle(pods);
    this.#reservations.delete(pod.metadata.uid);
    const planned = layout.counts.get(workloadIdOf(pod));
    if (!planned) return undefined;
    const controller = controllerOf(pod)?.uid;
    const counts = countBy(this.#nodesOfSiblings(controller, pods, now), (node) => node);
    const zonesInUse = new Set([...counts.keys()].map((node) => layout.zones.get(node)));
    const shortfall = (node: string): number => (planned.get(node) ?? 0) - (counts.get(node) ?? 0);
    // A zone without a replica comes first, so that a half-applied plan does not leave the workload in fewer zones.
    const isCovered = (node: string): number => Number(zonesInUse.has(layout.zones.get(node)));
    // Then the zone that the evicted pod has left, so that no other zone's share rises on the way.
    const zoneOf = (node: string): string | undefined => layout.zones.get(node);
    const byZone = rollup(new Set([...planned.keys(), ...counts.keys()]), (nodes) => sum(nodes, shortfall), zoneOf);
    const zoneShortfall = (node: string): number => byZone.get(zoneOf(node)) ?? 0;
    const node = candidates
      .filter((each) => shortfall(each) > 0)
      .sort(
        (a, b) =>
          isCovered(a) - isCovered(b) ||
          zoneShortfall(b) - zoneShortfall(a) ||
          shortfall(b) - shortfall(a) ||
          (a < b ? -1 : 1),
      )
      .at(0);
    if (node) this.#reservations.set(pod.metadata.uid, { controller, node, until: now + RESERVATION_MS });
    return node;
  }

  /** Only pods of the same controller count, so a rollout's new ReplicaSet fills the plan afresh. */
  *#nodesOfSiblings(controller: string | undefined, pods: ReadonlyMap<string, Pod>, now: number): Iterable<string> {
    for (const pod of pods.values())
      if (pod.spec.nodeName && isLive(pod) && controllerOf(pod)?.uid === controller) yield pod.spec.nodeName;
    for (const [uid, reservation] of this.#reservations)
      if (reservation.until <= now) this.#reservations.delete(uid);
      else if (reservation.controller === controller) yield reservation.node;
  }

  /** Ends the reservations of bound pods. Call it on each change, or a pod that came and went would keep its place. */
  settle(pods: ReadonlyMap<string, Pod>): void {
    for (const uid of this.#reservations.keys()) if (pods.get(uid)?.spec.nodeName) this.#reservations.delete(uid);
  }
}
