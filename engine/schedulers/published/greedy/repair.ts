import { range, sum } from 'd3-array';
import { descending } from '../../../lib/collections.ts';
import { Random } from '../../../lib/random.ts';
import type { Steps } from '../../../lib/steps.ts';
import { NOWHERE } from '../../../model/model.ts';
import { slotsOf } from '../../../model/network.ts';
import { type Board, isWithin } from './board.ts';
import { evenSlots } from './workers.ts';

/** The slots at which the price of making room is worked out, for each task. */
const SLOTS_PRICED = 24;
/** The search gives up after this many tasks in a row, and some more for each that waits, have been no gain. */
const IDLE_TURNS = 600;
/** While there is no gain, a task now and then takes any slot, or two tasks could turn each other out for ever. */
const TURNS_TO_A_JOLT = 16;
const MOST_WORK = 20_000_000;

/** By task: its demand for each resource as a fraction of the mean node's, summed. */
export function bulkOf({ model }: Board): Float64Array {
  const bulk = model.tasks.memoryMb.map((memoryMb) => memoryMb / model.workerMemoryMb);
  for (const { demand, capacity } of model.resources) {
    const finite = capacity.filter(Number.isFinite);
    const mean = sum(finite) / finite.length || 1;
    for (let task = 0; task < bulk.length; task++) bulk[task] += demand[task] / mean;
  }
  return bulk;
}

/**
 * Makes room for each unplaced task by turning others out, which then wait in their turn. A task grows dearer to turn
 * out each time that it finds no room, so the awkward ones end up settled and the small ones fill the gaps.
 */
export class Repair {
  private readonly board: Board;
  private readonly random: Random;
  private readonly slots: number[];
  private readonly bulk: Float64Array;
  private readonly price: Float64Array;
  private readonly tenants: Set<number>[];
  private cursor = 0;

  constructor(board: Board) {
    const { model } = board;
    this.board = board;
    this.random = new Random(model.settings.seed);
    this.slots = evenSlots(model);
    this.bulk = bulkOf(board);
    this.price = this.bulk.map((bulk) => bulk + 0.01);
    this.tenants = range(model.slots.count).map(() => new Set());
    for (const [task, slot] of board.slotOf.entries()) if (slot !== NOWHERE) this.tenants[slot].add(task);
  }

  /** Leaves the board with the most tasks placed that it came across. */
  *run(): Steps<void> {
    const { board } = this;
    const waiting = descending(board.unplaced(), (task) => this.bulk[task]);
    const lastWork = board.work + MOST_WORK;
    /** Where the tasks that have moved since the best placement were in it. */
    const best = new Map<number, number>();
    let mostPlaced = board.placed;
    for (let next = 0, idle = 0; next < waiting.length && board.work < lastWork; next++) {
      if (idle++ > IDLE_TURNS + 4 * (waiting.length - next)) break;
      const task = waiting[next];
      const slot = this.freeSlot(task) ?? this.cheapestSlot(task, idle % TURNS_TO_A_JOLT === 0 ? 1 : SLOTS_PRICED);
      if (slot === undefined) continue;
      for (const other of this.turnedOutBy(task, slot) ?? []) {
        if (!best.has(other)) best.set(other, board.slotOf[other]);
        this.move(other, NOWHERE);
        waiting.push(other);
      }
      if (!best.has(task)) best.set(task, NOWHERE);
      this.move(task, slot);
      if (board.placed > mostPlaced) {
        mostPlaced = board.placed;
        best.clear();
        idle = 0;
      }
      if (board.isDue()) yield board.progress;
    }
    for (const task of best.keys()) this.move(task, NOWHERE);
    for (const [task, slot] of best) this.move(task, slot);
  }

  private move(task: number, slot: number): void {
    if (this.board.isPlaced(task)) {
      this.tenants[this.board.slotOf[task]].delete(task);
      this.board.remove(task);
    }
    if (slot === NOWHERE) return;
    this.tenants[slot].add(task);
    this.board.place(task, slot);
  }

  private freeSlot(task: number): number | undefined {
    for (let tried = 0; tried < this.slots.length; tried++) {
      if (this.board.fits(task, this.slots[this.cursor])) return this.slots[this.cursor];
      this.cursor = (this.cursor + 1) % this.slots.length;
    }
    return undefined;
  }

