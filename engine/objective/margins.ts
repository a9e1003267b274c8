import { sum } from 'd3-array';
import type { Goal } from '../../schemas/options.ts';
import { exceeds } from '../lib/tolerance.ts';
import { balanceExcessesOf } from '../measure/balance.ts';
import { overloadSharesOf } from '../measure/overload.ts';
import { placedOnly } from '../measure/placed.ts';
import type { Model, Settings } from '../model/model.ts';
import type { Solution } from './objective.ts';
import { ORDER, type Score, type TermName } from './order.ts';

// The order of preference with margins, for deciding whether to leave a placement that is running.

/** A placement's score, and the parts of it that `slack` applies to. */
export interface Standing {
  readonly score: Score;
  /** How far each limit is passed, as a share of the capacity or of the fair load. Largest first. */
  readonly excesses: Readonly<Record<'overload' | 'balanceExcess', readonly number[]>>;
}

export function standingOf(model: Model, solution: Solution): Standing {
  const running = placedOnly(model, solution.slotOf);
  const largestFirst = (excesses: number[]): number[] => excesses.sort((a, b) => b - a);
  return {
    score: solution.score,
    excesses: {
      overload: largestFirst(overloadSharesOf(running, solution.slotOf)),
      balanceExcess: largestFirst(balanceExcessesOf(running, solution)),
    },
  };
}

/** Null when the difference is within the margin. */
type Change = 'better' | 'worse' | null;
type Margin = (term: TermName, before: Standing, after: Standing, settings: Settings) => Change;

const anyDifference: Margin = (term, { score: before }, { score: after }) =>
  after[term] === before[term] ? null : after[term] < before[term] ? 'better' : 'worse';

/**
 * Only the goal's own measure is worth a restart, and only for `minGain`. That is a share of the higher of two costs or
 * prices. It is a share of the lower of two throughputs, and so of the lower `bottleneckLoad`, which is their inverse.
 */
function byMinGain(goal: Goal): Margin {
  return (term, { score: before }, { score: after }, settings) => {
    if (settings.goal !== goal) return null;
    const isClearlyLess = (low: number, high: number): boolean =>
      exceeds(high, low) && !exceeds(settings.minGain, (high - low) / (goal === 'throughput' ? low : high));
    if (isClearlyLess(after[term], before[term])) return 'better';
    return isClearlyLess(before[term], after[term]) ? 'worse' : null;
  };
}

/**
 * Noise puts many workers a little over a limit, and their sum would pass any margin in a large job. So a gain counts only
 * if a single excess falls by more than `slack`, taking both lists by size. A loss counts in the sum or in the worst.
 */
function bySlack(kind: keyof Standing['excesses']): Margin {
  return (term, before, after, { slack }) => {
    const [was, is] = [before.excesses[kind], after.excesses[kind]];
    const isClearlyMore = (high = 0, low = 0): boolean => exceeds(1 + high, 1 + low + slack);
    if (isClearlyMore(is[0], was[0]) || isClearlyMore(sum(is), sum(was))) return 'worse';
    const isRelieved = was.some((excess, at) => isClearlyMore(excess, is[at]));
    return isRelieved && !exceeds(after.score[term], before.score[term]) ? 'better' : null;
  };
}

/** By term: the difference that is worth restarting a job for. Null where none is. */
const MARGINS: Readonly<Record<TermName, Margin | null>> = {
  hardExcess: anyDifference,
  unplaced: anyDifference,
  wastedWorkers: null,
  sharingWorkers: null,
  disproportion: null,
  overload: bySlack('overload'),
  packedNodes: anyDifference,
  balanceExcess: bySlack('balanceExcess'),
  softBroken: anyDifference,
  bottleneckLoad: byMinGain('throughput'),
  price: byMinGain('price'),
  cost: byMinGain('traffic'),
  restarts: null,
  moves: null,
  contention: null,
};

export interface Difference {
  readonly term: TermName;
  readonly isBetter: boolean;
}

/** The first term on which `after` differs from `before` by more than the margin. */
export function decisiveDifference(settings: Settings, before: Standing, after: Standing): Difference | null {
  for (const term of ORDER) {
    const change = MARGINS[term]?.(term, before, after, settings);
    if (change) return { term, isBetter: change === 'better' };
  }
  return null;
}
