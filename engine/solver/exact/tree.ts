import type { Level } from '../../../schemas/primitives.ts';
import { groupedBy } from '../../lib/collections.ts';
import type { Model } from '../../model/model.ts';
import type { Symmetry } from '../symmetry.ts';

/** Some workers: one alone, or two branches. Giving a set of tasks to a branch means splitting it between the two. */
export interface Branch {
  /** Equal for branches that could trade places. */
  readonly key: string;
  readonly slots: readonly number[];
  /** The levels at which it is a whole block: a node's only worker is both. */
  readonly levels: readonly Level[];
  readonly halves: readonly [Branch, Branch] | null;
  /** Its first half is like each of the parts of its second, so the first may be given the lowest task. */
  readonly isUniform: boolean;
}

export function treeOf(model: Model, symmetry: Symmetry, workers: Int32Array): Branch {
  const nodeOf = (slot: number): number => model.slots.node[slot];
  const worker = (slot: number): Branch => ({
    key: `${symmetry.placementClassOf(nodeOf(slot))}/${symmetry.special.has(slot) ? slot : ''}`,
    slots: [slot],
    levels: ['worker'],
    halves: null,
    isUniform: false,
  });
  const node = (slots: number[]): Branch => closed(joined(slots.map(worker)), 'node');
  const rack = (slots: number[]): Branch => closed(joined(groupedBy(slots, nodeOf).map(node)), 'rack');
  return joined(groupedBy(workers, (slot) => model.nodes.rack[nodeOf(slot)]).map(rack));
}

const closed = (branch: Branch, level: Level): Branch => ({
  ...branch,
  key: `${level}[${branch.key}]`,
  levels: [...branch.levels, level],
});

function joined(branches: readonly Branch[]): Branch {
  const runs = groupedBy(branches, (branch) => branch.key).map((run) => chained(run, true));
  return chained(runs, false);
}

const chained = (branches: readonly Branch[], isUniform: boolean): Branch =>
  branches.reduceRight((second, first) => ({
    key: `(${first.key},${second.key})`,
    slots: [...first.slots, ...second.slots],
    levels: [],
    halves: [first, second],
    isUniform,
  }));
