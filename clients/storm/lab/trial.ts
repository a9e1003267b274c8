import { cross } from 'd3-array';
import type { Assignment } from '../../../schemas/plan-request.ts';
import { Copies, type Copy, warmUp, whileRunning } from './copies.ts';
import { daemons } from './daemons.ts';
import {
  type Cell,
  type Comparison,
  defaultLanes,
  firstLane,
  PLANNED,
  type Planned,
  plannedLane,
  rivalLanes,
  type Scheduler,
} from './matrix.ts';
import { drain, limitNodes, type Measurement, measure } from './measure.ts';
import { CORES, NODE_SETTINGS, type NodeSetting } from './nodes.ts';
import { type Lab, type Review, review } from './review.ts';
import { type Runner, type Saturation, takeTurns } from './turns.ts';
import type { Workload } from './workloads.ts';

/** The fixed rate, as a share of the throughput of Storm's default on the same nodes in the first round. */
const PACED_SHARE = 0.25;
const SECONDS = { settle: 0.3, paced: 1.5 };
/** The lanes whose latency is measured, and that take part in every turn. The others take every second one. */
const MAIN: readonly Scheduler[] = ['default', ...PLANNED];

export interface Trial extends Cell {
  readonly assignments: readonly Assignment[];
  readonly saturated: Saturation;
  readonly paced?: Measurement & { readonly rate: number };
  /** Of a first placement. */
  readonly review?: Review;
}

export interface ComparisonOptions {
  readonly turns: number;
  readonly planned: readonly Planned[];
  readonly rivals: boolean;
  readonly latency: boolean;
  /** The trials so far, from which the fixed rates are kept. */
  readonly earlier: readonly Trial[];
}

/** Runs one topology in all its lanes, on both settings of the nodes. */
export async function runComparison(
  lab: Lab,
  workload: Workload,
  comparison: Comparison,
  options: ComparisonOptions,
): Promise<Trial[]> {
  const copies = new Copies(lab.storm, workload, comparison);
  try {
    const cases = cross(options.planned, NODE_SETTINGS);
    const first = await copies.start(cases.map(([planned, setting]) => firstLane(planned, setting)));
    const reviews: Review[] = [];
    for (const copy of first) reviews.push(await review(lab, copy));
    const { traffic } =
      reviews[cases.findIndex(([planned, setting]) => planned === 'auto' && setting === 'unequal')].request;
    const others = await copies.start([
      ...defaultLanes(workload, comparison),
      ...cases.map(([planned, setting], at) => plannedLane(planned, setting, reviews[at].assignments)),
      ...(options.rivals ? rivalLanes(workload, traffic) : []),
    ]);
    for (const copy of others) await whileRunning(copy, () => warmUp(copy, copy.settings[0]));
    const runners = NODE_SETTINGS.flatMap((nodes) =>
      [...others, ...first]
        .filter(({ settings }) => settings.includes(nodes))
        .map((copy): Runner => ({ copy, nodes, every: MAIN.includes(copy.scheduler) ? 1 : 2 })),
    );
    const saturations = await takeTurns(runners, options.turns);
    const trials: Trial[] = [];
    for (const [at, { copy, nodes }] of runners.entries()) {
      const trial = {
        ...comparison,
        scheduler: copy.scheduler,
        nodes,
        assignments: await assignmentsOf(lab, copy),
        saturated: saturations[at],
        review: reviews[first.indexOf(copy)],
      };
      const isTimed = options.latency && MAIN.includes(copy.scheduler);
      const rate = pacedRateOf([...options.earlier, ...trials, trial], trial);
      trials.push({ ...trial, paced: isTimed ? { ...(await atFixedRate(copy, nodes, rate)), rate } : undefined });
    }
    return trials;
  } finally {
    await copies.clear();
  }
}

function pacedRateOf(trials: readonly Trial[], { topology, nodes }: Cell): number {
  const first = trials.find((one) => one.scheduler === 'default' && one.topology === topology && one.nodes === nodes);
  return Number((PACED_SHARE * Number(first?.saturated.throughput)).toPrecision(2));
}

function atFixedRate(copy: Copy, nodes: NodeSetting, rate: number): Promise<Measurement> {
  limitNodes(CORES[nodes]);
  return whileRunning(copy, async () => {
    await drain(copy.panel);
    copy.panel.setRate(rate);
    await daemons().sleep(SECONDS.settle * 1000);
    return measure(copy.panel, SECONDS.paced);
  });
}

async function assignmentsOf({ storm }: Lab, { name, conf }: Copy): Promise<Assignment[]> {
  const { status, assignments } = await storm.describe(name);
  const isBerths = String(conf['lab.scheduler']).startsWith('berth.');
  if (isBerths && !/^Berth: (Placed by|Replanned|Staying put, as)/.test(status))
    throw new Error(`Berth did not place ${name}. ${status}`);
  return assignments;
}
