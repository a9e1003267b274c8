// A job's control loop, as a pure function from its state and one write to its next state. It has no timer: it acts when
// it is written to, and knows the time only from the write.
import type { JobDescription } from '../../schemas/job.ts';
import { runToEnd, type Steps } from '../lib/steps.ts';
import { type ControlContext, Decision } from './decision.ts';
import { type Described, onCluster, onDescription } from './on-description.ts';
import { onApplied, onRejected } from './on-outcome.ts';
import { type Observed, onTraffic } from './on-traffic.ts';
import { type ControlState, initialState } from './state.ts';

export interface ControlledJob {
  readonly description: JobDescription;
  readonly state: ControlState;
}

/** `at` is in milliseconds since 1970. */
export type JobWrite = { readonly at: number } & (
  | ({ readonly kind: 'describe' } & Described)
  | ({ readonly kind: 'traffic' } & Observed)
  /** Another job has changed the cluster that they share, or left room in it. */
  | { readonly kind: 'cluster' }
  | { readonly kind: 'applied'; readonly version: number }
  | { readonly kind: 'rejected'; readonly version: number; readonly reason?: string }
);

/** A job that has yet to take its first write, which must be this description. */
export const newJob = (description: JobDescription, at: number): ControlledJob => ({
  description,
  state: initialState(at),
});

/** Leaves `job` as it is. Throws a `Refusal` or a `VersionConflict` for a write that cannot be taken. */
export const decide = (job: ControlledJob, write: JobWrite, context: ControlContext): Decision =>
  runToEnd(decideSteps(job, write, context));

export function* decideSteps(job: ControlledJob, write: JobWrite, context: ControlContext): Steps<Decision> {
  // A description, its own or another's, may be older than the traffic, and is then decided on at the traffic's time.
  const describes = write.kind === 'describe' || write.kind === 'cluster';
  const at = describes ? Math.max(write.at, job.state.trafficAt ?? write.at) : write.at;
  const decision = new Decision(job.description, job.state, at, context);
  if (write.kind === 'describe') yield* onDescription(decision, write);
  else if (write.kind === 'traffic') yield* onTraffic(decision, write);
  else if (write.kind === 'cluster') yield* onCluster(decision);
  else if (write.kind === 'applied') yield* onApplied(decision, write.version);
  else yield* onRejected(decision, write.version, write.reason);
  return decision;
}
