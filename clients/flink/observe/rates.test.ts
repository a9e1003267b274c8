import { expect, test } from 'vitest';
import { Job, Subtasks } from '../answers.ts';
import { vertexNames, verticesOf } from './rates.ts';
import { chooseJob, type Sample } from './sample.ts';

const job = Job.parse({
  ...{ jid: 'j', name: 'j', state: 'RUNNING', now: 0, 'end-time': -1 },
  vertices: [
    {
      ...{ id: 'v', name: 'source', slotSharingGroupId: 'g', parallelism: 1, maxParallelism: 8, status: 'RUNNING' },
      ...{ tasks: { RUNNING: 1 }, metrics: { 'write-records': 0 } },
    },
  ],
});

function sample(atMs: number, written: number, busy: number | 'NaN', blocked: number, startTime = 1): Sample {
  const metrics = {
    ...{ 'read-records': 0, 'read-bytes': 0, 'write-records': written, 'write-bytes': 0, 'accumulated-idle-time': 0 },
    ...{ 'accumulated-busy-time': busy, 'accumulated-backpressured-time': blocked },
  };
  const subtask = { subtask: 0, 'start-time': startTime, 'taskmanager-id': 'a', 'status-duration': {}, metrics };
  return { job, atMs, vertices: [{ ...Subtasks.parse({ subtasks: [subtask] }), backlog: written * 2, read: null }] };
}

test("rates go by the subtask's own clock, however late the metrics were fetched", () => {
  const [source] = verticesOf(sample(0, 100, 1000, 0), sample(19_000, 600, 3500, 7500), {});
  expect(source).toMatchObject({ rate: 50, backlogGrowth: 100, subtasks: [{ busy: 0.25, backPressured: 0.75 }] });
});

test('a subtask whose metrics were not fetched again is unmeasured, not idle', () => {
  const [source] = verticesOf(sample(0, 100, 1000, 0), sample(5000, 100, 1000, 0), {});
  expect(source.subtasks[0].busy).toBeNull();
});

test('a source that does not time itself has a rate, and no busy time', () => {
  const [source] = verticesOf(sample(0, 0, 'NaN', 0), sample(5000, 500, 'NaN', 0), {});
  expect(source).toMatchObject({ rate: 100, subtasks: [{ busy: null }] });
});

test('a restart in between is refused', () => {
  expect(() => verticesOf(sample(0, 100, 1000, 0), sample(9000, 300, 2000, 0, 2), {})).toThrow('restarted');
});

test('names become short and distinct', () => {
  expect(vertexNames(['Map', 'Map', 'Map #2', 'a\n b', 'x'.repeat(999)])).toEqual([
    ...['Map', 'Map #2', 'Map #2 #2', 'a b', 'x'.repeat(60)],
  ]);
});

test('a job is chosen among the running ones, and never guessed', () => {
  const jobs = ['FINISHED', 'RUNNING', 'RUNNING'].map((state, at) => ({
    jid: `id${at}`,
    name: at < 2 ? 'a' : 'b',
    state,
  }));
  expect([chooseJob(jobs, 'a'), chooseJob(jobs, 'id2'), chooseJob(jobs.slice(0, 2), undefined)]).toEqual([
    'id1',
    'id2',
    'id1',
  ]);
  expect(() => chooseJob(jobs, undefined)).toThrow('Several');
  expect(() => chooseJob(jobs, 'c')).toThrow('id2  b');
});
