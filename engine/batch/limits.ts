import { greatest, least, range, sum } from 'd3-array';
import type { Growth, WhatIfAnswer } from '../../schemas/batch-report.ts';
import type { Prediction } from '../../schemas/prediction.ts';
import { exceeds } from '../lib/tolerance.ts';
import { quote } from '../lib/words.ts';
import { rounded } from '../predict/caveats.ts';
import { type BatchOutcome, isApplied, isComplete } from './outcome.ts';
import type { Member } from './state/member.ts';
import type { Occupancy } from './state/occupancy.ts';
import { CORES, CPU, LOADS } from './state/site.ts';
import { reservationsOf, totalOf } from './state/workers.ts';

/** How the job runs if its verdict is followed. */
export const predictionOf = ({ plan }: BatchOutcome): Prediction | undefined =>
  isApplied(plan) ? plan.prediction : (plan as BatchOutcome['plan'])?.currentPrediction;

/** What fills first if all the jobs' load grows in step. A job's own prediction knows of its threads, and holds the others still. */
export function growthOf(after: Occupancy, outcomes: readonly BatchOutcome[]): Growth | null {
  const { site } = after;
  const shared = after.used.flatMap((used, node) =>
    LOADS.flatMap((load): Growth[] => {
      const factor = site.limit(node, load, 1) / used[load];
      const heaviest = greatest(after.workersOn[node], ({ demand }) => demand[load]);
      if (!heaviest || !Number.isFinite(factor)) return [];
      return [{ factor, job: heaviest.job.index, resource: load === CORES ? 'cpu' : 'link', id: site.nodes[node].id }];
    }),
  );
  const own = outcomes.flatMap((outcome, job): Growth[] => {
    const { headroom, bottleneck } = predictionOf(outcome) ?? {};
    if (!headroom || !bottleneck) return [];
    const resource = bottleneck.kind === 'node' ? 'cpu' : bottleneck.kind;
    // Once a shared node is full, it is full for all its jobs, and the sum of their loads says by how much.
    const isCounted =
      resource !== 'task' &&
      shared.some((each) => each.resource === resource && each.id === bottleneck.id && each.factor < 1);
    return isCounted ? [] : [{ factor: headroom, job, resource, id: bottleneck.id }];
  });
  const first = least([...shared, ...own], ({ factor }) => factor);
  return first ? { ...first, factor: rounded(first.factor) } : null;
}

/** `inTurn` holds the jobs in the order of planning. */
export function whatIfAnswerOf(
  after: Occupancy,
  inTurn: readonly Member[],
  outcomes: readonly BatchOutcome[],
  growth: Growth | null,
): WhatIfAnswer {
  const unplaced = inTurn
    .filter(({ index }) => !isComplete(outcomes[index]))
    .map((job) => {
      const { plan, refusal } = outcomes[job.index];
      const tasks = job.model.tasks.count - sum(after.workersOf(job), (worker) => worker.tasks.length);
      const detail = refusal?.faults[0]?.detail ?? plan?.unplaced?.[0]?.reason ?? '';
      return { job: job.index, tasks, resource: shortageOf(after, job), detail };
    });
  if (unplaced.length > 0) {
    const [{ job, resource, detail }] = unplaced;
    return { givesWay: { job, resource, id: null, detail }, unplaced };
  }
  if (!growth || !exceeds(1, growth.factor)) return { givesWay: null, unplaced };
  const { job, resource, id, factor } = growth;
  const what = { cpu: 'The cores of node', link: 'The link of node', task: 'The thread of task' }[resource];
  const detail = `${what} ${quote(id)} would keep up with only ${rounded(100 * factor, 3)}% of this load.`;
  return { givesWay: { job, resource, id, detail }, unplaced };
}

/** What the nodes that the job could use have too little of. When no one resource explains it, `constraints`. */
function shortageOf(after: Occupancy, job: Member): string {
  const { site } = after;
  const own = new Set(after.nodesOf(job));
  const open = range(site.nodes.length).filter((node) => own.has(node) || after.freeSlotsOn(node) > 0);
  const reserved = reservationsOf(site, job);
  const { components, tasks, workerMemoryMb } = job.model;
  const slots = after.workersOf(job).length + sum(open, (node) => after.freeSlotsOn(node));
  if (slots < Math.max(1, sum(tasks.memoryMb) / workerMemoryMb)) return 'slots';
  const taken = open.map((node) =>
    totalOf(
      site.dimensions,
      after.workersOn[node].filter((worker) => worker.job !== job),
    ),
  );
  const scarce = site.resources.find((_, offset) => {
    const at = CPU + offset;
    const rooms = open
      .map((node, position) => Math.max(0, site.free[node][at] - taken[position][at]))
      .sort((a, b) => (a === b ? 0 : b - a));
    const usable = rooms.slice(0, job.mostWorkers);
    const total = sum(components, ({ count }, component) => count * reserved[component][at]);
    const isShortOfPieces = ({ count }: { count: number }, component: number): boolean =>
      reserved[component][at] > 0 && sum(usable, (room) => Math.floor(room / reserved[component][at] + 1e-9)) < count;
    return exceeds(total, sum(usable)) || components.some(isShortOfPieces);
  });
  return scarce ?? 'constraints';
}
