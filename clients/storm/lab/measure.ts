import { cpus } from 'node:os';
import { sum } from 'd3-array';
import { daemons } from './daemons.ts';
import { linkBytes, NODES } from './nodes.ts';
import { type Completions, completionsBetween, type Panel } from './panel.ts';
import { cgroupOf } from './sandbox.ts';
import type { Workload } from './workloads.ts';

export interface Measurement extends Completions {
  readonly linkBytesPerSecond: number;
  /** Cores that each node's workers used. */
  readonly nodeCpu: Record<string, number>;
  /** Cores that everything else on the machine used. */
  readonly backgroundCpu: number;
}

const idleSeconds = (): number => sum(cpus(), (cpu) => cpu.times.idle) / 1000;

const readMeters = (panel: Panel) => ({
  reading: panel.read(),
  bytes: linkBytes(),
  cpu: NODES.map((node) => cgroupOf(node.id).cpuSeconds()),
  idle: idleSeconds(),
});

export async function measure(panel: Panel, seconds: number): Promise<Measurement> {
  const first = readMeters(panel);
  await daemons().sleep(seconds * 1000);
  const last = readMeters(panel);
  const elapsed = last.reading.seconds - first.reading.seconds;
  const cores = last.cpu.map((used, index) => (used - first.cpu[index]) / elapsed);
  const busy = cpus().length - (last.idle - first.idle) / elapsed;
  return {
    ...completionsBetween(first.reading, last.reading),
    linkBytesPerSecond: (last.bytes - first.bytes) / elapsed,
    nodeCpu: Object.fromEntries(NODES.map((node, index) => [node.id, cores[index]])),
    backgroundCpu: Math.max(0, busy - sum(cores)),
  };
}

/** The same for every node, or by node. */
export function limitNodes(cores: number | Readonly<Record<string, number>>): void {
  for (const { id } of NODES) cgroupOf(id).limit(typeof cores === 'number' ? cores : cores[id]);
}

/** Waits until every spout has had a tuple acked since now. */
export async function waitForTuples(panel: Panel, workload: Workload): Promise<void> {
  const before = panel.read().ackedBySpout;
  const flowing = (): number => panel.read().ackedBySpout.filter((acked, spout) => acked > before[spout]).length;
  await daemons().waitFor(`tuples to flow in ${workload.id}`, () => flowing() === workload.spouts, { everyMs: 100 });
}

/** Stops the spouts, and waits until no tuple has been acked for a while, so that no backlog is left. */
export async function drain(panel: Panel): Promise<void> {
  panel.setRate(0);
  await daemons().waitFor('the queues to empty', async () => (await measure(panel, 0.15)).throughput === 0, {
    everyMs: 0,
  });
}
