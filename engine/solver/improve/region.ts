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

/** About `size` workers that have traffic between them, often around one that is overfull. */
export function growRegion(state: SearchState, size: number, random: Random): Region {
  const { hierarchy } = state.problem;
  if (size >= hierarchy.workers) return Region.everywhere(hierarchy);
  const region = new Region(hierarchy, drawOverfull(state, random));
  const level = random.fraction() < WHOLE_NODES_CHANCE ? NODE : WORKER;
  while (region.workers.length < size) {
    const worker = region.drawNeighbour(state, random);
    region.add(worker);
    for (const near of hierarchy.workersIn[hierarchy.blockAt(worker, level)])
      if (region.workers.length < 2 * size) region.add(near);
  }
  return region;
}

/** One overfull worker or none. Not always one, since the excess may be past curing. */
export function drawOverfull({ problem, capacity }: SearchState, random: Random): number[] {
  const { workers } = problem.hierarchy;
  if (random.fraction() < 0.5) return [];
  for (let seen = 0, worker = random.below(workers); seen < workers; seen++, worker = (worker + 1) % workers)
    if (capacity.spare(worker) < 0) return [worker];
  return [];
}
