import type { Random } from '../../lib/random.ts';
import { bestOf, STRICT_WEIGHTS } from '../../objective/order.ts';
import type { SearchState } from '../problem/search-state.ts';
import { type Candidate, type Cooling, regionStatistics } from './anneal.ts';
import { Penalties } from './penalties.ts';
import { proposeWorker } from './proposals.ts';
import type { Region } from './region.ts';

const MOST_UNITS = 14;
/** One enumeration stops at this many branches or complete packings, and the next takes a unit fewer. */
const MOST_BRANCHES = 3000;
const MOST_PACKINGS = 40;
const THREE_WORKERS_CHANCE = 0.3;
const STAGES = 16;
/** Its steps are few and large, so it gets more work than annealing would. */
const MORE_WORK = 3;

/**
 * Annealing by block Gibbs sampling, for workers so full that hardly any single move or swap fits. A step takes units off
 * two or three workers, lists every way to put them back within the capacities, and draws one, the cheap ones most often.
 * It leaves the state at the best placement of the second half.
 */
export function repack(state: SearchState, region: Region, cooling: Cooling, random: Random): Candidate {
  const { distinct, meanStrength } = regionStatistics(state, region);
  const sampler = new PackingSampler(state, region, random);
  const records: Candidate[] = [];
  let factor = 1 / cooling.range;
  for (let stages = 1; stages < STAGES; stages *= 2) factor = Math.sqrt(factor);
  let temperature = cooling.heat * meanStrength * state.problem.hierarchy.farthest;
  for (let stage = 1; stage <= STAGES; stage++, temperature *= factor) {
    const until = state.work + (MORE_WORK * cooling.sweeps * distinct) / STAGES;
    while (state.work < until) sampler.step(stage === STAGES ? 0 : temperature);
    if (2 * stage > STAGES) records.push({ workerOf: state.workerOf.slice(), score: state.score() });
  }
  const best = bestOf(records);
  state.moveTo(best.workerOf);
  return best;
}

class PackingSampler {
  private readonly state: SearchState;
  private readonly region: Region;
  private readonly random: Random;
  private readonly penalties: Penalties;
  /** By cell of `CapacityUse`: what is free while the units are off. A cell that is overfull may stay as full. */
  private readonly room: Float64Array;
  /** By number of workers: how many units to take, which is steered to where the packings can all be listed. */
  private readonly breadth = [0, 0, 8, 6];
  private workers: number[] = [];
  private units: number[] = [];
  /** By position in `units`: its position in `workers` on the present branch, and its worker in the packing drawn. */
  private readonly choice = new Int32Array(MOST_UNITS);
  private readonly drawn = new Int32Array(MOST_UNITS);
  private drawnEnergy = 0.5;
  private temperature = 0.5;
  private branches = 0;
  private packings = 0;

  constructor(state: SearchState, region: Region, random: Random) {
    this.state = state;
    this.region = region;
    this.random = random;
    this.penalties = new Penalties(state, region);
    this.penalties.makeStrict();
    this.room = state.capacity.over.slice();
  }

  step(temperature: number): void {
    const { state, breadth } = this;
    state.work += 10;
    this.workers = this.drawWorkers();
    if (this.workers.length < 2) return;
    this.units = this.drawUnits(Math.floor(breadth[this.workers.length]));
    this.takeUnitsOff();
    this.temperature = temperature;
    this.drawnEnergy = this.noisyEnergy();
    this.branches = this.packings = 0;
    this.branch(0);
    for (const [at, unit] of this.units.entries()) state.move(unit, this.drawn[at]);
    breadth[this.workers.length] = this.isCutShort
      ? Math.max(3, this.units.length - 1)
      : Math.min(MOST_UNITS, breadth[this.workers.length] + 0.5);
    state.work += this.units.length + (this.branches >> 3) + state.takePendingWork();
  }

