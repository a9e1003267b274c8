import { group } from 'd3-array';
import type { Timetable, TimetableRequest, Turn } from '../../../schemas/timetable.ts';
import { checkSlots } from './slots.ts';
import { checkStarvation } from './starvation.ts';
import { checkWork } from './work.ts';

/**
 * What is wrong with a timetable, lazily: a slot booked twice, work left undone, a job that starves. It reads only the
 * request and the answer as they are on the wire, and imports nothing of the code that makes timetables.
 */
export function* checkTimetable(request: TimetableRequest, answer: Timetable): Generator<string> {
  const { turns } = answer;
  if (turns.some((turn, index) => index > 0 && turn.start < turns[index - 1].start)) yield 'Turns are out of order.';
  const turnsOf: Map<string, Turn[]> = group(turns, (turn) => turn.job);
  const known = new Set(request.jobs.map((job) => job.id));
  for (const id of turnsOf.keys()) if (!known.has(id)) yield `There is no job "${id}".`;
  yield* checkSlots(request, answer);
  for (const [index, job] of request.jobs.entries())
    for (const fault of checkWork(request, job, turnsOf.get(job.id) ?? [], answer.jobs[index]))
      yield `Job "${job.id}" ${fault}.`;
  yield* checkStarvation(request, answer, turnsOf);
}
