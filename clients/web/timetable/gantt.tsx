import { axisY, barX, type PlotOptions, ruleY, text } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Timetable } from '../../../schemas/timetable.ts';
import { Chart } from '../parts/chart.tsx';
import { Field, Switch } from '../parts/controls.tsx';
import { Card, colourOf, Legend, PALETTE } from '../parts/layout.tsx';
import { usePages } from '../parts/table.tsx';
import { shortened } from '../shortened.ts';
import { originOf, seconds } from './clock.ts';
import { type Bar, barsOf, type Lane, lanesByJob, lanesBySlot, spanOf } from './lanes.ts';

const LANES_PER_PAGE = 20;
const PIXELS_PER_STEP = 4;
const LETTER_WIDTH = 7;
const BOLD_LETTER_WIDTH = 8;

const VIEWS = [
  ['slot', 'By slot'],
  ['job', 'By job'],
] as const;

interface View {
  lanes: readonly Lane[];
  span: [number, number];
  origin: number;
  colours: ReadonlyMap<string, string>;
}

function gantt({ lanes, span, origin, colours }: View, width: number): PlotOptions {
  const wholeNames = lanes.map(({ name }) => name);
  const names = wholeNames.map((name) => shortened(name, wholeNames, width < 500 ? 12 : 28));
  const marginLeft = 14 + LETTER_WIDTH * Math.max(...names.map((name) => name.length));
  const bars = barsOf(lanes, span, Math.ceil(width / PIXELS_PER_STEP));
  const lettersIn = ({ from, to }: Bar) =>
    (((to - from) / (span[1] - span[0])) * (width - marginLeft)) / BOLD_LETTER_WIDTH;
  const time = (at: number) => seconds(at - origin);
  const title = ({ job, phase, exact: [from, to] }: Bar) => `${job} ${phase} from ${time(from)} to ${time(to)}`;
  const extent = { x1: (bar: Bar) => bar.from - origin, x2: (bar: Bar) => bar.to - origin, y: 'lane', title };
  const colour = ({ job }: Bar) => colours.get(job);
  const [waits, stays] = [true, false].map((waiting) => bars.filter(({ phase }) => (phase === 'waits') === waiting));
  const labelled = stays.filter((bar) => bar.phase === 'runs' && lettersIn(bar) >= 5);
  const jobs = [...new Set(labelled.map(({ job }) => job))];
  return {
    height: 36 + 34 * lanes.length,
    marginLeft,
    marginRight: 16,
    marginTop: 4,
    x: {
      domain: span.map((at) => at - origin),
      grid: true,
      ticks: width / 130,
      tickFormat: seconds,
      label: null,
    },
    y: { type: 'band', domain: lanes.map((_, index) => index), padding: 0.22 },
    color: { type: 'identity' },
    marks: [
      axisY({ tickFormat: (index: number) => names[index], tickSize: 0, label: null }),
      ruleY(waits, { ...extent, stroke: colour, strokeWidth: 2, strokeDasharray: '2 4' }),
      barX(stays, { ...extent, fill: (bar: Bar) => (bar.phase === 'runs' ? colour(bar) : 'var(--muted)'), rx: 2 }),
      text(labelled, {
        x: ({ from, to }: Bar) => (from + to) / 2 - origin,
        y: 'lane',
        text: (bar: Bar) => shortened(bar.job, jobs, Math.floor(lettersIn(bar)) - 1),
        fill: '#0b1215',
        fontWeight: 600,
        pointerEvents: 'none',
      }),
    ],
  };
}

export function Gantt({ timetable }: { timetable: Timetable }): VNode {
  const { jobs, turns, strategy } = timetable;
  const [view, setView] = useState<'slot' | 'job'>('slot');
  const [zoom, setZoom] = useState('0');
  const [position, setPosition] = useState('0');
  const all = useMemo(() => (view === 'job' ? lanesByJob(jobs, turns) : lanesBySlot(turns)), [view, turns]);
  const colours = useMemo(() => new Map(jobs.map(({ id }, index) => [id, colourOf(index)])), [jobs]);
  const [lanes, pager] = usePages(all, LANES_PER_PAGE, `${view}s`);
  const [first, last] = useMemo(() => spanOf(all), [all]);
  const length = last - first || 1;
  const shown = length / 2 ** Number(zoom);
  const from = first + (length - shown) * Number(position);
  const origin = originOf(timetable);
  const controls = (
    <>
      <Field label="Zoom" type="range" min={0} max={10} step={0.5} value={zoom} onChange={setZoom} />
      {zoom !== '0' && (
        <Field
          label="Position"
          type="range"
          min={0}
          max={1}
          step={2 ** -Math.ceil(Number(zoom) + 3)}
          value={position}
          onChange={setPosition}
        />
      )}
      <Switch label="Rows" value={view} choices={VIEWS} onChange={setView} />
    </>
  );
  const waiting = [
    'waiting: it holds no slots',
    'repeating-linear-gradient(90deg, var(--muted) 0 2px, transparent 0 4px)',
  ] as const;
  return (
    <Card title="Who runs when" about={strategy.detail} actions={controls}>
      <Legend
        entries={[
          ...(jobs.length <= PALETTE.length ? colours : []),
          ['starting, restoring or saving', 'var(--muted)'],
          ...(view === 'job' ? [waiting] : []),
        ]}
      />
      <Chart
        label="A Gantt chart of the turns. The table of turns has the figures."
        options={(width) => gantt({ lanes, span: [from, from + shown], origin, colours }, width)}
        inputs={[lanes, from, shown]}
      />
      <p class="muted">
        Point at a bar for its job and exact times. A crowded row shows a sample of its turns until you zoom in.
        {jobs.length > PALETTE.length && ` Colours repeat after ${PALETTE.length} jobs.`}
        {origin > 0 && ` Times count from ${new Date(origin * 1000).toLocaleString()}.`}
      </p>
      {pager}
    </Card>
  );
}
