import type { ComparisonRow as Row } from '../../../schemas/comparison.ts';
import type { Goal } from '../../../schemas/options.ts';
import { milliseconds, money, percent, perSecond, short } from '../words.ts';

export interface Measure {
  name: string;
  of(row: Row): number | null | undefined;
  format(value: number | null | undefined): string;
  better: 'Less' | 'More';
  /** The goal that it measures. */
  goal?: Goal;
}

export const MEASURES: readonly Measure[] = [
  { name: 'Throughput', of: (row) => row.throughput, format: perSecond, better: 'More', goal: 'throughput' },
  { name: 'Price a month', of: (row) => row.metrics?.monthlyPrice, format: money, better: 'Less', goal: 'price' },
  { name: 'Cost', of: (row) => row.metrics?.cost, format: short, better: 'Less', goal: 'traffic' },
  { name: 'Over the network', of: (row) => row.metrics?.interNodeRate, format: perSecond, better: 'Less' },
  { name: 'Imbalance', of: (row) => row.imbalance, format: percent, better: 'Less' },
  { name: 'Latency', of: (row) => row.latencyMs, format: milliseconds, better: 'Less' },
  { name: 'Planning time', of: (row) => row.planningMs, format: milliseconds, better: 'Less' },
];

/** Its figures may look good only because it leaves out tasks, or gives up what the others keep. */
export const isFlawed = ({ balanced, violations, unplaced }: Row): boolean =>
  balanced === false || violations.length > 0 || Boolean(unplaced);

/** The rows whose figure reads as the best, among those without a flaw. If all have one, among those that rank first. */
export function bestBy({ of, better, format }: Measure, rows: readonly Row[]): Row[] {
  const sound = rows.filter((row) => !isFlawed(row));
  const candidates = sound.length > 0 ? sound : rows.filter(({ rank }) => rank === 1);
  const figures = candidates.flatMap((row) => of(row) ?? []);
  const best = better === 'Less' ? Math.min(...figures) : Math.max(...figures);
  return candidates.filter((row) => of(row) != null && format(of(row)) === format(best));
}
