// `topology-mode: Auto` allots a Service's endpoints to zones in proportion to the zones' CPU, so a zone that is short
// of them borrows from others. The rules are those of `topologycache` in Kubernetes' EndpointSlice controller.
import { greatest, rollup, sum } from 'd3-array';
import { type Geography, isControlPlane } from '../cluster/geography.ts';
import type { Node } from '../cluster/objects.ts';

/** The controller writes no hints if an endpoint would get this many times its share. */
const MOST_LOAD = 1.2;

const isCounted = (node: Node): boolean =>
  !isControlPlane(node) && node.status.conditions.some(({ type, status }) => type === 'Ready' && status === 'True');

const cpuByZone = new WeakMap<Geography, ReadonlyMap<string, number>>();

function cpuOf(geography: Geography): ReadonlyMap<string, number> {
  const cpu =
    cpuByZone.get(geography) ??
    rollup(
      [...geography.nodes.values()].filter(isCounted),
      (nodes) => sum(nodes, ({ status }) => status.allocatable.get('cpu')),
      ({ metadata }) => geography.zoneOf(metadata.name),
    );
  cpuByZone.set(geography, cpu);
  return cpu;
}

/** By the zone that sends: how many endpoints of each zone serve it. Undefined when there would be no hints. */
export function allotHints(
  endpoints: ReadonlyMap<string, number>,
  geography: Geography,
): Map<string, Map<string, number>> | undefined {
  const cpu = cpuOf(geography);
  if (cpu.size < 2 || cpu.has('') || endpoints.has('')) return undefined;
  const [count, allCpu] = [sum(endpoints.values()), sum(cpu.values())];
  const zones = [...cpu].map(([zone, cores]) => {
    const fair = (cores / allCpu) * count;
    const fewest = Math.ceil(fair * (1 / MOST_LOAD));
    return { zone, fewest, surplus: (endpoints.get(zone) ?? 0) - Math.max(fair, fewest) };
  });
  if (sum(zones, ({ fewest }) => fewest) > count) return undefined;
  const allotted = new Map(zones.map(({ zone }) => [zone, new Map([[zone, endpoints.get(zone) ?? 0]])]));
  const add = (user: string, home: string, change: number): unknown =>
    allotted.get(user)?.set(home, (allotted.get(user)?.get(home) ?? 0) + change);
  for (;;) {
    const giver = greatest(zones, ({ surplus }) => surplus) ?? zones[0];
    const taker = greatest(zones, ({ surplus }) => -surplus) ?? zones[0];
    const gaps = [giver.surplus, -taker.surplus];
    if (Math.max(...gaps) < 1 || Math.min(...gaps) < 0.5) return allotted;
    add(giver.zone, giver.zone, -1);
    add(taker.zone, giver.zone, 1);
    giver.surplus--;
    taker.surplus++;
  }
}
