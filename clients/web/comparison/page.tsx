import { barX, type PlotOptions, ruleX, text } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ComparisonRow as Row } from '../../../schemas/comparison.ts';
import type { Goal } from '../../../schemas/options.ts';
import type { Client } from '../../typescript/index.ts';
import { type DraftStore, openInEditor } from '../compose/store.ts';
import { plan } from '../compose/submit.ts';
import { Chart } from '../parts/chart.tsx';
import { Button, plain, Select } from '../parts/controls.tsx';
import { Failure, Pending } from '../parts/failure.tsx';
import { Badge, Card, Heading, Legend } from '../parts/layout.tsx';
import { Prose } from '../parts/prose.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { counted, moment } from '../words.ts';
import { orNone, useAction, useLoad } from '../work.ts';
import { bestBy, isFlawed, MEASURES, type Measure } from './measures.ts';
import { requestOfRow } from './row-request.ts';

const STANDINGS = [
  ['best by this measure', 'var(--accent)'],
  ['not the best', 'var(--bar)'],
  ['unbalanced, partial or past a hard limit', 'var(--hot)'],
] as const;

const standingOf = (row: Row, best: readonly Row[]): (typeof STANDINGS)[number] =>
  STANDINGS[best.includes(row) ? 0 : isFlawed(row) ? 2 : 1];

function bars(rows: readonly Row[], best: readonly Row[], { of, format }: Measure, width: number): PlotOptions {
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
      barX(rows, { ...bar, rx: 3, fill: (row: Row) => standingOf(row, best)[1] }),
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

interface RankingProps {
  rows: readonly Row[];
  goal: Goal;
  /** Absent when the request was not kept. */
  open?(row: Row): void;
}

function Ranking({ rows, goal, open }: RankingProps): VNode {
  const known = MEASURES.filter(({ of }) => rows.some((row) => of(row) != null));
  const [name, setName] = useState('');
  const measure = known.find((each) => (name ? each.name === name : each.goal === goal)) ?? known[0];
  const drawn = rows.filter((row) => measure.of(row) != null);
  const best = bestBy(measure, rows);
  const figure = (each: Measure) => (row: Row) => (
    <>
      {each === measure && best.includes(row) && <Badge word="best" />} {each.format(each.of(row))}
    </>
  );
  const link = (row: Row) =>
    open && row.scheduler !== 'current' ? (
      <Button kind="link" label={`Open the plan of ${row.scheduler}`} onClick={() => open(row)}>
        {row.scheduler}
      </Button>
    ) : (
      row.scheduler
    );
  const columns: Column<Row>[] = [
    ['Rank', ({ rank }) => rank],
    ['Scheduler', link],
    ...known.map((each): Column<Row> => [each.name, figure(each), 'number']),
    ['Notes', notesOn],
  ];
  const choose = (
    <Select label="Measure" value={measure.name} choices={plain(known.map((each) => each.name))} onChange={setName} />
  );
  return (
    <>
      <Card
        title={measure.name}
        about={`${measure.better} is better. Schedulers are in order of rank.`}
        actions={choose}
      >
        <Legend entries={STANDINGS.filter((standing) => drawn.some((row) => standingOf(row, best) === standing))} />
        <Chart
          label={`${measure.name} by scheduler. The table below has the figures.`}
          options={(width) => bars(drawn, best, measure, width)}
          inputs={[rows, measure]}
        />
      </Card>
      <Card
        title="Ranking"
        about={`Hard limits first, then overload, balance, soft rules, the goal and cost. Throughput and latency are predicted.${open ? " A scheduler's name plans the request again with it, as a run." : ''}`}
      >
        <Table noun="schedulers" rows={rows} columns={columns} pageSize={50} />
      </Card>
    </>
  );
}

async function loadComparison(client: Client, id: string, signal: AbortSignal) {
  const [comparison, request] = await Promise.all([
    client.getComparison({ id, signal }),
    client.getComparisonRequest({ id, signal }).catch(orNone),
  ]);
  return { comparison, request };
}

export function ComparisonPage({ id, drafts }: { id: string; drafts: DraftStore }): VNode {
  const { value, ...loading } = useLoad((client, signal) => loadComparison(client, id, signal), [id]);
  const opening = useAction();
  if (!value) return <Pending {...loading} />;
  const { comparison, request } = value;
  const open = (row: Row) =>
    opening.start(async (client, signal) => {
      const scheduler = (await client.listSchedulers({ signal })).items.find((each) => each.id === row.scheduler);
      if (!request || !scheduler) throw new Error(`This Berth no longer has the scheduler ${row.scheduler}.`);
      await plan(requestOfRow(request, scheduler), client, signal);
    });
  const { name, job, rows, createdAt } = comparison;
  const failed = rows.filter(({ status }) => status === 'failed');
  return (
    <>
      <Heading
        title={name ?? job ?? id}
        about={`${counted(rows.length - failed.length, 'placement')} compared · ${moment(createdAt)}`}
        actions={
          request && <Button onClick={() => openInEditor(drafts, request, name ?? id)}>Edit and compare again</Button>
        }
      />
      <Failure error={opening.error} />
      {failed.length < rows.length && (
        <Ranking
          rows={rows.filter((row) => !failed.includes(row))}
          goal={request?.options?.goal ?? 'traffic'}
          open={request && open}
        />
      )}
      {failed.length > 0 && (
        <Card title="Gave no plan">
          <Table noun="failures" rows={failed} columns={FAILURE_COLUMNS} />
        </Card>
      )}
    </>
  );
}
