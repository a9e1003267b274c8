import { waitsOf } from '../../../schemas/waits.ts';
import type { Schemas } from '../../typescript/index.ts';
import { amount, duration, percent } from '../numbers.ts';
import { paragraph, sections, warningLines } from '../output.ts';
import { table } from '../table.ts';
import { type Line, styled } from '../text.ts';
import { mostRows } from './plan.ts';

type Timetable = Schemas['StoredTimetable'];
type Turn = Schemas['Turn'];

const CHART_WIDTH = 56;
const MARKS = { waiting: '·', switching: '▒', running: '█' } as const;

/** One mark for each stretch of time, by what the job does in the middle of it. A turn too short for that still shows. */
function lane(job: Schemas['JobOutcome'], turns: readonly Turn[], origin: number, step: number): string {
  const marks = Array<string>(CHART_WIDTH).fill(' ');
  const column = (time: number) => Math.max(0, Math.round((time - origin) / step));
  for (const [from, to] of waitsOf(job, turns)) marks.fill(MARKS.waiting, column(from), column(to));
  for (const { start, end } of turns) marks.fill(MARKS.switching, column(start), column(end));
  for (const { runFrom, runUntil } of turns) marks.fill(MARKS.running, column(runFrom), column(runUntil));
  if (turns.length > 0 && !marks.includes(MARKS.running))
    marks[Math.min(column(turns[0].runFrom), CHART_WIDTH - 1)] = MARKS.running;
  return marks.join('');
}

function chart({ turns, jobs }: Timetable, most: number): Line[] {
  const origin = turns.reduce((earliest, { start }) => Math.min(earliest, start), Infinity);
  const span = turns.reduce((latest, { end }) => Math.max(latest, end), -Infinity) - origin;
  if (!(span > 0)) return [];
  const turnsOf = new Map(jobs.slice(0, most).map(({ id }) => [id, [] as Turn[]]));
  for (const turn of turns) turnsOf.get(turn.job)?.push(turn);
  const end = `+${duration(span)}`;
  const lanes = table(jobs.slice(0, most), [
    { title: 'Job', cell: ({ id }) => id },
    {
      title: 'first start'.padEnd(CHART_WIDTH - end.length) + end,
      cell: (job) => styled('cyan', lane(job, turnsOf.get(job.id) ?? [], origin, span / CHART_WIDTH)),
      align: 'right',
    },
  ]);
  return [
    ...lanes,
    styled('dim', `${MARKS.running} running  ${MARKS.switching} saving or starting  ${MARKS.waiting} waiting`),
  ];
}

const jobsView = ({ jobs }: Timetable, most: number): Line[] =>
  table(
    jobs,
    [
      { title: 'Job', cell: ({ id }) => id },
      { title: 'Turnaround', cell: ({ turnaroundSeconds }) => duration(turnaroundSeconds), align: 'right' },
      { title: 'Waits', cell: ({ waitingSeconds }) => duration(waitingSeconds), align: 'right' },
      { title: 'Preempted', cell: ({ preemptions }) => amount(preemptions), align: 'right' },
      {
        title: 'Worst lag',
        cell: ({ worstLagSeconds }) => duration(worstLagSeconds),
        align: 'right',
        hidden: jobs.every(({ worstLagSeconds }) => worstLagSeconds === null),
      },
      {
        title: 'Deadline',
        cell: ({ deadlineMet }) => (deadlineMet === null ? '-' : deadlineMet ? 'met' : styled('red', 'missed')),
        hidden: jobs.every(({ deadlineMet }) => deadlineMet === null),
      },
    ],
    most,
  );

const turnsView = ({ turns }: Timetable): Line[] =>
  table(turns, [
    { title: 'Start, s', cell: ({ start }) => amount(start), align: 'right' },
    { title: 'End, s', cell: ({ end }) => amount(end), align: 'right' },
    { title: 'Job', cell: ({ job }) => job },
    { title: 'Outcome', cell: ({ outcome }) => outcome },
    { title: 'Slots', cell: ({ places }) => places.map(({ worker, slots }) => `${worker} (${slots})`).join(', ') },
  ]);

const policiesView = ({ policy, metrics, baselines }: Timetable): Line[] =>
  table(Object.entries({ ...baselines, [policy]: metrics }), [
    { title: 'Policy', cell: ([name]) => (name === policy ? styled('bold', name) : name) },
    { title: 'Weighted turnaround', cell: ([, own]) => duration(own.weightedTurnaroundSeconds), align: 'right' },
    { title: 'Makespan', cell: ([, own]) => duration(own.makespanSeconds), align: 'right' },
    { title: 'Utilisation', cell: ([, own]) => percent(own.utilisation), align: 'right' },
    { title: 'Preemptions', cell: ([, own]) => amount(own.preemptions), align: 'right' },
    { title: 'Late', cell: ([, own]) => amount(own.missedDeadlines), align: 'right' },
  ]);

export function timetableView(timetable: Timetable, { all }: { all?: boolean } = {}): Line[] {
  return sections(
    chart(timetable, mostRows(all)),
    all ? turnsView(timetable) : [],
    jobsView(timetable, mostRows(all)),
    warningLines(timetable.warnings),
    policiesView(timetable),
    paragraph(timetable.strategy.detail),
  );
}
