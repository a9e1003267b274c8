import type { VNode } from 'preact';
import type { JobOutcome, Timetable, TimetableMetrics, Turn } from '../../../schemas/timetable.ts';
import { Pending, Warnings } from '../parts/failure.tsx';
import { Badge, Card, Figure, Heading } from '../parts/layout.tsx';
import { type Column, known, Table } from '../parts/table.tsx';
import { clipped, counted, duration, listed, moment, percent, short, whole } from '../words.ts';
import { useLoad } from '../work.ts';
import { originOf, seconds } from './clock.ts';
import { Gantt } from './gantt.tsx';

const FIGURES: readonly (readonly [string, keyof TimetableMetrics, (value: number | null) => string])[] = [
  ['Weighted turnaround', 'weightedTurnaroundSeconds', duration],
  ['Length', 'makespanSeconds', duration],
  ['Utilisation', 'utilisation', percent],
  ['Preemptions', 'preemptions', whole],
  ['Missed deadlines', 'missedDeadlines', whole],
];

const JOB_COLUMNS: readonly Column<JobOutcome>[] = [
  ['Job', ({ id }) => id],
  ['Turnaround', (job) => duration(job.turnaroundSeconds), 'number'],
  ['Waiting', (job) => seconds(job.waitingSeconds), 'number'],
  ['Preemptions', (job) => whole(job.preemptions), 'number'],
  ['Worst lag', (job) => duration(job.worstLagSeconds), 'number'],
  ['Backlog left', (job) => short(job.backlog), 'number'],
  [
    'Deadline',
    ({ deadlineMet }) => (deadlineMet === null ? '–' : <Badge word={deadlineMet ? 'met' : 'missed'} />),
    'number',
  ],
];

const turnColumns = (origin: number): Column<Turn>[] => [
  ['Job', ({ job }) => job],
  ['Start', ({ start }) => seconds(start - origin), 'number'],
  ['End', ({ end }) => seconds(end - origin), 'number'],
  ['Processed', ({ processed }) => short(processed), 'number'],
  ['Outcome', ({ outcome }) => <Badge word={outcome} />],
  [
    'Slots',
    ({ places }) => listed(places.map(({ worker, slots }) => `${worker} · ${clipped(String(slots), 40)}`)),
    'prose',
  ],
];

function Figures({ timetable: { metrics, baselines = {} } }: { timetable: Timetable }): VNode {
  return (
    <dl class="card figures">
      {FIGURES.map(([name, field, format]) => {
        const others = Object.entries(baselines).map(([policy, theirs]) => `${policy}: ${format(theirs[field])}`);
        return <Figure key={name} name={name} value={format(metrics[field])} note={others.join(' · ')} />;
      })}
    </dl>
  );
}

export function TimetablePage({ id }: { id: string }): VNode {
  const { value: timetable, ...loading } = useLoad((client, signal) => client.getTimetable({ id, signal }), [id]);
  if (!timetable) return <Pending {...loading} />;
  const { name, job, jobs, turns, policy, createdAt } = timetable;
  const about = `${counted(jobs.length, 'job')} in ${counted(turns.length, 'turn')} · ${policy} · ${moment(createdAt)}`;
  return (
    <>
      <Heading title={name ?? job ?? id} about={about} />
      <Figures timetable={timetable} />
      <Warnings warnings={timetable.warnings} />
      {turns.length > 0 && <Gantt timetable={timetable} />}
      <Card
        title="Jobs"
        about="A job waits whenever it holds no slots, from its arrival or the start of the timetable."
      >
        <Table noun="jobs" rows={jobs} columns={known(JOB_COLUMNS, jobs)} />
      </Card>
      <Card title="Turns">
        <Table noun="turns" rows={turns} columns={turnColumns(originOf(timetable))} />
      </Card>
    </>
  );
}
