// What keeps a job from changing a placement that works, whatever a plan would gain.
import type { WaitCause } from '../../schemas/job.ts';
import { counted } from '../lib/words.ts';
import { type Decision, isoTime } from './decision.ts';
import { isPaused } from './policy.ts';
import { isPending } from './state.ts';
import { differsFrom, isShifting } from './traffic/history.ts';

export type Obstacle = [cause: WaitCause, reason: string];

const DAY_MS = 86_400_000;
/** Each setback doubles the cool-down, up to this many times. */
const MOST_DOUBLINGS = 7;

/** Drops the changes of over a day ago, and a hold that has run out or whose traffic is no more. */
function expire({ state, at }: Decision): void {
  const { hold, traffic } = state;
  state.changeTimes = state.changeTimes.filter((time) => time > at - DAY_MS);
  if (hold && traffic && (at >= (hold.until ?? Infinity) || differsFrom(traffic, hold.traffic))) state.hold = null;
}

export function obstacleOf(decision: Decision): Obstacle | null {
  expire(decision);
  const { state, policy, at } = decision;
  const { assignment, applied, trial, hold, traffic } = state;
  if (isPending(state)) return ['pending', `Version ${assignment.version} has been neither applied nor rejected.`];
  if (!traffic) return ['no-traffic', 'No traffic is on record.'];
  if (trial) return ['trial', `Version ${assignment.version} is being measured.`];
  if (isPaused(policy, at)) return ['paused', `The job is paused until ${policy.pausedUntil}.`];
  if (hold) return ['held', hold.reason];
  const since = state.advice?.at ?? applied?.changedAt ?? -Infinity;
  const cooledAt = since + 1000 * policy.cooldownSeconds * (1 << Math.min(state.setbacks, MOST_DOUBLINGS));
  if (at < cooledAt) return ['cooldown', `The cool-down lasts until ${isoTime(cooledAt)}.`];
  if (state.changeTimes.length >= policy.maxChangesPerDay)
    return ['budget', `The ${counted(policy.maxChangesPerDay, 'change')} of \`maxChangesPerDay\` are used up.`];
  if (isShifting(traffic)) return ['shifting', 'The traffic is unusual. Berth waits to see whether that lasts.'];
  return null;
}
