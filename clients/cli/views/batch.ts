import { descending } from 'd3-array';
import type { Schemas } from '../../typescript/index.ts';
import { amount, counted, percent } from '../numbers.ts';
import { paragraph, sections, warningLines } from '../output.ts';
import { table } from '../table.ts';
import { type Line, type Span, type Style, styled } from '../text.ts';

type Batch = Schemas['Batch'];
type Totals = Schemas['BatchTotals'];
type NameOf = (job: number) => string;

const MOST_ROWS = 40;
const ACTION_STYLES: Partial<Record<string, Style>> = { apply: 'green', place: 'green', failed: 'red' };

const fullness = (share: number | null): Span => (share && share > 1 ? styled('red', percent(share)) : percent(share));
const change = (share: number | null): string => (share ? `${share > 0 ? '+' : '-'}${percent(Math.abs(share))}` : '-');
const labelled = (label: string, text: string): Line[] => paragraph(text, styled('bold', `${label}: `));

/** A long table shows the nodes that go, and then the fullest. */
function nodesView({ utilisation, freed, unused }: Totals, most: number): Line[] {
  const restarts = new Map(freed.map((each) => [each.node, each.restarts]));
  const empty = new Set(unused);
  const urgency = ({ node, cpu, link }: Totals['utilisation'][number]): number =>
    restarts.has(node) ? 1 : Math.max(cpu ?? 0, link ?? 0);
  const rows =
    utilisation.length > most ? utilisation.toSorted((a, b) => descending(urgency(a), urgency(b))) : utilisation;
  const stateOf = (node: string): Span =>
    restarts.has(node)
      ? styled('green', `can go, for ${counted(restarts.get(node) ?? 0, 'restart')}`)
      : empty.has(node)
        ? 'unused'
        : '';
  return table(
    rows,
    [
      { title: 'Node', cell: ({ node }) => node },
      { title: 'Workers', cell: ({ workers }) => amount(workers), align: 'right' },
      { title: 'CPU', cell: ({ cpu }) => fullness(cpu), align: 'right', hidden: rows.every(({ cpu }) => !cpu) },
      { title: 'Link', cell: ({ link }) => fullness(link), align: 'right', hidden: rows.every(({ link }) => !link) },
      { title: '', cell: ({ node }) => stateOf(node) },
    ],
    most,
  );
}

function jobsView({ ranking = [] }: Batch, nameOf: NameOf): Line[] {
  const lacks = (field: keyof Schemas['JobGain']): boolean => ranking.every((row) => row[field] === null);
  return table(ranking, [
    { title: 'Job', cell: ({ job }) => nameOf(job) },
    { title: 'Verdict', cell: ({ action }) => styled(ACTION_STYLES[action] ?? 'dim', action) },
    { title: 'Moves', cell: ({ moves }) => amount(moves), align: 'right' },
    { title: 'Restarts', cell: ({ workersRestarted }) => amount(workersRestarted), align: 'right' },
    { title: 'Sustains/s', cell: ({ throughput }) => amount(throughput), align: 'right', hidden: lacks('throughput') },
    {
      title: 'Change',
      cell: ({ throughputGain }) => change(throughputGain),
      align: 'right',
      hidden: lacks('throughputGain'),
    },
    {
      title: 'Traffic cost',
      cell: ({ costGain }) => change(costGain && -costGain),
      align: 'right',
      hidden: lacks('costGain'),
    },
    {
      title: 'Saves a month',
      cell: ({ monthlySaving }) => amount(monthlySaving),
      align: 'right',
      hidden: lacks('monthlySaving'),
    },
  ]);
}

function totalsView(totals: Totals): Line[] {
  const { nodes, nodesFreed, fewestNodes, monthlyPrice, monthlyPriceBefore, lowestPrice, warnings } = totals;
  // Beside an overloaded cluster, the bound would read as a promise that so many nodes are enough.
  const isOverloaded = warnings.some(({ code }) => code.startsWith('over-utilised'));
  const bound = (least: number | null): string =>
    least === null || isOverloaded ? '' : ` No placement without overload gets below ${amount(least)}.`;
  const before = monthlyPriceBefore && monthlyPriceBefore !== monthlyPrice ? `${amount(monthlyPriceBefore)} → ` : '';
  return [
    ...labelled('Nodes', `${amount(nodes)} in use, ${amount(nodesFreed)} freed.${bound(fewestNodes)}`),
    ...(monthlyPrice === null
      ? []
      : labelled('Price', `${before}${amount(monthlyPrice)} a month.${bound(lowestPrice)}`)),
  ];
}

function growthView({ growth }: Batch, nameOf: NameOf): Line[] {
  if (!growth) return [];
  const what = { cpu: 'the CPU of node', link: 'the link of node', task: 'the thread of task' }[growth.resource];
  return labelled(
    'Growth',
    `at ${amount(growth.factor)} times this load, ${what} ${growth.id} is full (job ${nameOf(growth.job)}).`,
  );
}

function racksView({ racks = [] }: Batch, most: number): Line[] {
  const risky = racks.filter(
    ({ survives, status, needsFreedNodes }) => !survives || needsFreedNodes || status !== 'fits',
  );
  if (risky.length === 0) return racks.length > 0 ? labelled('Racks', 'the cluster survives the loss of any one.') : [];
  return table(
    risky,
    [
      { title: 'Without rack', cell: ({ rack }) => rack },
      { title: 'Survives', cell: ({ survives }) => (survives ? 'yes' : styled('red', 'no')) },
      { title: '', cell: ({ detail }) => detail },
    ],
    most,
  );
}

function whatIfView({ whatIf }: Batch, nameOf: NameOf): Line[] {
  if (!whatIf) return [];
  const { givesWay } = whatIf;
  if (!givesWay) return labelled('What if', 'every job fits and keeps up.');
  return labelled(
    'What if',
    `${nameOf(givesWay.job)} gives way first, for want of ${givesWay.resource}. ${givesWay.detail}`,
  );
}

function orderView({ order = [] }: Batch, nameOf: NameOf): Line[] {
  const steps = order.map(({ job, action }) =>
    action === 'stop' ? `stop the moving tasks of ${nameOf(job)}` : nameOf(job),
  );
  return steps.length > 1 ? labelled('Apply in this order', `${steps.join(', ')}.`) : [];
}

export function batchView(batch: Batch, { all }: { all?: boolean } = {}): Line[] {
  const { totals, runs } = batch;
  if (!totals) return [];
  const most = all ? Infinity : MOST_ROWS;
  const nameOf: NameOf = (job) => runs[job].name ?? runs[job].job ?? `/jobs/${job}`;
  const failures = runs.flatMap(({ error }, job) =>
    error ? paragraph(`${nameOf(job)}: ${error.errors?.[0]?.detail ?? error.detail}`, styled('red', 'No plan: ')) : [],
  );
  return sections(
    nodesView(totals, most),
    jobsView(batch, nameOf),
    [...failures, ...warningLines(totals.warnings)],
    [...totalsView(totals), ...growthView(batch, nameOf), ...whatIfView(batch, nameOf), ...orderView(batch, nameOf)],
    racksView(batch, most),
  );
}
