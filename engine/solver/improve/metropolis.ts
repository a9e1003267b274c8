import type { Random } from '../../lib/random.ts';
import { allows, type SearchState } from '../problem/search-state.ts';
import { Penalties } from './penalties.ts';
import { proposeWorker } from './proposals.ts';
import type { Region } from './region.ts';

const SWAP_TRIES = 3;
const LOOKS_FOR_SAME_RULE = 16;
/** The work of one rule's delta. */
const RULE_WORK = 0.5;

/**
 * A Metropolis chain of moves and swaps. The acceptance test is drawn first, as an allowance of -temperature × ln(u),
 * so that most proposals are rejected on the cheap parts of their delta alone.
 */
export class MetropolisChain {
  readonly state: SearchState;
  readonly penalties: Penalties;
  private readonly region: Region;
  private readonly random: Random;
  private readonly hasFlows: boolean;
  /** Whether a move can gain only on the traffic between pairs, as long as no limit is violated. */
  private readonly onlyPairsCount: boolean;
  /** `penalties.total()` for the placement as it stands. */
  private paid = 0.5;
  /** Whether the move last tried would have broken a rule further. */
  private isBarred = false;
  /** The cost of a message that crosses every level. */
  private readonly farthest: number;
  /** Whether there are rules, restarts or `sticky` flows, whose part of a change is known for certain only by making it. */
  private readonly measures: boolean;
  /** Whether that is so of some rule, or of `maxSkew`. */
  private readonly needsTrial: boolean;

  constructor(state: SearchState, region: Region, random: Random) {
    this.region = region;
    this.state = state;
    this.random = random;
    this.penalties = new Penalties(state, region);
    this.farthest = state.problem.hierarchy.farthest;
    this.hasFlows = state.problem.flows.count > 0;
    this.needsTrial = state.constraints?.needsTrial ?? false;
    this.onlyPairsCount = !this.hasFlows && !state.replanning;
    this.measures = state.constraints !== null || state.replanning || state.sticky.any;
  }

  /** Runs for this much work, moving units drawn from the list. */
  run(units: Int32Array, work: number, temperature: number): void {
    const { state, random } = this;
    this.paid = this.measures ? this.penalties.total() : 0;
    const until = state.work + (units.length > 0 ? work : 0);
    let next = random.below(units.length);
    while (state.work < until) {
      this.step(units[next], temperature * random.exponential());
      if (++next === units.length) next = 0;
      state.work += 1 + state.takePendingWork();
    }
  }

  /** Tries to move the unit to a promising worker and, failing that, to swap it with one that is there. */
  private step(unit: number, allowance: number): void {
    const { state, random } = this;
    const { pairs, capacity } = state;
    const from = state.workerOf[unit];
    const wanted = proposeWorker(state, unit, random);
    const { open, workers } = this.region;
    const to = open[wanted] ? wanted : workers[random.below(workers.length)];
    if (to === from) return;
    if (pairs.scansPartners) state.work += this.partners(unit) >> 3;
    const pairChange = pairs.delta(unit, from, to);
    this.isBarred = false;
    if (this.attempt(unit, -1, to, pairChange, allowance - capacity.delta(unit, -1, from, to))) return;
    // Between pairs, one of a good swap's two moves is good by itself, so the swap is found from that side.
    if (this.onlyPairsCount && this.paid === 0 && pairChange > allowance && capacity.spare(from) >= 0) return;
    const others = state.unitsOn[to];
    const { twin } = state.problem;
    for (let tries = Math.min(SWAP_TRIES, others.length); tries > 0; tries--) {
      const other = this.drawOther(unit, others);
      if (twin[other] === twin[unit] && !state.replanning) continue;
      state.work += pairs.scansPartners ? 1 + (this.partners(other) >> 3) : 1;
      const bothChange = pairChange + pairs.delta(other, to, from);
      if (this.attempt(unit, other, to, bothChange, allowance - capacity.delta(unit, other, from, to))) return;
    }
  }

