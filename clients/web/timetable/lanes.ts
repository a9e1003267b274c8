// Turns a timetable into the rows and bars of a Gantt chart.
import { group } from 'd3-array';
import type { JobOutcome, Turn } from '../../../schemas/timetable.ts';
import { waitsOf } from '../../../schemas/waits.ts';

type Span = readonly [from: number, to: number];

export interface Lane {
  name: string;
  /** In order of time. */
  turns: Turn[];
  /** Only a job's lane has any. */
  waits: Span[];
}

export type Phase = 'waits' | 'starts or restores' | 'runs' | 'saves or stops';

export interface Bar {
  lane: number;
  job: string;
  phase: Phase;
  /** As it is drawn: cut to the view, and in a crowded lane rounded to its steps. */
  from: number;
  to: number;
  exact: Span;
}

export function lanesByJob(jobs: readonly Pick<JobOutcome, 'id' | 'from' | 'until'>[], turns: readonly Turn[]): Lane[] {
  const byJob = group(turns, ({ job }) => job);
  return jobs.map((job) => {
    const own = byJob.get(job.id) ?? [];
    return { name: job.id, turns: own, waits: waitsOf(job, own) };
  });
}

export function lanesBySlot(turns: readonly Turn[]): Lane[] {
  const stays = turns.flatMap((turn) => turn.places.map(({ worker, slots }) => ({ turn, worker, slots })));
  const byName = new Intl.Collator('en', { numeric: true }).compare;
  const workers = [...group(stays, ({ worker }) => worker)].sort(([a], [b]) => byName(a, b));
  return workers.flatMap(([worker, ofWorker]) => {
    const lanes: Lane[] = [];
    for (const { turn, slots } of ofWorker)
      for (const slot of slots) {
        lanes[slot] ??= { name: `${worker} · ${slot}`, turns: [], waits: [] };
        lanes[slot].turns.push(turn);
      }
    return lanes.filter(Boolean);
  });
}

/** From the first wait or turn to the last. */
export function spanOf(lanes: readonly Lane[]): Span {
  let [first, last] = [Infinity, -Infinity];
  for (const { turns, waits } of lanes) {
    first = Math.min(first, turns.at(0)?.start ?? Infinity, waits.at(0)?.[0] ?? Infinity);
    last = Math.max(last, turns.at(-1)?.end ?? -Infinity, waits.at(-1)?.[1] ?? -Infinity);
  }
  return [first, last];
}

function phasesOf({ start, runFrom, runUntil, end }: Turn): [Phase, Span][] {
  return [
    ['starts or restores', [start, runFrom]],
    ['runs', [runFrom, runUntil]],
    ['saves or stops', [runUntil, end]],
  ];
}

/**
 * The bars between two times, which are cut into `steps`. A bar is kept if it covers the middle of a step, and is
 * then at least a step wide, so the steps bound the number of bars. A lane of few turns is drawn exactly.
 */
export function barsOf(lanes: readonly Lane[], [first, last]: Span, steps: number): Bar[] {
  const step = (last - first) / steps;
  const snapped = (time: number) => first + Math.round((time - first) / step) * step;
  return lanes.flatMap(({ name, turns, waits }, lane) => {
    const inView = turns.filter(({ start, end }) => end > first && start < last);
    function bar(job: string, phase: Phase, exact: Span): Bar[] {
      // A turn has three bars, and only one wait.
      const isCrowded = inView.length * (phase === 'waits' ? 1 : 3) > steps;
      const place = isCrowded ? snapped : (time: number) => time;
      const [from, to] = [place(Math.max(exact[0], first)), place(Math.min(exact[1], last))];
      return to > from ? [{ lane, job, phase, from, to, exact }] : [];
    }
    return [
      ...waits.flatMap((wait) => bar(name, 'waits', wait)),
      ...inView.flatMap((turn) => phasesOf(turn).flatMap(([phase, exact]) => bar(turn.job, phase, exact))),
    ];
  });
}
