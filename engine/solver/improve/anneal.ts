import type { Random } from '../../lib/random.ts';
import { isBetter, type Score } from '../../objective/order.ts';
import type { Problem } from '../problem/problem.ts';
import type { SearchState } from '../problem/search-state.ts';
import { MetropolisChain } from './metropolis.ts';
import type { Region } from './region.ts';

export interface Candidate {
  /** By unit. */
  readonly workerOf: Int32Array;
  readonly score: Score;
}

export interface Cooling {
  /** The first temperature, over the mean strength of the region's units. */
  readonly heat: number;
  /** The first temperature over the last. */
  readonly range: number;
  /** The work that each unit gets. */
  readonly sweeps: number;
  /** Never trade a limit for cost, even on the way. */
  readonly strict?: boolean;
  /** Whether the placement that it starts from may be the result. */
  readonly keepStart?: boolean;
}

const REPAIR_ROUNDS = 24;
const SWEEPS_PER_STAGE = 2;
/** How often the second half is checked for a best placement. */
const RECORDS = 8;
const TWINS_COUNTED = 3;
/** The turns that a unit of mean strength gets beyond the one that every unit has, and the most that any gets. */
const TURNS = 6;
const MOST_TURNS = 30;

/**
 * Simulated annealing of one region, with geometric cooling. Unlike the textbook form, it may cross the limits at an
 * adaptive penalty, and then repairs and descends greedily. It leaves the state at the best placement of the second half.
 */
export function anneal(state: SearchState, region: Region, cooling: Cooling, random: Random): Candidate {
  const chain = new MetropolisChain(state, region, random);
  const { penalties } = chain;
  const units = region.units(state, random);
  const { distinct, meanStrength } = regionStatistics(state, region);
  const work = cooling.sweeps * distinct;
  const turns = turnsOf(units, state.problem, meanStrength, random);
  let best: Candidate | null = null;
  const record = (): Candidate => {
    const score = state.score();
    if (!best || isBetter(score, best.score)) best = { workerOf: state.workerOf.slice(), score };
    return best;
  };
  if (cooling.keepStart) record();
  if (cooling.strict) penalties.makeStrict();
  else penalties.makeLenient();

  // A power of two, so that square roots give the cooling factor.
  let stages = 1;
  let factor = 1 / cooling.range;
  for (; stages < 2 * RECORDS || 2 * stages * SWEEPS_PER_STAGE < cooling.sweeps; stages *= 2)
    factor = Math.sqrt(factor);
  let temperature = cooling.heat * meanStrength * state.problem.hierarchy.farthest;
  for (let stage = 1; stage <= stages; stage++, temperature *= factor) {
    chain.run(turns, (0.9 * work) / stages, temperature);
    if (2 * stage > stages && (2 * stage * RECORDS) % stages === 0) record();
    if (!cooling.strict) penalties.adapt();
  }
  for (let round = 0; round < REPAIR_ROUNDS && !cooling.strict; round++) {
    const violating = violatingUnits(state, units);
    if (violating.length === 0) break;
    penalties.escalate();
    chain.run(violating, Math.min(12 * violating.length, work / 40), temperature);
  }
  penalties.makeStrict();
  const violating = violatingUnits(state, units);
  chain.run(violating, Math.min(40 * violating.length, work / 4), 0);
  chain.run(units, Math.min(30 * units.length, 0.1 * work), 0);
  const result = record();
  state.moveTo(result.workerOf);
  return result;
}

/** Twins on one worker have the same moves, so only the first few of them count as distinct. */
export function regionStatistics(
  { problem, unitsOn }: SearchState,
  region: Region,
): { distinct: number; meanStrength: number } {
  const twinsSeen = new Int32Array(problem.count);
  let [distinct, withTraffic, strength] = [0, 0, 0];
  for (const worker of region.workers) {
    for (const unit of unitsOn[worker]) {
      if (twinsSeen[problem.twin[unit]]++ < TWINS_COUNTED) distinct++;
      if (problem.strength[unit] > 0) withTraffic++;
      strength += problem.strength[unit];
    }
    for (const unit of unitsOn[worker]) twinsSeen[problem.twin[unit]] = 0;
  }
  return { distinct, meanStrength: strength / Math.max(1, withTraffic) };
}

/** The units in random order, those with more traffic more often. */
function turnsOf(units: Int32Array, { strength }: Problem, meanStrength: number, random: Random): Int32Array {
  const turns: number[] = [];
  for (const unit of units) {
    const more = Math.min(MOST_TURNS, TURNS * Math.sqrt(strength[unit] / meanStrength)) || 0;
    for (let turn = 0; turn <= more; turn++) turns.push(unit);
  }
  return random.permutation(turns.length).map((at) => turns[at]);
}

/** The units that may be to blame for a limit that is violated. */
function violatingUnits(state: SearchState, units: Int32Array): Int32Array {
  const { constraints, capacity, workerOf, migration } = state;
  const { start, column } = state.problem.tasks;
  const breaksRules = constraints && constraints.hardExcess + constraints.skewExcess + constraints.softExcess > 0;
  if (breaksRules && constraints.needsTrial) return units;
  const overBudget = migration.excess > 0;
  return units.filter(
    (unit) =>
      capacity.spare(workerOf[unit]) < 0 ||
      (overBudget && state.isAway(unit)) ||
      (breaksRules && column.subarray(start[unit], start[unit + 1]).some((task) => constraints.isInViolation(task))),
  );
}
