// All that is remembered of a job beside its description. It is stored as JSON, so a later release must read this
// format too. Times are milliseconds since 1970.
import type { JobAssignment, JobPoint, Measurement } from '../../schemas/job.ts';
import type { Assignment } from '../../schemas/plan-request.ts';
import type { TrafficEstimate, TrafficHistory } from './traffic/history.ts';

/** A placement, with the version and the run that it came from. */
export type Version = Pick<JobAssignment, 'version' | 'assignments' | 'run'>;

export interface Applied extends Version {
  readonly at: number;
  /** When it took over from another placement. Null for the one that the job was found in. */
  readonly changedAt: number | null;
}

export interface Superseded extends Version {
  readonly replacedAt?: number;
}

export interface TimedMeasurement extends Measurement {
  readonly seconds: number;
}

/** A placement that has been applied, and not yet measured. */
export interface Trial {
  /** What was known when it was applied. */
  readonly traffic: TrafficEstimate | null;
  /** What to go back to, and how that measured. Null for a repair, which has nothing to go back to. */
  readonly before: { readonly placement: Version; readonly measurements: readonly TimedMeasurement[] } | null;
  /** How long it has been observed since it settled. */
  readonly seconds: number;
}

/** After a change failed, no other is offered while the job and its traffic stay the same. */
export interface Hold {
  readonly traffic: TrafficEstimate;
  readonly until: number | null;
  readonly reason: string;
}

/** The applied placement needs a repair that could not be found, or was rejected. */
export interface Blocked {
  readonly reason: string;
  readonly attempts: number;
  readonly retryAt: number;
}

export interface ControlState {
  readonly format: 1;
  /** Of the last event. */
  sequence: number;
  describedAt: number;
  /** When the tasks last changed. Traffic from before then is of another job. */
  resizedAt: number | null;

  /** Where tasks should run. It is pending while `applied` has another version. */
  assignment: JobAssignment;
  applied: Applied | null;
  /** The last few versions that were replaced unconfirmed, in case word of one comes late. */
  superseded: readonly Superseded[];
  rejectedVersion: number | null;
  advice: (Omit<Version, 'version'> & { readonly at: number; readonly reason: string }) | null;
  blocked: Blocked | null;

  traffic: TrafficHistory | null;
  /** The end of the last snapshot, and whether the history holds only what was seen during a warm-up. */
  trafficAt: number | null;
  isProvisional: boolean;
  /** The last few under the applied placement, oldest first. */
  measurements: readonly TimedMeasurement[];
  latest: JobPoint | null;

  /** The last review that changed nothing, with its traffic if it found no gain. */
  review: { readonly at: number; readonly reason: string; readonly traffic?: TrafficEstimate | null } | null;
  /** Since when a better placement has been in sight. */
  gainSince: number | null;
  /** When each change of the last day was offered. */
  changeTimes: readonly number[];
  trial: Trial | null;
  hold: Hold | null;
  /** Changes that were rolled back or rejected since the last that was kept. */
  setbacks: number;
}

export const initialState = (at: number): ControlState => ({
  format: 1,
  sequence: 0,
  describedAt: at,
  resizedAt: null,
  assignment: { version: 0, action: 'wait', assignments: [], moves: [], reason: 'It has no placement yet.', run: null },
  applied: null,
  superseded: [],
  rejectedVersion: null,
  advice: null,
  blocked: null,
  traffic: null,
  trafficAt: null,
  isProvisional: false,
  measurements: [],
  latest: null,
  review: null,
  gainSince: null,
  changeTimes: [],
  trial: null,
  hold: null,
  setbacks: 0,
});

export const isPending = ({ assignment, applied }: ControlState): boolean =>
  assignment.version !== (applied?.version ?? 0);

export function isSamePlacement(a: readonly Assignment[], b: readonly Assignment[]): boolean {
  const places = new Map(a.map((place) => [place.task, place]));
  return (
    a.length === b.length &&
    b.every(({ task, node, slot }) => places.get(task)?.node === node && places.get(task)?.slot === slot)
  );
}
