import { expect, test } from 'vitest';
import { barsOf, lanesByJob, lanesBySlot } from './lanes.ts';

const turn = (job: string, start: number, places = [{ worker: 'w', slots: [0] }]) => ({
  job,
  places,
  begins: 'start',
  queuedAt: start - 2,
  start,
  runFrom: start + 1,
  runUntil: start + 7,
  end: start + 8,
  processed: 1,
  outcome: 'preempted',
});

test('a slot has a lane, in natural order', () => {
  const lanes = lanesBySlot([
    turn('a', 0, [
      { worker: 'w10', slots: [0] },
      { worker: 'w2', slots: [3, 1] },
    ]),
  ]);
  expect(lanes.map(({ name }) => name)).toEqual(['w2 · 1', 'w2 · 3', 'w10 · 0']);
});

test("a job's lane shows each phase, cut to the view", () => {
  const bars = barsOf(lanesByJob([{ id: 'a', from: 9.5, until: 50 }], [turn('a', 10), turn('a', 30)]), [9, 15], 100);
  expect(bars.map(({ phase, from, to }) => [phase, from, to])).toEqual([
    ['waits', 9.5, 10],
    ['starts or restores', 10, 11],
    ['runs', 11, 15],
  ]);
});

test('a job waits whenever it holds no slots, up to the horizon', () => {
  const [{ waits }] = lanesByJob([{ id: 'a', from: 9.5, until: 50 }], [turn('a', 10), turn('a', 30)]);
  expect(waits.join(' ')).toBe('9.5,10 18,30 38,50');
});

test('a lane of many turns has no more bars than steps, and stays as full', () => {
  const turns = Array.from({ length: 20_000 }, (_, i) => turn(`job${i % 3}`, 10 * i));
  const bars = barsOf(lanesBySlot(turns), [0, 200_000], 251);
  expect(bars.length).toBeLessThanOrEqual(251);
  const runs = bars.filter(({ phase }) => phase === 'runs');
  expect(new Set(runs.map(({ exact: [from, to] }) => `${from % 10} ${to - from}`))).toEqual(new Set(['1 6']));
  expect(bars.reduce((sum, { from, to }) => sum + to - from, 0) / 200_000).toBeCloseTo(0.8, 1);
});
