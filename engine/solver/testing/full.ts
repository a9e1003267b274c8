import { range, sum } from 'd3-array';
import type { Constraint } from '../../../schemas/constraint.ts';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { Random } from '../../lib/random.ts';

export interface Fullness {
  readonly seed: number;
  readonly tasks: number;
  readonly nodes: number;
  /** 1 to 3: cores, then memory, then disk. */
  readonly resources: number;
  readonly hasRules: boolean;
  /** What a node has beyond what the hidden placement reserves on it, as a share of that. */
  readonly slack: number;
}

const CORES = [0.1, 0.2, 0.3, 0.5, 1, 1.5, 2, 3, 4];
const MEMORY_MB = [128, 256, 512, 768, 1024, 2048, 4096, 8192];

/** A job of lumpy tasks, on nodes that are cut to the size of a hidden random placement. */
export function fullCluster({ seed, tasks, nodes, resources, hasRules, slack }: Fullness): PlanRequest {
  const random = new Random(seed);
  const anyOf = (amounts: number[]) => amounts[random.below(amounts.length)];
  const order = [...random.permutation(tasks)].map((at) => at % nodes);
  const parts: { id: string; homes: number[]; sizes: number[] }[] = [];
  while (order.length > 0) {
    const sizes = [anyOf(CORES), anyOf(MEMORY_MB), random.below(6)].map((size, at) => (at < resources ? size : 0));
    parts.push({ id: `c${parts.length}`, homes: order.splice(0, 1 + random.below(4)), sizes });
  }
  const capacity = (node: number, at: number) =>
    (1 + slack) * sum(parts, ({ homes, sizes }) => sizes[at] * homes.filter((home) => home === node).length);
  const constraints = parts.flatMap(({ id, homes }, at): Constraint[] => {
    const other = parts[random.below(parts.length)];
    if (at % 3 === 0 && new Set(homes).size === homes.length) return [{ type: 'spread', component: id, max: 1 }];
    if (at % 3 === 1 && !other.homes.some((home) => homes.includes(home)))
      return [{ type: 'apart', components: [id, other.id] }];
    if (homes.some((home) => home % 2 !== homes[0] % 2)) return [];
    return at % 2 === 0
      ? [{ type: 'require', component: id, labels: { side: `s${homes[0] % 2}` } }]
      : [{ type: 'together', components: [id], within: 'rack' }];
  });
  return {
    cluster: {
      nodes: range(nodes).map((node) => ({
        id: `n${node}`,
        rack: `r${node % 2}`,
        labels: { side: `s${node % 2}` },
        cores: capacity(node, 0),
        memoryMb: capacity(node, 1) || 1,
        resources: { disk: capacity(node, 2) },
      })),
    },
    topology: {
      components: parts.map(({ id, homes, sizes: [cpu, memoryMb, disk] }) => ({
        id,
        parallelism: homes.length,
        cpu,
        memoryMb,
        resources: { disk },
      })),
    },
    traffic: {
      flows: parts.map(({ id }) => ({
        from: id,
        to: parts[random.below(parts.length)].id,
        rate: 1 + random.below(50) * random.below(50),
        routing: 'local',
      })),
    },
    constraints: hasRules ? constraints : [],
    options: { imbalance: null },
  };
}