  /** A unit to swap with. When a rule barred the move, it is one under the same rule, since that swap leaves it as it is. */
  private drawOther(unit: number, others: readonly number[]): number {
    const first = this.random.below(others.length);
    if (!this.isBarred) return others[first];
    const { start, column } = this.state.problem.groups;
    for (
      let seen = 0, at = first;
      seen < Math.min(others.length, LOOKS_FOR_SAME_RULE);
      seen++, at = (at + 1) % others.length
    )
      if (start[others[at]] < start[others[at] + 1] && column[start[others[at]]] === column[start[unit]])
        return others[at];
    return others[first];
  }

  /** Makes the exchange if it costs less than the allowance. The slower parts of its cost are worked out last. */
  private attempt(unit: number, other: number, to: number, pairChange: number, allowance: number): boolean {
    if (!this.hasFlows && !this.measures && pairChange >= allowance) return false;
    return this.attemptInFull(unit, other, to, pairChange, allowance);
  }

  private attemptInFull(unit: number, other: number, to: number, pairChange: number, allowance: number): boolean {
    const { state, penalties } = this;
    const { problem } = state;
    const from = state.workerOf[unit];
    let left = allowance;
    if (state.replanning)
      left -= penalties.ofMoves(state.movesDelta(unit, from, to) + (other < 0 ? 0 : state.movesDelta(other, to, from)));
    const mostGain = this.farthest * (problem.flowStrength[unit] + (other < 0 ? 0 : problem.flowStrength[other]));
    // The most that the parts not yet evaluated could give back.
    let hope = !this.measures ? 0 : state.sticky.any || state.migration.restartsOverBudget > 0 ? Infinity : this.paid;
    if (pairChange - mostGain >= left + hope) return false;
    if (problem.ruleDelta && !this.needsTrial && hope < Infinity) {
      const { slots } = problem.hierarchy;
      state.work += RULE_WORK * problem.ruleDelta.evaluate(problem.groups, unit, other, slots[from], slots[to]);
      hope = penalties.ofRestarts() - penalties.ofRules(problem.ruleDelta);
      if (other < 0) this.isBarred = hope < 0;
      if (pairChange - mostGain >= left + hope) return false;
    }
    let change = pairChange;
    if (this.hasFlows) change += state.flows.delta(unit, other, from, to);
    if (other >= 0 && change < left + hope) change += state.pairs.swapCorrection(unit, other);
    if (change >= left + hope || (this.measures && !this.begin(unit, other, from, to, left - change))) return false;
    state.cost += change;
    state.finishMove(unit, from, to);
    if (other >= 0) state.finishMove(other, to, from);
    state.work += 2 + ((this.partners(unit) + (other < 0 ? 0 : this.partners(other))) >> 3);
    return true;
  }

  /** Begins the exchange, and takes it back if rules, restarts and `sticky` flows cost more than the allowance. */
  private begin(unit: number, other: number, from: number, to: number, allowance: number): boolean {
    const { state, penalties } = this;
    const { problem } = state;
    if (state.constraints) {
      state.work += 2 * (problem.tasks.start[unit + 1] - problem.tasks.start[unit]);
      if (!allows(problem, unit, to) || (other >= 0 && !allows(problem, other, from))) return false;
    }

    const restartsOver = state.migration.restartsOverBudget;
    const change = state.beginMove(unit, from, to) + (other < 0 ? 0 : state.beginMove(other, to, from));
    const moreOver = state.migration.restartsOverBudget - restartsOver;
    // Penalties are read only for an exchange that they could save.
    const paid = change - this.paid < allowance || moreOver < 0 ? penalties.total() : Number.POSITIVE_INFINITY;
    if (moreOver === 0 ? change + (paid - this.paid) < allowance : moreOver < 0) {
      this.paid = paid;
      state.cost += change;
      return true;
    }
    if (other >= 0) state.beginMove(other, from, to);
    state.beginMove(unit, to, from);
    return false;
  }

  private partners(unit: number): number {
    const { start } = this.state.problem.pairs;
    return start[unit + 1] - start[unit];
  }
}
