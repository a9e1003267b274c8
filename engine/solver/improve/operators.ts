import { sum } from 'd3-array';
import { isBetter, type Score } from '../../objective/order.ts';
import type { Problem } from '../problem/problem.ts';

const FIRST_HEAT = 0.05;
const HEAT_STEP = 1.25;
/** A round that loses more of its region's cost than this was too hot. */
const TOLERABLE_LOSS = 0.1;
/** No round counts as gaining more than this share of the cost, or the first rounds would decide all. */
const MOST_GAIN = 0.01;
/** An operator with the mean gain for its work has its share raised by this multiple. */
const ADAPTIVITY = 2;
/** About the work, for each unit, of one round over all workers. */
const GLOBAL_ROUND_WORK = 40;
/** A move budget is shared by all workers, so only a round over all of them can shift it to where it buys most. */
const GLOBAL_SHARE_UNDER_BUDGET = 10;
/** With more units than this on the mean worker, they are small enough that moves and swaps can pack them. */
const MOST_UNITS_TO_REPACK = 12;

/** A way to vary a placement. */
export interface OperatorKind {
  /** What moves. `crossover` clusters only units that are together in a second placement too; `workers` trades whole ones. */
  readonly moves: 'units' | 'clusters' | 'crossover' | 'workers';
  /** Where: among workers with traffic between them, those where cost arises, or all. */
  readonly region: 'related' | 'costly' | 'everywhere';
  readonly method: 'anneal' | 'repack';
  /** Its share of the work, before it has shown what it gains. */
  readonly share: number;
}

export interface Operator extends OperatorKind {
  /** Its temperature, which is steered to where it just begins to lose ground, since colder finds nothing new. */
  heat: number;
  work: number;
  gain: number;
}

function kindsFor({ input, count, dimensions, hierarchy }: Problem): OperatorKind[] {
  const global = input.model.settings.maxMoves < count ? GLOBAL_SHARE_UNDER_BUDGET : 1;
  const isPacking = dimensions.some(({ hard }) => hard) && count <= MOST_UNITS_TO_REPACK * hierarchy.workers;
  const kinds: OperatorKind[] = [
    { moves: 'units', region: 'costly', method: 'anneal', share: 1 },
    { moves: 'clusters', region: 'costly', method: 'anneal', share: 2 },
    { moves: 'units', region: 'related', method: 'anneal', share: 0.7 },
    { moves: 'clusters', region: 'related', method: 'anneal', share: 1.5 },
    { moves: 'crossover', region: 'everywhere', method: 'anneal', share: global },
    { moves: 'clusters', region: 'everywhere', method: 'anneal', share: 1.5 * global },
    { moves: 'units', region: 'everywhere', method: 'anneal', share: (global - 1) / 2 },
    { moves: 'workers', region: 'everywhere', method: 'anneal', share: 0.7 },
    { moves: 'units', region: 'costly', method: 'repack', share: isPacking ? 2 : 0 },
    { moves: 'clusters', region: 'costly', method: 'repack', share: isPacking ? 2 : 0 },
  ];
  return kinds.filter(({ share }) => share > 0);
}

/**
 * Adaptive operator selection, as in Ropke and Pisinger's ALNS. Rounds differ a hundredfold in work, so it shares out
 * work, not draws: the next operator is the one furthest behind its share.
 */
export class Operators {
  private readonly all: readonly Operator[];
  private readonly globalRoundWork: number;

  constructor(problem: Problem) {
    this.all = kindsFor(problem).map((kind) => ({ ...kind, heat: FIRST_HEAT, work: 0, gain: 0 }));
    this.globalRoundWork = GLOBAL_ROUND_WORK * problem.count;
  }

  /** The temperature at which single units are annealed. */
  get unitHeat(): number {
    return this.all[0].heat;
  }

  next(canCross: boolean): Operator {
    const meanYield = sum(this.all, ({ gain }) => gain) / sum(this.all, ({ work }) => work);
    const lead = ({ moves, region, share, work, gain }: Operator): number => {
      if (moves === 'crossover' && !canCross) return Infinity;
      const earned = share * (1 + ((ADAPTIVITY * gain) / work / meanYield || 0));
      return (work + (region === 'everywhere' ? this.globalRoundWork : 0)) / earned;
    };
    return this.all.reduce((next, operator) => (lead(operator) < lead(next) ? operator : next));
  }

  /** Learns from a round that took this work and covered this share of the workers. */
  record(operator: Operator, before: Score, after: Score, work: number, coverage: number): void {
    const wasTooHot = after.cost > before.cost * (1 + TOLERABLE_LOSS * coverage);
    operator.heat = wasTooHot ? Math.max(1e-4, operator.heat / HEAT_STEP) : Math.min(1, operator.heat * HEAT_STEP);
    operator.work += work;
    if (after.cost < before.cost && isBetter(after, before))
      operator.gain += Math.min(MOST_GAIN, 1 - after.cost / before.cost);
  }
}
