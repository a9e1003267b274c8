import { sum } from 'd3-array';
import { byLevel, NODE, RACK, WORKER } from '../../model/network.ts';
import { type Graph, totalLoad } from './graph.ts';

/**
 * What a graph is split into. Parts are the leaves of a tree: the parts of a node are adjacent, as are the nodes of a
 * rack, and both are numbered from 0 in order. Plain partitioning is the tree of one node.
 */
export interface Parts {
  readonly count: number;
  /** The load that each part should stay within. Loads are aimed in proportion to these. */
  readonly limits: Float64Array;
  readonly node: Int32Array;
  readonly rack: Int32Array;
  /** What an edge pays, for each unit of weight, to leave a part, a node and a rack. */
  readonly levelCosts: Float64Array;
}

/** Less is better, and `excess` outranks `cost`. */
export interface PartitionQuality {
  /** Load beyond the limits. */
  readonly excess: number;
  readonly cost: number;
}

/** Sums that differ by less than this share are equal but for rounding. */
export const ROUNDING = 1e-10;
const CUT_ONLY = Float64Array.from(byLevel((level) => Number(level === WORKER)));

export function flatParts(limits: Float64Array): Parts {
  const zeros = new Int32Array(limits.length);
  return { count: limits.length, limits, node: zeros, rack: zeros, levelCosts: CUT_ONLY };
}

/** Parts that may each carry `1 + imbalance` times their share of the graph's load. Shares are relative. */
export function partsFor(graph: Graph, shares: ArrayLike<number>, imbalance: number): Parts {
  const limits = Float64Array.from(shares);
  const allShares = sum(limits);
  const allowed = (1 + imbalance) * totalLoad(graph);
  return flatParts(limits.map((share) => allowed * (allShares > 0 ? share / allShares : 1 / limits.length)));
}

export function distance({ node, rack, levelCosts }: Parts, one: number, other: number): number {
  if (one === other) return 0;
  if (node[one] === node[other]) return levelCosts[WORKER];
  return rack[one] === rack[other]
    ? levelCosts[WORKER] + levelCosts[NODE]
    : levelCosts[WORKER] + levelCosts[NODE] + levelCosts[RACK];
}

export function qualityOf(graph: Graph, parts: Parts, partOf: Int32Array): PartitionQuality {
  const { firstEdge, neighbours, weights } = graph;
  const carried = new Float64Array(parts.count);
  let cost = 0;
  for (let vertex = 0; vertex < graph.size; vertex++) {
    const part = partOf[vertex];
    carried[part] += graph.loads[vertex];
    for (let edge = firstEdge[vertex], last = firstEdge[vertex + 1]; edge < last; edge++) {
      if (neighbours[edge] < vertex) cost += weights[edge] * distance(parts, part, partOf[neighbours[edge]]);
    }
  }
  let excess = 0;
  for (let part = 0; part < parts.count; part++) {
    if (carried[part] > parts.limits[part] * (1 + ROUNDING)) excess += carried[part] - parts.limits[part];
  }
  return { excess, cost };
}

export function outranks(one: PartitionQuality, other: PartitionQuality): boolean {
  if (Math.abs(one.excess - other.excess) > 1e-6 * other.excess) return one.excess < other.excess;
  return one.cost < other.cost * (1 - ROUNDING);
}

/** The tree that is left of the `chosen` parts, which ascend. */
export function someParts({ limits, node, rack, levelCosts }: Parts, chosen: Int32Array): Parts {
  return {
    count: chosen.length,
    limits: Float64Array.from(chosen, (part) => limits[part]),
    node: numberRuns(chosen.map((part) => node[part])),
    rack: numberRuns(chosen.map((part) => rack[part])),
    levelCosts,
  };
}

/** Numbers the runs of equal values from 0. */
function numberRuns(values: Int32Array): Int32Array {
  let run = 0;
  return values.map((value, i) => (i > 0 && value !== values[i - 1] ? ++run : run));
}
