import { sum } from 'd3-array';
import type { JobOutcome, TimetableJob, TimetableRequest, Turn } from '../../../schemas/timetable.ts';
import { entryOf, horizonOf, restoreOf, rounding, snapshotOf } from './reading.ts';

const SUSPENDED = { status: 'suspended' } as const;

/** One job's turns follow each other, pay for every switch, and process all of its messages and no more. */
export function* checkWork(
  request: TimetableRequest,
  job: TimetableJob,
  turns: readonly Turn[],
  outcome: JobOutcome | undefined,
): Generator<string> {
  const entry = entryOf(request, job);
  const { backlog = 0, streamRate = 0, streamEnd = Infinity, processingRate } = job;
  const supply = (time: number): number =>
    streamRate > 0 && streamEnd > entry ? backlog + streamRate * (Math.min(time, streamEnd) - entry) : backlog;
  const slack = (time: number): number => (processingRate + streamRate) * rounding(time) + supply(time) * 1e-9;
  let processed = 0;
  for (const [index, turn] of turns.entries()) {
    yield* checkTurn(request, job, turn, turns[index - 1]);
    processed += turn.processed;
    if (!(turn.processed <= processingRate * (turn.runUntil - turn.runFrom) + slack(turn.end)))
      yield 'runs faster than it can';
    if (processed > supply(turn.runUntil) + slack(turn.end)) yield 'processes messages that have not arrived';
  }
  const last = turns.at(-1);
  const finish = last?.outcome === 'finished' ? last.end : null;
  if (outcome?.id !== job.id || outcome.finish !== finish) yield 'is reported with the wrong finish';
  if (job.state && job.state.status !== 'suspended' && !last) yield 'has lost the slots that it holds';
  if (finish === null && request.horizonSeconds === undefined) yield 'never finishes';
  if (finish !== null && (processed < supply(finish) - slack(finish) || (streamRate > 0 && finish < streamEnd)))
    yield 'finishes with work undone';
}

function* checkTurn(request: TimetableRequest, job: TimetableJob, turn: Turn, previous?: Turn): Generator<string> {
  const horizon = horizonOf(request);
  const { start, runFrom, runUntil, end } = turn;
  const earliest = previous?.end ?? entryOf(request, job);
  if (!(earliest <= start && start <= runFrom && runFrom <= runUntil && runUntil <= end && end <= horizon))
    yield 'has a turn out of order in time';
  if (previous && previous.outcome !== 'preempted') yield 'runs again after its last turn';
  if (turn.outcome === 'horizon' && turn.end !== horizon) yield 'is cut off before the horizon';
  if (sum(turn.places, (place) => place.slots.length) !== (job.slots ?? 1)) yield 'has the wrong number of slots';

  const state = previous ? SUSPENDED : job.state;
  const begins = state === undefined ? 'start' : state.status === 'suspended' ? 'resume' : 'continue';
  if (turn.begins !== begins) yield `should ${begins}`;
  if (state && state.status !== 'suspended') {
    const moved = state.places && listed(state.places) !== listed(turn.places);
    if (moved || turn.start !== (request.now ?? 0)) yield 'has lost the slots that it holds';
  }

  const setUp = begins === 'resume' ? restoreOf(request, job) : begins === 'start' ? (request.startSeconds ?? 0) : 0;
  const ready = Math.max(turn.start + setUp, (state?.status === 'running' && state.since) || 0);
  if (tooSoon(runFrom, ready, horizon)) yield 'runs before it is started or restored';
  const saved = (state?.status === 'saving' ? state.until : undefined) ?? turn.runUntil + snapshotOf(request, job);
  if (turn.outcome === 'preempted' && tooSoon(end, saved, horizon)) yield 'leaves before its state is saved';
}

const tooSoon = (time: number, due: number, horizon: number): boolean => time < Math.min(due, horizon) - rounding(time);

const listed = (places: Turn['places']): string => JSON.stringify(places.map(({ worker, slots }) => [worker, slots]));
