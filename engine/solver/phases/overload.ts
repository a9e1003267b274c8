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
import { linkCapOf, withLinkCap, withUtilisationCap } from '../variants.ts';

// The local search does not see overload, so it is a lazy constraint: when a result has some, the search runs again with
// caps on CPU or on links. A job that overloads nothing pays only for the measuring.

/** When `maxUtilisation` cannot be kept, these multiples of it are tried in turn. */
export const STRETCHES = [1, 1.1, 1.25, 1.6];

/** The steps of the bisection for the tightest cap on links, and the share of the work that each gets. */
const BISECTIONS = 3;
const TRIAL_SHARE = 0.2;

/** Searches a variant of the model on the same workers, with this placement to begin from and this share of the work. */
export type SearchAgain = (variant: Model, start: Int32Array, share?: number) => Steps<Solution | null>;

/** Tries ever looser caps on observed CPU, until one can be packed or the solution is within it anyway. */
export function* relieveCpu({ model, usable }: Objective, found: Solution, again: SearchAgain): Steps<Solution> {
  const overload = sum(cpuOverloadsOf(model, found.slotOf), ({ cores }) => cores);
  if (overload === 0) return found;
  const limits = Array.from(workersByNode(model, found.workers).keys(), (node) => cpuLimitOf(model, node));
  if (!exceeds(overload, leastOverloadOf(model, limits))) return found;
  const needed = (max(model.snapshots, ({ cpu }) => sum(cpu ?? [])) ?? 0) / sum(limits);
  const reached = cpuStretchOf(model, found);
  // No packing fills every node to the very brim.
  for (const stretch of needed > 1 ? STRETCHES.slice(1).map((each) => each * needed) : STRETCHES) {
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

/**
 * A soft cap on the links keeps the balance. A cap that is out of reach gives the search nothing to aim for, so if it is,
 * bisection finds a looser one. Overload outranks balance, so a hard cap has the last try.
 */
export function* relieveLinks({ model, usable }: Objective, found: Solution, again: SearchAgain): Steps<Solution> {
  let best = found;
  let reached = linkStretchOf(model, found);
  if (reached === 1) return found;
  const ofCpu = cpuStretchOf(model, found);
  const base = usable.weighsUtilisation && ofCpu < Infinity ? withUtilisationCap(model, usable, ofCpu) : model;
  function* holds(stretch: number, soft: boolean, share: number): Steps<boolean> {
    best = betterOf(best, yield* again(withLinkCap(base, stretch, soft), best.slotOf, share)) ?? best;
    reached = linkStretchOf(model, best);
    return !exceeds(reached, stretch);
  }
  if (yield* holds(1, true, 1)) return best;
  let failed = 1;
  for (let step = 0; step < BISECTIONS && exceeds(reached, failed); step++) {
    const middle = (failed + reached) / 2;
    if (!(yield* holds(middle, true, TRIAL_SHARE))) failed = middle;
  }
  if (reached > 1) yield* holds(1, false, TRIAL_SHARE);
  return best;
}

/** The least multiple of the caps on links that the solution keeps within. A link that others have filled counts as 2. */
function linkStretchOf(model: Model, { slotOf }: Solution): number {
  const excesses = linkOverloadsOf(model, slotOf).map(({ mbps, node }) => mbps / (linkCapOf(model, node) || mbps));
  return 1 + (max(excesses) ?? 0);
}
