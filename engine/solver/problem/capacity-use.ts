import type { Problem } from './problem.ts';

/** How full each worker and node is, and the penalty for overfilling it. A cell is one dimension of one block. */
export class CapacityUse {
  /** By cell. */
  readonly penalty: Float64Array;
  /** By cell: what is used less the capacity. */
  readonly over: Float64Array;
  readonly width: number;
  private readonly problem: Problem;
  private readonly demand: Float64Array;
  /** At `worker * width + dimension`. */
  readonly cellOf: Int32Array;

  constructor(problem: Problem) {
    const { dimensions, hierarchy } = problem;
    const { blocks, workers } = hierarchy;
    this.problem = problem;
    this.width = dimensions.length;
    this.demand = problem.demand;
    this.penalty = new Float64Array(blocks * this.width);
    this.over = new Float64Array(blocks * this.width);
    this.cellOf = new Int32Array(workers * this.width);
    for (let worker = 0; worker < workers; worker++)
      for (let d = 0; d < this.width; d++)
        this.cellOf[worker * this.width + d] = hierarchy.blockAt(worker, dimensions[d].level) * this.width + d;
  }

  reload(workerOf: Int32Array): void {
    const { width, over } = this;
    const { dimensions, hierarchy } = this.problem;
    for (let block = 0; block < hierarchy.blocks; block++)
      for (let d = 0; d < width; d++) over[block * width + d] = -dimensions[d].capacity[block];
    for (let unit = 0; unit < workerOf.length; unit++) if (workerOf[unit] >= 0) this.add(unit, workerOf[unit], 1);
  }

  /** What it adds to the penalty when `unit` goes from one worker to the other, and `other`, unless -1, comes back. */
  delta(unit: number, other: number, from: number, to: number): number {
    const { width, over, penalty, demand, cellOf } = this;
    let change = 0;
    for (let d = 0; d < width; d++) {
      const left = cellOf[from * width + d];
      const joined = cellOf[to * width + d];
      if (left === joined) continue;
      const amount = demand[unit * width + d] - (other < 0 ? 0 : demand[other * width + d]);
      change += penalty[left] * (positive(over[left] - amount) - positive(over[left]));
      change += penalty[joined] * (positive(over[joined] + amount) - positive(over[joined]));
    }
    return change;
  }

  cellsOf(workers: readonly number[]): Int32Array {
    const cells = new Set<number>();
    for (const worker of workers) for (let d = 0; d < this.width; d++) cells.add(this.cellOf[worker * this.width + d]);
    return Int32Array.from(cells);
  }

  /** What adding the unit to the worker adds to the penalty. */
  penaltyOfAdding(unit: number, worker: number): number {
    const { width, over } = this;
    let change = 0;
    for (let d = 0; d < width; d++) {
      const cell = this.cellOf[worker * width + d];
      change += this.penalty[cell] * (positive(over[cell] + this.demand[unit * width + d]) - positive(over[cell]));
    }
    return change;
  }

  /** The least room that the worker has left in any dimension; negative when it is overfull. */
  spare(worker: number): number {
    let most = Number.NEGATIVE_INFINITY;
    for (let d = 0; d < this.width; d++) most = Math.max(most, this.over[this.cellOf[worker * this.width + d]]);
    return -most;
  }

  add(unit: number, worker: number, sign: number): void {
    const { width } = this;
    for (let d = 0; d < width; d++) this.over[this.cellOf[worker * width + d]] += sign * this.demand[unit * width + d];
  }

  excess(hard: boolean): number {
    const { dimensions } = this.problem;
    let excess = 0;
    for (let d = 0; d < this.width; d++)
      if (dimensions[d].hard === hard)
        for (let cell = d; cell < this.over.length; cell += this.width) excess += positive(this.over[cell]);
    return excess;
  }
}

/** max(0, amount), without a branch to mispredict. */
const positive = (amount: number): number => (amount + Math.abs(amount)) / 2;
