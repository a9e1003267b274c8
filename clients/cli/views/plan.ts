// A plan on a terminal. The gain comes last, where it stays in sight however long the rest is.
import { rollup } from 'd3-array';
import type { Plan } from '../../typescript/index.ts';
import { amount, counted, percent } from '../numbers.ts';
import { paragraph, sections, warningLines } from '../output.ts';
import { figureColumn, table } from '../table.ts';
import { type Line, styled } from '../text.ts';
import { type Baseline, gainView, ownBaseline } from './gain.ts';

const MOST_ROWS = 20;
const MOST_TASKS = 12;
const MOST_REASONS = 3;

export interface PlanViewOptions {
  /** What to call the plan beside its baseline. */
  name?: string;
  baseline?: Baseline;
  all?: boolean;
}

interface Place {
  node: string;
  slot: number;
}

export const mostRows = (all: boolean | undefined): number => (all ? Infinity : MOST_ROWS);
const keyOf = ({ node, slot }: Place): string => `${slot} ${node}`;
const placeOf = (place: Place | null): string => (place ? `${place.node} slot ${place.slot}` : '-');

function listed(tasks: readonly string[], all: boolean | undefined): string {
  if (all || tasks.length <= MOST_TASKS) return tasks.join(', ') || '-';
  return `${tasks.slice(0, MOST_TASKS - 2).join(', ')} and ${amount(tasks.length - MOST_TASKS + 2)} more`;
}

export function workersView(plan: Plan, all: boolean | undefined): Line[] {
  const tasks = rollup(plan.assignments, (held) => held.map(({ task }) => task), keyOf);
  const { workers, nodes } = plan.metrics;
  const title = `${counted(plan.assignments.length, 'task')} in ${counted(workers, 'worker')} on ${counted(nodes, 'node')}`;
  const rows = table(
    plan.workers,
    [
      { title: 'Node', cell: ({ node }) => node },
      { title: 'Slot', cell: ({ slot }) => String(slot), align: 'right' },
      { title: 'Load/share', cell: ({ load, share }) => percent(share > 0 ? load / share : null), align: 'right' },
      { title: 'Tasks', cell: (worker) => listed(tasks.get(keyOf(worker)) ?? [], all) },
    ],
    mostRows(all),
  );
  return [styled('bold', title), ...rows];
}

function unplacedView({ unplaced }: Plan, all: boolean | undefined): Line[] {
  if (!unplaced?.length) return [];
  return table(
    unplaced,
    [
      { title: 'Not placed', cell: ({ task }) => styled('yellow', task) },
      { title: 'Why', cell: ({ reason }) => reason },
    ],
    mostRows(all),
  );
}

function movesView({ moves, moveOrder, metrics }: Plan, all: boolean | undefined): Line[] {
  if (!moves?.length) return [];
  const title = `${counted(moves.length, 'move')}, which restart ${counted(metrics.workersRestarted, 'worker')}`;
  const rows = table(
    moves,
    [
      { title: 'Task', cell: ({ task }) => task },
      { title: 'From', cell: ({ from }) => placeOf(from) },
      { title: 'To', cell: ({ to, forced }) => placeOf(to) + (forced ? ' (forced)' : '') },
    ],
    mostRows(all),
  );
  return [styled('bold', title), ...rows, ...warningLines(moveOrder?.safe === false ? [moveOrder] : [])];
}

function budgetsView({ gains }: Plan): Line[] {
  if (!gains?.length) return [];
  return table(gains, [
    { title: 'Move budget', cell: ({ budget }) => amount(budget), align: 'right' },
    { title: 'Moves', cell: ({ moves }) => amount(moves), align: 'right' },
    figureColumn(gains, 'Throughput', ({ throughput }) => throughput),
    figureColumn(gains, 'Price a month', ({ monthlyPrice }) => monthlyPrice),
    { title: 'Cost', cell: ({ cost }) => amount(cost), align: 'right' },
    { title: 'Cost saved', cell: ({ gain }) => percent(gain), align: 'right' },
    { title: 'Verdict', cell: ({ action }) => action ?? '-' },
  ]);
}

function workerCountsView({ workerCounts = [], metrics }: Plan): Line[] {
  if (workerCounts.length === 0) return [];
  return table(workerCounts, [
    { title: 'Workers', cell: ({ workers }) => amount(workers), align: 'right' },
    { title: 'Nodes', cell: ({ nodes }) => amount(nodes), align: 'right' },
    { title: 'Predicted throughput', cell: ({ throughput }) => amount(throughput), align: 'right' },
    { title: 'Headroom', cell: ({ headroom }) => amount(headroom), align: 'right' },
    { title: '', cell: ({ workers }) => (workers === metrics.workers ? styled('green', 'chosen') : '') },
  ]);
}

function reasonsView({ reasons, prediction: { bottleneck }, metrics }: Plan, all: boolean | undefined): Line[] {
  const flows = reasons.cutFlows.slice(0, all ? Infinity : MOST_REASONS);
  const lines = flows.flatMap(({ from, to, cost, detail }) =>
    paragraph(`${from} → ${to} (${percent(cost / metrics.cost)} of the cost). ${detail}`, '- '),
  );
  const first = bottleneck ? paragraph(`First to fill as traffic grows: the ${bottleneck.kind} ${bottleneck.id}.`) : [];
  return [
    ...(lines.length > 0 ? [styled('bold', 'What still crosses')] : []),
    ...lines,
    ...paragraph(reasons.summary),
    ...first,
  ];
}

export const verdictView = (verdict: Plan['verdict']): Line[] =>
  verdict ? paragraph(verdict.reason, styled('bold', `Verdict: ${verdict.action}. `)) : [];

export function planView(plan: Plan, { name = 'plan', baseline, all }: PlanViewOptions = {}): Line[] {
  return sections(
    workersView(plan, all),
    movesView(plan, all),
    budgetsView(plan),
    workerCountsView(plan),
    reasonsView(plan, all),
    unplacedView(plan, all),
    warningLines(plan.warnings),
    gainView(plan, name, baseline ?? ownBaseline(plan)),
    verdictView(plan.verdict),
  );
}
