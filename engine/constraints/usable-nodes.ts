import { range } from 'd3-array';
import { exceeds } from '../lib/tolerance.ts';
import type { Model } from '../model/model.ts';
import type { AllowRule } from '../model/rule.ts';
import { Domains } from './domains.ts';

/** Telling which nodes are too small for which components may take this much work at most. */
const FIT_WORK = 1e7;

/** The model with a hard rule for each component that some node is too small for. */
export function withSizesAsRules(model: Model): Model {
  const { resources, nodes, components } = model;
  if (resources.length === 0 || components.length * nodes.count > FIT_WORK) return model;
  const rules = components.flatMap((tasks): AllowRule[] => {
    const fits = (node: number): boolean =>
      resources.every(({ demand, capacity }) => !exceeds(demand[tasks.first], capacity[node]));
    const allowed = new Uint8Array(nodes.count).map((_, node) => Number(fits(node)));
    if (tasks.count === 0 || !allowed.includes(0)) return [];
    return [{ kind: 'allow', index: -1, type: 'require', soft: false, label: '', tasks, nodes: allowed, slot: null }];
  });
  return { ...model, rules: [...model.rules, ...rules] };
}

/** The nodes on which a worker would be of use. */
export class UsableNodes {
  /** The nodes with a free slot and free cores on which some task could run. A worker anywhere else is wasted. */
  readonly nodes: readonly number[];
  /** By node: its weight if it is usable, else 0. */
  readonly weight: Float64Array;
  /** Whether CPU can be overloaded: it was observed, and the nodes give their cores. */
  readonly weighsUtilisation: boolean;

  constructor(model: Model) {
    const { nodes, snapshots } = model;
    const domains = new Domains(withSizesAsRules(model));
    const own = [...new Set(domains.indexOf)].map((index) => domains.distinct[index]);
    const open = range(nodes.count).filter((node) => own.some((domain) => domain.nodes[node]));
    const withCores = open.filter((node) => nodes.weight[node] > 0);
    this.nodes = withCores.length > 0 ? withCores : open;
    this.weight = new Float64Array(nodes.count);
    for (const node of this.nodes) this.weight[node] = nodes.weight[node] || 1;
    this.weighsUtilisation = nodes.cores[0] < Infinity && snapshots.some(({ cpu }) => cpu !== null);
  }
}
