import type { JobAssignment, Schemas } from '../../typescript/index.ts';
import { amount, counted, percent } from '../numbers.ts';
import { paragraph, sections } from '../output.ts';
import { table } from '../table.ts';
import { type Line, type Span, styled } from '../text.ts';

type JobItem = Schemas['JobItem'];

const ROWS_SHOWN = 20;

const timeOf = (time: string): string => time.slice(0, 19).replace('T', ' ');
const placeOf = (place: { node: string; slot: number } | null): string => (place ? `${place.node}/${place.slot}` : '-');

function statusOf({ status }: JobItem): Span {
  if (status === 'blocked') return styled('red', status);
  return status === 'steady' ? status : styled('yellow', status);
}

export function jobsView(jobs: readonly JobItem[]): Line[] {
  if (jobs.length === 0) return ['There are no jobs to list.'];
  return table(jobs, [
    { title: 'Job', cell: ({ id }) => id },
    { title: 'Cluster', cell: ({ clusterName }) => clusterName ?? '', hidden: !jobs.some((job) => job.clusterName) },
    { title: 'Status', cell: statusOf },
    { title: 'Version', cell: ({ version }) => String(version), align: 'right' },
    { title: 'Tasks', cell: ({ tasks }) => amount(tasks), align: 'right' },
    { title: 'Headroom', cell: ({ latest }) => amount(latest?.headroom), align: 'right' },
    { title: 'Last decision', cell: ({ reason }) => reason },
  ]);
}

export function eventsView(events: readonly Schemas['JobEvent'][]): Line[] {
  if (events.length === 0) return ['There are no events to list.'];
  return table(events, [
    { title: 'At (UTC)', cell: ({ at }) => timeOf(at) },
    { title: 'Version', cell: ({ version }) => String(version), align: 'right' },
    { title: 'Action', cell: ({ action }) => (action === 'wait' ? styled('dim', action) : action) },
    { title: 'Reason', cell: ({ reason }) => reason },
  ]);
}

function heading(job: JobItem): Line {
  const applied = job.appliedVersion === job.version ? 'applied' : 'not yet applied';
  return [styled('bold', job.id), '  ', statusOf(job), `  version ${job.version}, ${applied}`];
}

export function jobView(job: JobItem): Line[] {
  const { tasks, workers, nodes, latest, advice } = job;
  const figures = latest && [
    `At ${timeOf(latest.at)} UTC: ${amount(latest.rate)} messages a second, cost ${amount(latest.cost)}, ` +
      `imbalance ${percent(latest.imbalance)}, headroom ${amount(latest.headroom)}.`,
    `Throughput: ${amount(latest.measuredThroughput)} measured, at most ${amount(latest.predictedThroughput)} predicted.`,
  ];
  return sections(
    [heading(job), `${counted(tasks, 'task')} in ${counted(workers, 'worker')} on ${counted(nodes, 'node')}.`],
    figures?.flatMap((text) => paragraph(text)) ?? [],
    paragraph(job.reason, 'Last decision: '),
    advice ? [`Its advice: berth runs show ${advice}`] : [],
  );
}

export const updateView = (update: Schemas['JobUpdate']): Line[] => [
  heading(update),
  ...(update.ignored === null ? [] : paragraph(update.ignored, styled('yellow', 'Ignored: '))),
  ...update.events.flatMap(({ action, reason }) => paragraph(reason, `${action}: `)),
];

export function assignmentView({ version, reason, run, moves, assignments }: JobAssignment, all = false): Line[] {
  const most = all ? Infinity : ROWS_SHOWN;
  const changes = moves.filter(({ from }) => from !== null);
  const moveRows = table(
    changes,
    [
      { title: 'Move', cell: ({ task }) => task },
      { title: 'From', cell: ({ from }) => placeOf(from) },
      { title: 'To', cell: ({ to }) => placeOf(to) },
    ],
    most,
  );
  const places = table(
    assignments,
    [
      { title: 'Task', cell: ({ task }) => task },
      { title: 'Node/slot', cell: placeOf },
    ],
    most,
  );
  return sections(
    [[styled('bold', `Version ${version}`), run ? `  ${run}` : ''], ...paragraph(reason)],
    changes.length > 0 ? moveRows : [],
    assignments.length > 0 ? places : [],
  );
}
