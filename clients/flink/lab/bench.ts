// Shares four slots between three jobs under each policy, and prints what was measured beside what was predicted.
import { mean } from 'd3-array';
import type { Report } from '../share/report.ts';
import { FIGURES } from '../share/view.ts';
import { type Clicks, Lab } from './lab.ts';

const POLICIES = ['fifo', 'smeras', 'auto'] as const;
const QUANTUM_SECONDS = 5;
const perSecond = 200;

/** A long job takes every slot just before two short ones come, one of them urgent. */
const JOBS: Clicks[] = [
  { id: 'backfill', slots: 4, clicks: 16 * perSecond, perSecond },
  { id: 'report', slots: 2, clicks: 8 * perSecond, perSecond, arrival: 1 },
  { id: 'fraud', slots: 2, clicks: 4 * perSecond, perSecond, arrival: 2, priority: 3 },
];

/** Its steps go to standard error as they are taken. */
async function share(lab: Lab, file: string): Promise<Report> {
  const command = lab.command('share', file, '--apply', '--json');
  command.stderr.pipe(process.stderr);
  const { failed, stdout } = await lab.daemons.whileAlive(command);
  if (failed) throw new Error('The share failed.');
  return JSON.parse(stdout);
}

/** Warms the JVMs up, and measures a start and a stop on other jobs than those that are then predicted. */
async function switchTimes(lab: Lab, trial: string): Promise<{ startSeconds: number; stopSeconds: number }> {
  const jobs = ['a', 'b'].map((id, at) =>
    lab.sessionsJob(trial, { id, slots: 4, clicks: [9, 1][at] * perSecond, perSecond }),
  );
  const file = lab.workload(trial, { jobs, policy: 'smeras', quantumSeconds: 2 });
  const report = await share(lab, file);
  return {
    startSeconds: mean(report.jobs.flatMap(({ restoreSeconds }) => restoreSeconds ?? [])) ?? 0,
    stopSeconds: mean(report.jobs.flatMap(({ snapshotSeconds }) => snapshotSeconds ?? [])) ?? 0,
  };
}

const row = (cells: readonly string[]): void => console.log(`| ${cells.join(' | ')} |`);

const lab = await Lab.start();
try {
  const times = await switchTimes(lab, 'warm-up');
  console.log(`A start takes ${times.startSeconds.toFixed(2)} s and a stop ${times.stopSeconds.toFixed(2)} s.`);
  console.log('Measured, with the prediction in brackets:\n');
  const titles = ['Policy', ...FIGURES.map(([title]) => title), "Sessions equal `fifo`'s"];
  row(titles);
  row(titles.map(() => '---'));
  for (const policy of POLICIES) {
    await lab.idle();
    const jobs = JOBS.map((job) => lab.sessionsJob(policy, job));
    const file = lab.workload(policy, { jobs, policy, quantumSeconds: QUANTUM_SECONDS, ...times });
    const { measured, predicted } = await share(lab, file);
    const isSame = JOBS.every(({ id }) => lab.sessions(policy, id).join() === lab.sessions('fifo', id).join());
    if (!isSame) process.exitCode = 1;
    const sameness = policy === 'fifo' ? '' : isSame ? 'yes' : '**no**';
    row([`\`${policy}\``, ...FIGURES.map(([, show]) => `${show(measured)} (${show(predicted)})`), sameness]);
  }
} finally {
  await lab.stop();
}
