import { sum } from 'd3-array';
import { SparseTable } from '../../lib/sparse-table.ts';
import { LEVEL_COUNT } from '../../model/network.ts';
import { costlyShare } from './flow-cost.ts';
import { STICKY } from './flow-graph.ts';
import type { Problem } from './problem.ts';

const SENDERS = 0;
const RECEIVERS = 1;
/**
 * In a block at a level of the flow's `within`: Σ level cost × senders × receivers over the smaller blocks inside it,
 * for the senders that stick to none of those. In any other: the senders that stick to a smaller block inside it.
 */
const SUMMARY = 2;
const ROWS = 3;

/** The cost of `sticky` flows. One receiver arriving reroutes a whole block, so a change is measured by making it. */
export class StickyCost {
  work = 0;
  readonly any: boolean;
  private readonly problem: Problem;
  private readonly workerOf: Int32Array;
  private readonly levelCosts: readonly number[];
  private readonly table: SparseTable;
  /** By flow: Σ level cost × kept over the levels. */
  private readonly kept: Float64Array;

  constructor(problem: Problem, workerOf: Int32Array) {
    const { flows, unitsOfEnd, hierarchy } = problem;
    this.problem = problem;
    this.workerOf = workerOf;
    this.levelCosts = problem.input.model.levelCosts;
    this.any = flows.routing.some((routing) => routing >= STICKY);
    this.kept = new Float64Array(this.any ? flows.count : 0);
    const mostEntries = new Int32Array(this.kept.length * ROWS).map((_, row) => {
      const flow = Math.floor(row / ROWS);
      const end = row % ROWS === RECEIVERS ? flows.to[flow] : flows.from[flow];
      return flows.routing[flow] < STICKY ? 0 : LEVEL_COUNT * (unitsOfEnd.start[end + 1] - unitsOfEnd.start[end] + 1);
    });
    this.table = new SparseTable(mostEntries, hierarchy.blocks);
  }

  reload(): void {
    if (!this.any) return;
    this.table.clear();
    this.kept.fill(0);
    for (let unit = 0; unit < this.problem.count; unit++) this.put(unit, this.workerOf[unit], 1);
  }

  total(): number {
    const { flows } = this.problem;
    const farthest = sum(this.levelCosts);
    let cost = 0;
    for (let flow = 0; flow < this.kept.length && farthest > 0; flow++)
      if (flows.routing[flow] >= STICKY)
        cost += flows.weight[flow] * farthest * costlyShare(this.kept[flow] / farthest);
    return cost;
  }

  /** Moves the unit, and returns what that added to the cost. */
  move(unit: number, from: number, to: number): number {
    return this.any ? -this.put(unit, from, -1) - this.put(unit, to, 1) : 0;
  }

  private put(unit: number, worker: number, sign: number): number {
    const { shares, flows } = this.problem;
    let gain = 0;
    for (let entry = shares.start[unit]; entry < shares.start[unit + 1]; entry++) {
      const end = shares.column[entry];
      const share = sign * shares.value[entry];
      for (let at = flows.ofEnd.start[end]; at < flows.ofEnd.start[end + 1]; at++) {
        const flow = flows.ofEnd.column[at];
        if (flows.routing[flow] < STICKY) continue;
        const more = this.shift(flow, worker, flows.from[flow] === end ? share : 0, flows.to[flow] === end ? share : 0);
        this.kept[flow] += more;
        gain += flows.weight[flow] * more;
        this.work += 3 * LEVEL_COUNT;
      }
    }
    return gain;
  }

  /** Adds senders and receivers to a worker, and returns the change in Σ level cost × kept. */
  private shift(flow: number, worker: number, dx: number, dy: number): number {
    const { table, levelCosts } = this;
    const homes = this.problem.flows.routing[flow] - STICKY;
    const row = flow * ROWS;
    let more = 0;
    let productChange = 0;
    let stuckChange = 0;
    for (let level = 0; level < LEVEL_COUNT; level++) {
      const block = this.problem.hierarchy.blockAt(worker, level);
      const x = table.get(row + SENDERS, block);
      const y = table.get(row + RECEIVERS, block);
      const newX = x + dx;
      const newY = y + dy;
      if (dx !== 0) table.add(row + SENDERS, block, dx);
      if (dy !== 0) table.add(row + RECEIVERS, block, dy);
      if ((homes & ((2 << level) - 1)) === 0) {
        productChange += levelCosts[level] * (newX * newY - x * y);
        continue;
      }
      const isHome = (homes >> level) & 1;
      const summary = table.get(row + SUMMARY, block);
      const newSummary = isHome && (newX === 0 || newY === 0) ? 0 : summary + (isHome ? productChange : stuckChange);
      if (newSummary !== summary) table.add(row + SUMMARY, block, newSummary - summary);
      if (isHome) {
        more +=
          (newY > 0 ? levelCosts[level] * newX + newSummary / newY : 0) -
          (y > 0 ? levelCosts[level] * x + summary / y : 0);
        stuckChange = (newY > 0 ? newX : 0) - (y > 0 ? x : 0);
        productChange = 0;
      } else if (homes >> level === 0) {
        more += levelCosts[level] * (newSummary + (newX - newSummary) * newY - summary - (x - summary) * y);
      } else {
        more += levelCosts[level] * stuckChange;
        productChange += levelCosts[level] * ((newX - newSummary) * newY - (x - summary) * y);
      }
    }
    return more;
  }
}
