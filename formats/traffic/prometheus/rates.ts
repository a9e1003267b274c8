// How a series becomes one number a second, whether it holds rates or a running total.
import { groups, pairs, sum } from 'd3-array';
import type { TrafficFileOptions } from '../../../schemas/files.ts';
import { quote } from '../../input/refuse.ts';
import type { Source } from '../../input/source.ts';
import { secondsCounted } from '../amounts.ts';
import type { Sample, Series } from './series.ts';

/** A total falls only when its process restarts. One that rises this many times for each fall is taken for a total. */
const RISES_PER_RESTART = 4;
const NAMED_AS_RATE = /(^|[_:.])(i?rate(\d+[smhd])?|[rq]ps|per_sec(ond)?)($|[_:.])/;

const nameOf = (metric: string): string => (metric ? `The values of ${quote(metric)}` : 'The values');

const numbersIn = ({ samples }: Series): Sample[] =>
  samples.filter(([, value]) => !Number.isNaN(value)).sort(([a], [b]) => a - b);

function soundSamples(source: Source, series: Series): Sample[] {
  const samples = numbersIn(series);
  if (samples.length < series.samples.length) source.warn('skipped-nan', 'Values that are NaN were left out.');
  const odd = samples.find(([, value]) => value < 0 || value === Infinity);
  if (odd) throw series.refuse(`A value is ${odd[1]}, which no traffic is.`);
  return samples;
}

/** A counter that falls was restarted from 0. */
const increaseOf = (samples: readonly Sample[]): number =>
  sum(pairs(samples), ([[, before], [, value]]) => (value >= before ? value - before : value));

/** How the values of one metric's series go on over time. A restart takes a total most of the way back to 0. */
function courseOf(all: readonly Series[]): { isWhole: boolean; onlyRises: boolean; mostRises: number } {
  const values = all.map((series) => numbersIn(series).map(([, value]) => value));
  const rises = values.map((each) => pairs(each).filter(([before, after]) => after > before).length);
  const falls = values.flatMap((each) => pairs(each).filter(([before, after]) => after < before));
  const areRestarts =
    falls.every(([before, after]) => after < before / 2) && falls.length * RISES_PER_RESTART <= sum(rises);
  return {
    isWhole: values.every((each) => each.every(Number.isInteger)),
    onlyRises: areRestarts && sum(rises) > 0,
    mostRises: rises.reduce((most, each) => Math.max(most, each), 0),
  };
}

/**
 * Whether a metric that is no counter by name is a running total all the same: a cumulative gauge, a recording rule
 * without `rate`, or a bare `sum`. What `rate` gives is seldom whole, and seldom only rises.
 */
function isCumulative(source: Source, metric: string, all: readonly Series[], seconds: number | undefined): boolean {
  if (NAMED_AS_RATE.test(metric)) return false;
  const { isWhole, onlyRises, mostRises } = courseOf(all);
  if (isWhole && onlyRises) {
    if (mostRises < 2 || seconds !== undefined)
      throw all[0].refuse(
        `${nameOf(metric)} only rise, so they may be running totals. Set the option \`values\` to totals or rates.`,
      );
    source.warn(
      'read-as-totals',
      `${nameOf(metric)} only rise, so they were read as running totals, whose increase is the traffic. ` +
        'If they are rates, set the option `values` to rates.',
    );
    return true;
  }
  if (seconds === undefined && (isWhole || (onlyRises && mostRises > 1)))
    source.warn(
      'perhaps-counts',
      `${nameOf(metric)} were read as rates, but they look like counts. Put rate(…[5m]) in the query, ` +
        'or set the option `values` to totals or rates.',
    );
  return false;
}

/** The series that are running totals. */
function totalsAmong(source: Source, all: readonly Series[], { values, seconds }: TrafficFileOptions): Set<Series> {
  if (values !== undefined) return new Set(values === 'totals' ? all : []);
  const others = groups(
    all.filter(({ isCounter }) => !isCounter),
    ({ metric }) => metric,
  );
  const cumulative = others.flatMap(([metric, own]) => (isCumulative(source, metric, own, seconds) ? own : []));
  return new Set(all.filter(({ isCounter }) => isCounter).concat(cumulative));
}

/** Gives each series's amount a second, as a mean over the time that the file covers. */
export function rateReader(
  source: Source,
  all: readonly Series[],
  options: TrafficFileOptions,
): (series: Series) => number {
  const times = [...new Set(all.flatMap(({ samples }) => samples.map(([time]) => time)))].sort((a, b) => a - b);
  const isRange = all.some(({ samples }) => samples.length > 1);
  const totals = totalsAmong(source, all, options);
  return (series) => {
    const samples = soundSamples(source, series);
    const total = sum(samples, ([, value]) => value);
    // A series is absent at the steps at which it had no traffic.
    if (!totals.has(series)) return total / (isRange ? times.length : 1) / (options.seconds ?? 1);
    if (!isRange) return total / secondsCounted(source, options, `${nameOf(series.metric)}, since each proxy started,`);
    if (options.seconds !== undefined)
      throw series.refuse('The times of these counters are in the file. Leave the option `seconds` out.');
    return increaseOf(samples) / (times[times.length - 1] - times[0] || 1);
  };
}
