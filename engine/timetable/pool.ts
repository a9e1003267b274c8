import { range } from 'd3-array';
import { LIMITS } from '../../schemas/limits.ts';
import type { Lease } from '../../schemas/timetable.ts';
import { PriorityQueue } from '../lib/priority-queue.ts';
import { TournamentTree } from '../lib/tournament-tree.ts';
import type { TimetableHost } from './problem.ts';

export interface WorkerSlots {
  readonly worker: number;
  readonly slots: number[];
}

/** Merges in order. Only the `places` of a request can be out of order, and then no slot is lost. */
function withSlots(free: readonly number[], slots: readonly number[]): number[] {
  const merged: number[] = [];
  let at = 0;
  for (const slot of slots) {
    while (at < free.length && free[at] < slot) merged.push(free[at++]);
    merged.push(slot);
  }
  while (at < free.length) merged.push(free[at++]);
  return merged;
}

/** The free slots of the workers that are up, and the leases of the elastic ones. */
export class Pool {
  readonly leases: Lease[] = [];
  free = 0;
  private readonly workers: readonly TimetableHost[];
  private readonly freeSlots: number[][];
  private readonly leaseOf = new Map<number, Lease>();
  private readonly reserve: PriorityQueue<number>;
  private readonly byRank: TournamentTree;

  constructor(workers: readonly TimetableHost[], isUp: (worker: number) => boolean, now: number) {
    this.workers = workers;
    this.freeSlots = workers.map(() => []);
    this.reserve = new PriorityQueue((a, b) => (workers[a].startSeconds - workers[b].startSeconds || a - b) < 0);
    this.byRank = new TournamentTree(workers.length);
    for (const worker of workers.keys()) {
      if (!isUp(worker)) this.reserve.push(worker);
      else if (workers[worker].elastic) this.lease(worker, now, now);
      if (isUp(worker)) this.open(worker);
    }
  }

  /** Takes slots from the workers with most free, and from elastic workers last so that they can empty. */
  take(count: number): WorkerSlots[] {
    const places: WorkerSlots[] = [];
    for (let left = count; left > 0; ) {
      const worker = this.byRank.best();
      const slots = this.freeSlots[worker].slice(0, left);
      this.setFree(worker, this.freeSlots[worker].slice(left));
      places.push({ worker, slots });
      left -= slots.length;
    }
    // A copy has no room to grow, and there is one of these for every turn.
    return places.slice();
  }

  /** Takes these very slots. False unless each was free. */
  occupy({ worker, slots }: WorkerSlots): boolean {
    const taken = new Set(slots);
    const left = this.freeSlots[worker].filter((slot) => !taken.has(slot));
    const allFree = left.length === this.freeSlots[worker].length - slots.length;
    this.setFree(worker, left);
    return allFree;
  }

  giveBack({ worker, slots }: WorkerSlots): void {
    this.setFree(worker, withSlots(this.freeSlots[worker], slots));
  }

  isIdleElastic(worker: number): boolean {
    return this.workers[worker].elastic && this.freeSlots[worker].length === this.workers[worker].slots;
  }

  /** Asks for the elastic worker that is quickest to start, if any is left. It has no slots until it is opened. */
  request(time: number): number | undefined {
    const worker = this.reserve.pop();
    if (worker !== undefined) this.lease(worker, time, time + this.workers[worker].startSeconds);
    return worker;
  }

  open(worker: number): void {
    this.setFree(worker, range(this.workers[worker].slots));
  }

  release(worker: number, time: number): void {
    const lease = this.leaseOf.get(worker);
    if (lease) lease.releasedAt = time;
    this.setFree(worker, []);
    this.reserve.push(worker);
  }

  private lease(worker: number, requestedAt: number, readyAt: number): void {
    const lease = { worker: this.workers[worker].id, requestedAt, readyAt, releasedAt: Infinity };
    this.leases.push(lease);
    this.leaseOf.set(worker, lease);
  }

  private setFree(worker: number, slots: number[]): void {
    this.free += slots.length - this.freeSlots[worker].length;
    this.freeSlots[worker] = slots;
    this.byRank.set(worker, this.rank(worker));
  }

  private rank(worker: number): number {
    const free = this.freeSlots[worker].length;
    return free > 0 && !this.workers[worker].elastic ? free + LIMITS.slotsPerNode : free;
  }
}
