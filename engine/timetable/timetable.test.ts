import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { TimetableRequest } from '../../schemas/timetable.ts';
import { requestAt } from './testing/state-at.ts';
import { timetable, timetableSteps } from './timetable.ts';

/** Jobs P1, P2… on one slot; a number is a burst time. */
const requestOf = (jobs, rest = {}) =>
  TimetableRequest.parse({
    policy: 'smeras',
    workers: [{ id: 'w' }],
    jobs: jobs.map((job, index) => ({
      id: `P${index + 1}`,
      processingRate: 1,
      ...(typeof job === 'number' ? { backlog: job } : job),
    })),
    ...rest,
  });
const run = (jobs, rest = {}) => timetable(requestOf(jobs, rest));
const chart = ({ turns }) => turns.map(({ job, start, end }) => `${job} ${start}-${end}`).join(', ');
const codes = ({ warnings }) => warnings.map((warning) => warning.code);
const example = (name) => TimetableRequest.parse(JSON.parse(readFileSync(`examples/timetables/${name}.json`, 'utf8')));

test.each(['replan', 'streams'])('in %s, each job either waits or holds slots from `from` to `until`', (name) => {
  const request = example(name);
  const { jobs, turns } = timetable(request);
  for (const { id, from, until, waitingSeconds } of jobs) {
    const held = turns.reduce((sum, turn) => sum + (turn.job === id ? turn.end - turn.start : 0), 0);
    expect(from).toBe(request.now ?? 0);
    expect(waitingSeconds + held).toBeCloseTo(until - from);
  }
});

test('a warning names its jobs', () => {
  const { warnings } = run([1, { backlog: 5, deadline: 2 }]);
  expect(warnings).toMatchObject([{ detail: '"P2": the deadline is missed.' }]);
});

describe('textbook examples', () => {
  test('first come, first served', () => {
    expect(run([24, 3, 3], { policy: 'fifo' }).metrics.meanWaitingSeconds).toBe(17);
  });

  test('round robin', () => {
    const answer = run([24, 3, 3], { quantumSeconds: 4 });
    expect(chart(answer)).toBe('P1 0-4, P2 4-7, P3 7-10, P1 10-30');
    expect(answer.metrics).toMatchObject({ meanWaitingSeconds: 17 / 3, makespanSeconds: 30, utilisation: 1 });
  });

  test('round robin with arrivals', () => {
    const jobs = [3, 6, 4, 5, 2].map((backlog, index) => ({ backlog, arrival: 2 * index }));
    const finishes = (quantumSeconds) => run(jobs, { quantumSeconds }).jobs.map((job) => job.finish);
    expect(finishes(1)).toEqual([4, 18, 17, 20, 15]);
    expect(finishes(4)).toEqual([3, 17, 11, 20, 19]);
  });

  test('priorities with round robin', () => {
    const jobs = [4, 5, 8, 7, 3].map((backlog, index) => ({ backlog, priority: [1, 2, 2, 3, 1][index] }));
    expect(chart(run(jobs, { quantumSeconds: 2, ageingSeconds: 1000 }))).toBe(
      'P4 0-7, P2 7-9, P3 9-11, P2 11-13, P3 13-15, P2 15-16, P3 16-20, P1 20-22, P5 22-24, P1 24-26, P5 26-27',
    );
  });

  test('auto finds shortest job first', () => {
    expect(chart(run([6, 8, 7, 3], { policy: 'auto' }))).toBe('P4 0-3, P1 3-9, P3 9-16, P2 16-24');
  });
});

test('a switch costs a snapshot and a restore', () => {
  const answer = run([{ backlog: 15, stateMb: 100 }, 5], {
    quantumSeconds: 10,
    snapshotMbPerSecond: 50,
    restoreMbPerSecond: 25,
  });
  expect(chart(answer)).toBe('P1 0-12, P2 12-17, P1 17-26');
  expect(answer.jobs[0]).toMatchObject({
    preemptions: 1,
    checkpointSeconds: 6,
    waitingSeconds: 5,
    turnaroundSeconds: 26,
  });
  expect(answer.metrics.utilisation).toBe(20 / 26);
});

test('waiting raises a priority until the job runs', () => {
  const answer = run([{ backlog: 100, priority: 4 }, 1], { quantumSeconds: 2, ageingSeconds: 10 });
  expect(chart(answer)).toBe('P1 0-30, P2 30-31, P1 31-101');
});

test('auto preempts only when it pays', () => {
  const preemptions = (snapshotSeconds) =>
    run(
      [
        { backlog: 100, snapshotSeconds },
        { backlog: 1, arrival: 1 },
      ],
      { policy: 'auto', quantumSeconds: 4 },
    ).metrics.preemptions;
  expect([preemptions(1), preemptions(60)]).toEqual([1, 0]);
});

test('auto meets a deadline that both baselines miss', () => {
  const answer = run([100, 5, 5, { backlog: 8, deadline: 9 }], { policy: 'auto' });
  expect(answer.jobs[3].deadlineMet).toBe(true);
  expect(answer.baselines).toMatchObject({ fifo: { missedDeadlines: 1 }, smeras: { missedDeadlines: 1 } });
});

test('the worker with most free slots is used first, and a wide job spans workers', () => {
  const workers = [
    { id: 'a', slots: 2 },
    { id: '__proto__', slots: 3 },
  ];
  expect(run([{ backlog: 1, slots: 4 }], { workers }).turns[0].places).toEqual([
    { worker: '__proto__', slots: [0, 1, 2] },
    { worker: 'a', slots: [0] },
  ]);
});

