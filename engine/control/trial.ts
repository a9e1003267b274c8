// After a placement is applied: measure it, learn from that, and go back if it is worse.
import type { Measurement } from '../../schemas/job.ts';
import { observe } from '../observe/observe.ts';
import type { Decision } from './decision.ts';
import { describeMeasurement, isWorse, recentMean } from './measurements.ts';
import { isPaused } from './policy.ts';
import { faultOf } from './repair.ts';
import { requestOf, runTo, withoutMeasuredAims } from './requests.ts';
import type { Applied, Trial } from './state.ts';
import { revertTo, snapshotOf } from './traffic/history.ts';

export const UNTIL_CHANGED = 'No change is offered until the job or its traffic has changed';

/** The prediction that is put to the test is the one from the traffic that was known before. */
function learn(decision: Decision, { traffic }: Trial, { run, assignments }: Applied, measured: Measurement): void {
  const { description, context } = decision;
  if (!traffic || !run || measured.throughput === 0) return;
  const request = withoutMeasuredAims(requestOf(description, snapshotOf(traffic, description.topology), undefined));
  decision.observation = { run, sample: observe({ ...request, assignments }, measured, context.samples ?? []) };
}

/** Drops the traffic that was seen under a placement that failed, and offers no other for the traffic before it. */
export function holdBack({ state }: Decision, { traffic }: Trial, version: number): void {
  state.setbacks++;
  if (!traffic || !state.traffic) return;
  state.traffic = revertTo(state.traffic, traffic);
  state.hold = { traffic, until: null, reason: `Version ${version} was rolled back. ${UNTIL_CHANGED}.` };
}

/** Ends the trial once it has lasted long enough. False while it goes on, and when nothing was measured. */
export function concludeTrial(decision: Decision): boolean {
  const { state, policy } = decision;
  const { trial, applied, measurements } = state;
  if (!trial || !applied || trial.seconds < policy.trialSeconds) return false;
  state.trial = null;
  const earlier = trial.before?.measurements ?? [];
  const after = measurements.length > 0 ? recentMean(measurements, Infinity) : null;
  const before = earlier.length > 0 ? recentMean(earlier, policy.trialSeconds) : null;
  const failed = after && before && isWorse(after, before, earlier, policy.tolerance);
  if (trial.before && !failed) state.setbacks = 0;
  if (!after) return false;
  learn(decision, trial, applied, after);
  const against = before ? `, against ${describeMeasurement(before)} before` : '';
  const figures = `Version ${applied.version} measured ${describeMeasurement(after)}${against}.`;
  const previous = trial.before?.placement;
  const excuse = failed && previous ? excuseOf(decision, previous.assignments) : null;
  if (!failed || !previous || excuse) {
    decision.record('measured', excuse ? `${figures} That is worse, but ${excuse}.` : figures, { run: applied.run });
    return true;
  }
  holdBack(decision, trial, applied.version);
  const reason = `${figures} The job goes back to the placement of version ${previous.version}.`;
  decision.offer('rollback', reason, runTo(decision, applied.assignments, previous.assignments));
  return true;
}

function excuseOf(decision: Decision, previous: Applied['assignments']): string | null {
  const { policy, at } = decision;
  if (policy.mode === 'advise') return 'the mode is `advise`';
  if (isPaused(policy, at)) return 'the job is paused';
  return faultOf(decision, previous) === null ? null : 'the placement that it replaced no longer fits';
}
