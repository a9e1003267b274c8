// The orchestrator's word on a version: it has been applied, or it could not be.
import { Refusal } from '../../schemas/refusal.ts';
import type { Steps } from '../lib/steps.ts';
import { type Decision, isoTime } from './decision.ts';
import { block, faultOf, reconcile } from './repair.ts';
import { runTo } from './requests.ts';
import { isPending, type Version } from './state.ts';
import { trafficEstimateOf } from './traffic/history.ts';
import { UNTIL_CHANGED } from './trial.ts';

const FIRST_HOLD_MS = 3_600_000;
const LONGEST_HOLD_MS = 86_400_000;

/** The write contradicts the job's history. */
export class VersionConflict extends Error {
  override readonly name = 'VersionConflict';
}

function requireKnown({ state: { assignment } }: Decision, version: number): void {
  if (version <= assignment.version) return;
  const detail = `There is no version ${version} yet. Send the one that the assignment had: the latest is ${assignment.version}.`;
  throw new Refusal('invalid-request', [{ pointer: '/version', detail }]);
}

/** Takes this to be what runs from now on. Only a placement that Berth chose is put on trial. */
export function takeEffect(decision: Decision, { version, assignments, run }: Version): void {
  const { state, at } = decision;
  const { applied, assignment, measurements } = state;
  const action = version === assignment.version ? assignment.action : null;
  const isChange = action === 'change' && applied;
  const isTried = isChange || action === 'repair' || action === 'place';
  const traffic = state.traffic && trafficEstimateOf(state.traffic);
  state.trial = isTried
    ? { traffic, before: isChange ? { placement: applied, measurements } : null, seconds: 0 }
    : null;
  state.applied = { version, assignments, run, at, changedAt: applied || run ? at : null };
  state.superseded = state.superseded.filter((older) => older.version > version);
  // A repair may leave much to gain, and what a full plan would gain dates from the repair.
  if (action === 'repair' && traffic) state.gainSince = at;
  state.measurements = [];
  state.blocked = null;
}

/** Makes the pending version the applied one. */
export function confirm(decision: Decision): void {
  const { assignment } = decision.state;
  takeEffect(decision, assignment);
  decision.record('applied', `Version ${assignment.version} is applied.`, { run: assignment.run });
}

export function* onApplied(decision: Decision, version: number): Steps<void> {
  const { state } = decision;
  const { assignment } = state;
  requireKnown(decision, version);
  if (version === state.rejectedVersion)
    throw new VersionConflict(
      `Version ${version} was rejected. If it runs after all, send it as the job's \`current\`.`,
    );
  const late = state.superseded.find((older) => older.version === version);
  if (late) {
    takeEffect(decision, late);
    decision.record('applied', `Version ${version} is applied, but has been replaced.`, { version, run: late.run });
    if (faultOf(decision, assignment.assignments, true) === null) {
      const { moves = [] } = runTo(decision, late.assignments, assignment.assignments).plan;
      state.assignment = { ...assignment, moves };
      return;
    }
  } else if (version === assignment.version && isPending(state)) confirm(decision);
  else if (version === state.applied?.version && state.superseded.some((older) => older.version < version)) {
    state.superseded = state.superseded.filter((older) => older.version > version);
    decision.record('applied', `Version ${version} is applied.`, { version, run: state.applied.run });
  } else return decision.ignore(`Version ${version} is already applied, or has been replaced.`);
  yield* reconcile(decision);
}

export function* onRejected(decision: Decision, version: number, cause = 'No reason was given.'): Steps<void> {
  const { state } = decision;
  requireKnown(decision, version);
  if (version === state.applied?.version)
    throw new VersionConflict(`Version ${version} is applied. If it no longer runs, send the job's \`current\`.`);
  if (version === state.assignment.version && isPending(state)) yield* reject(decision, cause);
  else decision.ignore(`Version ${version} is already rejected, or has been replaced.`);
}

function* reject(decision: Decision, cause: string): Steps<void> {
  const { state, at } = decision;
  const { action, version } = state.assignment;
  const rejection = `Version ${version} was rejected`;
  state.rejectedVersion = version;
  decision.restore('rejected', `${rejection}: ${cause}`);
  const isBroken = faultOf(decision, state.assignment.assignments) !== null;
  // The pending version had stood in for a repair, which has yet to be tried.
  if (isBroken && (action === 'change' || action === 'rollback')) yield* reconcile(decision);
  else if (isBroken) block(decision, `${rejection}, and the job still needs a placement.`);
  else if (action === 'change' && state.traffic) {
    const until = at + Math.min(FIRST_HOLD_MS * (1 << Math.min(state.setbacks++, 10)), LONGEST_HOLD_MS);
    const reason = `${rejection}. ${UNTIL_CHANGED}, or until ${isoTime(until)}.`;
    state.hold = { traffic: trafficEstimateOf(state.traffic), until, reason };
  }
}
