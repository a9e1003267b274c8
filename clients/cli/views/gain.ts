// How much better a plan is than what it would replace.
import type { Plan, Schemas } from '../../typescript/index.ts';
import { amount, bar, counted, percent } from '../numbers.ts';
import { sections } from '../output.ts';
import { table } from '../table.ts';
import { type Line, type Span, styled } from '../text.ts';

export interface Baseline {
  readonly name: string;
  /** Of a random placement only the cost is known. */
  readonly metrics: Partial<Schemas['Metrics']> & { cost: number };
  readonly throughput?: number | null;
  readonly latencyMs?: number | null;
  readonly headroom?: number | null;
  readonly breaksLimits?: boolean;
  /** It or the plan lacks tasks, and with them their traffic, so that the costs cannot be compared. */
  readonly isIncomparable?: boolean;
}

const BAR_WIDTH = 36;
const TOLERANCE = 1e-9;
const SAME_SPEED = 0.005;

export function ownBaseline({ currentMetrics, currentPrediction, reasons, warnings, unplaced }: Plan): Baseline {
  if (!currentMetrics) return { name: 'random', metrics: { cost: reasons.randomCost } };
  const { throughput, latencyMs, headroom } = currentPrediction ?? {};
  const isIncomparable = Boolean(unplaced?.length) || warnings.some(({ code }) => code === 'partial-current');
  return { name: 'current', metrics: currentMetrics, throughput, latencyMs, headroom, isIncomparable };
}

const IN_A_SENTENCE = new Map([
  ['current', 'the current placement'],
  ['random', 'a random placement'],
]);

const inASentence = (name: string): string => IN_A_SENTENCE.get(name) ?? name;

/** Nothing unless both throughputs are known. */
function speedSentence(throughput: Baseline['throughput'], { name, throughput: before }: Baseline): Span[] {
  if (!throughput || !before) return [];
  const other = inASentence(name);
  const change = throughput / before - 1;
  if (Math.abs(change) < SAME_SPEED) return [styled('bold', `Predicted throughput is the same as with ${other}.`)];
  const [style, word] = change > 0 ? (['green', 'higher'] as const) : (['yellow', 'lower'] as const);
  return [styled(style, `Predicted throughput is ${percent(Math.abs(change))} ${word} than with ${other}.`)];
}

/** Nothing unless the cluster has prices, and they differ. */
function priceSentence(price: number | undefined, { name, metrics: { monthlyPrice: before } }: Baseline): Span[] {
  if (price === undefined || before === undefined || Math.abs(price - before) <= TOLERANCE * price) return [];
  const other = inASentence(name);
  const [style, word] = price < before ? (['green', 'lower'] as const) : (['yellow', 'higher'] as const);
  return [styled(style, `The price a month is ${amount(Math.abs(price - before))} ${word} than with ${other}.`)];
}

function costSentence(cost: number, { name, metrics }: Baseline): Span {
  const other = inASentence(name);
  if (Math.abs(cost - metrics.cost) <= TOLERANCE * cost)
    return styled('bold', `Traffic costs the same as with ${other}.`);
  if (cost < metrics.cost)
    return styled('green', `Traffic costs ${percent(1 - cost / metrics.cost)} less than with ${other}.`);
  const excess = metrics.cost > 0 ? `${percent(cost / metrics.cost - 1)} more` : 'more';
  return styled('yellow', `Traffic costs ${excess} than with ${other}.`);
}

/** Cost comes last, since the other two are what it stands in for. */
export const gainSentences = (
  { metrics, throughput }: Pick<Baseline, 'metrics' | 'throughput'>,
  baseline: Baseline,
): Span[] => [
  ...speedSentence(throughput, baseline),
  ...priceSentence(metrics.monthlyPrice, baseline),
  costSentence(metrics.cost, baseline),
];

/** Why a plan may be dearer than its baseline and still be the better one. */
function tradeOff({ metrics }: Baseline, other: Baseline): Line[] {
  const { cost, imbalance = 0, nodes = 0 } = metrics;
  const { imbalance: otherImbalance = 0, nodes: otherNodes = 0 } = other.metrics;
  if (cost <= other.metrics.cost * (1 + TOLERANCE)) return [];
  if (imbalance < otherImbalance - TOLERANCE)
    return [`In return, the busiest worker is ${percent(imbalance)} over its share, not ${percent(otherImbalance)}.`];
  return nodes < otherNodes ? [`In return, it uses ${counted(nodes, 'node')}, not ${otherNodes}.`] : [];
}

function bars(plan: Baseline, baseline: Baseline): Line[] {
  const largest = Math.max(plan.metrics.cost, baseline.metrics.cost);
  const style = (side: Baseline) => (side === baseline ? 'dim' : side.metrics.cost < largest ? 'green' : 'yellow');
  return table(
    [baseline, plan],
    [
      { title: '', cell: ({ name }) => `  ${name}` },
      { title: '', cell: ({ metrics }) => amount(metrics.cost), align: 'right' },
      { title: '', cell: (side) => styled(style(side), bar(side.metrics.cost, largest, BAR_WIDTH)) },
    ],
  );
}

type Measure = [title: string, figureOf: (side: Baseline) => number | null | undefined, show: typeof amount];

const MEASURES: Measure[] = [
  ['Predicted throughput, messages/s', ({ throughput }) => throughput, amount],
  ['Headroom, times the observed load', ({ headroom }) => headroom, amount],
  ['Predicted latency, ms', ({ latencyMs }) => latencyMs, amount],
  ['Price a month', ({ metrics }) => metrics.monthlyPrice, amount],
  ['Messages/s between workers', ({ metrics }) => metrics.interWorkerRate, amount],
  ['Messages/s between nodes', ({ metrics }) => metrics.interNodeRate, amount],
  ['Messages/s between racks', ({ metrics }) => metrics.interRackRate, amount],
  ['Busiest worker, over its share', ({ metrics }) => metrics.imbalance, percent],
  ['Nodes used', ({ metrics }) => metrics.nodes, amount],
];

function measures(plan: Baseline, baseline: Baseline): Line[] {
  const telling = MEASURES.filter(([, figureOf]) => figureOf(plan) || figureOf(baseline));
  const columnOf = (side: Baseline) => ({
    title: side.name,
    cell: ([, figureOf, show]: Measure) => show(figureOf(side)),
    align: 'right' as const,
    hidden: side.metrics.nodes === undefined || side.isIncomparable,
  });
  return table(telling, [{ title: '', cell: ([title]) => title }, columnOf(baseline), columnOf(plan)]);
}

export function gainView({ metrics, prediction, warnings }: Plan, name: string, baseline: Baseline): Line[] {
  const { throughput, latencyMs, headroom } = prediction;
  const plan = { name, metrics, throughput, latencyMs, headroom };
  if (baseline.isIncomparable)
    return sections(measures(plan, baseline), [
      'A placement that lacks tasks lacks their traffic, so no gain is claimed.',
      ...(warnings.some(({ code }) => code.startsWith('gone-'))
        ? [styled('yellow', 'Check the names in the warnings first: a slip in one makes moves that are not needed.')]
        : []),
    ]);
  return sections(measures(plan, baseline), [
    ...gainSentences(plan, baseline),
    ...bars(plan, baseline),
    ...tradeOff(plan, baseline),
    ...(baseline.breaksLimits ? [`Here ${baseline.name} would break a hard limit.`] : []),
  ]);
}
