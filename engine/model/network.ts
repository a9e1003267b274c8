// The network is a tree: workers within nodes within racks. A block is a worker, a node or a rack, and a level is all
// the blocks of one kind. Code that works by level takes the levels from here.
import { range, sum } from 'd3-array';
import type { Level } from '../../schemas/primitives.ts';
import type { Model } from './model.ts';

/** From the smallest blocks to the largest. An array "by level" is in this order. */
export const LEVELS: readonly Level[] = ['worker', 'node', 'rack'];
export const LEVEL_COUNT = 3;
export const WORKER = 0;
export const NODE = 1;
export const RACK = 2;
export const LEVEL_INDEX: Readonly<Record<Level, number>> = { worker: WORKER, node: NODE, rack: RACK };

export const byLevel = <Value>(make: (level: number) => Value): Value[] => LEVELS.map((_, level) => make(level));

/** By the number of levels that a message crosses, from none to all: what it costs. */
export function distancesOf(levelCosts: ArrayLike<number>): Float64Array {
  const distances = new Float64Array(LEVEL_COUNT + 1);
  for (let level = 0; level < LEVEL_COUNT; level++) distances[level + 1] = distances[level] + levelCosts[level];
  return distances;
}

/** The blocks of one level. */
export interface Blocks {
  readonly count: number;
  /** By slot. */
  readonly of: Int32Array;
}

export type BlocksByLevel = Readonly<Record<Level, Blocks>>;

export function blocksOf({ slots, nodes }: Pick<Model, 'slots' | 'nodes'>): BlocksByLevel {
  return {
    worker: { count: slots.count, of: slots.node.map((_, slot) => slot) },
    node: { count: nodes.count, of: slots.node },
    rack: { count: nodes.rackIds.length, of: slots.node.map((node) => nodes.rack[node]) },
  };
}

export const slotCountOf = ({ nodes }: Pick<Model, 'nodes'>, node: number): number =>
  nodes.firstSlot[node + 1] - nodes.firstSlot[node];

export const slotsOf = ({ nodes }: Pick<Model, 'nodes'>, node: number): number[] =>
  range(nodes.firstSlot[node], nodes.firstSlot[node + 1]);

export const nodesWithSlots = (model: Model): number[] =>
  range(model.nodes.count).filter((node) => slotCountOf(model, node) > 0);

/** How many blocks of the level these nodes have or are in. */
export function blockCountOf(model: Pick<Model, 'nodes'>, nodes: readonly number[], level: Level): number {
  if (level === 'worker') return sum(nodes, (node) => slotCountOf(model, node));
  return level === 'node' ? nodes.length : new Set(nodes.map((node) => model.nodes.rack[node])).size;
}

/** By node, in order of first appearance: how many of the slots it has. */
export function workersByNode({ slots }: Model, workers: Iterable<number>): Map<number, number> {
  const counts = new Map<number, number>();
  for (const slot of workers) counts.set(slots.node[slot], (counts.get(slots.node[slot]) ?? 0) + 1);
  return counts;
}
