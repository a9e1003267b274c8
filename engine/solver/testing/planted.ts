import type { Node } from '../../../schemas/cluster.ts';
import type { Constraint } from '../../../schemas/constraint.ts';
import type { Assignment, PlanRequest } from '../../../schemas/plan-request.ts';
import type { Component } from '../../../schemas/topology.ts';
import { Random } from '../../lib/random.ts';

export interface Planting {
  readonly seed: number;
  readonly components: number;
  /** The nodes that the hidden placement uses. */
  readonly nodes: number;
  /** Nodes that it leaves empty. */
  readonly idle?: number;
  readonly slots?: number;
  /** What a node has beyond what the hidden placement reserves on it, as a share of that. */
  readonly slack: number;
  /** Whether the job may have no more workers than the hidden placement uses. */
  readonly capsWorkers?: boolean;
}

const RACKS = 3;
const range = (count: number) => Array.from({ length: count }, (_, index) => index);

/** A request with a hidden placement, around which capacities and rules of many kinds are drawn tight. */
export function planted({ seed, components: count, nodes: used, idle = 0, slots = 1, slack, capsWorkers }: Planting) {
  const random = new Random(seed);
  const nodeIds = [...random.permutation(used + idle)];
  const components = range(count).map((index) => ({
    id: `c${index}`,
    parallelism: 1 + random.below(8),
    cpu: (1 + random.below(10)) / 4,
    memoryMb: 128 * (1 + random.below(12)),
    ...(index % 13 === 5 && { resources: { gpu: 1 } }),
  })) satisfies Component[];
  const homes = components.map(({ parallelism }, index) => {
    const first = random.below(used);
    return range(parallelism).map(
      (task) => nodeIds[index % 5 === 0 ? first : index % 5 < 3 ? (first + task) % used : random.below(used)],
    );
  });
  const hidden: Assignment[] = components.flatMap(({ id }, index) =>
    homes[index].map((node, task) => ({ task: `${id}:${task}`, node: `n${node}`, slot: index % slots })),
  );
  const reserved = (node: number, amountOf: (component: (typeof components)[number]) => number) =>
    components.reduce(
      (sum, component, index) => sum + amountOf(component) * homes[index].filter((home) => home === node).length,
      0,
    );
  const nodes = range(used + idle).map(
    (node): Node => ({
      id: `n${node}`,
      rack: `r${node % RACKS}`,
      slots,
      cores: (reserved(node, ({ cpu }) => cpu) || 4) * (1 + slack),
      memoryMb: (reserved(node, ({ memoryMb }) => memoryMb) || 2048) * (1 + slack),
      resources: { gpu: reserved(node, ({ resources }) => resources?.gpu ?? 0) },
      labels: { pool: `p${node % 4}` },
    }),
  );
  const flows = range(3 * count).map(() => ({
    from: `c${random.below(count)}`,
    to: `c${random.below(count)}`,
    rate: 1 + random.below(100) * random.below(100),
  }));
  const workers = capsWorkers ? new Set(hidden.map(({ node, slot }) => `${node}/${slot}`)).size : undefined;
  const constraints = homes.flatMap((_, index) => rulesKeptBy(homes, index, random));
  const request: PlanRequest = {
    cluster: { nodes },
    topology: { workers, components },
    traffic: { flows },
    constraints,
  };
  return { request, hidden };
}

function rulesKeptBy(homes: number[][], index: number, random: Random): Constraint[] {
  const own = homes[index];
  const component = `c${index}`;
  const mostIn = (blocks: number[]) =>
    Math.max(...blocks.map((block) => blocks.filter((other) => other === block).length));
  const rules: Constraint[] = [];
  if (index % 5 === 0) {
    const mate = homes.findIndex((other, at) => at > index && other.every((node) => node === own[0]));
    rules.push({ type: 'together', components: mate < 0 ? [component] : [component, `c${mate}`] });
  }
  if (index % 5 === 1) rules.push({ type: 'spread', component, max: mostIn(own) });
  if (index % 5 === 2)
    rules.push({ type: 'spread', component, over: 'rack', max: mostIn(own.map((node) => node % RACKS)) });
  if (index % 5 === 3) rules.push({ type: 'spread', component, atLeast: new Set(own).size });
  if (index % 7 === 0)
    rules.push({ type: 'require', component, labels: { pool: [...new Set(own.map((node) => `p${node % 4}`))] } });
  if (index % 17 === 4) rules.push({ type: 'pin', task: `${component}:0`, node: `n${own[0]}` });
  const other = random.below(homes.length);
  if (index % 2 === 0 && !homes[other].some((node) => own.includes(node)))
    rules.push({ type: 'apart', components: [component, `c${other}`] });
  return rules;
}
