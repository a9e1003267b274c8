// The built command against a real Flink cluster and a real Berth.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { sum } from 'd3-array';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import type { Run, Schemas } from '../typescript/index.ts';
import { isProcessing } from './answers.ts';
import { type Clicks, Lab } from './lab/lab.ts';
import type { Observation } from './observe/observation.ts';
import { readJournal, type Step } from './share/journal.ts';
import type { Report } from './share/report.ts';

let lab: Lab;
beforeAll(async () => {
  lab = await Lab.start();
});
afterEach(() => lab.daemons.assertAlive());
afterAll(() => lab?.stop());

describe('a job that is offered 30 messages a second, and takes 50 ms over each', () => {
  let id: string;
  const observe = (seconds = 3) => lab.json<Observation>('observe', 'lookups', '--seconds', String(seconds));
  const widths = async () => (await lab.flink.job(id))?.vertices.map(({ parallelism }) => parallelism);

  beforeAll(async () => {
    id = await lab.submit('berth.lab.Lookups', ['30', '50']);
    await lab.daemons.waitFor('a backlog', async () => {
      const job = await lab.flink.job(id);
      if (!job || !isProcessing(job)) return false;
      return Number((await lab.flink.metrics(id, job.vertices[0].id, /pendingRecords$/))[0].sum) > 10;
    });
  });

  test('observe finds the slow vertex, the back-pressure and the slot that they share', async () => {
    const { vertices, slots, request } = await observe();
    const [source, lookup, count] = vertices;
    expect(vertices.map(({ inputs }) => inputs[0]?.shipStrategy)).toEqual([undefined, 'REBALANCE', 'HASH']);
    expect(lookup.rate).toBeGreaterThan(12);
    expect(lookup.rate).toBeLessThan(21);
    expect(lookup.subtasks[0].busy).toBeGreaterThan(0.9);
    expect(source.subtasks[0].backPressured).toBeGreaterThan(0.5);
    expect(source.rate + Number(source.backlogGrowth)).toBeCloseTo(30, -1);
    expect(count.stateBytes).toBeGreaterThan(0);
    expect(slots.map(({ subtasks }) => subtasks.length)).toEqual([3]);
    expect(request.cluster.nodes.map((node) => node.id)).toEqual(['tm1', 'tm2']);
  });

  test('advise changes nothing without --apply, or without the slots', async () => {
    const [dry, greedy] = await Promise.all([
      lab.command('advise', '--seconds', '2'),
      lab.command('advise', '--seconds', '2', '--target-rate', '100', '--apply'),
    ]);
    expect(dry.exitCode, dry.stderr).toBe(0);
    expect(dry.stdout).toContain('Verdict: apply');
    expect(greedy.exitCode, greedy.stderr).toBe(3);
    expect(greedy.stderr).toMatch(/needs \d+ slots, and the job has 1 with 3 more free/);
    const bounds = Object.values(await lab.flink.requirements(id));
    expect(bounds.map(({ parallelism }) => parallelism.upperBound)).toEqual([1, 1, 1]);
  });

  test('one step of advice, from the backlog, removes the back-pressure', async () => {
    // 1.5 threads of work at this utilisation is well between two subtasks and three, whatever was measured.
    const sizing = ['--restart-seconds', '10', '--utilisation', '0.62'];
    const advice = await lab.json<Schemas['StoredAdvice']>('advise', id, '--seconds', '4', ...sizing, '--apply');
    expect(advice.bottleneck?.component).toBe('lookup');
    expect(await widths()).toEqual(advice.components.map(({ parallelism }) => parallelism));
    // The messages that were queued before the restart hold the source up for a moment.
    await observe(1);
    const [source, lookup] = (await observe(4)).vertices;
    expect(source.subtasks[0].backPressured).toBeLessThan(0.05);
    expect(lookup.rate).toBeGreaterThan(27);
  });

  test('plan places the slots, and says that it is only advice', async () => {
    const slots = Math.max(...((await widths()) ?? []));
    // Flink is free to put two slots on one TaskManager. A third has to go on the other.
    expect(slots).toBeGreaterThan(2);
    const inWords = lab.command('plan', '--seconds', '2');
    const { run } = await lab.json<{ run: Run }>('plan', '--seconds', '2', '--placement', 'pack');
    expect(run.plan?.assignments).toHaveLength(slots);
    expect(run.plan?.currentMetrics?.interNodeRate).toBeGreaterThan(0);
    expect(run.plan?.metrics.cost).toBeLessThanOrEqual(Number(run.plan?.currentMetrics?.cost) * (1 + 1e-9));
    const words = await inWords;
    expect(words.exitCode, words.stderr).toBe(0);
    expect(words.stdout).toMatch(/This plan is advice.*taskmanager\.load-balance\.mode/s);
  });

  afterAll(async () => {
    await lab.flink.cancel(id);
    await lab.idle();
  });
});

