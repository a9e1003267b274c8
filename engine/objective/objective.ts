import { differ } from '../lib/tolerance.ts';
import { overloadOf } from '../measure/overload.ts';
import type { Model, Placement } from '../model/model.ts';
import { workersByNode } from '../model/network.ts';
import type { Score } from '../solver/problem/input.ts';
import type { UsableNodes } from './usable-nodes.ts';

/** Where a placement stands in the whole order of preference. An earlier entry outranks later ones; less is better. */
export type Rank = readonly number[];

/** Positions in a rank. The three before OVERLOAD are the shortfall of the workers' shape. */
export const OVERLOAD = 3;
export const NODES = 4;
export const EXCESS = 5;
export const SOFT = 6;
export const COST = 7;
export const RESTARTS = 8;
export const MOVES = 9;

/** The search measures excess from limits that it has widened by a hair, so less than this is no difference. */
export const EXCESS_DUST = 1e-7;

/** A placement within the hard limits. */
export interface Solution extends Placement {
  readonly rank: Rank;
}

export function precedes(rank: Rank, other: Rank | undefined, length: number = rank.length): boolean {
  if (!other) return true;
  for (let at = 0; at < length; at++)
    if (differ(rank[at], other[at]) && (at !== EXCESS || Math.abs(rank[at] - other[at]) > EXCESS_DUST))
      return rank[at] < other[at];
  return false;
}

export const betterOf = (a: Solution | null, b: Solution | null): Solution | null =>
  b && precedes(b.rank, a?.rank) ? b : a;

/** The best rank that a placement on these workers could have, for all that their shape tells. */
export function rankOfWorkers(model: Model, usable: UsableNodes, workers: Iterable<number>): number[] {
  const nodes = model.settings.placement === 'pack' ? workersByNode(model, workers).size : 0;
  return [...usable.shortfallOf(workers), 0, nodes, 0, 0, 0, 0, 0];
}

export function ranked(model: Model, usable: UsableNodes, { slotOf, workers }: Placement, score: Score): Solution {
  const rank = rankOfWorkers(model, usable, workers);
  rank[OVERLOAD] = usable.weighsUtilisation ? overloadOf(model, slotOf) : 0;
  rank[EXCESS] = score.balanceExcess;
  rank[SOFT] = score.softBroken;
  rank[COST] = score.cost;
  rank[RESTARTS] = score.restarts;
  rank[MOVES] = score.moves;
  return { slotOf, workers, rank };
}
