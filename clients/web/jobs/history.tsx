// A job's figures over time, with a mark at each new version of its placement.
import { dot, line, type PlotOptions, ruleX, ruleY, text } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { JobAction, JobEvent, JobPoint, JobSeries } from '../../../schemas/job.ts';
import { Chart } from '../parts/chart.tsx';
import { Switch } from '../parts/controls.tsx';
import { Card, Legend } from '../parts/layout.tsx';
import { moment, perSecond, times } from '../words.ts';

type Figure = Exclude<keyof JobPoint, 'at'>;

interface Panel {
  title: string;
  format(value: number): string;
  lines: readonly (readonly [figure: Figure, name: string, colour: string])[];
  /** A level to draw across it. */
  limit?: number;
  /** What to do when it has no figures. */
  lack: string;
}

const PANELS: readonly Panel[] = [
  { title: 'Traffic', format: perSecond, lines: [['rate', 'messages, over all flows', 'var(--accent)']], lack: '' },
  {
    title: 'Headroom',
    format: times,
    lines: [['headroom', 'times its traffic that it can sustain. Below 1 it falls behind', 'var(--accent)']],
    limit: 1,
    lack: "It needs the nodes' cores and the tasks' observed CPU.",
  },
  {
    title: 'Throughput',
    format: perSecond,
    lines: [
      ['measuredThroughput', 'measured', 'var(--accent)'],
      ['predictedThroughput', 'the most that it is predicted to sustain', 'var(--hot)'],
    ],
    lack: 'Send what was measured with the traffic.',
  },
];

const NEW_VERSIONS: readonly JobAction[] = ['place', 'adopt', 'change', 'repair', 'rollback', 'withdraw', 'rejected'];
const SETBACKS: readonly JobAction[] = ['repair', 'rollback', 'rejected'];

const HOUR_MS = 3_600_000;
const PERIODS = [
  ['1', 'Hour'],
  ['24', 'Day'],
  ['Infinity', 'All'],
] as const;
const LABEL_WIDTH = 30;
/** Over less, the axis would count seconds and name no hour. */
const LEAST_SPAN_MS = HOUR_MS / 6;

const timeOf = ({ at }: { at: string }): Date => new Date(at);

function plotOf(
  { format, lines, limit }: Panel,
  { points, changes }: JobSeries,
  span: Date[],
  width: number,
): PlotOptions {
  const crowdedMs = ((+span[1] - +span[0]) * LABEL_WIDTH) / width;
  const named = changes.filter((each, at) => !changes[at + 1] || +timeOf(changes[at + 1]) - +timeOf(each) >= crowdedMs);
  const stroke = ({ action }: JobEvent) => (SETBACKS.includes(action) ? 'var(--bad)' : 'var(--muted)');
  const title = ({ version, action, at, reason }: JobEvent) =>
    `Version ${version}, ${action}, ${moment(at)}: ${reason}`;
  return {
    height: 160,
    marginLeft: 56,
    marginRight: 16,
    x: { type: 'time', domain: span, ticks: width / 110, label: null },
    y: { zero: true, nice: true, grid: true, ticks: 3, tickFormat: format, label: null },
    color: { type: 'identity' },
    marks: [
      limit === undefined ? null : ruleY([limit], { stroke: 'var(--bad)', strokeOpacity: 0.6 }),
      ruleX(changes, { x: timeOf, stroke, strokeDasharray: '3 3', strokeWidth: 1.5, title }),
      text(named, {
        x: timeOf,
        text: ({ version }) => `v${version}`,
        frameAnchor: 'top',
        dy: -15,
        fill: stroke,
        title,
      }),
      lines.map(([figure, name, colour]) => {
        const channels = { x: timeOf, y: (point: JobPoint) => point[figure] ?? Number.NaN };
        const reading = (point: JobPoint) => `${moment(point.at)}: ${format(point[figure] ?? 0)} ${name}`;
        return [
          line(points, { ...channels, stroke: colour }),
          dot(points, { ...channels, fill: colour, r: 2, title: reading }),
        ];
      }),
    ],
  };
}

export function History({ series }: { series: JobSeries }): VNode {
  const [hours, setHours] = useState<(typeof PERIODS)[number][0]>('Infinity');
  const marked = series.changes.filter(({ action }) => NEW_VERSIONS.includes(action));
  const moments = [...series.points, ...marked].map((each) => +timeOf(each));
  const last = Math.max(...moments);
  const first = Math.max(Math.min(...moments, last - LEAST_SPAN_MS), last - Number(hours) * HOUR_MS);
  const isShown = (each: { at: string }) => +timeOf(each) >= first;
  const shown = { points: series.points.filter(isShown), changes: marked.filter(isShown) };
  return (
    <Card
      title="Over time"
      about="A dashed line is a new version of the placement, and is red for a repair or a step back. The table of changes explains each."
      actions={<Switch label="Period" value={hours} choices={PERIODS} onChange={setHours} />}
    >
      {PANELS.map((panel) => {
        const lines = panel.lines.filter(([figure]) => shown.points.some((point) => point[figure] !== null));
        return (
          <figure key={panel.title} aria-label={panel.title}>
            <figcaption class="row middle">
              <strong>{panel.title}</strong>
              <Legend entries={lines.map(([, name, colour]) => [name, colour])} />
            </figcaption>
            {lines.length > 0 ? (
              <Chart
                label={`${panel.title} over time. The figures above are the latest.`}
                options={(width) => plotOf({ ...panel, lines }, shown, [new Date(first), new Date(last)], width)}
                inputs={[hours, last, moments.length]}
              />
            ) : (
              <p class="muted">Not known for this period. {panel.lack}</p>
            )}
          </figure>
        );
      })}
    </Card>
  );
}
