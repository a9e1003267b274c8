import type { TimetableJob, TimetableRequest } from '../../../schemas/timetable.ts';

/** How far apart two times near `time` may be through rounding alone. */
export const rounding = (time: number): number => 1e-8 + Math.abs(time) * 1e-13;

export const horizonOf = ({ now = 0, horizonSeconds = Infinity }: TimetableRequest): number => now + horizonSeconds;

export const entryOf = ({ now = 0 }: TimetableRequest, job: TimetableJob): number => Math.max(now, job.arrival ?? 0);

export function snapshotOf(request: TimetableRequest, job: TimetableJob): number {
  return job.snapshotSeconds ?? (request.stopSeconds ?? 0) + (job.stateMb ?? 0) / (request.snapshotMbPerSecond ?? 1);
}

export function restoreOf(request: TimetableRequest, job: TimetableJob): number {
  return job.restoreSeconds ?? (request.startSeconds ?? 0) + (job.stateMb ?? 0) / (request.restoreMbPerSecond ?? 1);
}
