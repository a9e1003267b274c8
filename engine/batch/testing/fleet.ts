import { range } from 'd3-array';
import type { Node } from '../../../schemas/cluster.ts';
import type { Assignment } from '../../../schemas/plan-request.ts';
import { Random } from '../../lib/random.ts';
import { taskIdsOf } from '../../testing/requests.ts';
import type { BatchJob, BatchRequest } from '../requests.ts';

export interface Fleet {
  readonly jobs: number;
  readonly nodes: number;
  readonly seed: number;
  /** The share of all cores that the jobs are seen to use. */
  readonly load?: number;
  /** Nodes of three sizes, each with its price. */
  readonly isMixed?: boolean;
  /** The most tasks of a component. */
  readonly width?: number;
}

const SIZES = [
  { cores: 16, slots: 8, memoryMb: 32_000, pricePerHour: 0.7 },
  { cores: 8, slots: 4, memoryMb: 16_000, pricePerHour: 0.4 },
  { cores: 32, slots: 16, memoryMb: 64_000, pricePerHour: 1.5 },
];

/** Pipelines of three components on four racks, running where round robin put them, one job after another. */
export function fleetOf({ jobs, nodes: count, seed, load = 0.35, isMixed = false, width = 10 }: Fleet): BatchRequest {
  const random = new Random(seed);
  const nodes = range(count).map(
    (at): Node => ({ id: `n${at}`, rack: `r${at % 4}`, networkMbps: 1000, ...SIZES[isMixed ? random.below(3) : 0] }),
  );
  const slots = range(16).flatMap((slot) =>
    nodes.flatMap(({ id, slots = 1 }) => (slot < slots ? { node: id, slot } : [])),
  );
  const coresPerJob = (load * nodes.reduce((all, { cores = 0 }) => all + cores, 0)) / jobs;
  const job = (at: number): BatchJob & { name: string } => {
    const components = ['in', 'work', 'out'].map((id) => ({
      id,
      parallelism: width - random.below(width / 2),
      memoryMb: 256,
    }));
    const tasks = components.flatMap(taskIdsOf);
    const own = slots.splice(0, 2 + random.below(3));
    const cores = (coresPerJob * (0.4 + 1.2 * random.fraction())) / tasks.length;
    const flows = [
      { from: 'in', to: 'work', rate: 1000 + random.below(9000), bytes: 500, routing: 'local' as const },
      { from: 'work', to: 'out', rate: 1000 + random.below(9000), bytes: 200 },
    ];
    return {
      name: `job-${at}`,
      topology: { workers: Math.max(1, own.length), components },
      traffic: { flows, cpu: { in: 0.7 * cores, work: 1.5 * cores, out: 0.8 * cores } },
      current:
        own.length > 0 ? tasks.map((task, index): Assignment => ({ task, ...own[index % own.length] })) : undefined,
    };
  };
  return { cluster: { nodes }, jobs: range(jobs).map(job) };
}
