// Turns a timetable into the rows and bars of a Gantt chart.
import { group } from 'd3-array';
import type { Turn } from '../../../schemas/timetable.ts';

export interface Lane {
  name: string;
  /** In order of time. */
  turns: Turn[];
  /** A job's lane shows its waits too. */
  showsWaits: boolean;
}

export type Phase = 'waits' | 'starts or restores' | 'runs' | 'saves or stops';

export interface Bar {
  lane: number;
  job: string;
  phase: Phase;
  from: number;
  to: number;
}

export function lanesByJob(jobs: readonly { id: string }[], turns: readonly Turn[]): Lane[] {
  const byJob = group(turns, ({ job }) => job);
  return jobs.map(({ id }) => ({ name: id, turns: byJob.get(id) ?? [], showsWaits: true }));
}

export function lanesBySlot(turns: readonly Turn[]): Lane[] {
  const stays = turns.flatMap((turn) => turn.places.map(({ worker, slots }) => ({ turn, worker, slots })));
  const byName = new Intl.Collator('en', { numeric: true }).compare;
  const workers = [...group(stays, ({ worker }) => worker)].sort(([a], [b]) => byName(a, b));
  return workers.flatMap(([worker, ofWorker]) => {
    const lanes: Lane[] = [];
    for (const { turn, slots } of ofWorker)
      for (const slot of slots) {
        lanes[slot] ??= { name: `${worker} · ${slot}`, turns: [], showsWaits: false };
        lanes[slot].turns.push(turn);
      }
    return lanes.filter(Boolean);
  });
}

function phasesOf({ queuedAt, start, runFrom, runUntil, end }: Turn): [Phase, number, number][] {
  return [
    ['waits', queuedAt, start],
    ['starts or restores', start, runFrom],
    ['runs', runFrom, runUntil],
    ['saves or stops', runUntil, end],
  ];
}

/**
 * The bars between two times, which are cut into `steps`. A bar is kept if it covers the middle of a step, and is
 * then at least a step wide, so a lane never has more bars than steps. A lane of few turns is drawn exactly.
 */
export function barsOf(lanes: readonly Lane[], [first, last]: readonly [number, number], steps: number): Bar[] {
  const step = (last - first) / steps;
  const snapped = (time: number) => first + Math.round((time - first) / step) * step;
  return lanes.flatMap(({ turns, showsWaits }, lane) => {
    const inView = turns.filter(({ queuedAt, end }) => end > first && queuedAt < last);
    const place = inView.length * 4 > steps ? snapped : (time: number) => time;
    return inView.flatMap((turn) =>
      phasesOf(turn).flatMap(([phase, begin, end]) => {
        const [from, to] = [place(Math.max(begin, first)), place(Math.min(end, last))];
        return to > from && (showsWaits || phase !== 'waits') ? [{ lane, job: turn.job, phase, from, to }] : [];
      }),
    );
  });
}
