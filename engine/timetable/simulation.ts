import type { JobState, Lease, Turn } from '../../schemas/timetable.ts';
import { PriorityQueue } from '../lib/priority-queue.ts';
import { EventPhase, EventQueue } from './event-queue.ts';
import { burstSeconds, type FluidJob, finishFrom, instant, isUnbounded, processedBy } from './job.ts';
import { SimulationLimits } from './limits.ts';
import type { QueuePolicy } from './policies.ts';
import type { WorkerSlots } from './pool.ts';
import { present } from './present.ts';
import type { TimetableProblem } from './problem.ts';
import { SlotReservations } from './reservations.ts';

/** A turn that still names its job and workers as the engine does. It is open while `outcome` is `horizon`. */
export interface Stay extends Omit<Turn, 'job' | 'places'> {
  readonly job: FluidJob;
  readonly places: readonly WorkerSlots[];
}

export interface History {
  readonly stays: readonly Stay[];
  readonly leases: readonly Lease[];
}

interface Waiter {
  readonly job: FluidJob;
  readonly queuedAt: number;
  readonly key: number;
  readonly sequence: number;
}

/** A discrete-event simulation of one policy. Throws a `Refusal` once the timetable is too large. */
export const simulate = (problem: TimetableProblem, rules: QueuePolicy): History =>
  new Simulation(problem, rules).run();

class Simulation {
  private readonly problem: TimetableProblem;
  private readonly rules: QueuePolicy;
  private readonly events: EventQueue;
  private readonly reservations: SlotReservations;
  private readonly limits: SimulationLimits;
  private readonly stays: Stay[] = [];
  /** What each job processed in its closed stays. */
  private readonly done: Float64Array;
  private readonly hasStarted: boolean[];
  private readonly buffer = new PriorityQueue<Waiter>((a, b) => (a.key - b.key || a.sequence - b.sequence) < 0);
  private joined = 0;
  private waitingPriority = 0;
  /** Jobs that have left the buffer with a promise of slots. In order, until they have them. */
  private readonly promised = new Set<Waiter>();
  /** Stays that found the buffer empty, and when. They are left alone until it is not, however long that is. */
  private readonly unopposed = new Map<Stay, number>();

  constructor(problem: TimetableProblem, rules: QueuePolicy) {
    const { pool, held } = present(problem);
    this.problem = problem;
    this.rules = rules;
    this.limits = new SimulationLimits(problem.mostTurns);
    this.events = new EventQueue(problem.now);
    this.reservations = new SlotReservations(problem.workers, pool, this.events);
    this.done = new Float64Array(problem.jobs.length);
    this.hasStarted = problem.jobs.map((job) => job.state !== undefined);
    for (const job of problem.jobs) if (job.state) this.enter(job, job.state, held.get(job) ?? []);
    const newcomers = problem.jobs.filter((job) => !job.state).sort((a, b) => a.arrival - b.arrival);
    this.arrive(newcomers, 0);
  }

  run(): History {
    const { horizon } = this.problem;
    while (this.events.advance(horizon)) if (this.events.settled && this.events.time < horizon) this.dispatch();
    for (const stay of this.stays) {
      if (stay.outcome === 'horizon') this.close(stay, horizon, horizon, 'horizon');
      stay.runFrom = Math.min(stay.runFrom, horizon);
      stay.end = Math.min(stay.end, horizon);
    }
    return { stays: this.stays, leases: this.reservations.pool.leases };
  }

  private enter(job: FluidJob, state: JobState, places: readonly WorkerSlots[]): void {
    const { now } = this.problem;
    if (state.status === 'suspended') this.queue(job, state.since ?? now);
    else if (state.status === 'running') {
      const since = state.since ?? now;
      this.runOn(this.open(job, places, 'continue', now, Math.max(now, since)), since);
    } else {
      const end = Math.max(now, state.until ?? now + job.snapshotSeconds);
      this.leave(this.open(job, places, 'continue', now, now), end, 'preempted');
      this.queue(job, end);
    }
  }

  /** Books one arrival at a time, so that the event queue grows with the cluster and not with the jobs to come. */
  private arrive(newcomers: readonly FluidJob[], next: number): void {
    const job = newcomers[next];
    if (!job) return;
    this.events.at(job.arrival, EventPhase.arrive, () => {
      this.join(job, job.arrival);
      this.arrive(newcomers, next + 1);
    });
  }

  private queue(job: FluidJob, queuedAt: number): void {
    this.events.at(queuedAt, EventPhase.rejoin, () => this.join(job, queuedAt));
  }

  private join(job: FluidJob, queuedAt: number): void {
    const key = queuedAt + this.rules.handicap(job, this.secondsLeft(job, this.done[job.index]));
    this.buffer.push({ job, queuedAt, key, sequence: this.joined++ });
    this.waitingPriority += job.priority;
  }

