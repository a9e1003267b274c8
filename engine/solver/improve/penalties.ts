import { STRICT_WEIGHTS } from '../../objective/order.ts';
import type { RuleDelta } from '../problem/rule-delta.ts';
import type { SearchState } from '../problem/search-state.ts';
import type { Region } from './region.ts';

/** A worker's worth of excess first costs this many times a worker's traffic, and never less than `LEAST_PENALTY` of that. */
const FIRST_PENALTY = 4;
const LEAST_PENALTY = 0.02;
const RISE = 1.1;
const FALL = 0.95;
/** The share of the cost that the whole move budget is first taken to be worth. */
const BUDGET_WORTH = 0.3;
const MOVE_STEP = 1.02;

/**
 * Adaptive penalties, or strategic oscillation (Glover), with a weight for each block and limit. A weight rises while
 * its limit is violated and falls while it holds, so that the search runs along the limits, and through them where a
 * better placement lies beyond.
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

  /** Penalties that follow the order of preference. */
  makeStrict(): void {
    const { capacity, problem } = this.state;
    const { costCeiling, dimensions } = problem;
    for (const cell of this.cells)
      capacity.penalty[cell] =
        costCeiling *
        (dimensions[cell % capacity.width].hard ? STRICT_WEIGHTS.hardExcess : STRICT_WEIGHTS.balanceExcess);
    this.hardRules = this.moveOverBudget = costCeiling * STRICT_WEIGHTS.hardExcess;
    this.skew = costCeiling * STRICT_WEIGHTS.balanceExcess;
    this.softRuleBroken = costCeiling * STRICT_WEIGHTS.softBroken;
    this.softRules = this.softRuleBroken / 4;
    this.move = costCeiling * STRICT_WEIGHTS.moves;
  }

  makeLenient(): void {
    const { capacity, problem, cost } = this.state;
    const { tasks, settings } = problem.input.model;
    const scale = FIRST_PENALTY * problem.costCeiling;
    for (const cell of this.cells) capacity.penalty[cell] = scale / problem.hierarchy.workers;
    this.hardRules = this.softRules = this.skew = scale / tasks.count;
    this.leastPerWorker = (LEAST_PENALTY * scale) / problem.hierarchy.workers;
    this.leastPerTask = (LEAST_PENALTY * scale) / tasks.count;
    this.softRuleBroken = 0;
    this.moveOverBudget = 0;
    this.state.movePenalty ||= (BUDGET_WORTH * cost + 1e-4 * problem.costCeiling) / Math.max(1, settings.maxMoves);
    this.move = Number.isFinite(settings.maxMoves)
      ? this.state.movePenalty
      : problem.costCeiling * STRICT_WEIGHTS.moves;
  }

  /** Under a budget every move has one penalty, a Lagrange multiplier at which the search spends about the budget. */
  adapt(): void {
    const { state } = this;
    const { costCeiling, input } = state.problem;
    this.adjust(RISE, FALL);
    if (!Number.isFinite(input.model.settings.maxMoves)) return;
    this.move =
      state.migration.movesOverBudget() > 0
        ? Math.min(costCeiling, this.move * MOVE_STEP)
        : Math.max(costCeiling * 1e-9, this.move / MOVE_STEP);
    state.movePenalty = this.move;
  }

  /** Raises the penalty of every limit that is violated, steeply, and lowers none. */
  escalate(): void {
    if (this.moveOverBudget === 0) {
      this.moveOverBudget = this.move;
      this.move = this.state.problem.costCeiling * STRICT_WEIGHTS.moves;
    }
    this.adjust(1.6, 1);
  }

  /** What this many more moves cost. */
  ofMoves(more: number): number {
    const { state } = this;
    const overBudget = state.migration.movesOverBudget(more) - state.migration.movesOverBudget();
    return this.moveOverBudget * overBudget + this.move * more;
  }

  /** The penalty now paid for rules and restarts. The restart budget has none: no move may exceed it. */
  total(): number {
    const { constraints } = this.state;
    if (!constraints) return this.ofRestarts();
    return (
      this.ofRestarts() +
      this.hardRules * constraints.hardExcess +
      this.skew * constraints.skewExcess +
      this.ofSoftExcess(constraints.softExcess) +
      this.softRuleBroken * constraints.softBroken
    );
  }

  ofRestarts(): number {
    const { migration, problem } = this.state;
    return problem.costCeiling * STRICT_WEIGHTS.restarts * migration.restarts;
  }

  /** What the move that `delta` has evaluated adds to the total. */
  ofRules({ hardExcess, softExcess, softBroken }: RuleDelta): number {
    if (softExcess === 0 && softBroken === 0) return this.hardRules * hardExcess;
    const before = this.state.constraints?.softExcess ?? 0;
    const soft = this.ofSoftExcess(before + softExcess) - this.ofSoftExcess(before);
    return this.hardRules * hardExcess + soft + this.softRuleBroken * softBroken;
  }

  /** Where a broken rule has a penalty of its own, no amount of excess may outweigh that. */
  private ofSoftExcess(excess: number): number {
    return this.softRules * (this.softRuleBroken > 0 ? excess / (1 + excess) : excess);
  }

  private adjust(rise: number, fall: number): void {
    const { capacity, constraints, problem } = this.state;
    const most = problem.costCeiling * STRICT_WEIGHTS.balanceExcess;
    const { cells, leastPerWorker, leastPerTask } = this;
    for (let at = 0; at < cells.length; at++) {
      const weight = capacity.penalty[cells[at]];
      capacity.penalty[cells[at]] =
        capacity.over[cells[at]] > 0 ? Math.min(most, weight * rise) : Math.max(leastPerWorker, weight * fall);
    }
    const next = (weight: number, excess: number): number =>
      excess > 0 ? Math.min(most, weight * rise) : Math.max(leastPerTask, weight * fall);
    if (this.moveOverBudget > 0)
      this.moveOverBudget = next(this.moveOverBudget, this.state.migration.movesOverBudget());
    if (!constraints) return;
    this.hardRules = next(this.hardRules, constraints.hardExcess);
    this.softRules = next(this.softRules, constraints.softExcess);
    this.skew = next(this.skew, constraints.skewExcess);
  }
}
