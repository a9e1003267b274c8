import type { JobAction, JobAssignment, JobDescription, JobEvent, JobPoint, WaitCause } from '../../schemas/job.ts';
import type { Sample } from '../../schemas/observation.ts';
import type { Plan } from '../../schemas/plan.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import type { PlanContext } from '../report/answer.ts';
import { type Policy, withDefaults } from './policy.ts';
import { type ControlState, isPending } from './state.ts';

export interface ControlContext extends PlanContext {
  /** The id to give the run, if the decision makes one. It makes at most one. */
  readonly runId: string;
  /** The job's earlier observations, oldest first. Needed only while `state.trial` is set. */
  readonly samples?: readonly Sample[];
}

export interface PlannedRun {
  readonly request: PlanRequest;
  readonly plan: Plan;
}

const SUPERSEDED_KEPT = 3;

export const isoTime = (at: number): string => new Date(at).toISOString();

/** One write to a job while it is being decided: the job's next state, and all that is to be stored with it. */
export class Decision {
  description: JobDescription;
  /** A copy, whose fields are replaced and never altered. */
  readonly state: ControlState;
  readonly at: number;
  readonly context: ControlContext;
  readonly events: JobEvent[] = [];
  run: PlannedRun | null = null;
  point: JobPoint | null = null;
  /** What was measured under a run's plan, for later predictions to learn from. */
  observation: { readonly run: string; readonly sample: Sample } | null = null;
  /** Why the write changes nothing. Nothing is to be stored then. */
  ignored: string | null = null;

  constructor(description: JobDescription, state: ControlState, at: number, context: ControlContext) {
    this.description = description;
    this.state = { ...state };
    this.at = at;
    this.context = context;
  }

  get policy(): Policy {
    return withDefaults(this.description.policy);
  }

  ignore(reason: string): void {
    this.ignored = reason;
  }

  record(action: JobAction, reason: string, details: Partial<JobEvent> = {}): void {
    const { version } = this.state.assignment;
    const sequence = ++this.state.sequence;
    this.events.push({ sequence, at: isoTime(this.at), action, reason, version, run: null, ...details });
  }

  wait(cause: WaitCause, reason: string): void {
    this.record('wait', reason, { cause });
  }

  /** Makes this the assignment, under the next version. */
  publish(next: Omit<JobAssignment, 'version'>, details: Partial<JobEvent> = {}): void {
    const { state } = this;
    const { version, assignments, run } = state.assignment;
    const replaced = { version, assignments, run, replacedAt: this.at };
    if (isPending(state) && version !== state.rejectedVersion)
      state.superseded = [...state.superseded, replaced].slice(-SUPERSEDED_KEPT);
    state.assignment = { version: version + 1, ...next };
    state.gainSince = null;
    state.review = null;
    state.advice = null;
    this.record(next.action, next.reason, { run: next.run, ...details });
  }

  /** Asks the orchestrator to carry out a plan. */
  offer(action: JobAction, reason: string, run: PlannedRun): void {
    const { assignments, metrics } = run.plan;
    const moves =
      this.state.applied && run.plan.moves
        ? run.plan.moves
        : assignments.map(({ task, ...to }) => ({ task, from: null, to, forced: true }));
    this.run = run;
    this.publish(
      { action, assignments, moves, reason, run: this.context.runId },
      { moves: moves.length, workersRestarted: this.state.applied ? metrics.workersRestarted : 0 },
    );
  }

  /** Says what would be offered, were the mode not `advise`. */
  advise(reason: string, run: PlannedRun): void {
    const { assignments, metrics } = run.plan;
    const { runId } = this.context;
    this.run = run;
    this.state.advice = {
      assignments,
      run: runId,
      at: this.at,
      reason: `The advice of run ${runId} stands. ${reason}`,
    };
    this.record('advise', reason, { run: runId, moves: metrics.moves, workersRestarted: metrics.workersRestarted });
  }

  /** Goes back to the applied placement from one that is pending. There is nothing for the orchestrator to confirm. */
  restore(action: JobAction, reason: string, details: Partial<JobEvent> = {}): void {
    const { state } = this;
    const { assignments = [], run = null } = state.applied ?? {};
    this.publish({ action, assignments, moves: [], reason, run }, details);
    const applied = state.applied ?? { assignments, run, at: this.at, changedAt: null };
    state.applied = { ...applied, version: state.assignment.version };
  }
}