  /** Serves the buffer strictly in order, since letting narrow jobs past a wide one could starve it. */
  private dispatch(): void {
    const { buffer, reservations, promised } = this;
    for (let head = buffer.top; head && reservations.promise(head.job.slots); head = buffer.top) {
      buffer.pop();
      promised.add(head);
      this.waitingPriority -= head.job.priority;
    }
    for (const waiter of promised) {
      if (waiter.job.slots > reservations.pool.free) break;
      promised.delete(waiter);
      this.start(waiter);
    }
    if (buffer.top) this.wakeUnopposed();
    else if (promised.size === 0) reservations.releaseIdleWorkers();
  }

  private start({ job, queuedAt }: Waiter): void {
    const resumes = this.hasStarted[job.index];
    const runFrom = this.events.time + (resumes ? job.restoreSeconds : job.startSeconds);
    const places = this.reservations.pool.take(job.slots);
    this.hasStarted[job.index] = true;
    this.runOn(this.open(job, places, resumes ? 'resume' : 'start', queuedAt, runFrom), runFrom);
  }

  private open(
    job: FluidJob,
    places: readonly WorkerSlots[],
    begins: Turn['begins'],
    queuedAt: number,
    runFrom: number,
  ): Stay {
    const start = this.events.time;
    this.limits.spendTurn(job.slots, start);
    const stay: Stay = {
      job,
      places,
      begins,
      queuedAt,
      start,
      runFrom,
      runUntil: Infinity,
      end: Infinity,
      processed: 0,
      outcome: 'horizon',
    };
    this.stays.push(stay);
    return stay;
  }

  private runOn(stay: Stay, since: number): void {
    const { job, runFrom } = stay;
    const quantumSeconds = this.rules.strategy.quantumSeconds ?? Infinity;
    const burst = burstSeconds(job, this.done[job.index], runFrom);
    const served = burst > 0 && quantumSeconds < Infinity ? runFrom + burst : since + quantumSeconds;
    this.contestAt(stay, Math.min(served, since + this.rules.quantum(job, since)));
  }

  /** Books the next contest, or the finish if that comes first. */
  private contestAt(stay: Stay, time: number): void {
    const due = Math.max(time, this.events.time);
    const finish = this.finishOf(stay);
    if (due + instant(due) < finish) this.events.at(due, EventPhase.contest, () => this.contest(stay));
    else
      this.events.at(finish, EventPhase.free, () => {
        if (stay.outcome === 'horizon') this.leave(stay, finish, 'finished');
      });
  }

  private contest(stay: Stay): void {
    this.limits.spendContest();
    const { time } = this.events;
    const { job } = stay;
    const next = this.buffer.top;
    const done = processedBy(job, this.done[job.index], stay.runFrom, time);
    const caughtUp = burstSeconds(job, done, time) === 0;
    if (!next) {
      this.unopposed.set(stay, time);
      this.contestAt(stay, Infinity);
    } else if (caughtUp || this.losesTo(next, job, done)) this.preempt(stay, caughtUp);
    else this.contestAt(stay, time + this.rules.quantum(job, time));
  }

  private preempt(stay: Stay, caughtUp: boolean): void {
    const { job } = stay;
    this.leave(stay, this.events.time + job.snapshotSeconds, 'preempted');
    // A stream that caught up early sits out the rest of its quantum, or two of them would swap ever faster.
    const rest = caughtUp ? stay.runFrom + (this.rules.strategy.quantumSeconds ?? 0) : 0;
    this.queue(job, Math.max(stay.end, rest));
  }

  private losesTo(next: Waiter, holder: FluidJob, done: number): boolean {
    const holderSeconds = this.secondsLeft(holder, done);
    return this.rules.givesWay({
      holder,
      holderSeconds,
      next: next.job,
      nextSeconds: this.secondsLeft(next.job, this.done[next.job.index]),
      outranked: next.key <= this.events.time + this.rules.handicap(holder, holderSeconds),
      waitingPriority: this.waitingPriority,
    });
  }

  private wakeUnopposed(): void {
    if (this.unopposed.size === 0) return;
    const quantum = this.rules.strategy.quantumSeconds ?? Infinity;
    for (const [stay, last] of this.unopposed)
      this.contestAt(stay, last + quantum * Math.max(1, Math.ceil((this.events.time - last) / quantum)));
    this.unopposed.clear();
  }

  private leave(stay: Stay, end: number, outcome: Turn['outcome']): void {
    this.close(stay, this.events.time, end, outcome);
    this.unopposed.delete(stay);
    this.reservations.expect(stay.job.slots);
    this.events.at(end, EventPhase.free, () => this.reservations.vacate(stay.places));
  }

  private close(stay: Stay, runUntil: number, end: number, outcome: Turn['outcome']): void {
    const { job } = stay;
    const before = this.done[job.index];
    this.done[job.index] = processedBy(job, before, stay.runFrom, runUntil);
    stay.processed = this.done[job.index] - before;
    stay.runUntil = runUntil;
    stay.end = end;
    stay.outcome = outcome;
  }

  private finishOf({ job, runFrom }: Stay): number {
    return finishFrom(job, this.done[job.index], runFrom);
  }

  private secondsLeft(job: FluidJob, done: number): number {
    const { time } = this.events;
    if (!isUnbounded(job)) return finishFrom(job, done, time) - time;
    return Math.min(burstSeconds(job, done, time), this.problem.horizon - time);
  }
}