  private cheapestSlot(task: number, most: number): number | undefined {
    this.price[task] += this.bulk[task] + 0.01;
    let cheapest: number | undefined;
    let least = Infinity;
    let priced = 0;
    for (let left = this.slots.length; left > 0 && priced < most; left--) {
      const slot = this.drawSlot(left);
      const others = this.turnedOutBy(task, slot);
      if (!others) continue;
      priced++;
      const price = sum(others, (other) => this.price[other]) * (1 + this.random.fraction() / 2);
      if (price < least) [cheapest, least] = [slot, price];
    }
    return cheapest;
  }

  /** One step of a shuffle: one of the first `left` slots, which then goes behind them. */
  private drawSlot(left: number): number {
    const { slots } = this;
    const at = this.random.below(left);
    [slots[at], slots[left - 1]] = [slots[left - 1], slots[at]];
    return slots[left - 1];
  }

  /** The tasks that must leave for this one to fit the slot; undefined when that would not do. Changes nothing. */
  private turnedOutBy(task: number, slot: number): number[] | undefined {
    const { board } = this;
    if (!this.couldFitAlone(task, slot)) return undefined;
    const left = new Map<number, number>();
    while (!board.fits(task, slot)) {
      const others = this.inTheWay(task, slot);
      if (others.length === 0) break;
      for (const other of others) {
        left.set(other, board.slotOf[other]);
        board.remove(other);
      }
    }
    const fits = board.fits(task, slot);
    for (const [other, home] of left) board.place(other, home);
    return fits ? [...left.keys()] : undefined;
  }

  private couldFitAlone(task: number, slot: number): boolean {
    const { board } = this;
    const node = board.model.slots.node[slot];
    board.work++;
    return (
      board.gauges.every(({ demand, capacity }) => demand[task] === 0 || isWithin(demand[task], capacity[node])) &&
      board.guards
        .of(task)
        .every((guard) => guard.rule.kind !== 'allow' || guard.rule.soft || guard.tracker.admits(guard.group, slot))
    );
  }

  /** For the first limit that the task would break: the cheapest tasks whose leaving brings it nearer. */
  private inTheWay(task: number, slot: number): number[] {
    const { board } = this;
    const { slots, tasks } = board.model;
    const guard = board.objector(task, slot);
    if (guard) {
      const isWide = 'level' in guard.rule && guard.rule.level === 'rack';
      const blamed = (other: number): number =>
        Number(
          board.guards
            .of(other)
            .some(
              ({ rule, group }) =>
                rule === guard.rule && guard.tracker.conflicts(guard.group, slot, group, board.slotOf[other]),
            ),
        );
      return this.cheapest(isWide ? board.slotOf.keys() : this.tasksOn(slots.node[slot]), blamed);
    }
    if (!board.workerHasRoom(task, slot))
      return this.cheapest(this.tenants[slot], (other) => Math.min(tasks.memoryMb[other], tasks.memoryMb[task]));
    const node = slots.node[slot];
    const gauge = board.lack(task, node);
    if (!gauge) return this.cheapestWorker();
    const excess = gauge.used[node] + gauge.demand[task] - gauge.capacity[node];
    return this.cheapest(this.tasksOn(node), (other) => Math.min(gauge.demand[other], excess));
  }

  private tasksOn(node: number): number[] {
    return slotsOf(this.board.model, node).flatMap((slot) => [...this.tenants[slot]]);
  }

  /** The placed task that gives most relief for its price, the lowest on a tie, as a list of one or none. */
  private cheapest(tasks: Iterable<number>, relief: (task: number) => number): number[] {
    let cheapest = -1;
    let most = 0;
    for (const task of tasks) {
      this.board.work++;
      const worth = this.board.isPlaced(task) ? relief(task) / this.price[task] : 0;
      if (worth > most || (worth === most && task < cheapest)) [cheapest, most] = [task, worth];
    }
    return cheapest < 0 ? [] : [cheapest];
  }

  /** The tasks of the worker that is cheapest to close, so that another may open. */
  private cheapestWorker(): number[] {
    const { board } = this;
    board.work += board.placed + this.tenants.length;
    const workers = this.tenants.filter((_, slot) => board.size[slot] > 0);
    const placed = workers.map((tasks) => [...tasks].filter((task) => board.isPlaced(task)));
    return descending(placed, (tasks) => -sum(tasks, (task) => this.price[task]))[0] ?? [];
  }
}
