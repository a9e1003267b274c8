import { PriorityQueue } from '../lib/priority-queue.ts';

/** Things that happen at one moment do so in this order, so that a job which arrives as a quantum ends is served first. */
export const EventPhase = { free: 0, arrive: 1, rejoin: 2, contest: 3 } as const;
type EventPhase = (typeof EventPhase)[keyof typeof EventPhase];

interface SimulationEvent {
  readonly time: number;
  readonly phase: EventPhase;
  readonly sequence: number;
  readonly happen: () => void;
}

/** The clock of a simulation, and what is still to happen. */
export class EventQueue {
  time: number;
  private sequence = 0;
  private readonly events = new PriorityQueue<SimulationEvent>(
    (a, b) => (a.time - b.time || a.phase - b.phase || a.sequence - b.sequence) < 0,
  );

  constructor(now: number) {
    this.time = now;
  }

  /** A time in the past means at once, and Infinity never. */
  at(time: number, phase: EventPhase, happen: () => void): void {
    if (time === Infinity) return;
    this.events.push({ time: Math.max(time, this.time), phase, sequence: this.sequence++, happen });
  }

  /** Lets the next event happen. False when none is left before the horizon; at the horizon, jobs may only finish. */
  advance(horizon: number): boolean {
    const event = this.events.pop();
    if (!event || event.time > horizon || (event.time === horizon && event.phase !== EventPhase.free)) return false;
    this.time = event.time;
    event.happen();
    return true;
  }

  /** Nothing more is freed and nobody more joins at this moment. */
  get settled(): boolean {
    const next = this.events.top;
    return !next || next.time > this.time || next.phase === EventPhase.contest;
  }
}
