import type { JobPoint, JobStatus } from '../../../schemas/job.ts';
import { duration } from '../words.ts';

/** A job changes with each snapshot of its traffic, so its pages load again this often. */
export const REFRESH_MS = 5000;

export const fallsBehind = (point: JobPoint | null): boolean => (point?.headroom ?? 1) < 1;

const SILENT_AFTER_SECONDS = 3600;

/** Berth has no timer, so a job that stops sending keeps its status. Empty while its traffic is recent. */
export function silenceOf(latest: JobPoint | null): string {
  const seconds = latest ? (Date.now() - Date.parse(latest.at)) / 1000 : 0;
  return seconds > SILENT_AFTER_SECONDS ? `No traffic for ${duration(seconds)}` : '';
}

export const STATUSES: Record<JobStatus, string> = {
  steady: 'It runs where Berth wants it.',
  'no-traffic': 'Berth has had no traffic for it yet.',
  pending: 'A new placement is waiting for the orchestrator to carry it out.',
  trial: 'A new placement is being measured, and is rolled back if it is slower.',
  blocked: 'It needs a repair, and none has been found.',
  paused: 'Berth makes only repairs for now.',
  advising: 'Berth says what it would do, and changes nothing.',
};
