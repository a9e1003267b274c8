import type { Schemas } from '../../typescript/index.ts';
import { bar, percent } from '../numbers.ts';
import { paragraph, sections } from '../output.ts';
import { figureColumn, table } from '../table.ts';
import { type Line, type Span, styled } from '../text.ts';
import { gainSentences } from './gain.ts';

type Row = Schemas['ComparisonRow'];

const BAR_WIDTH = 16;

const costOf = ({ metrics }: Row): number => metrics?.cost ?? 0;
const imbalanceOf = ({ imbalance, balanced }: Row): Span =>
  balanced ? `${percent(imbalance)} ` : styled('yellow', `${percent(imbalance)}*`);

function ranking(rows: readonly Row[]): Line[] {
  const largest = Math.max(...rows.map(costOf));
  return table(rows, [
    figureColumn(rows, '#', ({ rank }) => rank),
    { title: 'Scheduler', cell: ({ scheduler }) => scheduler },
    { title: 'Imbalance', cell: imbalanceOf, align: 'right' },
    figureColumn(rows, 'Nodes', ({ metrics }) => metrics?.nodes),
    figureColumn(rows, 'Moves', ({ metrics }) => metrics?.moves),
    figureColumn(rows, 'Unplaced', ({ unplaced }) => unplaced),
    figureColumn(rows, 'Throughput', ({ throughput }) => throughput),
    figureColumn(rows, 'Price a month', ({ metrics }) => metrics?.monthlyPrice),
    { ...figureColumn(rows, 'Cost', costOf), hidden: false },
    { title: '', cell: (row) => styled(row.rank === 1 ? 'green' : 'dim', bar(costOf(row), largest, BAR_WIDTH)) },
  ]);
}

/** Warnings that explain a rank which the table's columns do not, or that speak against a row whatever its rank. */
const RANKING_WARNINGS = new Set(['over-utilised', 'over-utilised-link', 'soft-rule', 'lower-throughput', 'too-slow']);

function faultsOf({ scheduler, error, violations, warnings }: Row): Line[] {
  if (error) return paragraph(`${scheduler} gave no plan. ${error.errors[0]?.detail ?? ''}`, '- ');
  const demerits = warnings.filter(({ code }) => RANKING_WARNINGS.has(code)).slice(0, 1);
  return [
    ...violations.flatMap(({ detail }) => paragraph(`${scheduler} breaks a hard limit. ${detail}`, '- ')),
    ...demerits.flatMap(({ detail }) => paragraph(`${scheduler}: ${detail}`, '- ')),
  ];
}

function conclusion(rows: readonly Row[]): Line[] {
  const [best] = rows;
  const other =
    rows.find(({ scheduler }) => scheduler === 'current') ?? rows.find(({ scheduler }) => scheduler === 'even');
  const winners = rows.filter(({ rank }) => rank === 1).map(({ scheduler }) => scheduler);
  const first = paragraph(`${winners.join(', ')}.`, styled('bold', 'Best: '));
  if (!best.metrics || !other?.metrics || other.rank === 1 || other.unplaced || best.unplaced) return first;
  const name = other.scheduler === 'even' ? 'round robin' : other.scheduler;
  const baseline = { name, metrics: other.metrics, throughput: other.throughput };
  return [...first, ...gainSentences({ ...best, metrics: best.metrics }, baseline)];
}

export function comparisonView({ rows }: Pick<Schemas['Comparison'], 'rows'>): Line[] {
  const ranked = rows.filter(({ metrics }) => metrics);
  const faults = rows.flatMap(faultsOf);
  if (ranked.length === 0) return faults;
  const legend = ranked.every(({ balanced }) => balanced)
    ? []
    : [styled('dim', '* Passes the balance limit, which counts before cost.')];
  return sections([...ranking(ranked), ...legend], faults, conclusion(ranked));
}
