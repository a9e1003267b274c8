import { sum } from 'd3-array';
import type { JobState, Timetable, TimetableRequest, Turn } from '../../../schemas/timetable.ts';

/** The request that a client would send at `now`, had everything gone as the timetable said. */
export function requestAt(request: TimetableRequest, answer: Timetable, now: number): TimetableRequest {
  const before = request.now ?? 0;
  const jobs = request.jobs.flatMap((job) => {
    const turns = answer.turns.filter((turn) => turn.job === job.id && turn.start < now);
    const last = turns.at(-1);
    if (last?.outcome === 'finished' && last.end <= now) return [];
    const arrival = job.arrival ?? before;
    const arrived = (time: number) =>
      (job.backlog ?? 0) + (job.streamRate ?? 0) * Math.max(0, Math.min(time, job.streamEnd ?? Infinity) - arrival);
    const doneIn = (turn: Turn) =>
      turn.runUntil <= now ? turn.processed : job.processingRate * Math.max(0, now - turn.runFrom);
    const backlog = Math.max(0, arrived(now) - sum(turns, (turn) => doneIn(turn)));
    return [{ ...job, arrival, backlog, state: last && stateOf(last, now) }];
  });
  const workers = request.workers.map((worker) => {
    const up = answer.leases.some(
      (lease) => lease.worker === worker.id && lease.readyAt <= now && now < lease.releasedAt,
    );
    return worker.elastic ? { ...worker, elastic: { ...worker.elastic, up } } : worker;
  });
  return { ...request, now, jobs, workers };
}

function stateOf({ runFrom, runUntil, end, places }: Turn, now: number): JobState {
  if (end <= now) return { status: 'suspended', since: end };
  return runUntil < now ? { status: 'saving', until: end, places } : { status: 'running', since: runFrom, places };
}
