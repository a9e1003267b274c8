import { rollups } from 'd3-array';
import type { Metrics, Plan } from '../../../schemas/plan.ts';
import type { Assignment, PlanRequest } from '../../../schemas/plan-request.ts';
import type { MergedReports } from '../../../schemas/report.ts';
import type { Topology } from '../../../schemas/topology.ts';
import type { Snapshot } from '../../../schemas/traffic.ts';
import { type Berth, runIn } from './berth.ts';
import type { StormCluster } from './cluster.ts';
import { daemons } from './daemons.ts';
import { type Cell, cellConf, keyOf } from './matrix.ts';
import { drain, limitNodes, type Measurement, measure, waitForTuples } from './measure.ts';
import { NODE_CORES } from './nodes.ts';
import type { Panel } from './panel.ts';
import { allWorkers, type Paused, type Saturation, signal, takeTurns } from './turns.ts';
import type { Workload } from './workloads.ts';

/** What a node may use while its workers start and compile, before anything is measured. */
export const STARTING_CORES = 0.95;
/** The fixed rate, as a share of the throughput of the first trial under Storm's default. */
const PACED_SHARE = 0.25;
const SECONDS = { warmPerWorker: 0.8, profile: 4, settle: 0.3, paced: 2.2, refill: 0.4 };

export interface Lab {
  readonly storm: StormCluster;
  readonly berth: Berth;
}

/** What the workers' hooks reported to Berth. It is kept for Storm's default alone, whose traffic the others plan from. */
interface Reported {
  readonly traffic?: Snapshot;
}

export interface Trial extends Cell {
  readonly assignments: readonly Assignment[];
  readonly pacedRate: number;
  readonly saturated: Saturation & Reported;
  readonly paced: Measurement & Reported;
  /** Of Berth's schedulers: what the plug-in asked, and the plan's figures. */
  readonly request?: PlanRequest;
  readonly metrics?: Metrics;
}

/** A trial of which only the saturated throughput is left to measure. */
interface PausedTrial extends Paused {
  readonly trial: Omit<Trial, 'saturated'>;
  readonly profile?: Snapshot;
}

/** Runs one topology under several schedulers, of which the first is Storm's default. */
export async function runComparison(
  lab: Lab,
  workload: Workload,
  cells: readonly Cell[],
  pacedRate?: number,
): Promise<Trial[]> {
  const names: string[] = [];
  const paused: PausedTrial[] = [];
  try {
    for (const [lane, cell] of cells.entries()) {
      const first = paused.at(0);
      const name = `${keyOf(cell).replaceAll(' ', '_')}_${lane}_${Date.now().toString(36)}`;
      limitNodes(STARTING_CORES);
      const panel = await lab.storm.submit(name, workload, { ...cellConf(cell, first?.profile), 'lab.lane': lane });
      names.push(name);
      const entry = await prepareTrial(lab, name, panel, workload, cell, first?.trial.pacedRate ?? pacedRate);
      const workers = allWorkers().filter((worker) => !paused.some((other) => other.workers.includes(worker)));
      paused.push({ ...entry, panel, workers });
      signal(paused[lane], 'SIGSTOP');
    }
    const saturations = await takeTurns(paused);
    return paused.map(({ trial, profile }, lane) => ({
      ...trial,
      saturated: { ...saturations[lane], traffic: profile },
    }));
  } finally {
    await lab.storm.clear(...names);
  }
}

/** Measures the latency at the fixed rate, and leaves the topology saturated. */
async function prepareTrial(
  { storm, berth }: Lab,
  name: string,
  panel: Panel,
  workload: Workload,
  cell: Cell,
  knownRate: number | undefined,
): Promise<Pick<PausedTrial, 'trial' | 'profile'>> {
  await warmUp(panel, workload, SECONDS.warmPerWorker * workload.workers);
  const profiled = cell.scheduler === 'default' ? await timed(panel, SECONDS.profile) : undefined;
  const pacedRate = knownRate ?? Number((PACED_SHARE * Number(profiled?.measured.throughput)).toPrecision(2));
  await drain(panel);
  panel.setRate(pacedRate);
  await daemons().sleep(SECONDS.settle * 1000);
  const paced = await timed(panel, SECONDS.paced);
  panel.setRate(Number.POSITIVE_INFINITY);
  await daemons().sleep(SECONDS.refill * 1000);

  const { status, assignments } = await storm.describe(name);
  const trafficIn = async ({ window }: Timed): Promise<Snapshot> => {
    const request = { topology: topologyOf(assignments), ...window };
    const { snapshot } = await berth.call<MergedReports>(`/v1/jobs/${name}/snapshots`, request);
    if (!snapshot) throw new Error(`No traffic was reported in ${keyOf(cell)}.`);
    return snapshot;
  };
  const atFixedRate = { ...paced.measured, traffic: profiled && (await trafficIn(paced)) };
  return {
    trial: { ...cell, assignments, pacedRate, paced: atFixedRate, ...(await planOf(berth, cell, status)) },
    profile: profiled && (await trafficIn(profiled)),
  };
}

/** Leaves the topology saturated, on nodes of their proper size. */
export async function warmUp(panel: Panel, workload: Workload, seconds: number): Promise<void> {
  panel.setRate(2000);
  await waitForTuples(panel, workload);
  panel.setRate(Number.POSITIVE_INFINITY);
  await daemons().sleep(seconds * 1000);
  limitNodes(NODE_CORES);
  await daemons().sleep(200);
}

interface Timed {
  readonly measured: Measurement;
  readonly window: { readonly until: number; readonly windowSeconds: number };
}

async function timed(panel: Panel, seconds: number): Promise<Timed> {
  return { measured: await measure(panel, seconds), window: { until: Date.now(), windowSeconds: seconds } };
}

async function planOf(berth: Berth, cell: Cell, status: string): Promise<Pick<Trial, 'request' | 'metrics'>> {
  if (cell.scheduler === 'default' || cell.scheduler === 'resource-aware') return {};
  if (!status.startsWith('Berth: Placed by')) throw new Error(`Berth did not place ${keyOf(cell)}. ${status}`);
  const run = `/v1/runs/${runIn(status)}`;
  return { request: await berth.call(`${run}/request`), metrics: (await berth.call<{ plan: Plan }>(run)).plan.metrics };
}

export function topologyOf(assignments: readonly Assignment[]): Topology {
  const sizes = rollups(
    assignments,
    (tasks) => tasks.length,
    ({ task }) => task.split(':')[0],
  );
  return { components: sizes.map(([id, parallelism]) => ({ id, parallelism })) };
}
