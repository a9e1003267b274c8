// The report as people read it: the best remedy first, then the figures of each, and then their details.
import { rollups, sum } from 'd3-array';
import { amount, counted, percent } from '../../cli/numbers.ts';
import { paragraph, sections, warningLines } from '../../cli/output.ts';
import { table } from '../../cli/table.ts';
import { type Line, styled } from '../../cli/text.ts';
import type { Router } from '../routing/route.ts';
import { NO_GAIN } from './aim.ts';
import type { Risk } from './concentration.ts';
import type { Figures, Remedy, Report, WorkloadPlan } from './report.ts';

const UNITS = ['B/s', 'kB/s', 'MB/s', 'GB/s', 'TB/s'];
const ROWS_SHOWN = 15;

const ROUTER_NAMES: Record<Router, string> = {
  'kube-proxy': 'kube-proxy',
  istio: 'Istio',
  ambient: "Istio's ztunnel",
  linkerd: 'Linkerd',
};
const RISK_NAMES: Record<Risk, string> = { node: 'on one node', zone: 'in one zone', spot: 'on spot nodes' };
const HOW: Record<Remedy['id'], string> = {
  routing: '-o FOLDER writes the patches.',
  component: '-o FOLDER writes the patches.',
  evictions: '--apply carries it out.',
  'routing-and-evictions': '-o FOLDER writes the patches. Once they are merged, run this again with --apply.',
  nodes: 'Drain them, with kubectl or with `drain` rules in --constraints and --apply, and then remove them.',
};

function speed(bytesPerSecond: number): string {
  const step = Math.max(0, Math.min(UNITS.length - 1, Math.floor(Math.log10(bytesPerSecond) / 3)));
  return `${amount(bytesPerSecond < 0.001 ? 0 : bytesPerSecond / 1000 ** step)} ${UNITS[step]}`;
}

const money = (saving: number | null): string => amount(saving && Math.round(saving * 100) / 100);
const titled = (title: string, rows: readonly unknown[], lines: Line[]): Line[] =>
  rows.length > 0 ? [styled('bold', title), ...lines] : [];

function lead({ remedies: [best], now, bytesPerSecond, verdict, changes }: Report): Line[] {
  if (!best) return paragraph(verdict.reason, styled('bold', 'Nothing is worth changing. '));
  const level = now.betweenZones - best.betweenZones >= NO_GAIN ? 'betweenZones' : 'betweenNodes';
  const name = level === 'betweenZones' ? 'zones' : 'nodes';
  const effect = best.monthlySaving
    ? `${best.monthlySaving > 0 ? 'saves' : 'costs'} ${money(Math.abs(best.monthlySaving))} a month`
    : `takes the traffic between ${name} from ${percent(now[level] / bytesPerSecond)} to ${percent(best[level] / bytesPerSecond)}`;
  const hasMore = best.id === 'routing' && changes.some((change) => change.restarts > 0);
  const more = hasMore ? ' It also writes the changes to pod templates below, which do restart pods.' : '';
  const restarts = best.restarts === 0 ? 'no pod' : counted(best.restarts, 'pod');
  return paragraph(
    `${best.summary}. That ${effect}, and restarts ${restarts}. ${HOW[best.id]}${more}`,
    styled('bold', 'Best: '),
  );
}

function overview({ workloads, bytesPerSecond, pricePerGb, flows, isSized }: Report): Line[] {
  const routers = rollups(
    flows,
    (own) => sum(own, (flow) => flow.bytesPerSecond),
    ({ router }) => router,
  );
  const names = routers.map(
    ([router, bytes]) => ROUTER_NAMES[router] + (routers.length > 1 ? ` (${percent(bytes / bytesPerSecond)})` : ''),
  );
  const price = isSized ? ` A GB between zones is priced at ${pricePerGb}.` : '';
  const traffic = isSized ? speed(bytesPerSecond) : 'traffic of unknown size';
  return paragraph(
    `${counted(workloads.length, 'workload')} exchange ${traffic}, routed by ${names.join(' and ')}.${price}`,
  );
}

