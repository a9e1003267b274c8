import { range } from 'd3-array';
import { descending } from '../../lib/collections.ts';
import type { Random } from '../../lib/random.ts';
import type { WorkerHierarchy } from '../../model/hierarchy.ts';
import { NODE, WORKER } from '../../model/network.ts';
import type { SearchState } from '../problem/search-state.ts';
import { drawPartner } from './proposals.ts';

const WHOLE_NODES_CHANCE = 0.5;
const UNRELATED_CHANCE = 0.15;
const PARTNER_DRAWS = 30;

/** The workers among which annealing moves units. The rest of the placement stands still. */
export class Region {
  readonly workers: number[] = [];
  /** By worker: 1 when it is one of them. */
  readonly open: Uint8Array;

  constructor(hierarchy: WorkerHierarchy, workers: Iterable<number> = []) {
    this.open = new Uint8Array(hierarchy.workers);
    for (const worker of workers) this.add(worker);
  }

  static everywhere(hierarchy: WorkerHierarchy): Region {
    return new Region(hierarchy, new Uint8Array(hierarchy.workers).keys());
  }

  add(worker: number): void {
    if (!this.open[worker]) this.workers.push(worker);
    this.open[worker] = 1;
  }

  /** In random order. */
  units(state: SearchState, random: Random): Int32Array {
    const units: number[] = [];
    for (const worker of this.workers) for (const unit of state.unitsOn[worker]) units.push(unit);
    return random.permutation(units.length).map((at) => units[at]);
  }

  /** A worker outside the region, which must not hold them all: mostly one that it has traffic with. */
  drawNeighbour(state: SearchState, random: Random): number {
    const { strength, count, hierarchy } = state.problem;
    // The stronger of two, so that heavy traffic gets more attention.
    const stronger = (a: number, b: number): number => (strength[a] >= strength[b] ? a : b);
    if (this.workers.length === 0) return state.workerOf[stronger(random.below(count), random.below(count))];
    for (let draws = random.fraction() < UNRELATED_CHANCE ? 0 : PARTNER_DRAWS; draws > 0; draws--) {
      const units = state.unitsOn[this.workers[random.below(this.workers.length)]];
      if (units.length === 0) continue;
      const unit = stronger(units[random.below(units.length)], units[random.below(units.length)]);
      if (strength[unit] === 0) continue;
      const worker = state.workerOf[drawPartner(state, unit, random)];
      if (!this.open[worker]) return worker;
    }
    let unrelated = random.below(hierarchy.workers);
    while (this.open[unrelated]) unrelated = (unrelated + 1) % hierarchy.workers;
    return unrelated;
  }
}

/** About `size` workers, fewer than all: the seeds, and others that they have traffic with. */
export function growRegion(state: SearchState, seeds: readonly number[], size: number, random: Random): Region {
  const { hierarchy } = state.problem;
  const region = new Region(hierarchy, seeds);
  const level = random.fraction() < WHOLE_NODES_CHANCE ? NODE : WORKER;
  while (region.workers.length < size) {
    const worker = region.drawNeighbour(state, random);
    region.add(worker);
    for (const near of hierarchy.workersIn[hierarchy.blockAt(worker, level)])
      if (region.workers.length < 2 * size) region.add(near);
  }
  return region;
}

/** One overfull worker or none. At times none, since it may be that no move can remove the excess. */
export function drawOverfull({ problem, capacity }: SearchState, random: Random): number[] {
  const { workers } = problem.hierarchy;
  if (random.fraction() < 0.5) return [];
  for (let seen = 0, worker = random.below(workers); seen < workers; seen++, worker = (worker + 1) % workers)
    if (capacity.spare(worker) < 0) return [worker];
  return [];
}

/**
 * As in Ropke and Pisinger's "worst removal": draws a flow or a pair by what it costs now, and gives up to `most` of the
 * workers where that cost arises.
 */
export function drawCostly(state: SearchState, most: number, random: Random): number[] {
  const { problem, flows, workerOf } = state;
  const { pairs, hierarchy } = problem;
  const costs = flows.costs();
  state.work += (problem.shares.column.length + pairs.column.length) / 8;
  let left = random.fraction() * state.cost;
  for (const [flow, cost] of costs.entries()) {
    left -= cost;
    if (left >= 0) continue;
    const keys = range(hierarchy.workers).map((worker) => flows.mismatch(flow, worker) * (1 + random.fraction()));
    return descending(keys.keys(), (worker) => keys[worker])
      .slice(0, most)
      .filter((worker) => keys[worker] > 0);
  }
  for (let unit = 0; unit < problem.count; unit++)
    for (let entry = pairs.start[unit]; entry < pairs.start[unit + 1]; entry++) {
      const ends = [workerOf[unit], workerOf[pairs.column[entry]]];
      left -= (pairs.value[entry] * hierarchy.distance(ends[0], ends[1])) / 2;
      if (left < 0) return ends;
    }
  return [];
}
