import { max, range, sum } from 'd3-array';
import type { BatchStep, FreedNode, Totals } from '../../schemas/batch-report.ts';
import type { Warning } from '../../schemas/plan.ts';
import { descending } from '../lib/collections.ts';
import { exceeds } from '../lib/tolerance.ts';
import { counted, listed, percent, quote, warning } from '../lib/words.ts';
import { rounded } from '../predict/caveats.ts';
import { type BatchOutcome, isApplied, isComplete } from './outcome.ts';
import { PackingProblem } from './packing/problem.ts';
import type { Member } from './state/member.ts';
import type { Occupancy } from './state/occupancy.ts';
import { CORES, RECEIVED, SENT } from './state/site.ts';
import type { Worker } from './state/workers.ts';

export interface Planned {
  readonly before: Occupancy;
  readonly after: Occupancy;
  readonly jobs: readonly Member[];
  /** The jobs that the consolidation was free to move. */
  readonly packed: ReadonlySet<Member>;
  readonly outcomes: readonly BatchOutcome[];
  readonly order: readonly BatchStep[];
}

/** The cluster as it would be if every verdict were followed. */
export function totalsOf(planned: Planned): Totals {
  const { before, after, jobs, outcomes } = planned;
  const { site } = after;
  const nodes = after.nodesInUse().length;
  const nodesBefore = jobs.some(({ request }) => request.current) ? before.nodesInUse().length : site.nodes.length;
  const changes = outcomes.flatMap(({ plan }) => (isApplied(plan) ? plan.metrics : []));
  const share = (node: number, loads: readonly number[]): number | null => {
    const peak = max(loads, (load) => site.utilisation(node, load, after.used[node][load]));
    return peak === undefined ? null : rounded(peak);
  };
  return {
    nodes,
    nodesFreed: Math.max(0, nodesBefore - nodes),
    freed: freedNodesOf(before, after),
    unused: site.nodes.flatMap(({ id }, node) => (after.isInUse(node) ? [] : id)),
    ...boundsOf(planned),
    monthlyPrice: site.isPriced ? rounded(after.monthlyPrice(), 9) : null,
    monthlyPriceBefore: site.isPriced ? rounded(before.monthlyPrice(), 9) : null,
    moves: sum(changes, ({ moves }) => moves),
    workersRestarted: sum(changes, ({ workersRestarted }) => workersRestarted),
    utilisation: site.nodes.map(({ id }, node) => ({
      node: id,
      cpu: share(node, [CORES]),
      link: share(node, [SENT, RECEIVED]),
      workers: after.workersOn[node].length,
    })),
    warnings: [...overloadWarnings(after), ...jobWarnings(planned)],
  };
}

function boundsOf({ after, packed }: Planned): Pick<Totals, 'fewestNodes' | 'lowestPrice'> {
  if (packed.size === 0) return { fewestNodes: null, lowestPrice: null };
  const { fewestNodes, leastWeight, isByPrice, isFixed } = new PackingProblem(after, packed);
  const fixedPrice = sum(isFixed, (stays, node) => (stays ? after.site.monthlyPrice[node] : 0));
  // The bounds are for placements without overload, and an overloaded one can be below them.
  return {
    fewestNodes: Math.min(fewestNodes, after.nodesInUse().length),
    lowestPrice: isByPrice ? rounded(Math.min(fixedPrice + leastWeight, after.monthlyPrice()), 9) : null,
  };
}

/** A worker that restarts elsewhere is put down to the first freed node whose tasks come to its own. */
function freedNodesOf(before: Occupancy, after: Occupancy): FreedNode[] {
  const { site } = after;
  const charged = new Set<Worker>();
  const destinationsOf = ({ job, tasks }: Worker): number[] => {
    const moved = new Set(tasks.map(({ index }) => index));
    return after
      .workersOf(job)
      .flatMap((worker) => (worker.tasks.some(({ index }) => moved.has(index)) ? worker.node : []));
  };
  const restarts = ({ node, slot }: Worker): boolean => !after.holderOf(node, slot)?.isIntact;
  const freed = before.nodesInUse().filter((node) => !after.isInUse(node));
  return freed.map((node) => {
    const restarted = [...before.workersOn[node]];
    // The list grows as it is read, so that it follows a chain of workers that make room for each other.
    for (const worker of restarted)
      for (const other of destinationsOf(worker).flatMap((to) => before.workersOn[to])) {
        if (charged.has(other) || !other.job.packs || !restarts(other)) continue;
        charged.add(other);
        restarted.push(other);
      }
    return {
      node: site.nodes[node].id,
      restarts: restarted.length,
      jobs: [...new Set(restarted.map(({ job }) => job.index))].sort((a, b) => a - b),
      monthlySaving: site.isPriced ? rounded(site.monthlyPrice[node], 9) : null,
    };
  });
}

function overloadWarnings(after: Occupancy): Warning[] {
  const { site } = after;
  const kinds = [
    { code: 'over-utilised', what: 'Observed CPU', loads: [CORES] },
    { code: 'over-utilised-link', what: 'Traffic on the link', loads: [SENT, RECEIVED] },
  ];
  return kinds.flatMap(({ code, what, loads }) => {
    const shareOf = (node: number): number =>
      max(loads, (load) => site.utilisation(node, load, after.used[node][load])) ?? 0;
    const over = range(site.nodes.length).filter((node) => exceeds(shareOf(node), after.maxUtilisationOf(node)));
    if (over.length === 0) return [];
    const ids = descending(over, shareOf).map((node) => site.nodes[node].id);
    const full = over.filter((node) => exceeds(shareOf(node), 1)).length;
    const detail =
      `${what} passes \`maxUtilisation\` on ${counted(over.length, 'node')}, with all jobs counted; ` +
      `${quote(ids[0])} is at ${percent(max(over, shareOf) ?? 0)}.${full > 0 ? ` Of those, ${full} cannot keep up.` : ''}`;
    return warning(code, detail, ids);
  });
}

function jobWarnings({ after, jobs, outcomes, order }: Planned): Warning[] {
  const about = (code: string, indices: readonly number[], detail: (jobs: string) => string): Warning[] => {
    const pointers = indices.map((index) => `/jobs/${index}`);
    return indices.length > 0
      ? [warning(code, detail(`${counted(indices.length, 'job')} (${listed(pointers)})`), pointers)]
      : [];
  };
  const where = (holds: (job: Member) => boolean): number[] => jobs.filter(holds).map(({ index }) => index);
  const hasCores = after.site.nodes[0].cores !== undefined;
  return [
    ...about(
      'unplaced',
      where(({ index }) => !isComplete(outcomes[index])),
      (named) =>
        `There is no plan for all the tasks of ${named}. The totals count only the tasks that keep running. No job is stopped to make room for another.`,
    ),
    ...about(
      'unobserved',
      where(({ model }) => hasCores && !model.snapshots.some(({ cpu }) => cpu)),
      (named) =>
        `No CPU was observed for ${named}, so utilisation, growth, \`whatIf.load\` and the loss of racks leave that load out. Send \`traffic\` with \`cpu\`.`,
    ),
    ...about(
      'stop-first',
      order.flatMap(({ job, action }) => (action === 'stop' ? job : [])),
      (named) =>
        `Some jobs wait for each other's room, so in ${named} the tasks that move must stop before they can start again. Follow \`order\`.`,
    ),
  ];
}
