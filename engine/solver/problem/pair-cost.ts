import type { WorkerHierarchy } from '../../model/hierarchy.ts';
import { LEVEL_COUNT } from '../../model/network.ts';
import type { Problem } from './problem.ts';

const MOST_TABLE_CELLS = 1 << 20;
/** A table that is emptier than this takes longer to fill than it saves. */
const CELLS_PER_PARTNER = 40;

/** The cost of the traffic between single units, with a gain table as in Fiduccia–Mattheyses where that fits in memory. */
export class PairCost {
  private readonly start: Int32Array;
  private readonly partner: Int32Array;
  private readonly weight: Float64Array;
  private readonly blockOf: Int32Array;
  private readonly levelCosts: Float64Array;
  private readonly hierarchy: WorkerHierarchy;
  private readonly units: number;
  private readonly workerOf: Int32Array;
  /** At `block * units + unit`: the unit's traffic with the block. Empty when too large; partners are then scanned. */
  private readonly toBlock: Float64Array;

  constructor({ pairs, hierarchy, count }: Problem, workerOf: Int32Array, mostCells: number = MOST_TABLE_CELLS) {
    this.start = pairs.start;
    this.partner = pairs.column;
    this.weight = pairs.value;
    this.blockOf = hierarchy.blockOf;
    this.levelCosts = hierarchy.levelCosts;
    this.hierarchy = hierarchy;
    this.units = count;
    this.workerOf = workerOf;
    const cells = count * hierarchy.blocks;
    this.toBlock = new Float64Array(cells <= Math.min(mostCells, CELLS_PER_PARTNER * pairs.column.length) ? cells : 0);
  }

  /** Reads the placement afresh. */
  reload(): void {
    const { toBlock, start, partner, weight } = this;
    if (toBlock.length === 0) return;
    toBlock.fill(0);
    for (let level = 0; level < LEVEL_COUNT; level++) {
      if (this.levelCosts[level] === 0) continue;
      for (let unit = 0; unit < this.units; unit++) {
        const row = this.blockOf[this.workerOf[unit] * LEVEL_COUNT + level] * this.units;
        for (let entry = start[unit]; entry < start[unit + 1]; entry++) toBlock[row + partner[entry]] += weight[entry];
      }
    }
  }

  total(): number {
    const { start, partner, weight, workerOf } = this;
    let cost = 0;
    for (let unit = 0; unit < this.units; unit++)
      for (let entry = start[unit]; entry < start[unit + 1]; entry++)
        if (partner[entry] > unit)
          cost += weight[entry] * this.hierarchy.distance(workerOf[unit], workerOf[partner[entry]]);
    return cost;
  }

  /** What moving the unit adds to the cost. */
  delta(unit: number, from: number, to: number): number {
    const { toBlock, blockOf, levelCosts, units } = this;
    if (toBlock.length === 0) return this.scan(unit, from, to);
    let change = 0;
    for (let level = 0; level < LEVEL_COUNT; level++) {
      const left = blockOf[from * LEVEL_COUNT + level];
      const joined = blockOf[to * LEVEL_COUNT + level];
      if (left === joined) break;
      change += levelCosts[level] * (toBlock[left * units + unit] - toBlock[joined * units + unit]);
    }
    return change;
  }

  /** What a swap costs beyond its two moves, each of which counted on joining the other unit. Never negative. */
  swapCorrection(unit: number, other: number): number {
    const { start, partner } = this;
    const shorter = start[unit + 1] - start[unit] < start[other + 1] - start[other] ? unit : other;
    const sought = unit + other - shorter;
    for (let entry = start[shorter]; entry < start[shorter + 1]; entry++)
      if (partner[entry] === sought)
        return 2 * this.weight[entry] * this.hierarchy.distance(this.workerOf[unit], this.workerOf[other]);
    return 0;
  }

  move(unit: number, from: number, to: number): void {
    const { toBlock, partner, weight, blockOf, units } = this;
    if (toBlock.length === 0) return;
    const first = this.start[unit];
    const end = this.start[unit + 1];
    for (let level = 0; level < LEVEL_COUNT; level++) {
      const left = blockOf[from * LEVEL_COUNT + level] * units;
      const joined = blockOf[to * LEVEL_COUNT + level] * units;
      if (left === joined) break;
      if (this.levelCosts[level] === 0) continue;
      for (let entry = first; entry < end; entry++) {
        toBlock[left + partner[entry]] -= weight[entry];
        toBlock[joined + partner[entry]] += weight[entry];
      }
    }
  }

  /** Whether `delta` takes time in proportion to the unit's partners. Otherwise `move` does. */
  get scansPartners(): boolean {
    return this.toBlock.length === 0;
  }

  private scan(unit: number, from: number, to: number): number {
    let change = 0;
    for (let entry = this.start[unit]; entry < this.start[unit + 1]; entry++) {
      const worker = this.workerOf[this.partner[entry]];
      change += this.weight[entry] * (this.hierarchy.distance(to, worker) - this.hierarchy.distance(from, worker));
    }
    return change;
  }
}