  private get isCutShort(): boolean {
    return this.branches >= MOST_BRANCHES || this.packings >= MOST_PACKINGS;
  }

  /** Any worker, then half the time one that it has traffic with. */
  private drawWorkers(): number[] {
    const { state, random, region } = this;
    const any = (): number => region.workers[random.below(region.workers.length)];
    const first = any();
    const own = state.unitsOn[first];
    const partner =
      own.length > 0 && random.below(2) === 0 ? proposeWorker(state, own[random.below(own.length)], random) : first;
    const second = partner !== first && region.open[partner] ? partner : any();
    return [...new Set([first, second, random.fraction() < THREE_WORKERS_CHANCE ? any() : first])];
  }

  /** The largest first, so that a branch that cannot fit fails early. */
  private drawUnits(most: number): number[] {
    const { unitsOn, problem } = this.state;
    const all = this.workers.flatMap((worker) => unitsOn[worker]);
    const units =
      all.length > most ? Array.from(this.random.permutation(all.length).subarray(0, most), (at) => all[at]) : all;
    return units.sort((a, b) => problem.size[b] - problem.size[a] || a - b);
  }

  private takeUnitsOff(): void {
    const { workerOf, capacity } = this.state;
    // The small margin lets the units go back where they were, however the sums round.
    for (const cell of capacity.cellsOf(this.workers)) this.room[cell] = Math.max(0, -capacity.over[cell]) + 1e-13;
    for (const [at, unit] of this.units.entries()) {
      this.drawn[at] = workerOf[unit];
      this.addRoom(unit, workerOf[unit], 1);
    }
  }

  private branch(depth: number): void {
    const { state, units, workers, choice } = this;
    if (depth === units.length) {
      this.visit();
      return;
    }
    const unit = units[depth];
    const { twin } = state.problem;
    // Twins go to the workers in order, so that no packing is listed twice.
    const lowest = depth > 0 && twin[unit] === twin[units[depth - 1]] && !state.replanning ? choice[depth - 1] : 0;
    const options = workers.length - lowest;
    const offset = this.random.below(options);
    for (let turn = 0; turn < options && !this.isCutShort; turn++) {
      choice[depth] = lowest + ((offset + turn) % options);
      this.branches++;
      if (!this.fits(unit, workers[choice[depth]])) continue;
      this.addRoom(unit, workers[choice[depth]], -1);
      this.branch(depth + 1);
      this.addRoom(unit, workers[choice[depth]], 1);
    }
  }

  private visit(): void {
    const { state, units, workers, choice } = this;
    this.packings++;
    for (let at = 0; at < units.length; at++) {
      if (state.workerOf[units[at]] === workers[choice[at]]) continue;
      state.move(units[at], workers[choice[at]]);
      state.work += 2;
    }
    const energy = this.noisyEnergy();
    if (energy > this.drawnEnergy) return;
    this.drawnEnergy = energy;
    for (let at = 0; at < units.length; at++) this.drawn[at] = workers[choice[at]];
  }

  /** Taking the packing for which this is least draws one by its cost, as in the Gumbel-max trick. */
  private noisyEnergy(): number {
    const { cost, migration, problem } = this.state;
    const overBudget = problem.costCeiling * STRICT_WEIGHTS.hardExcess * migration.excess;
    return cost + this.penalties.total() + overBudget - this.temperature * this.random.exponential();
  }

  private fits(unit: number, worker: number): boolean {
    const { width, cellOf } = this.state.capacity;
    const { demand } = this.state.problem;
    for (let d = 0; d < width; d++) if (this.room[cellOf[worker * width + d]] < demand[unit * width + d]) return false;
    return true;
  }

  private addRoom(unit: number, worker: number, sign: number): void {
    const { width, cellOf } = this.state.capacity;
    const { demand } = this.state.problem;
    for (let d = 0; d < width; d++) this.room[cellOf[worker * width + d]] += sign * demand[unit * width + d];
  }
}