function remediesTable({ now, remedies, bytesPerSecond, isSized }: Report): Line[] {
  const rows: (Figures & Pick<Remedy, 'summary' | 'restarts'>)[] = [
    { ...now, summary: 'Now', restarts: 0 },
    ...remedies,
  ];
  const traffic = (bytes: number): string => (isSized ? speed(bytes) : percent(bytes / bytesPerSecond));
  return table(rows, [
    {
      title: 'Saved a month',
      cell: (row) => money(row.monthlySaving),
      align: 'right',
      hidden: !rows.some((row) => row.monthlySaving !== null),
    },
    { title: 'Restarts', cell: (row) => amount(row.restarts), align: 'right' },
    { title: 'Between zones', cell: (row) => traffic(row.betweenZones), align: 'right' },
    { title: 'Between nodes', cell: (row) => traffic(row.betweenNodes), align: 'right' },
    { title: '', cell: (row) => row.summary },
  ]);
}

const changesTable = ({ changes, isSized }: Report, most: number): Line[] =>
  table(
    changes,
    [
      { title: 'Object', cell: ({ kind, namespace, name }) => `${kind} ${namespace}/${name}` },
      { title: 'Saved a month', cell: (change) => money(change.monthlySaving), align: 'right', hidden: !isSized },
      { title: 'Restarts', cell: (change) => amount(change.restarts), align: 'right' },
      { title: 'Change', cell: (change) => change.summary },
    ],
    most,
  );

const withheldTable = ({ withheld, isSized }: Report, most: number): Line[] =>
  table(
    withheld,
    [
      { title: 'Service', cell: ({ services }) => services.join(', ') },
      { title: 'Would save', cell: (each) => money(each.monthlySaving), align: 'right', hidden: !isSized },
      {
        title: 'Why not',
        cell: ({ reason, isSafeAfterRollout }) =>
          reason + (isSafeAfterRollout ? ' Run this again once the spreads above have rolled out.' : ''),
      },
    ],
    most,
  );

function changeOf({ now, planned }: WorkloadPlan): string {
  const [before, after] = [new Map(Object.entries(now)), new Map(Object.entries(planned))];
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((node) => [node, (after.get(node) ?? 0) - (before.get(node) ?? 0)] as const)
    .filter(([, change]) => change !== 0)
    .sort(([, a], [, b]) => a - b)
    .map(([node, change]) => `${node} ${change > 0 ? '+' : ''}${change}`)
    .join(', ');
}

function evictionsView({ workloads, verdict, remedies }: Report, most: number): Line[] {
  if (verdict.action === 'keep')
    return remedies.length > 0
      ? paragraph(verdict.reason, styled('bold', 'No evictions with the routing as it is. '))
      : [];
  const moving = workloads.filter(({ moves }) => moves > 0).sort((a, b) => b.moves - a.moves);
  return [
    ...paragraph(verdict.reason, styled('bold', 'What --apply would move. ')),
    ...table(
      moving,
      [
        { title: 'Workload', cell: ({ id }) => id },
        { title: 'Moves', cell: ({ moves }) => amount(moves), align: 'right' },
        { title: 'Pods by node', cell: changeOf },
      ],
      most,
    ),
  ];
}

const givenUpTable = ({ givenUp }: Remedy, most: number): Line[] =>
  table(
    givenUp,
    [
      { title: 'Workload', cell: ({ workload }) => workload },
      { title: 'Now', cell: ({ now }) => percent(now), align: 'right' },
      { title: 'Then', cell: ({ planned }) => percent(planned), align: 'right' },
      { title: 'Largest share', cell: ({ risk }) => RISK_NAMES[risk] },
    ],
    most,
  );

const givenUpTitle = ({ summary, monthlySaving }: Remedy): string =>
  `Given up by "${summary}"${monthlySaving ? `, to save ${money(monthlySaving)} a month` : ''}`;

const spareNodesTable = ({ spareNodes }: Report, most: number): Line[] =>
  table(
    spareNodes,
    [
      { title: 'Node', cell: ({ name }) => name },
      { title: 'Price a month', cell: ({ monthlyPrice }) => money(monthlyPrice), align: 'right' },
    ],
    most,
  );

export function reportView(report: Report, all?: boolean): Line[] {
  const most = all ? Infinity : ROWS_SHOWN;
  return sections(
    lead(report),
    overview(report),
    remediesTable(report),
    titled('What -o writes', report.changes, changesTable(report, most)),
    titled('Routing that is left as it is', report.withheld, withheldTable(report, most)),
    titled('Nodes that could go', report.spareNodes, spareNodesTable(report, most)),
    evictionsView(report, most),
    ...report.remedies.map((remedy) => titled(givenUpTitle(remedy), remedy.givenUp, givenUpTable(remedy, most))),
    warningLines(report.warnings),
  );
}
