import { describe, expect, test } from 'vitest';
import { timetable } from '../../../engine/index.ts';
import { TimetableRequest } from '../../../schemas/timetable.ts';
import { follow, keepRunning } from './decide.ts';
import type { JournalHeader, Step } from './journal.ts';
import { replay, stuckWarnings } from './progress.ts';
import { requestAt } from './replan.ts';
import { reportOf } from './report.ts';
import { fingerprintOf, parseWorkload, type Workload } from './workload.ts';

const job = (id: string) => ({ id, jar: 'x.jar', slots: 2, backlog: 3000, processingRate: 10 });
const workload: Workload = {
  savepoints: 'file:///s',
  policy: 'smeras',
  quantumSeconds: 10,
  jobs: [job('a'), job('b')],
};

/** `a` runs for 10 s at 100 a second, and takes 2 s to stop. Then `b` starts. */
const steps: Step[] = [
  { at: 0, job: 'a', step: 'start', flinkId: '1' },
  { at: 1, job: 'a', step: 'running' },
  { at: 11, job: 'a', step: 'stop', triggerId: 't' },
  { at: 13, job: 'a', step: 'stopped', savepoint: 'file:///s/1', processed: 1000 },
  { at: 13, job: 'b', step: 'start', flinkId: '2' },
  { at: 14, job: 'b', step: 'running' },
];

function decide(history: Step[], now: number) {
  const all = replay(workload.jobs, history);
  const { turns } = timetable(TimetableRequest.parse(requestAt(workload, 2, all, now)));
  const { stop, start, reviewAt } = follow(turns, all, now);
  return { stop: stop.map(({ job }) => job.id), start: start.map(({ job }) => job.id), reviewAt };
}

describe('the next request', () => {
  test('has measured speeds and switch times in place of the guesses', () => {
    const { jobs, startSeconds } = requestAt(workload, 2, replay(workload.jobs, steps), 15);
    expect(startSeconds).toBe(1);
    expect(jobs).toMatchObject([
      { backlog: 2000, processingRate: 100, snapshotSeconds: 2, state: { status: 'suspended', since: 13 } },
      { backlog: 2990, processingRate: 10, state: { status: 'running', since: 14 } },
    ]);
  });

  test('keeps a job that has outlasted its stated backlog', () => {
    const all = replay([{ ...job('a'), backlog: 400 }], steps.slice(0, 4));
    expect(requestAt(workload, 2, all, 15).jobs[0].backlog).toBe(600);
  });

  test("does not take a stream's speed for that of a job that has caught up with it", () => {
    const all = replay([{ ...job('a'), backlog: 0, streamRate: 95, processingRate: 500 }], steps.slice(0, 4));
    expect(requestAt(workload, 2, all, 20).jobs[0]).toMatchObject({ processingRate: 500, backlog: 900 });
  });
});

describe('decisions', () => {
  test('follow the quantum, and start no job before its slots are free', () => {
    expect(decide([], 0)).toMatchObject({ start: ['a'], stop: [] });
    expect(decide(steps.slice(0, 2), 5)).toEqual({ start: [], stop: [], reviewAt: 11 });
    expect(decide(steps.slice(0, 2), 11.1).stop).toEqual(['a']);
    expect(decide(steps.slice(0, 4), 13)).toMatchObject({ start: ['b'], stop: [] });
  });

  test('give a job that could not be stopped a new quantum', () => {
    const failed: Step = { at: 12, job: 'a', step: 'stop-failed', reason: 'no space' };
    expect(decide([...steps.slice(0, 3), failed], 12)).toEqual({ start: [], stop: [], reviewAt: 22 });
  });

  test('spare a job at the end of its input, but not one that runs far past it', () => {
    expect(decide(steps.slice(0, 2), 300)).toMatchObject({ stop: [], reviewAt: 301 });
    expect(decide(steps.slice(0, 2), 305).stop).toEqual(['a']);
  });

  test('without Berth stop nothing, and favour the longest wait', () => {
    const { stop, start } = keepRunning(
      replay([...workload.jobs, { ...job('c'), arrival: 99 }], steps.slice(0, 4)),
      6,
      13,
    );
    expect([stop, start.map(({ job }) => job.id)]).toEqual([[], ['b', 'a']]);
  });

  test('without Berth pass over a job that does not fit, unless a stop is about to make room for it', () => {
    const jobs = [job('a'), { ...job('wide'), slots: 4 }, job('narrow')];
    const started = (history: Step[]) => keepRunning(replay(jobs, history), 4, 12).start.map(({ job }) => job.id);
    expect(started(steps.slice(0, 2))).toEqual(['narrow']);
    expect(started(steps.slice(0, 3))).toEqual(['wide']);
  });
});

test('a start or a stop that takes over a minute is pointed out, and a long run is not', () => {
  const words = (count: number, now: number) =>
    stuckWarnings(replay(workload.jobs, steps.slice(0, count))[0], now).join();
  expect([words(0, 999), words(1, 59), words(2, 999), words(3, 70)]).toEqual(['', '', '', '']);
  expect(words(1, 61)).toContain('"a" has been starting');
  expect(words(3, 72)).toContain('"a" has been stopping');
});

test('a start that is repeated after a crash is one turn', () => {
  const [a] = replay(workload.jobs, [steps[0], { ...steps[0], at: 7 }]);
  expect(a.turns).toEqual([{ flinkId: '1', start: 7 }]);
});

test('the report counts waiting without slots, and utilisation while processing', () => {
  const rest: Step[] = [
    { at: 20, job: 'b', step: 'finished', processed: 3000 },
    { at: 20, job: 'a', step: 'start', flinkId: '3' },
    { at: 22, job: 'a', step: 'running' },
    { at: 40, job: 'a', step: 'finished', processed: 2000 },
  ];
  const { measured, jobs } = reportOf({ slots: 2 } as JournalHeader, replay(workload.jobs, [...steps, ...rest]), 99);
  expect(measured).toMatchObject({
    meanWaitingSeconds: 10,
    meanTurnaroundSeconds: 30,
    utilisation: 34 / 40,
    preemptions: 1,
  });
  expect(jobs[0]).toMatchObject({ status: 'finished', restoreSeconds: 2 });
});

test('a fault in the file is named with its place', () => {
  expect(() => parseWorkload('f', { ...workload, jobs: [{ ...job('a'), slots: 0 }] })).toThrow('/jobs/0/slots');
  expect(() => parseWorkload('f', { ...workload, jobs: [{ ...job('a'), parallelism: 3 }] })).toThrow('Raise `slots`');
});

test('a journal outlives a change of priority or order, and not of arguments', () => {
  const withFirst = (changes: object) => fingerprintOf({ ...workload, jobs: [job('b'), { ...job('a'), ...changes }] });
  expect(withFirst({ priority: 9 })).toBe(fingerprintOf(workload));
  expect(withFirst({ args: ['other'] })).not.toBe(fingerprintOf(workload));
});
