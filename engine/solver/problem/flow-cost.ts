import { sum } from 'd3-array';
import type { CsrMatrix } from '../../lib/csr-matrix.ts';
import { SparseTable } from '../../lib/sparse-table.ts';
import { LEVEL_COUNT } from '../../model/network.ts';
import { FIXED, type FlowGraph, STICKY } from './flow-graph.ts';
import type { Problem } from './problem.ts';

/** The cost of `fixed` and `local` component flows, from the share of each end that each block holds. */
export class FlowCost {
  /** How many flows have been looked at. */
  work = 0;
  private readonly problem: Problem;
  private readonly flows: FlowGraph;
  private readonly shares: CsrMatrix;
  private readonly blockOf: Int32Array;
  private readonly levelCosts: Float64Array;
  private readonly workerOf: Int32Array;
  private readonly mass: SparseTable;
  /** By end: the share of it that the exchange being judged carries over. 0 between calls. */
  private readonly carried: Float64Array;

  constructor(problem: Problem, workerOf: Int32Array) {
    const { flows, unitsOfEnd, hierarchy } = problem;
    this.problem = problem;
    this.flows = flows;
    this.shares = problem.shares;
    this.blockOf = hierarchy.blockOf;
    this.levelCosts = hierarchy.levelCosts;
    this.workerOf = workerOf;
    const { start } = unitsOfEnd;
    this.mass = new SparseTable(
      start.subarray(1).map((end, i) => LEVEL_COUNT * (end - start[i])),
      hierarchy.blocks,
    );
    this.carried = new Float64Array(flows.ends);
  }

  reload(): void {
    const { start, column, value } = this.shares;
    this.mass.clear();
    for (let unit = 0; unit < this.problem.count; unit++)
      for (let entry = start[unit]; entry < start[unit + 1]; entry++)
        for (let level = 0; level < LEVEL_COUNT; level++)
          if (this.levelCosts[level] !== 0)
            this.mass.add(column[entry], this.blockOf[this.workerOf[unit] * LEVEL_COUNT + level], value[entry]);
  }

  total(): number {
    return sum(this.costs());
  }

  /** By flow. 0 for a `sticky` one. */
  costs(): Float64Array {
    const { flows, mass } = this;
    const { start, column } = this.problem.unitsOfEnd;
    const seenBy = new Int32Array(this.problem.hierarchy.blocks).fill(-1);
    const costs = new Float64Array(flows.count);
    for (let flow = 0; flow < flows.count; flow++) {
      if (flows.routing[flow] >= STICKY) continue;
      const from = flows.from[flow];
      const to = flows.to[flow];
      const narrower = start[from + 1] - start[from] < start[to + 1] - start[to] ? from : to;
      for (let level = 0; level < LEVEL_COUNT; level++) {
        if (this.levelCosts[level] === 0) continue;
        let kept = 0;
        for (let entry = start[narrower]; entry < start[narrower + 1]; entry++) {
          const block = this.blockOf[this.workerOf[column[entry]] * LEVEL_COUNT + level];
          if (seenBy[block] === flow) continue;
          seenBy[block] = flow;
          const x = mass.get(from, block);
          const y = mass.get(to, block);
          kept += flows.routing[flow] === FIXED ? x * y : Math.min(x, y);
        }
        costs[flow] += this.levelCosts[level] * flows.weight[flow] * costlyShare(kept);
      }
    }
    return costs;
  }

  /** How much of the flow's cost arises in the worker and the blocks around it: where senders and receivers differ. */
  mismatch(flow: number, worker: number): number {
    const { flows, mass, problem } = this;
    let mismatch = 0;
    for (let level = 0; level < LEVEL_COUNT; level++) {
      const block = this.blockOf[worker * LEVEL_COUNT + level];
      const difference = Math.abs(mass.get(flows.from[flow], block) - mass.get(flows.to[flow], block));
      mismatch += (this.levelCosts[level] * difference) / problem.hierarchy.workersIn[block].length;
    }
    return mismatch;
  }

