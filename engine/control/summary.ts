import type { JobStatus, JobSummary } from '../../schemas/job.ts';
import { estimateSize } from '../model/size.ts';
import { type Decision, isoTime } from './decision.ts';
import { isPaused } from './policy.ts';
import { faultOf } from './repair.ts';
import { isPending } from './state.ts';

function statusOf(decision: Decision): JobStatus {
  const { state, policy, at } = decision;
  if (policy.mode === 'advise') return 'advising';
  // A pending version stays the assignment when it no longer fits, if no repair can be found.
  if (isPending(state))
    return state.blocked && faultOf(decision, state.assignment.assignments, true) !== null ? 'blocked' : 'pending';
  if (state.blocked) return 'blocked';
  if (isPaused(policy, at)) return 'paused';
  if (!state.traffic) return 'no-traffic';
  return state.trial ? 'trial' : 'steady';
}

/** The job at a glance, after a decision that was not ignored. */
export function summaryOf(decision: Decision): JobSummary {
  const { assignment, applied, advice, latest, describedAt } = decision.state;
  const { cluster, topology } = decision.description;
  const { reason, at } = decision.events[decision.events.length - 1];
  return {
    status: statusOf(decision),
    reason,
    at,
    describedAt: isoTime(describedAt),
    version: assignment.version,
    appliedVersion: applied?.version ?? 0,
    appliedAt: applied && isoTime(applied.at),
    advice: advice?.run ?? null,
    tasks: estimateSize({ cluster, topology }).tasks,
    workers: new Set(assignment.assignments.map(({ node, slot }) => `${slot} ${node}`)).size,
    nodes: new Set(assignment.assignments.map(({ node }) => node)).size,
    latest,
  };
}
