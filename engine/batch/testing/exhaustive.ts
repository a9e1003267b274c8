import { range, sum } from 'd3-array';
import type { Node } from '../../../schemas/cluster.ts';
import { Random } from '../../lib/random.ts';
import type { BatchJob, BatchRequest } from '../requests.ts';

const KINDS = [
  { cores: 8, memoryMb: 16, slots: 4, pricePerHour: 4 },
  { cores: 4, memoryMb: 16, slots: 3, pricePerHour: 3 },
  { cores: 16, memoryMb: 24, slots: 6, pricePerHour: 9 },
];

/** Jobs of one task, each running on a node of its own, with as many kinds of node as asked for and two idle ones of each. */
export function smallPacking(seed: number, jobs: number, kinds: number): BatchRequest {
  const random = new Random(seed);
  const nodes = range(jobs + 2 * kinds).map(
    (at): Node => ({ id: `n${at}`, ...KINDS[at < jobs ? random.below(kinds) : at % kinds] }),
  );
  const job = (at: number): BatchJob => ({
    topology: { components: [{ id: 't', cpu: 1 + random.below(kinds > 1 ? 4 : 5), memoryMb: 1 + random.below(10) }] },
    current: [{ task: 't:0', node: `n${at}`, slot: 0 }],
  });
  return { cluster: { nodes }, jobs: range(jobs).map(job) };
}

/** The least weight of nodes that holds such jobs, by trying every way to share nodes that could still be better. */
export function leastWeightOf({ cluster: { nodes }, jobs }: BatchRequest, weightOf: (node: Node) => number): number {
  const items = jobs
    .flatMap(({ topology }) => topology?.components ?? [])
    .map(({ cpu = 0, memoryMb = 0 }) => [cpu, memoryMb, 1]);
  items.sort((a, b) => sum(b) - sum(a));
  const rooms = nodes.map(({ cores = 0, memoryMb = 0, slots = 1 }) => [cores, memoryMb, slots]);
  const held = nodes.map(() => 0);
  let best = Infinity;
  function descend(item: number, weight: number): void {
    if (weight >= best) return;
    if (item === items.length) {
      best = weight;
      return;
    }
    const tried = new Set<string>();
    for (const [node, room] of rooms.entries()) {
      const added = held[node] > 0 ? 0 : weightOf(nodes[node]);
      const key = `${room} ${added}`;
      if (tried.has(key) || room.some((amount, at) => amount < items[item][at])) continue;
      tried.add(key);
      rooms[node] = room.map((amount, at) => amount - items[item][at]);
      held[node]++;
      descend(item + 1, weight + added);
      held[node]--;
      rooms[node] = room;
    }
  }
  descend(0, 0);
  return best;
}
