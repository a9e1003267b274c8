// What both of Prometheus's formats come to, and how a series becomes one number.
import { pairs, sum } from 'd3-array';
import type { TrafficFileOptions } from '../../../schemas/files.ts';
import { quote, type unreadable } from '../../input/refuse.ts';
import type { Source } from '../../input/source.ts';
import { secondsCounted } from '../amounts.ts';

export type Sample = readonly [seconds: number, value: number];

export interface Series {
  /** Empty after `rate` or `sum`, which drop it. */
  readonly metric: string;
  readonly labels: ReadonlyMap<string, string>;
  readonly isCounter: boolean;
  readonly samples: Sample[];
  /** A refusal that says where in the file it stands. */
  refuse(detail: string): ReturnType<typeof unreadable>;
}

/** Recording rules, whose names have colons, hold rates even when they keep a counter's name. */
export const hasCounterName = (metric: string): boolean => /^[^:]*_(total|count|sum)$/.test(metric);

export function parseValue(text: string): number | undefined {
  if (/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text)) return Number(text);
  if (/^nan$/i.test(text)) return NaN;
  return /^[+-]?inf(inity)?$/i.test(text) ? Infinity : undefined;
}

function soundSamples(source: Source, series: Series): Sample[] {
  const samples = series.samples.filter(([, value]) => !Number.isNaN(value));
  if (samples.length < series.samples.length) source.warn('skipped-nan', 'Values that are NaN were left out.');
  const odd = samples.find(([, value]) => value < 0 || value === Infinity);
  if (odd) throw series.refuse(`A value is ${odd[1]}, which no traffic is.`);
  return samples.sort(([a], [b]) => a - b);
}

/** A counter that falls was restarted from 0. */
const increaseOf = (samples: readonly Sample[]): number =>
  sum(pairs(samples), ([[, before], [, value]]) => (value >= before ? value - before : value));

const onlyRises = ({ samples }: Series): boolean =>
  samples.length > 2 && samples.every(([, value], at) => at === 0 || value > samples[at - 1][1]);

function warnOfUnnamed(source: Source, all: readonly Series[], { seconds }: TrafficFileOptions): void {
  if (seconds !== undefined || all.some(({ metric }) => metric)) return;
  const isWhole = all.every(({ samples }) => samples.every(([, value]) => Number.isInteger(value)));
  if (!isWhole && !all.every(onlyRises)) return;
  source.warn(
    'perhaps-counts',
    'The values were read as rates, but they look like counts. Put rate(…[5m]) in the query, ' +
      'or set the option `seconds` to the time that they cover.',
  );
}

/** Gives each series's amount a second, as a mean over the time that the file covers. */
export function rateReader(
  source: Source,
  all: readonly Series[],
  options: TrafficFileOptions,
): (series: Series) => number {
  const times = [...new Set(all.flatMap(({ samples }) => samples.map(([time]) => time)))].sort((a, b) => a - b);
  const isRange = all.some(({ samples }) => samples.length > 1);
  warnOfUnnamed(source, all, options);
  return (series) => {
    const samples = soundSamples(source, series);
    const total = sum(samples, ([, value]) => value);
    // A series is absent at the steps at which it had no traffic.
    if (!series.isCounter) return total / (isRange ? times.length : 1) / (options.seconds ?? 1);
    if (!isRange)
      return (
        total / secondsCounted(source, options, `The values of ${quote(series.metric)}, since each proxy started,`)
      );
    if (options.seconds !== undefined)
      throw series.refuse('The times of these counters are in the file. Leave the option `seconds` out.');
    return increaseOf(samples) / (times[times.length - 1] - times[0] || 1);
  };
}
