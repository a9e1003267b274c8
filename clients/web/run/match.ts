// How well a name matches the search, which is in lower case. Less is better.
import type { Job } from '../picture/job.ts';

export const MATCH = { whole: 0, part: 1, none: 2 } as const;

export function matchOf(name: string, wanted: string): number {
  const lower = name.toLowerCase();
  if (wanted !== '' && lower === wanted) return MATCH.whole;
  return lower.includes(wanted) ? MATCH.part : MATCH.none;
}

export const bestMatchOf = (tasks: readonly number[], job: Job, wanted: string): number =>
  tasks.reduce((best, task) => Math.min(best, matchOf(job.tasks[task], wanted)), MATCH.none);