test('an elastic worker is added for a waiting job and released when idle', () => {
  const workers = [{ id: 'w' }, { id: 'extra', elastic: { startSeconds: 5, idleSeconds: 3 } }];
  const answer = run([100, { backlog: 10, arrival: 2 }], { workers });
  expect(chart(answer)).toBe('P1 0-100, P2 7-17');
  expect(answer.leases).toEqual([{ worker: 'extra', requestedAt: 2, readyAt: 7, releasedAt: 20 }]);
  expect(answer.metrics.slotSeconds).toBe(118);
});

describe('streams', () => {
  const stream = (streamRate) => ({ streamRate, processingRate: 10 });

  test('a bounded stream ends no sooner than its last message', () => {
    const { jobs } = run([5, { ...stream(2), streamEnd: 40 }], { policy: 'fifo' });
    expect(jobs[1]).toMatchObject({ finish: 40, processed: 80, worstBacklog: 10, worstLagSeconds: 5 });
  });

  test('fifo starves the second unbounded stream, and smeras bounds its lag', () => {
    const options = { quantumSeconds: 10, horizonSeconds: 1000 };
    const starved = run([stream(3), stream(3)], { ...options, policy: 'fifo' });
    expect(starved.jobs.map((job) => job.worstLagSeconds)).toEqual([0, 1000]);
    expect(codes(starved)).toEqual(['falling-behind', 'starved']);
    const shared = run([stream(3), stream(3)], options);
    for (const job of shared.jobs) expect(job.worstLagSeconds).toBeLessThanOrEqual(2 * options.quantumSeconds);
    expect(codes(shared)).toEqual([]);
  });

  test('a stream that arrives after the horizon is not said to fall behind', () => {
    expect(codes(run([{ ...stream(1), arrival: 1.8e9 }], { horizonSeconds: 100 }))).toEqual(['after-horizon']);
  });

  test('says when arrivals exceed capacity', () => {
    expect(codes(run([stream(6), stream(6)], { horizonSeconds: 3000 }))).toEqual(['overload', 'falling-behind']);
    expect(codes(run([stream(11)], { horizonSeconds: 100, workers: [{ id: 'w', slots: 2 }] }))).toEqual([
      'job-too-slow',
      'falling-behind',
    ]);
  });
});

test('replanning with nothing changed keeps the timetable', () => {
  const request = requestOf([{ backlog: 25, stateMb: 2 }, 12, { backlog: 9, arrival: 3 }], {
    quantumSeconds: 4,
    snapshotMbPerSecond: 1,
    restoreMbPerSecond: 2,
  });
  const answer = timetable(request);
  const ends = (turns) => turns.map(({ job, end }) => [job, end]);
  for (let now = 0.5; now < 50; now++)
    expect(ends(timetable(requestAt(request, answer, now)).turns)).toEqual(
      ends(answer.turns.filter((turn) => turn.end > now)),
    );
});

test('a long job alone takes one turn however short the quantum', () => {
  expect(chart(run([1e9], { quantumSeconds: 0.001 }))).toBe('P1 0-1000000000');
});

test('auto answers when only smeras would be too large', () => {
  const answer = run(
    [
      { backlog: 1e4, slots: 999 },
      { backlog: 1e4, slots: 999 },
    ],
    { policy: 'auto', quantumSeconds: 10, workers: [{ id: 'w', slots: 999 }] },
  );
  expect(answer.turns).toHaveLength(2);
  expect(answer.baselines.smeras).toBeUndefined();
});

test('a deployment can lower the limit on turns', () => {
  expect(() => [...timetableSteps(requestOf([1, 1, 1]), { mostTurns: 2 })]).toThrow('over 2 turns');
});

const on = (worker, ...slots) => ({ state: { status: 'running', places: [{ worker, slots }] } });
test.each([
  ['too-large', '/quantumSeconds', [1e9, 1e9], { quantumSeconds: 0.001 }],
  ['impossible', '/jobs/0/slots', [{ slots: 2 }], {}],
  ['invalid-request', '/jobs/1/id', [1, { id: 'P1' }], {}],
  ['invalid-request', '/jobs/0/streamEnd', [{ streamRate: 1 }], {}],
  ['invalid-request', '/jobs/0/streamEnd', [{ streamRate: 1, arrival: 1000, streamEnd: 600 }], {}],
  ['invalid-request', '/jobs/0/stateMb', [{ stateMb: 1 }], {}],
  ['invalid-request', '/jobs/0/processingRate', [1e18], {}],
  ['invalid-request', '/jobs/0/state', [{ arrival: 5, ...on('w', 0) }], {}],
  ['invalid-request', '/jobs/0/state', [on('gone', 0)], {}],
  ['invalid-request', '/jobs/0/state', [on('w', 1)], {}],
  ['invalid-request', '/jobs/1/state', [on('w', 0), on('w', 0)], {}],
])('refuses as %s at %s', (kind, pointer, jobs, rest) => {
  const faults = expect.arrayContaining([expect.objectContaining({ pointer })]);
  expect(() => run(jobs, rest)).toThrow(expect.objectContaining({ kind, faults }));
});

test.each(['three-jobs', 'streams'])('auto beats both baselines on the example %s', (name) => {
  const { metrics, baselines, warnings } = timetable(example(name));
  expect(metrics.weightedTurnaroundSeconds).toBeLessThan(baselines.smeras.weightedTurnaroundSeconds);
  expect(metrics.weightedTurnaroundSeconds).toBeLessThan(baselines.fifo.weightedTurnaroundSeconds);
  expect(warnings).toEqual([]);
});

test('the replanning example leaves the running job where it is', () => {
  expect(timetable(example('replan')).turns).toMatchObject([
    { job: 'report', begins: 'continue', places: [{ worker: 'tm2' }], outcome: 'finished' },
    { job: 'backfill', begins: 'resume', outcome: 'finished' },
  ]);
});
