import { amount, counted, percent } from '../../cli/numbers.ts';
import { paragraph, sections, warningLines } from '../../cli/output.ts';
import { table } from '../../cli/table.ts';
import { type Line, styled } from '../../cli/text.ts';
import type { Crossing, Report, WorkloadPlan } from './report.ts';

const UNITS = ['B/s', 'kB/s', 'MB/s', 'GB/s', 'TB/s'];
const ROWS_SHOWN = 15;
/** A smaller reduction in traffic is reported as none. */
const NOTICEABLE = 0.05;

function speed(bytesPerSecond: number): string {
  const step = Math.max(0, Math.min(UNITS.length - 1, Math.floor(Math.log10(bytesPerSecond) / 3)));
  return `${amount(bytesPerSecond < 0.001 ? 0 : bytesPerSecond / 1000 ** step)} ${UNITS[step]}`;
}

function crossingTable({ now, planned, alternatives, bytesPerSecond }: Report): Line[] {
  const rows: [string, Crossing][] = [
    ['Now', now],
    ['Planned', planned],
    ...alternatives.flatMap((each): [string, Crossing][] => [
      [`${each.trafficDistribution}, no moves`, each.now],
      [`${each.trafficDistribution}, planned`, each.planned],
    ]),
  ];
  return table(rows, [
    { title: '', cell: ([name]) => name },
    { title: 'Kept on a node', cell: ([, row]) => percent(1 - row.betweenNodes / bytesPerSecond), align: 'right' },
    { title: 'Between nodes', cell: ([, row]) => speed(row.betweenNodes), align: 'right' },
    { title: 'Between zones', cell: ([, row]) => speed(row.betweenZones), align: 'right' },
    { title: 'Saved a month', cell: ([, row]) => amount(Math.round(row.monthlySaving * 100) / 100), align: 'right' },
  ]);
}

/** Said only when neither the move budget nor other traffic could be the cause. */
function routingLimit({ now, planned, evenlyRouted, moves, maxMoves }: Report): string {
  if (moves >= (maxMoves ?? Infinity) || evenlyRouted < now.betweenNodes / 2) return '';
  const isStuck = (level: keyof Crossing): boolean => now[level] > 0 && planned[level] > now[level] * (1 - NOTICEABLE);
  if (isStuck('betweenNodes')) return 'Even routing leaves placement next to nothing to win. ';
  return isStuck('betweenZones') ? 'Even routing leaves placement next to nothing to win between zones. ' : '';
}

function routingAdvice(report: Report): Line[] {
  const { alternatives, evenlyRouted, bytesPerSecond, now } = report;
  if (alternatives.length === 0) return [];
  const fallback = ' PreferSameNode also falls back to the zone, so it would save more than is shown.';
  return paragraph(
    `${routingLimit(report)}Services spread ${percent(evenlyRouted / bytesPerSecond)} of the traffic over all their ` +
      'replicas, near or far. The rows after "Planned" show `trafficDistribution` set on the Services of ' +
      `${counted(alternatives[0].receivers.length, 'workload')}, which --json lists.${now.betweenZones > 0 ? fallback : ''}`,
  );
}

function changeOf({ now, planned }: WorkloadPlan): string {
  const [before, after] = [new Map(Object.entries(now)), new Map(Object.entries(planned))];
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((node) => [node, (after.get(node) ?? 0) - (before.get(node) ?? 0)] as const)
    .filter(([, change]) => change !== 0)
    .sort(([, a], [, b]) => a - b)
    .map(([node, change]) => `${node} ${change > 0 ? '+' : ''}${change}`)
    .join(', ');
}

function movesTable({ workloads }: Report, all?: boolean): Line[] {
  const moving = workloads.filter(({ moves }) => moves > 0).sort((a, b) => b.moves - a.moves);
  return table(
    moving,
    [
      { title: 'Workload', cell: ({ id }) => id },
      { title: 'Moves', cell: ({ moves }) => amount(moves), align: 'right' },
      { title: 'Pods by node', cell: changeOf },
    ],
    all ? Infinity : ROWS_SHOWN,
  );
}

export function reportView(report: Report, all?: boolean): Line[] {
  const { workloads, bytesPerSecond, pricePerGb, moves, verdict } = report;
  const isWorthIt = verdict?.action === 'apply';
  const advice = isWorthIt ? `Move ${counted(moves, 'pod')}. ` : 'Keep the pods where they are. ';
  return sections(
    paragraph(
      `${counted(workloads.length, 'workload')} exchange ${speed(bytesPerSecond)}. ` +
        `A GB between zones is priced at ${pricePerGb}.`,
    ),
    crossingTable(report),
    routingAdvice(report),
    isWorthIt ? movesTable(report, all) : [],
    warningLines(report.warnings),
    paragraph(verdict?.reason ?? '', styled('bold', advice)),
  );
}
