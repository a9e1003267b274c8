import type { Node } from '../../../schemas/cluster.ts';
import { entryOf } from '../../model/read-cluster.ts';
import { CORES, CPU, MEMORY, RECEIVED, SENT, type Site } from './site.ts';
import { totalOf, type Worker } from './workers.ts';

export type Busy = NonNullable<Node['busy']>;

/** What these workers of one node take of it. */
export function busyOf(site: Site, workers: readonly Worker[]): Busy {
  const taken = totalOf(site.dimensions, workers);
  const named = site.resources.flatMap((name, at) =>
    CPU + at > MEMORY && taken[CPU + at] > 0 ? [[name, taken[CPU + at]]] : [],
  );
  return {
    slots: workers.map(({ slot }) => slot),
    cores: taken[CPU],
    memoryMb: taken[MEMORY],
    resources: Object.fromEntries(named),
    observedCores: taken[CORES],
    sentMbps: taken[SENT],
    receivedMbps: taken[RECEIVED],
  };
}

/** All the slots of both, and `join` of each amount. An amount that `b` lacks stays as `a` has it. */
export function joined(a: Busy, b: Busy, join: (a: number, b: number) => number): Busy {
  const busy: Busy = { ...a, slots: [...new Set([...(a.slots ?? []), ...(b.slots ?? [])])].sort((x, y) => x - y) };
  for (const field of ['cores', 'memoryMb', 'observedCores', 'sentMbps', 'receivedMbps'] as const)
    if (b[field]) busy[field] = join(a[field] ?? 0, b[field]);
  for (const [name, amount] of Object.entries(b.resources ?? {}))
    busy.resources = { ...busy.resources, [name]: join(entryOf(a.resources, name) ?? 0, amount) };
  return busy;
}

/** The node with what other jobs take added to its `busy`, for a job with this `maxUtilisation`. */
export function withOthers(node: Node, others: Busy, maxUtilisation: number): Node {
  const { busy: outside = {}, slots = 1, cores = Infinity, memoryMb = Infinity } = node;
  // Cores that are reserved from outside stay out of reach of the jobs together, not only of each alone.
  const observedCores = Math.max(outside.observedCores ?? 0, maxUtilisation * (outside.cores ?? 0));
  const own = { ...others, slots: others.slots?.filter((slot) => slot < slots) };
  const busy = joined(others.observedCores ? { ...outside, observedCores } : outside, own, (a, b) => a + b);
  // Sums may pass a capacity, by the tolerance or because `current` does, and `busy` may not.
  if (others.cores) busy.cores = Math.min(busy.cores ?? 0, cores);
  if (others.memoryMb) busy.memoryMb = Math.min(busy.memoryMb ?? 0, memoryMb);
  for (const name of Object.keys(others.resources ?? {}))
    busy.resources = {
      ...busy.resources,
      [name]: Math.min(entryOf(busy.resources, name) ?? 0, entryOf(node.resources, name) ?? 0),
    };
  return { ...node, busy };
}
