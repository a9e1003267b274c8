import { type StormCluster, workersOf } from './cluster.ts';
import { daemons } from './daemons.ts';
import { type Comparison, heapConf, keyOf, type Lane } from './matrix.ts';
import { limitNodes, waitForTuples } from './measure.ts';
import { CORES, type NodeSetting } from './nodes.ts';
import type { Panel } from './panel.ts';
import type { Workload } from './workloads.ts';

/** What a node may use while its workers start and compile, before anything is measured. */
export const STARTING_CORES = 0.95;
/** Enough to show that every worker is up, and to take next to no CPU from those that are not. */
const STARTING_RATE = 600;
const WARM_SECONDS_PER_WORKER = 0.7;

/** A lane's topology. Its workers are stopped, except within `whileRunning`. */
export interface Copy extends Lane {
  readonly name: string;
  readonly panel: Panel;
  readonly workers: readonly number[];
}

export async function whileRunning<T>({ workers }: Copy, work: () => Promise<T>): Promise<T> {
  for (const worker of workers) process.kill(worker, 'SIGCONT');
  const result = await work();
  for (const worker of workers) process.kill(worker, 'SIGSTOP');
  return result;
}

/** Leaves a running copy saturated, on nodes of their proper size. */
export async function warmUp({ panel, workers }: Copy, setting: NodeSetting): Promise<void> {
  limitNodes(STARTING_CORES);
  panel.setRate(Number.POSITIVE_INFINITY);
  await daemons().sleep(1000 * WARM_SECONDS_PER_WORKER * Math.max(2, workers.length));
  limitNodes(CORES[setting]);
}

/** The copies of one comparison, each on ports of its own. */
export class Copies {
  private readonly names: string[] = [];

  constructor(
    private readonly storm: StormCluster,
    private readonly workload: Workload,
    private readonly comparison: Comparison,
  ) {}

  /** Starts them all at once, since most of a start is spent waiting for Storm's timers. */
  async start(lanes: readonly Lane[]): Promise<Copy[]> {
    limitNodes(STARTING_CORES);
    const submitted: Omit<Copy, 'workers'>[] = [];
    for (const lane of lanes) {
      const index = this.names.length;
      const name = `${keyOf(this.comparison).replaceAll(' ', '_')}_${lane.scheduler}_${index}_${Date.now().toString(36)}`;
      const conf = { ...lane.conf, ...heapConf(this.comparison), 'lab.lane': index };
      submitted.push({ ...lane, name, panel: await this.storm.submit(name, this.workload, conf) });
      this.names.push(name);
    }
    return Promise.all(submitted.map((copy) => this.stopOnceUp(copy)));
  }

  async clear(): Promise<void> {
    await this.storm.clear(...this.names);
  }

  private async stopOnceUp(submitted: Omit<Copy, 'workers'>): Promise<Copy> {
    submitted.panel.setRate(STARTING_RATE);
    await waitForTuples(submitted.panel, this.workload);
    const workers = await this.storm.waitForWorkers(submitted.name).then(() => workersOf(submitted.name));
    for (const worker of workers) process.kill(worker, 'SIGSTOP');
    return { ...submitted, workers };
  }
}
