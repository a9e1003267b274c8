// The lab's work inside the sandbox. main.ts starts it.

import { once } from 'node:events';
import { range } from 'd3-array';
import { execa } from 'execa';
import { Berth } from './berth.ts';
import { StormCluster } from './cluster.ts';
import { Copies, warmUp, whileRunning } from './copies.ts';
import { daemons } from './daemons.ts';
import { type Comparison, firstLane, keyOf, LANES, PLANNED } from './matrix.ts';
import { readOptions } from './options.ts';
import { measureOverhead } from './overhead.ts';
import { openResults } from './results.ts';
import type { Lab } from './review.ts';
import { TAKING_TURNS } from './storm-yaml.ts';
import { runComparison } from './trial.ts';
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
  const storm = await StormCluster.start(TAKING_TURNS, LANES);
  const lab = { storm, berth: await Berth.start() };
  const copies = new Copies(storm, WORKLOADS[0], { topology: 'warm-up', heap: 'fixed', round: 0 });
  const [copy] = await copies.start([firstLane('local-acks', 'equal')]);
  await whileRunning(copy, () => warmUp(copy, 'equal').then(() => daemons().sleep(1000)));
  await copies.clear();
  storm.installation.archiveWorkerClasses();
  return lab;
}

async function compare(lab: Lab, workload: Workload, heap: Comparison['heap'], round: number): Promise<void> {
  const comparison = { topology: workload.id, heap, round };
  if (trials.entries.some((trial) => keyOf(trial) === keyOf(comparison))) return;
  const rivals = options.rivals && heap === 'fixed' && !workload.heldOut;
  const planned = heap === 'fixed' ? PLANNED : (['auto'] as const);
  const how = { turns: options.turns, planned, rivals, latency: heap === 'fixed', earlier: trials.entries };
  for (const trial of await underLock(() => runComparison(lab, workload, comparison, how))) {
    trials.add(trial);
    const figures = `${Math.round(trial.saturated.throughput)} tuples/s, ${trial.paced?.latencyMs.toFixed(1) ?? '–'} ms`;
    console.error(
      `${new Date().toTimeString().slice(0, 8)} ${keyOf(trial)} ${trial.nodes} ${trial.scheduler}: ${figures}`,
    );
  }
}

async function measureHook(lab: Lab, workload: Workload, round: number): Promise<void> {
  const measured = overheads.entries.filter(({ topology }) => topology === workload.id).length;
  if (options.overhead && OVERHEAD_TOPOLOGIES.includes(workload.id) && measured < round)
    overheads.add(await underLock(() => measureOverhead(lab, workload)));
}

const lab = await underLock(startLab);
const rounds = range(1, options.rounds + 1);
const usual = options.workloads.filter(({ heldOut }) => !heldOut);
for (const round of rounds) for (const workload of usual) await compare(lab, workload, 'fixed', round);
for (const workload of options.workloads) if (workload.heldOut) await compare(lab, workload, 'fixed', 1);
if (options.defaultHeap) for (const workload of usual) await compare(lab, workload, 'default', 1);
for (const round of rounds) for (const workload of usual) await measureHook(lab, workload, round);
process.exit(0);
