import type { SearchState } from '../problem/search-state.ts';
import type { Region } from './region.ts';

/** In units of the dearest placement, so that each strict price outranks all that follow it. */
const STRICT = { hard: 1e10, balance: 1e6, soft: 2, restart: 1e-10, move: 1e-13 };
/** A worker's worth of excess first costs this many times a worker's traffic, and never less than `LEAST_PRICE` of that. */
const FIRST_PRICE = 2;
const LEAST_PRICE = 0.02;
const RISE = 1.1;
const FALL = 0.95;
/** The share of the cost that the whole move budget is first taken to be worth. */
const BUDGET_WORTH = 0.3;
const MOVE_STEP = 1.02;

/**
 * What a walk pays for passing each limit. A limit that is passed gets dearer and one that holds gets cheaper, so that
 * the walk runs along the limits, and through them where a better placement lies beyond.
 */
export class Penalties {
  private hardRules = 0;
  private softRules = 0;
  private softRuleBroken = 0;
  private skew = 0;
  private moveOverBudget = 0;
  private move = 0;
  private leastPerWorker = 0;
  private leastPerTask = 0;
  private readonly state: SearchState;
  private readonly cells: Int32Array;

  constructor(state: SearchState, region: Region) {
    this.state = state;
    this.cells = state.capacity.cellsOf(region.workers);
  }

  /** Prices that rank placements as `isBetter` does. */
  makeStrict(): void {
    const { capacity, problem } = this.state;
    const { costCeiling, hierarchy } = problem;
    for (const cell of this.cells)
      capacity.penalty[cell] =
        costCeiling * (hierarchy.dimensions[cell % capacity.width].hard ? STRICT.hard : STRICT.balance);
    this.hardRules = this.moveOverBudget = costCeiling * STRICT.hard;
    this.skew = costCeiling * STRICT.balance;
    this.softRuleBroken = costCeiling * STRICT.soft * 4;
    this.softRules = costCeiling * STRICT.soft;
    this.move = costCeiling * STRICT.move;
  }

  makeLenient(): void {
    const { capacity, problem, cost } = this.state;
    const { tasks, settings } = problem.input.model;
    const scale = FIRST_PRICE * problem.costCeiling;
    for (const cell of this.cells) capacity.penalty[cell] = scale / problem.hierarchy.workers;
    this.hardRules = this.softRules = this.skew = scale / tasks.count;
    this.leastPerWorker = (LEAST_PRICE * scale) / problem.hierarchy.workers;
    this.leastPerTask = (LEAST_PRICE * scale) / tasks.count;
    this.softRuleBroken = 0;
    this.moveOverBudget = 0;
    this.state.movePenalty ||= (BUDGET_WORTH * cost + 1e-4 * problem.costCeiling) / Math.max(1, settings.maxMoves);
    this.move = Number.isFinite(settings.maxMoves) ? this.state.movePenalty : problem.costCeiling * STRICT.move;
  }

  /** Under a budget every move has one price, at which the walk spends about the budget. */
  adapt(): void {
    const { state } = this;
    const { costCeiling, input } = state.problem;
    this.adjust(RISE, FALL);
    if (!Number.isFinite(input.model.settings.maxMoves)) return;
    this.move =
      state.movesOverBudget() > 0
        ? Math.min(costCeiling, this.move * MOVE_STEP)
        : Math.max(costCeiling * 1e-9, this.move / MOVE_STEP);
    state.movePenalty = this.move;
  }

  /** Raises the price of every limit that is passed, steeply, and lowers none. */
  escalate(): void {
    if (this.moveOverBudget === 0) {
      this.moveOverBudget = this.move;
      this.move = this.state.problem.costCeiling * STRICT.move;
    }
    this.adjust(1.6, 1);
  }

  /** What this many more moves cost. */
  ofMoves(more: number): number {
    const { state } = this;
    const overBudget = state.movesOverBudget(state.migration.moves + more) - state.movesOverBudget();
    return this.moveOverBudget * overBudget + this.move * more;
  }

  /** The price now paid for rules and restarts. The restart budget has no price: it is never passed willingly. */
  total(): number {
    const { constraints, migration, problem } = this.state;
    const restarts = problem.costCeiling * STRICT.restart * migration.restarts;
    if (!constraints) return restarts;
    const { softExcess } = constraints;
    const soft = this.softRuleBroken > 0 ? softExcess / (1 + softExcess) : softExcess;
    return (
      restarts +
      this.hardRules * constraints.hardExcess +
      this.skew * constraints.skewExcess +
      this.softRules * soft +
      this.softRuleBroken * constraints.softBroken
    );
  }

  private adjust(rise: number, fall: number): void {
    const { capacity, constraints, problem } = this.state;
    const most = problem.costCeiling * STRICT.balance;
    const { cells, leastPerWorker, leastPerTask } = this;
    for (let at = 0; at < cells.length; at++) {
      const price = capacity.penalty[cells[at]];
      capacity.penalty[cells[at]] =
        capacity.over[cells[at]] > 0 ? Math.min(most, price * rise) : Math.max(leastPerWorker, price * fall);
    }
    const next = (price: number, excess: number): number =>
      excess > 0 ? Math.min(most, price * rise) : Math.max(leastPerTask, price * fall);
    if (this.moveOverBudget > 0) this.moveOverBudget = next(this.moveOverBudget, this.state.movesOverBudget());
    if (!constraints) return;
    this.hardRules = next(this.hardRules, constraints.hardExcess);
    this.softRules = next(this.softRules, constraints.softExcess);
    this.skew = next(this.skew, constraints.skewExcess);
  }
}
