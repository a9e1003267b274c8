import { axisY, barX, type PlotOptions, ruleX, text } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Plan, WorkerCount } from '../../../schemas/plan.ts';
import type { Bottleneck, Prediction } from '../../../schemas/prediction.ts';
import { Chart } from '../parts/chart.tsx';
import { Switch } from '../parts/controls.tsx';
import { Badge, Card, Figure } from '../parts/layout.tsx';
import { Prose } from '../parts/prose.tsx';
import { type Column, known, Table } from '../parts/table.tsx';
import { shortened } from '../shortened.ts';
import { milliseconds, percent, perSecond, times, whole } from '../words.ts';
import { lacksTasks } from './sides.ts';

const MOST_BARS = 8;

const PARTS: Record<Bottleneck['kind'], string> = { task: 'thread', node: 'cores', link: 'link' };

interface Use {
  name: string;
  share: number;
  isBottleneck: boolean;
}

function busiest({ utilisation, bottleneck }: Prediction): Use[] {
  const parts = utilisation.flatMap(({ node, cpu, link }) => [
    { kind: 'node' as const, id: node, share: cpu },
    { kind: 'link' as const, id: node, share: link },
  ]);
  const thread = bottleneck?.kind === 'task' ? [{ ...bottleneck, share: bottleneck.utilisation }] : [];
  const uses = [...thread, ...parts].flatMap(({ kind, id, share }) => {
    const isBottleneck = kind === bottleneck?.kind && id === bottleneck.id;
    return share === null ? [] : [{ id, kind, share, isBottleneck }];
  });
  const shown = uses.sort((a, b) => b.share - a.share).slice(0, MOST_BARS);
  const ids = shown.map(({ id }) => id);
  return shown.map(({ id, kind, ...use }) => ({ name: `${shortened(id, ids, 18)} ${PARTS[kind]}`, ...use }));
}

function bars(uses: readonly Use[]): PlotOptions {
  const row = { x: 'share', y: (_: Use, index: number) => index };
  return {
    height: 40 + 26 * uses.length,
    marginLeft: 16 + 7 * Math.max(...uses.map(({ name }) => name.length)),
    marginRight: 50,
    marginTop: 4,
    x: { domain: [0, Math.max(1, uses[0].share)], tickFormat: percent, ticks: 4, grid: true, label: null },
    y: { type: 'band', padding: 0.35 },
    marks: [
      axisY({ tickFormat: (index: number) => uses[index].name, tickSize: 0, label: null }),
      barX(uses, { ...row, rx: 3, fill: (use: Use) => (use.isBottleneck ? 'var(--hot)' : 'var(--bar)') }),
      text(uses, { ...row, text: (use: Use) => percent(use.share), textAnchor: 'start', dx: 6 }),
      ruleX([1], { strokeDasharray: '3 3', strokeOpacity: 0.5 }),
    ],
  };
}

function range(interval: Prediction['intervals']['throughput'], format: (value: number) => string): string | null {
  return interval && `Likely ${format(interval.low)} to ${format(interval.high)}`;
}

function Figures({ prediction }: { prediction: Prediction }): VNode {
  const { throughput, latencyMs, headroom, sourceRate, bottleneck, intervals } = prediction;
  return (
    <dl class="figures">
      {throughput !== null && (
        <Figure name="Throughput" value={perSecond(throughput)} note={range(intervals.throughput, perSecond)} />
      )}
      {latencyMs !== null && (
        <Figure name="Latency" value={milliseconds(latencyMs)} note={range(intervals.latencyMs, milliseconds)} />
      )}
      {headroom !== null && (
        <Figure
          name="Headroom"
          value={times(headroom)}
          note={sourceRate !== null && `Observed: ${perSecond(sourceRate)}`}
        />
      )}
      {bottleneck && (
        <Figure
          name="Bottleneck"
          value={bottleneck.id}
          note={`Its ${PARTS[bottleneck.kind]}: ${percent(bottleneck.utilisation)} in use`}
        />
      )}
    </dl>
  );
}

function WorkerCounts({ plan: { workerCounts, metrics } }: { plan: Plan }): VNode | null {
  if (!workerCounts?.length) return null;
  const columns: Column<WorkerCount>[] = [
    [
      'Workers',
      ({ workers }) => (
        <>
          {whole(workers)} {workers === metrics.workers && <Badge word="chosen" />}
        </>
      ),
    ],
    ['Nodes', ({ nodes }) => whole(nodes), 'number'],
    ['Throughput', ({ throughput }) => perSecond(throughput), 'number'],
    ['Headroom', ({ headroom }) => times(headroom), 'number'],
  ];
  return (
    <>
      <h3>The best placement found on each number of workers</h3>
      <Table noun="worker counts" rows={workerCounts} columns={known(columns, workerCounts)} />
    </>
  );
}

const SIDES = [
  ['current', 'Current'],
  ['planned', 'Planned'],
] as const;

export function PredictionCard({ plan }: { plan: Plan }): VNode {
  const [side, setSide] = useState<'current' | 'planned'>('planned');
  const current = lacksTasks(plan) ? undefined : plan.currentPrediction;
  const prediction = (side === 'current' && current) || plan.prediction;
  const { calibrated, missing, assumptions } = prediction;
  const uses = busiest(prediction);
  const about = calibrated
    ? 'Fitted to observations of this job.'
    : 'Not fitted to observations of this job, so take it as a guide.';
  return (
    <Card
      title="Prediction"
      about={about}
      actions={current && <Switch label="Predicted for" value={side} choices={SIDES} onChange={setSide} />}
    >
      <Figures prediction={prediction} />
      {uses.length > 0 && (
        <Chart
          label={`The busiest parts: ${uses.map(({ name, share }) => `${name} ${percent(share)}`).join(', ')}`}
          options={() => bars(uses)}
          inputs={[prediction]}
        />
      )}
      <WorkerCounts plan={plan} />
      {[
        {
          title: 'What is missing',
          lines: [...new Set(missing.map(({ reason }) => reason))],
          open: !prediction.bottleneck,
        },
        { title: 'What it assumes', lines: assumptions, open: false },
      ].map(
        ({ title, lines, open }) =>
          lines.length > 0 && (
            <details key={title} open={open}>
              <summary>{title}</summary>
              <ul class="muted">
                {lines.map((line) => (
                  <li key={line}>
                    <Prose text={line} />
                  </li>
                ))}
              </ul>
            </details>
          ),
      )}
    </Card>
  );
}
