import type { JobDescription, JobEvent, Measurement } from '../../../schemas/job.ts';
import type { Assignment } from '../../../schemas/plan-request.ts';
import type { Snapshot } from '../../../schemas/traffic.ts';
import { type ControlledJob, decide, type JobWrite, newJob } from '../decide.ts';
import type { Decision } from '../decision.ts';

/** Plays the orchestrator to one job, which goes through JSON between writes as it does in the service. */
export class Driver {
  job: ControlledJob;
  at = Date.UTC(2030, 0, 1);
  readonly events: JobEvent[] = [];
  last!: Decision;

  constructor(description: JobDescription, current?: Assignment[]) {
    this.job = newJob(description, this.at);
    this.describe({}, current);
  }

  get assignment() {
    return this.job.state.assignment;
  }

  /** The last event's action, or its cause if it is a decision to wait. */
  write(write: JobWrite): string {
    const before = JSON.stringify(this.job);
    this.last = decide(this.job, write, { runId: `run_${this.events.length}` });
    if (JSON.stringify(this.job) !== before) throw new Error('The decision altered its input.');
    const { description, state, events, ignored } = this.last;
    if (ignored !== null) return 'ignored';
    this.job = JSON.parse(JSON.stringify({ description, state }));
    this.events.push(...events);
    const { action, cause } = events[events.length - 1];
    return cause ?? action;
  }

  describe(changes: Partial<JobDescription>, current?: Assignment[]): string {
    return this.write({ kind: 'describe', description: { ...this.job.description, ...changes }, current, at: this.at });
  }

  tick(traffic: Snapshot, measured?: Measurement, seconds = 600): string {
    this.at += 1000 * seconds;
    return this.write({ kind: 'traffic', traffic, seconds, measured, at: this.at });
  }

  ticks(count: number, traffic: Snapshot, measured?: Measurement, seconds = 600): string[] {
    return Array.from({ length: count }, () => this.tick(traffic, measured, seconds));
  }

  applied(version = this.assignment.version): string {
    return this.write({ kind: 'applied', version, at: this.at });
  }

  rejected(version = this.assignment.version): string {
    return this.write({ kind: 'rejected', version, reason: 'No.', at: this.at });
  }
}
