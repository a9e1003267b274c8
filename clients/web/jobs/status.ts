import type { JobStatus } from '../../../schemas/job.ts';

/** A job changes with each snapshot of its traffic, so its pages load again this often. */
export const REFRESH_MS = 5000;

export const STATUSES: Record<JobStatus, string> = {
  steady: 'It runs where Berth wants it.',
  'no-traffic': 'Berth has had no traffic for it yet.',
  pending: 'A new placement is waiting for the orchestrator to carry it out.',
  trial: 'A new placement is being measured, and is rolled back if it is slower.',
  blocked: 'It needs a repair, and none has been found.',
  paused: 'Berth makes only repairs for now.',
  advising: 'Berth says what it would do, and changes nothing.',
};
