// The built command against a real Flink with high availability and mutual TLS, whose TaskManagers come on demand.
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { startJobManager, startTaskManager } from './lab/cluster.ts';
import { Lab } from './lab/lab.ts';
import { certificateIn, KEYSTORE_PASSWORD, MOST_SLOTS, startManagedCluster } from './lab/managed-cluster.ts';
import { Driver } from './share/driver.ts';
import { readJournal, type Step } from './share/journal.ts';
import { replay } from './share/progress.ts';
import type { SharedJob } from './share/workload.ts';

let lab: Lab;
let job: SharedJob;
let file: string;
beforeAll(async () => {
  lab = await Lab.start(startManagedCluster);
  job = lab.sessionsJob('once', { id: 'a', slots: MOST_SLOTS, clicks: 100, perSecond: 1000 });
  file = lab.workload('once', { jobs: [job] });
});
afterEach(() => lab.daemons.assertAlive());
afterAll(() => lab?.stop());

test('Flink answers only to a client certificate, which may be in a keystore', async () => {
  const withCertificate = (FLINK_CLIENT_CERT: string, FLINK_CLIENT_KEY_PASSWORD = '') =>
    lab.commandWith({ FLINK_CLIENT_CERT, FLINK_CLIENT_KEY: '', FLINK_CLIENT_KEY_PASSWORD }, 'share', file);
  const { keystore } = certificateIn(lab.site.folder);
  expect(await withCertificate('')).toMatchObject({
    exitCode: 4,
    stderr: expect.stringContaining('FLINK_CLIENT_CERT'),
  });
  expect((await withCertificate(keystore, 'wrong')).stderr).toContain('The client certificate cannot be used');
  const preview = await withCertificate(keystore, KEYSTORE_PASSWORD);
  expect(preview.exitCode, preview.stderr).toBe(0);
});

test("share starts a job before there is a TaskManager for it, up to the cluster's limit", async () => {
  const greedy = await lab.command('share', lab.workload('greedy', { jobs: [job], slots: MOST_SLOTS + 1 }));
  expect(greedy).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('slotmanager.number-of-slots.max') });
  const sharing = lab.command('share', file, '--apply');
  await lab.daemons.waitFor('the job', async () => sharing.exitCode !== null || (await lab.flink.jobs()).length > 0);
  startTaskManager(lab.site, 'tm1');
  const { exitCode, stderr } = await sharing;
  expect(exitCode, stderr).toBe(0);
  expect(stderr).toMatch(/Sharing 2 slots.*a: finished/s);
});

test('a turn that ended unseen before a failover is not run again', async () => {
  await lab.daemons.kill('tm1');
  // A JobManager that is killed outright keeps its leadership until its session with ZooKeeper expires.
  await lab.daemons.kill('jobmanager', 'SIGTERM');
  startJobManager(lab.site);
  await lab.daemons.waitFor('a new leader', () => lab.flink.taskManagers());
  // What the journal holds if the command is killed just after the submission.
  const [progress] = replay([job], readJournal(`${file}.journal`)?.steps.slice(0, 1) ?? []);
  const steps: Step[] = [];
  let now = 0;
  const record = (step: Step) => steps.push(step);
  const driver = new Driver(progress, { flink: lab.flink, savepoints: 'file:///unused', now: () => now, record });
  for (now of [60, 120]) await driver.check();
  expect(steps).toMatchObject([{ step: 'failed', reason: expect.stringContaining('not run again') }]);
  expect(await lab.flink.jobs()).toEqual([]);

  // Flink itself would have let it.
  await driver.start(await lab.flink.configuration(), progress.turns[0].flinkId);
  expect(await lab.flink.jobs()).toMatchObject([{ jid: progress.turns[0].flinkId }]);
});
