import { sum } from 'd3-array';
import { TOLERANCE } from '../../lib/tolerance.ts';
import { changesOf } from '../../measure/changes.ts';
import type { Current, FlowEnd, Model } from '../../model/model.ts';
import { shareOf } from '../../model/task-range.ts';
import { Knapsack } from '../bound/knapsack.ts';

/** `maxMoves` and `maxRestarts` as knapsacks, each loosened to what the placement spends if that is more. */
export class MigrationBudget {
  /** By task: what its move spends. */
  private readonly moveCost: Float64Array;
  private readonly moves: number;
  /** How many workers may lose a task, beyond those that restart anyway. */
  private readonly restarts: number;
  private readonly current: Current;
  private readonly knapsack: Knapsack;
  private readonly bySlot: Float64Array;

  constructor(model: Model, current: Current, slotOf: Int32Array) {
    const { tasks, components, slots, settings } = model;
    const { movesSpent, restartsSpent } = changesOf(model, current, slotOf);
    this.current = current;
    this.moveCost = Float64Array.from(tasks.component, (of, task) =>
      current.forced[task] ? 0 : components[of].moveCost,
    );
    this.moves = Math.min(Math.max(settings.maxMoves, movesSpent), sum(this.moveCost)) * (1 + 2 * TOLERANCE);
    // Each forced task may make the restart of the worker that takes it in free.
    this.restarts = Math.max(settings.maxRestarts, restartsSpent) + sum(current.forced);
    this.knapsack = new Knapsack(Math.max(tasks.count, slots.count));
    this.bySlot = new Float64Array(slots.count);
  }

  /** False when it lets every task move. */
  get binds(): boolean {
    const gains = this.moveCost.map(() => 1);
    return this.mostGained(gains, new Uint8Array(gains.length)) < gains.length * (1 - TOLERANCE);
  }

  /** No more than this share of the end can move. */
  mostMoved(end: FlowEnd): number {
    this.knapsack.clear();
    for (let task = end.first; task < end.first + end.count; task++)
      this.knapsack.add(shareOf(end, task), this.moveCost[task]);
    return 1 - this.knapsack.leftOut(this.moves);
  }

  /** No moves within the budget gain more in all. Marks in `moved` the tasks that the relaxation moves. */
  mostGained(gains: Float64Array, moved: Uint8Array): number {
    const { knapsack, moveCost, moves } = this;
    knapsack.clear();
    for (let task = 0; task < gains.length; task++)
      if (moveCost[task] <= moves) knapsack.add(gains[task], moveCost[task]);
    const multiplier = knapsack.multiplier(moves);
    const restartsBindMore =
      multiplier > 0 &&
      this.restarts < Infinity &&
      this.gainAt(0, gains, moved) < this.gainAt(multiplier, gains, moved);
    return this.gainAt(restartsBindMore ? 0 : multiplier, gains, moved);
  }

  /** The Lagrangian bound when a unit of `maxMoves` has this multiplier: only the workers that then gain most restart. */
  private gainAt(multiplier: number, gains: Float64Array, moved: Uint8Array): number {
    const { knapsack, moveCost, moves, bySlot } = this;
    const { slotOf, forced, restartsAnyway } = this.current;
    const needsRestart = (task: number): boolean => !forced[task] && !restartsAnyway[slotOf[task]];
    let total = multiplier * moves;
    let unspent = moves;
    bySlot.fill(0);
    for (let task = 0; task < gains.length; task++) {
      const net = gains[task] - multiplier * moveCost[task];
      moved[task] = net > 0 && moveCost[task] <= moves ? 1 : 0;
      if (!moved[task]) continue;
      total += net;
      unspent -= moveCost[task];
      if (needsRestart(task)) bySlot[slotOf[task]] += net;
    }
    // Tasks that tie at the multiplier add nothing to the bound, but the next step must see some of them move.
    for (let task = 0; task < gains.length && multiplier > 0 && unspent > 0; task++)
      if (!moved[task] && gains[task] > 0 && gains[task] >= multiplier * moveCost[task] * (1 - TOLERANCE)) {
        moved[task] = 1;
        unspent -= moveCost[task];
      }
    if (this.restarts === Infinity) return total;
    knapsack.clear();
    for (const gain of bySlot) knapsack.add(gain, 1);
    const least = knapsack.multiplier(this.restarts);
    for (let task = 0; task < gains.length; task++)
      if (needsRestart(task) && bySlot[slotOf[task]] <= least) moved[task] = 0;
    return total - knapsack.leftOut(this.restarts);
  }
}
