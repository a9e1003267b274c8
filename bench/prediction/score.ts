import { group } from 'd3-array';
import { median } from '../../engine/observe/calibrate.ts';

/** One trial's figure, as predicted without its placement and as measured. */
export interface Outcome {
  readonly job: string;
  readonly scheduler: string;
  readonly predicted: number;
  readonly measured: number;
  /** Null when the prediction had no interval. */
  readonly spread: number | null;
}

export interface Score {
  readonly trials: number;
  readonly medianError: number;
  readonly ninthDecileError: number;
  /** Of pairs of a job's placements that differ by more than the noise. */
  readonly pairs: number;
  readonly rightOrder: number;
  /** The share of the measurements that fell within their interval. */
  readonly withinInterval: number | undefined;
}

/** For a job none of whose trials was repeated. */
const ASSUMED_NOISE = 0.1;

/** Not d3's, which skips NaN: a broken prediction must spoil the score, not improve it. */
const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function groupsOf(outcomes: readonly Outcome[], key: 'job' | 'scheduler'): Outcome[][] {
  return [...group(outcomes, (one) => one[key]).values()];
}

const meanLog = (repeats: readonly Outcome[], key: 'predicted' | 'measured'): number =>
  mean(repeats.map((one) => Math.log(one[key])));

/** The pooled standard deviation of the logarithms of repeated measurements. NaN when nothing was repeated. */
export function noiseOf(outcomes: readonly Outcome[]): number {
  const cells = groupsOf(outcomes, 'job').flatMap((job) => groupsOf(job, 'scheduler'));
  const squares = cells.flatMap((repeats) =>
    repeats.map(({ measured }) => (Math.log(measured) - meanLog(repeats, 'measured')) ** 2),
  );
  return Math.sqrt(squares.reduce((sum, square) => sum + square, 0) / (squares.length - cells.length));
}

/** For each pair whose means differ by more than two standard errors: whether the predictions differ the same way. */
function ordersOf(job: readonly Outcome[]): boolean[] {
  const noise = noiseOf(job) || ASSUMED_NOISE;
  const cells = groupsOf(job, 'scheduler');
  return cells.flatMap((one, index) =>
    cells.slice(index + 1).flatMap((other) => {
      const measured = meanLog(one, 'measured') - meanLog(other, 'measured');
      const predicted = meanLog(one, 'predicted') - meanLog(other, 'predicted');
      const differ = Math.abs(measured) > 2 * noise * Math.sqrt(1 / one.length + 1 / other.length);
      return differ ? [measured * predicted > 0] : [];
    }),
  );
}

export function scoreOf(outcomes: readonly Outcome[]): Score {
  const errors = outcomes.map(({ predicted, measured }) => Math.abs(predicted / measured - 1)).sort((a, b) => a - b);
  const orders = groupsOf(outcomes, 'job').flatMap(ordersOf);
  const within = outcomes.flatMap(({ predicted, measured, spread }) =>
    spread === null ? [] : [Number(Math.max(predicted / measured, measured / predicted) <= spread)],
  );
  return {
    trials: outcomes.length,
    medianError: median(errors),
    ninthDecileError: errors[Math.ceil(0.9 * errors.length) - 1],
    pairs: orders.length,
    rightOrder: orders.filter(Boolean).length,
    withinInterval: within.length > 0 ? mean(within) : undefined,
  };
}