  /** What it adds to the cost when `unit` goes from one worker to the other, and `other`, unless it is -1, comes back. */
  delta(unit: number, other: number, from: number, to: number): number {
    const { carried } = this;
    const { start, column, value } = this.shares;
    const otherFirst = other < 0 ? 0 : start[other];
    const otherEnd = other < 0 ? 0 : start[other + 1];
    for (let entry = start[unit]; entry < start[unit + 1]; entry++) carried[column[entry]] += value[entry];
    for (let entry = otherFirst; entry < otherEnd; entry++) carried[column[entry]] -= value[entry];
    let gain = 0;
    for (let entry = start[unit]; entry < start[unit + 1]; entry++) gain += this.gainAtEnd(column[entry], from, to);
    for (let entry = otherFirst; entry < otherEnd; entry++)
      if (carried[column[entry]] === -value[entry]) gain += this.gainAtEnd(column[entry], from, to);
    for (let entry = start[unit]; entry < start[unit + 1]; entry++) carried[column[entry]] = 0;
    for (let entry = otherFirst; entry < otherEnd; entry++) carried[column[entry]] = 0;
    return -gain;
  }

  move(unit: number, from: number, to: number): void {
    const { start, column, value } = this.shares;
    for (let level = 0; level < LEVEL_COUNT; level++) {
      const left = this.blockOf[from * LEVEL_COUNT + level];
      const joined = this.blockOf[to * LEVEL_COUNT + level];
      if (left === joined) break;
      if (this.levelCosts[level] === 0) continue;
      for (let entry = start[unit]; entry < start[unit + 1]; entry++) {
        this.mass.add(column[entry], left, -value[entry]);
        this.mass.add(column[entry], joined, value[entry]);
      }
    }
  }

  /** A flow with both ends on the move is counted at the one with the lower number. */
  private gainAtEnd(end: number, from: number, to: number): number {
    const { flows, mass, carried } = this;
    const { start, column } = flows.ofEnd;
    const { routing, weight } = flows;
    const opposites = flows.opposite;
    const dx = carried[end];
    if (dx === 0) return 0;
    let gain = 0;
    for (let level = 0; level < LEVEL_COUNT; level++) {
      const left = this.blockOf[from * LEVEL_COUNT + level];
      const joined = this.blockOf[to * LEVEL_COUNT + level];
      if (left === joined) break;
      if (this.levelCosts[level] === 0) continue;
      const xLeft = mass.get(end, left);
      const xJoined = mass.get(end, joined);
      let kept = 0;
      for (let entry = start[end]; entry < start[end + 1]; entry++) {
        const flow = column[entry];
        const opposite = opposites[entry];
        const dy = carried[opposite];
        if ((dy !== 0 && opposite < end) || routing[flow] >= STICKY) continue;
        const yLeft = mass.get(opposite, left);
        const yJoined = mass.get(opposite, joined);
        // min(x, y) is (x + y - |x - y|) / 2, and the sums cancel. This form has no branch to mispredict.
        const more =
          routing[flow] === FIXED
            ? dx * (yJoined - yLeft) + dy * (xJoined - xLeft) + 2 * dx * dy
            : (Math.abs(xLeft - yLeft) -
                Math.abs(xLeft - yLeft - dx + dy) +
                Math.abs(xJoined - yJoined) -
                Math.abs(xJoined - yJoined + dx - dy)) /
              2;
        kept += weight[flow] * more;
      }
      gain += this.levelCosts[level] * kept;
      this.work += start[end + 1] - start[end];
    }
    return gain;
  }
}

/** Rounded shares need not sum to exactly 1, and that must not rank two plans that cost nothing. */
export const costlyShare = (kept: number): number => (kept > 1 - 1e-9 ? 0 : 1 - kept);
