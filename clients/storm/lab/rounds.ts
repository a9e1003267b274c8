// The lab's work inside the sandbox. main.ts starts it.

import { once } from 'node:events';
import { execa } from 'execa';
import { Berth } from './berth.ts';
import { StormCluster } from './cluster.ts';
import { daemons } from './daemons.ts';
import { cellConf, comparisonsOf, keyOf, SCHEDULERS } from './matrix.ts';
import { readOptions } from './options.ts';
import { measureOverhead } from './overhead.ts';
import { openResults } from './results.ts';
import { TAKING_TURNS } from './storm-yaml.ts';
import { type Lab, runComparison, warmUp } from './trial.ts';
import { WORKLOADS, type Workload } from './workloads.ts';

/** Those that do least work for each tuple, and so show the hook's cost most. */
const OVERHEAD_TOPOLOGIES = ['sol', 'word-count'];

const options = readOptions();
const { trials, overheads } = openResults(options.results);

async function underLock<T>(work: () => Promise<T>): Promise<T> {
  if (!options.lock) return work();
  const holder = execa('flock', [options.lock, 'sh', '-c', 'echo; cat'], { stderr: 'inherit' });
  await once(holder.stdout, 'data');
  try {
    return await work();
  } finally {
    holder.stdin.end();
    await holder;
  }
}

async function startLab(): Promise<Lab> {
  const storm = await StormCluster.start(TAKING_TURNS, SCHEDULERS.length);
  const lab = { storm, berth: await Berth.start() };
  const [workload] = WORKLOADS;
  const conf = cellConf({ topology: workload.id, scheduler: 'auto', locality: true, round: 0 }, undefined);
  await warmUp(await storm.submit('warm-up', workload, conf), workload, 1);
  await daemons().sleep(1000);
  await storm.clear('warm-up');
  storm.installation.archiveWorkerClasses();
  return lab;
}

async function runRound(lab: Lab, round: number, workload: Workload): Promise<void> {
  for (const cells of comparisonsOf(round, workload)) {
    if (trials.entries.some((trial) => keyOf(trial) === keyOf(cells[0]))) continue;
    const pacedRate = trials.entries.find((trial) => trial.topology === workload.id)?.pacedRate;
    for (const trial of await underLock(() => runComparison(lab, workload, cells, pacedRate))) {
      trials.add(trial);
      const figures = `${Math.round(trial.saturated.throughput)} tuples/s, ${trial.paced.latencyMs.toFixed(1)} ms`;
      console.error(`${new Date().toTimeString().slice(0, 8)} ${keyOf(trial)}: ${figures}`);
    }
  }
  const measured = overheads.entries.filter(({ topology }) => topology === workload.id).length;
  if (options.overhead && OVERHEAD_TOPOLOGIES.includes(workload.id) && measured < round)
    overheads.add(await underLock(() => measureOverhead(lab, workload)));
}

const lab = await underLock(startLab);
for (let round = 1; round <= options.rounds; round++)
  for (const workload of options.workloads) await runRound(lab, round, workload);
process.exit(0);
