import { range, sum } from 'd3-array';
import { type Parts, someParts } from '../partition/parts.ts';
import type { SearchInput } from '../problem/input.ts';

/** A search's workers as the partitioner sees them. */
export interface PartitionInput {
  readonly parts: Parts;
  /** By part. */
  readonly slots: Int32Array;
  /** By task: the measure that the parts' limits are in. */
  readonly loads: Float64Array;
}

export function partitionInputOf(input: SearchInput): PartitionInput {
  const { model, workers } = input;
  const { loads, limits } = input.loadLimits.length > 0 ? byLoad(input) : byReservations(input);
  const node = workers.map((slot) => model.slots.node[slot]);
  const rack = node.map((index) => model.nodes.rack[index]);
  const order = new Int32Array(range(workers.length)).sort((one, other) => rack[one] - rack[other] || one - other);
  const parts = someParts(
    { count: workers.length, limits, node, rack, levelCosts: Float64Array.from(model.levelCosts) },
    order,
  );
  return { parts, slots: order.map((position) => workers[position]), loads };
}

/** The one measure that the split balances: by task, and by position in `workers`. */
interface Balance {
  readonly loads: Float64Array;
  readonly limits: Float64Array;
}

function byLoad({ model, workers, loadLimits }: SearchInput): Balance {
  const limits = new Float64Array(workers.length);
  for (const snapshot of loadLimits) {
    for (let worker = 0; worker < workers.length; worker++) limits[worker] += snapshot[worker] / loadLimits.length;
  }
  const { snapshots } = model;
  const loads = snapshots[0].load.map((_, task) => sum(snapshots, ({ load }) => load[task] / snapshots.length));
  const total = sum(loads);
  return { loads, limits: limits.map((limit) => Math.min(limit, 2 * total)) };
}

/** With balance off, the scarcest reservation takes the place of load. Without any, one worker may hold everything. */
function byReservations({ model, workers }: SearchInput): Balance {
  const nodeOf = workers.map((slot) => model.slots.node[slot]);
  const workersOn = new Int32Array(model.nodes.count);
  for (const node of nodeOf) workersOn[node]++;
  const capped = (loads: Float64Array, limitOn: (node: number) => number): Balance => {
    const total = sum(loads);
    return { loads, limits: Float64Array.from(nodeOf, (node) => Math.max(0, Math.min(total, limitOn(node)))) };
  };
  const candidates = [
    capped(new Float64Array(model.tasks.count).fill(1), () => Infinity),
    capped(model.tasks.memoryMb, () => model.workerMemoryMb),
    ...model.resources.map(({ demand, capacity }) => capped(demand, (node) => capacity[node] / workersOn[node])),
  ];
  const scarcity = ({ loads, limits }: Balance): number => sum(loads) / sum(limits) || 0;
  return candidates.reduce((scarcest, next) => (scarcity(next) > scarcity(scarcest) ? next : scarcest));
}
