// What a real Flink shows only after it has been left alone for minutes or hours.
import { fileURLToPath } from 'node:url';
import { expect, test, vi } from 'vitest';
import { Configuration } from '../configuration.ts';
import { type Flink, FlinkError } from '../flink.ts';
import { Driver } from './driver.ts';
import type { Step } from './journal.ts';
import { advance, replay } from './progress.ts';

const job = { id: 'a', jar: fileURLToPath(import.meta.url), processingRate: 1, savepoint: 'file:///old' };
const start: Step = { at: 0, job: 'a', step: 'start', flinkId: 'id' };
const running: Step[] = [start, { at: 1, job: 'a', step: 'running' }];
const stopping: Step[] = [...running, { at: 5, job: 'a', step: 'stop', triggerId: 'trigger' }];

/** Checks the job at each of the times, and gives the steps that were recorded. */
async function checked(history: Step[], flink: object, ...times: number[]): Promise<Step[]> {
  const [progress] = replay([job], history);
  const steps: Step[] = [];
  let now = 0;
  const record = (step: Step) => {
    steps.push(step);
    advance(progress, step);
  };
  const driver = new Driver(progress, { flink: flink as Flink, savepoints: 'file:///s', now: () => now, record });
  for (now of times) await driver.check();
  return steps;
}

/** A Flink that has forgotten the trigger of a job that ended some seconds ago. */
const ended = (secondsAgo: number, type: string, path: string) => ({
  job: async () => ({ jid: 'id', state: 'FINISHED', now: 1e9, 'end-time': 1e9 - secondsAgo * 1000, vertices: [] }),
  trigger: async () => undefined,
  cacheSeconds: async () => 3,
  checkpoints: async () => ({ savepoint: { id: 2, checkpoint_type: type, external_path: path }, completed: { id: 1 } }),
});

test('a stop whose trigger has expired is found among the checkpoints, with its true time', async () => {
  expect(await checked(stopping, ended(600, 'SYNC_SAVEPOINT', 'file:///new'), 606)).toMatchObject([
    { step: 'stopped', savepoint: 'file:///new', at: 6 },
  ]);
});

test.each([
  ['SAVEPOINT', 'file:///manual'],
  ['SYNC_SAVEPOINT', job.savepoint],
])('a job that finished before its stop is not resumed from the %s %s', async (type, path) => {
  expect(await checked(stopping, ended(600, type, path), 606)).toMatchObject([{ step: 'finished' }]);
});

test("nothing is concluded from checkpoints that may be older than the job's end", async () => {
  expect(await checked(stopping, ended(1, 'SAVEPOINT', 'file:///manual'), 7)).toEqual([]);
});

test('a stop that came too late is not reported as a failure', async () => {
  const operation = { 'failure-cause': { 'stack-trace': 'Caused by: FlinkJobNotFoundException: Could not find' } };
  const flink = { job: async () => ({ state: 'RUNNING' }), trigger: async () => ({ operation }) };
  expect(await checked(stopping, flink, 6)).toEqual([]);
});

test('a job that someone else stopped is neither finished nor resumed', async () => {
  expect(await checked(running, ended(600, 'SYNC_SAVEPOINT', 'file:///theirs'), 606)).toMatchObject([
    { step: 'failed', reason: expect.stringContaining('file:///theirs') },
  ]);
});

const forgetful = (settings: Record<string, string> = {}) => ({
  job: async () => undefined,
  configuration: async () => new Configuration(Object.entries({ 'web.tmpdir': '/tmp/flink-web-new', ...settings })),
  upload: vi.fn(async () => 'jar'),
  submit: vi.fn(),
});
const HIGHLY_AVAILABLE = { 'high-availability.type': 'kubernetes' };

test.each([
  ['its JobManager has restarted', 'old', {}],
  ['a standby may have taken over', 'new', HIGHLY_AVAILABLE],
  ['ended jobs expire early', 'new', { 'jobstore.expiration-time': '30' }],
])('an unknown job is not submitted again where %s', async (_, jobManager, settings) => {
  const flink = forgetful(settings);
  expect(await checked([{ ...start, jobManager } as Step], flink, 60, 91)).toMatchObject([{ step: 'failed' }]);
  expect(flink.submit).not.toHaveBeenCalled();
});

test('a cluster that keeps the ids of ended jobs is asked once more, and its refusal is final', async () => {
  const flink = forgetful({ ...HIGHLY_AVAILABLE, 'job-result-store.delete-on-commit': 'false' });
  flink.submit.mockRejectedValue(new FlinkError('DuplicateJobSubmissionException', 400));
  expect(await checked([start], flink, 60, 70, 101)).toMatchObject([{ step: 'start' }, { step: 'failed' }]);
  expect(flink.submit).toHaveBeenCalledOnce();
});

test('an unknown job is submitted again under its id, unless Flink may have run and forgotten it', async () => {
  const flink = forgetful();
  expect(await checked([start], flink, 4000, 4031)).toMatchObject([{ step: 'failed' }]);
  expect(await checked(running, flink, 60, 61)).toEqual([]);
  expect(flink.submit).not.toHaveBeenCalled();
  await checked([start], flink, 60, 61);
  expect(flink.submit.mock.calls).toMatchObject([['jar', { jobId: 'id', savepointPath: job.savepoint }]]);
});
