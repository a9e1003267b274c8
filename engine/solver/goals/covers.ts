import { max, range, sum } from 'd3-array';
import { exceeds } from '../../lib/tolerance.ts';

/** Nodes that are interchangeable for packing, the preferred first. */
export interface NodeType {
  readonly nodes: readonly number[];
  readonly price: number;
  /** By resource: the share of the job's demand that one node holds. */
  readonly shares: readonly number[];
}

/** So many nodes of each type, and their price. */
export interface Cover {
  readonly counts: readonly number[];
  readonly price: number;
}

const MOST_BRANCHES = 20_000;
/** Bounds the depth of the recursion. */
const MOST_TYPES = 200;

/** What the job would cost on nodes of this type alone, if there were enough. */
export const priceAlone = ({ price, shares }: NodeType): number =>
  price && price * (max(shares, (share) => 1 / share) ?? 1);

/**
 * A multidimensional covering knapsack, by depth-first branch and bound: up to `wanted` sets of at most `mostNodes`
 * nodes that cost less than `limit` and hold `demand` times the job in sum, the cheapest first. It ignores that tasks
 * cannot be split, so a set is only a proposal for the packer. `types` should be in ascending order of `priceAlone`.
 */
export function cheapestCovers(
  types: readonly NodeType[],
  { demand, mostNodes, limit, wanted }: { demand: number; mostNodes: number; limit: number; wanted: number },
): Cover[] {
  const depth = Math.min(types.length, MOST_TYPES);
  const resources = range(types[0]?.shares.length ?? 0);
  // By type, then resource: the least price of a whole share, and the largest share, from that type on.
  const unitPrices = [resources.map(() => Infinity)];
  const largest = [resources.map(() => 0)];
  for (const { price, shares } of types.slice(0, depth).reverse()) {
    unitPrices.unshift(
      unitPrices[0].map((least, at) => (shares[at] > 0 ? Math.min(least, price / shares[at]) : least)),
    );
    largest.unshift(largest[0].map((most, at) => Math.max(most, shares[at])));
  }
  const covers: Cover[] = [];
  const counts = types.map(() => 0);
  let branches = MOST_BRANCHES;

  function branch(type: number, lacks: readonly number[], price: number, nodesLeft: number): void {
    const short = resources.filter((at) => exceeds(demand, demand - lacks[at]));
    const bound = price + (max(short, (at) => lacks[at] * unitPrices[type][at]) ?? 0);
    if (!exceeds(covers[wanted - 1]?.price ?? limit, bound)) return;
    if (short.length === 0 && sum(counts) > 0) {
      covers.push({ counts: [...counts], price });
      covers.sort((a, b) => a.price - b.price).splice(wanted);
      return;
    }
    if (type === depth || short.some((at) => exceeds(lacks[at], nodesLeft * largest[type][at]))) return;
    const { nodes, price: each, shares } = types[type];
    const enough = max(short, (at) => (shares[at] > 0 ? Math.ceil(lacks[at] / shares[at]) : 0)) ?? 1;
    for (let count = Math.min(enough, nodes.length, nodesLeft); count >= 0 && branches-- > 0; count--) {
      counts[type] = count;
      const left = lacks.map((lack, at) => lack - count * shares[at]);
      branch(type + 1, left, price + count * each, nodesLeft - count);
    }
    counts[type] = 0;
  }

  branch(
    0,
    resources.map(() => demand),
    0,
    mostNodes,
  );
  return covers;
}
