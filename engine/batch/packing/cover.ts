import { range, sum } from 'd3-array';
import { descending } from '../../lib/collections.ts';

// A lower bound for packing into unequal bins: the surrogate relaxation of covering the total demand. Any weighing of the
// dimensions makes it a fractional knapsack, which a greedy pass solves. Multiplicative updates look for the best one.

const ROUNDS = 60;

export interface Cover {
  /** No set of nodes that holds the demand weighs less. Infinity when all together do not. */
  readonly bound: number;
  /** By node: the share of the demand that it could hold, with the dimensions weighed as for the bound. */
  readonly sizes: readonly number[];
}

/** `rooms` is by node and then by dimension. */
export function coverOf(
  rooms: readonly (readonly number[])[],
  weights: readonly number[],
  demand: readonly number[],
): Cover {
  const needed = range(demand.length).filter((at) => demand[at] > 0);
  const shares = rooms.map((room) => needed.map((at) => Math.min(1, Math.max(0, room[at]) / demand[at])));
  const sizesBy = (multipliers: readonly number[]): number[] => {
    const total = sum(multipliers);
    return shares.map((own) => own.reduce((size, share, at) => size + (share * multipliers[at]) / total, 0));
  };
  let best = { bound: 0, multipliers: needed.map(() => 1) };
  const attempt = (multipliers: number[]): number[] => {
    const { weight, parts } = greedyCover(sizesBy(multipliers), weights);
    if (weight > best.bound) best = { bound: weight, multipliers };
    return needed.map((_, at) => sum(parts, ([node, part]) => part * shares[node][at]));
  };
  let multipliers = best.multipliers;
  for (let round = 0; round < ROUNDS && needed.length > 1; round++) {
    const covered = attempt(multipliers);
    const step = 8 / (8 + round);
    multipliers = multipliers.map((each, at) => each * (1 + step * Math.max(-0.5, Math.min(0.5, 1 - covered[at]))));
  }
  for (const only of needed) attempt(needed.map((at) => Number(at === only)));
  // A dimension that does not bind still tells equal nodes apart.
  const floor = sum(best.multipliers) / 50;
  return { bound: best.bound, sizes: sizesBy(best.multipliers.map((each) => each + floor)) };
}

function greedyCover(
  sizes: readonly number[],
  weights: readonly number[],
): { weight: number; parts: [number, number][] } {
  const parts: [number, number][] = [];
  let uncovered = 1;
  let weight = 0;
  for (const node of descending(sizes.keys(), (each) => sizes[each] && sizes[each] / weights[each])) {
    if (sizes[node] === 0 || uncovered < 1e-9) break;
    const part = Math.min(1, uncovered / sizes[node]);
    parts.push([node, part]);
    uncovered -= part * sizes[node];
    weight += part * weights[node];
  }
  return { weight: uncovered < 1e-9 ? weight : Infinity, parts };
}
