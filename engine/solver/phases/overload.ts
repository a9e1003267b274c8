import { max, sum } from 'd3-array';
import type { Steps } from '../../lib/steps.ts';
import { exceeds, excessOver } from '../../lib/tolerance.ts';
import { linkOverloadsOf } from '../../measure/links.ts';
import { cpuLimitOf, cpuOverloadsOf } from '../../measure/overload.ts';
import type { Model } from '../../model/model.ts';
import { workersByNode } from '../../model/network.ts';
import type { Objective, Solution } from '../../objective/objective.ts';
import { betterOf } from '../../objective/order.ts';
import { pack } from '../construct/packer.ts';
import { withLinkCap, withUtilisationCap } from '../variants.ts';

// The local search does not see overload, so it is a lazy constraint: when a result has some, the search runs again with
// caps on CPU or on links. A job that overloads nothing pays only for the measuring.

/** When `maxUtilisation` cannot be kept, these multiples of it are tried in turn. */
export const STRETCHES = [1, 1.1, 1.25, 1.6];

/** Searches a variant of the model on the same workers, with this placement to begin from. */
export type SearchAgain = (variant: Model, start: Int32Array) => Steps<Solution | null>;

/** Tries ever looser caps on observed CPU, until one can be packed or the solution is within it anyway. */
export function* relieveCpu({ model, usable }: Objective, found: Solution, again: SearchAgain): Steps<Solution> {
  const overload = sum(cpuOverloadsOf(model, found.slotOf), ({ cores }) => cores);
  if (overload === 0) return found;
  const limits = Array.from(workersByNode(model, found.workers).keys(), (node) => cpuLimitOf(model, node));
  if (!exceeds(overload, leastOverloadOf(model, limits))) return found;
  const needed = (max(model.snapshots, ({ cpu }) => sum(cpu ?? [])) ?? 0) / sum(limits);
  const reached = cpuStretchOf(model, found);
  for (const stretch of STRETCHES.map((each) => each * Math.max(1, needed))) {
    if (!exceeds(reached, stretch)) break;
    const capped = withUtilisationCap(model, usable, stretch);
    const start = yield* pack(capped, [...found.workers], ['even', 'tight']);
    if (start) return betterOf(found, yield* again(capped, start)) ?? found;
  }
  return found;
}

/** What is over all these limits together, or else what single tasks have over the largest. */
function leastOverloadOf({ snapshots }: Model, limits: readonly number[]): number {
  const largest = max(limits) ?? 0;
  return sum(snapshots, ({ cpu }) =>
    cpu
      ? Math.max(
          sum(cpu) - sum(limits),
          sum(cpu, (cores) => excessOver(cores, largest)),
        )
      : 0,
  );
}

/** The least multiple of the limits on CPU that the solution keeps within, and at least 1. */
const cpuStretchOf = (model: Model, { slotOf }: Solution): number =>
  1 + (max(cpuOverloadsOf(model, slotOf), ({ node, cores }) => cores / cpuLimitOf(model, node)) ?? 0);

/** A soft cap on the links keeps the balance. Overload outranks balance, so a hard one follows if that is not enough. */
export function* relieveLinks({ model, usable }: Objective, found: Solution, again: SearchAgain): Steps<Solution> {
  let best = found;
  for (const soft of [true, false]) {
    if (linkOverloadsOf(model, best.slotOf).length === 0) break;
    const stretch = cpuStretchOf(model, best);
    const base = usable.weighsUtilisation && stretch < Infinity ? withUtilisationCap(model, usable, stretch) : model;
    best = betterOf(best, yield* again(withLinkCap(base, 1, soft), best.slotOf)) ?? best;
  }
  return best;
}
