import { barX, type PlotOptions, ruleX, text } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ComparisonRow as Row } from '../../../schemas/comparison.ts';
import { Chart } from '../parts/chart.tsx';
import { Select } from '../parts/controls.tsx';
import { Failure } from '../parts/failure.tsx';
import { Card, Heading, Legend, Waiting } from '../parts/layout.tsx';
import { Prose } from '../parts/prose.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { counted, milliseconds, moment, percent, perSecond, short } from '../words.ts';
import { useLoad } from '../work.ts';

interface Measure {
  name: string;
  of(row: Row): number | null | undefined;
  format(value: number | null | undefined): string;
  better: 'Less' | 'More';
}

const MEASURES: readonly Measure[] = [
  { name: 'Cost', of: (row) => row.metrics?.cost, format: short, better: 'Less' },
  { name: 'Over the network', of: (row) => row.metrics?.interNodeRate, format: perSecond, better: 'Less' },
  { name: 'Imbalance', of: (row) => row.imbalance, format: percent, better: 'Less' },
  { name: 'Throughput', of: (row) => row.throughput, format: perSecond, better: 'More' },
  { name: 'Latency', of: (row) => row.latencyMs, format: milliseconds, better: 'Less' },
  { name: 'Planning time', of: (row) => row.planningMs, format: milliseconds, better: 'Less' },
];

const STANDINGS = [
  ['ranks first', 'var(--accent)'],
  ['ranks lower', 'var(--bar)'],
  ['unbalanced, or past a hard limit', 'var(--hot)'],
] as const;

function standingOf({ rank, balanced, violations }: Row): (typeof STANDINGS)[number] {
  if (balanced === false || violations.length > 0) return STANDINGS[2];
  return STANDINGS[rank === 1 ? 0 : 1];
}

function bars(rows: readonly Row[], { of, format }: Measure, width: number): PlotOptions {
  const bar = { x: of, y: 'scheduler' };
  // With every task in one worker there is no cost, and so no bar whose colour could tell why it ranks low.
  const label = (row: Row) =>
    of(row) === 0 && row.balanced === false ? `${format(0)}, but unbalanced` : format(of(row));
  return {
    height: 36 + 30 * rows.length,
    marginLeft: 104,
    marginRight: 60,
    marginTop: 4,
    x: { grid: true, ticks: width / 130, tickFormat: format, label: null },
    y: { domain: rows.map(({ scheduler }) => scheduler), label: null, tickSize: 0, padding: 0.3 },
    marks: [
      barX(rows, { ...bar, rx: 3, fill: (row: Row) => standingOf(row)[1] }),
      text(rows, { ...bar, text: label, textAnchor: 'start', dx: 6 }),
      ruleX([0], { strokeOpacity: 0.3 }),
    ],
  };
}

function notesOn({ violations, warnings, unplaced }: Row): VNode | string {
  const notes = [...violations, ...warnings].map(({ detail }) => detail);
  if (unplaced) notes.unshift(`It leaves ${counted(unplaced, 'task')} unplaced.`);
  if (notes.length === 0) return '';
  return (
    <details>
      <summary>{counted(notes.length, 'note')}</summary>
      <Prose text={notes.join(' ')} />
    </details>
  );
}

const FAILURE_COLUMNS: readonly Column<Row>[] = [
  ['Scheduler', ({ scheduler }) => scheduler],
  ['Field', ({ error }) => <code>{error?.errors[0]?.pointer}</code>],
  ['Why', ({ error }) => <Prose text={error?.errors.map(({ detail }) => detail).join(' ')} />, 'prose'],
];

function Ranking({ rows }: { rows: readonly Row[] }): VNode {
  const known = MEASURES.filter(({ of }) => rows.some((row) => of(row) != null));
  const [name, setName] = useState(MEASURES[0].name);
  const measure = known.find((candidate) => candidate.name === name) ?? MEASURES[0];
  const drawn = rows.filter((row) => measure.of(row) != null);
  const columns: Column<Row>[] = [
    ['Rank', ({ rank }) => rank],
    ['Scheduler', ({ scheduler }) => scheduler],
    ...known.map(({ name, of, format }): Column<Row> => [name, (row) => format(of(row)), 'number']),
    ['Notes', notesOn, 'prose'],
  ];
  const choose = (
    <Select label="Measure" value={name} choices={known.map(({ name }) => [name, name])} onChange={setName} />
  );
  return (
    <>
      <Card
        title={measure.name}
        about={`${measure.better} is better. Schedulers are in order of rank.`}
        actions={choose}
      >
        <Legend entries={STANDINGS.filter((standing) => drawn.some((row) => standingOf(row) === standing))} />
        <Chart
          label={`${measure.name} by scheduler. The table below has the figures.`}
          options={(width) => bars(drawn, measure, width)}
          inputs={[rows, measure]}
        />
      </Card>
      <Card
        title="Ranking"
        about="Hard limits first, then overload, balance, soft rules and cost. A lower cost never outranks a clearly higher throughput. Throughput and latency are predicted."
      >
        <Table noun="schedulers" rows={rows} columns={columns} pageSize={50} />
      </Card>
    </>
  );
}

export function ComparisonPage({ id }: { id: string }): VNode {
  const { value: comparison, error } = useLoad((client, signal) => client.getComparison({ id, signal }), [id]);
  if (!comparison) return error ? <Failure error={error} /> : <Waiting />;
  const { name, job, rows, createdAt } = comparison;
  const failed = rows.filter(({ status }) => status === 'failed');
  return (
    <>
      <Heading
        title={name ?? job ?? id}
        about={`${counted(rows.length - failed.length, 'placement')} compared · ${moment(createdAt)}`}
      />
      {failed.length < rows.length && <Ranking rows={rows.filter((row) => !failed.includes(row))} />}
      {failed.length > 0 && (
        <Card title="Gave no plan">
          <Table noun="failures" rows={failed} columns={FAILURE_COLUMNS} />
        </Card>
      )}
    </>
  );
}