describe('three jobs with session windows, which need seven of the four slots', () => {
  const jobs: Clicks[] = [
    { id: 'a', slots: 3, clicks: 1800, perSecond: 200 },
    { id: 'b', slots: 2, clicks: 1800, perSecond: 200 },
    { id: 'c', slots: 2, clicks: 1800, perSecond: 200 },
  ];
  const clicksIn = (sessions: string[]) => sum(sessions.map((line) => Number(line.split(',')[3])));
  let file: string;
  const steps = (kind: Step['step']) => readJournal(`${file}.journal`)?.steps.filter(({ step }) => step === kind) ?? [];

  beforeAll(async () => {
    for (const job of jobs) {
      const { entryClass, args } = lab.sessionsJob('alone', { ...job, perSecond: 1e6 });
      await lab.submit(entryClass, args);
    }
    await lab.idle();
    // The file has the speeds wrong, for the measured ones to replace.
    const shared = jobs.map((job) => ({ ...lab.sessionsJob('shared', job), processingRate: 50 }));
    file = lab.workload('shared', { jobs: shared, policy: 'smeras', quantumSeconds: 2, startSeconds: 1 });
  });

  test('share changes nothing without --apply', async () => {
    const before = (await lab.flink.jobs()).length;
    const { metrics } = await lab.json<Schemas['StoredTimetable']>('share', file);
    expect(metrics.preemptions).toBeGreaterThan(2);
    expect(await lab.flink.jobs()).toHaveLength(before);
    expect(existsSync(`${file}.journal`)).toBe(false);
  });

  test('killed in a start, killed in a stop, and then without Berth, it gives the results of uninterrupted runs', async () => {
    const before = (await lab.flink.jobs()).length;
    for (const kind of ['start', 'stop'] as const) {
      const doomed = lab.command('share', file, '--apply');
      await lab.daemons.waitFor(`a ${kind}`, () => doomed.exitCode !== null || steps(kind).length > 0, { everyMs: 5 });
      doomed.kill('SIGKILL');
      const { signal, stderr } = await doomed;
      expect(signal, stderr).toBe('SIGKILL');
    }
    const running = lab.command('share', file, '--apply', '--json');
    await lab.daemons.waitFor(
      'every job to be stopped',
      () => running.exitCode !== null || new Set(steps('stopped').map(({ job }) => job)).size === 3,
    );
    await lab.daemons.kill('berth');
    const last = await running;
    expect(last.exitCode, last.stderr).toBe(0);
    expect(last.stderr).toContain('No timetable, so no job is stopped');

    const report: Report = JSON.parse(last.stdout);
    for (const { id, clicks } of jobs) {
      const alone = lab.sessions('alone', id);
      expect(clicksIn(alone)).toBe(clicks);
      expect(lab.sessions('shared', id)).toEqual(alone);
      expect(report.measured.jobs.find((job) => job.id === id)?.preemptions).toBeGreaterThan(0);
      expect(report.jobs.find((job) => job.id === id)?.processingRate).toBeGreaterThan(100);
    }
    const turns = report.measured.preemptions + jobs.length;
    expect(await lab.flink.jobs()).toHaveLength(before + turns);
  });

  test('a job whose savepoint fails runs on, and one that Flink refuses is reported with its cause', async () => {
    const sound = lab.sessionsJob('faults', { ...jobs[0], clicks: 1200 });
    const broken = { ...lab.sessionsJob('faults', jobs[1]), entryClass: 'berth.lab.Missing' };
    const savepoints = `${pathToFileURL(lab.jar)}/not-a-folder`;
    const faulty = lab.workload('faults', { jobs: [sound, broken], savepoints, policy: 'smeras', quantumSeconds: 1 });
    const command = await lab.command('share', faulty, '--apply', '--db', join(lab.folder, 'embedded.db'));
    expect(command.exitCode, command.stderr).toBe(1);
    expect(command.stderr).toMatch(/a: could not be stopped.*a: finished.*b: failed: [^\n]*berth\.lab\.Missing/s);
    expect(clicksIn(lab.sessions('faults', 'a'))).toBe(1200);
  });
});

test('jobs without checkpoints survive a fault during their savepoint, and one after it', async () => {
  const numbers = 1200;
  const jobs = ['during', 'after', 'queued'].map((id) => ({
    ...lab.sessionsJob('stops', { id, slots: 1, clicks: id === 'queued' ? 10 : numbers, perSecond: 200 }),
    entryClass: 'berth.lab.FaultyStop',
  }));
  // The third job needs both slots, so the others have to be stopped for it.
  jobs[2].slots = 2;
  const file = lab.workload('stops', { jobs, slots: 2, policy: 'smeras', quantumSeconds: 1, checkpointSeconds: 5 });
  const command = await lab.command('share', file, '--apply', '--db', join(lab.folder, 'embedded.db'));
  expect(command.exitCode, command.stderr).toBe(0);
  expect(command.stderr).toMatch(/during: could not be stopped, and runs on/);
  expect(command.stderr).not.toMatch(/after: could not be stopped|turned off/);
  expect((await lab.flink.jobs()).filter(({ name, state }) => name === 'after' && state === 'FAILED')).toHaveLength(1);
  for (const id of ['during', 'after'])
    expect(lab.sessions('stops', id)).toEqual(Array.from({ length: numbers }, (_, at) => String(at)).sort());
});

test('share warns of a job that would not survive that', async () => {
  const job = lab.sessionsJob('unsafe', { id: 'during', slots: 1, clicks: 10, perSecond: 200 });
  const jobs = [{ ...job, entryClass: 'berth.lab.FaultyStop' }];
  const file = lab.workload('unsafe', { jobs, slots: 1, checkpointSeconds: 0 });
  const command = await lab.command('share', file, '--apply', '--db', join(lab.folder, 'embedded.db'));
  expect(command.stderr).toMatch(/Checkpoints are left off.*"during" has checkpoints or restarts turned off/s);
});
