import { range, sum } from 'd3-array';
import { groupedBy } from '../lib/collections.ts';
import type { Model } from './model.ts';
import { blocksOf, LEVEL_COUNT, LEVELS } from './network.ts';

/** Some slots, chosen as workers, as a tree. Workers, nodes and racks are all blocks, numbered in that order. */
export class WorkerHierarchy {
  readonly workers: number;
  readonly blocks: number;
  /** By worker, ascending. */
  readonly slots: Int32Array;
  /** By slot of the model: its worker, or -1. */
  readonly workerAt: Int32Array;
  /** At `worker * LEVEL_COUNT + level`. */
  readonly blockOf: Int32Array;
  /** By block. */
  readonly workersIn: readonly (readonly number[])[];
  /** By level. Where two levels have the same blocks, the lower one carries both costs, so that one can be skipped. */
  readonly levelCosts: Float64Array;
  /** The cost of a message between the two farthest workers. */
  readonly farthest: number;
  /** By level, and one past the last: the number of its first block. */
  private readonly firstBlock: number[] = [0];

  constructor(model: Model, slots: Int32Array) {
    const blocks = blocksOf(model);
    const workers = range(slots.length);
    const ofLevel = LEVELS.map((level) => groupedBy(workers, (worker) => blocks[level].of[slots[worker]]));
    this.workers = slots.length;
    this.slots = slots;
    this.workerAt = new Int32Array(model.slots.count).fill(-1);
    for (const worker of workers) this.workerAt[slots[worker]] = worker;
    this.workersIn = ofLevel.flat();
    this.blocks = this.workersIn.length;
    this.blockOf = new Int32Array(slots.length * LEVEL_COUNT);
    for (const [level, members] of ofLevel.entries()) {
      this.firstBlock.push(this.firstBlock[level] + members.length);
      for (const block of this.blocksAt(level))
        for (const worker of this.workersIn[block]) this.blockOf[worker * LEVEL_COUNT + level] = block;
    }
    this.levelCosts = Float64Array.from(model.levelCosts, (cost, level) => (ofLevel[level].length > 1 ? cost : 0));
    for (let level = LEVEL_COUNT - 1; level > 0; level--) {
      if (ofLevel[level].length !== ofLevel[level - 1].length) continue;
      this.levelCosts[level - 1] += this.levelCosts[level];
      this.levelCosts[level] = 0;
    }
    this.farthest = sum(this.levelCosts);
  }

  blockAt(worker: number, level: number): number {
    return this.blockOf[worker * LEVEL_COUNT + level];
  }

  blocksAt(level: number): number[] {
    return range(this.firstBlock[level], this.firstBlock[level + 1]);
  }

  /** The cost of a message between two workers. */
  distance(a: number, b: number): number {
    let distance = 0;
    for (let level = 0; level < LEVEL_COUNT && this.blockAt(a, level) !== this.blockAt(b, level); level++)
      distance += this.levelCosts[level];
    return distance;
  }
}
