import { EventPhase, type EventQueue } from './event-queue.ts';
import type { Pool, WorkerSlots } from './pool.ts';
import type { TimetableHost } from './problem.ts';

/** Promises slots to jobs ahead of time, and adds and releases elastic workers to match. */
export class SlotReservations {
  readonly pool: Pool;
  /** Slots that are free or about to be, and not promised. Counting those spares a second job from being preempted. */
  private spare: number;
  private readonly workers: readonly TimetableHost[];
  private readonly events: EventQueue;
  private readonly releaseAt: Float64Array;
  private readonly expired = new Set<number>();

  constructor(workers: readonly TimetableHost[], pool: Pool, events: EventQueue) {
    this.workers = workers;
    this.pool = pool;
    this.events = events;
    this.spare = pool.free;
    this.releaseAt = new Float64Array(workers.length);
    for (const worker of workers.keys()) this.watchIdle(worker);
  }

  /** False if there are too few slots even with every elastic worker added. */
  promise(slots: number): boolean {
    while (slots > this.spare) if (!this.addWorker()) return false;
    this.spare -= slots;
    return true;
  }

  /** A job has begun to leave these many slots. */
  expect(slots: number): void {
    this.spare += slots;
  }

  vacate(places: readonly WorkerSlots[]): void {
    for (const place of places) {
      this.pool.giveBack(place);
      this.watchIdle(place.worker);
    }
  }

  /** Call only while no job waits. */
  releaseIdleWorkers(): void {
    if (this.expired.size === 0) return;
    for (const worker of this.expired) {
      if (!this.pool.isIdleElastic(worker) || this.releaseAt[worker] > this.events.time) continue;
      this.pool.release(worker, this.events.time);
      this.spare -= this.workers[worker].slots;
    }
    this.expired.clear();
  }

  private addWorker(): boolean {
    const worker = this.pool.request(this.events.time);
    if (worker === undefined) return false;
    this.spare += this.workers[worker].slots;
    this.events.at(this.events.time + this.workers[worker].startSeconds, EventPhase.free, () => {
      this.pool.open(worker);
      this.watchIdle(worker);
    });
    return true;
  }

  private watchIdle(worker: number): void {
    if (!this.pool.isIdleElastic(worker)) return;
    this.releaseAt[worker] = this.events.time + this.workers[worker].idleSeconds;
    this.events.at(this.releaseAt[worker], EventPhase.free, () => this.expired.add(worker));
  }
}
