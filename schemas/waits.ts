import type { JobOutcome, Turn } from './timetable.ts';

/**
 * The one meaning of waiting, for a timetable's figures and its charts: the stretches between a job's `from` and `until`
 * in which it holds no slots. `turns` are its own, in order. A timetable of an earlier release lacks the two times, and
 * its turns stand in.
 */
export function waitsOf(
  { from, until }: Pick<JobOutcome, 'from' | 'until'>,
  turns: readonly Pick<Turn, 'queuedAt' | 'start' | 'end'>[],
): [from: number, to: number][] {
  const waits: [number, number][] = [];
  let free = from ?? turns[0]?.queuedAt ?? 0;
  for (const { start, end } of turns) {
    if (start > free) waits.push([free, start]);
    free = end;
  }
  if (until !== undefined && until > free) waits.push([free, until]);
  return waits;
}
