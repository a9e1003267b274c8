import { closeSync, openSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { range, sum } from 'd3-array';

// The layout is that of Panel.java.
const COLUMNS = 256;
const ROWS = 16;
const [ACKED, FAILED, TIMED, MICROS, HISTOGRAM] = [0, 1, 2, 3, 4];
const REVIEW = 2;
const BUCKETS_PER_DOUBLING = 8;

/** The spouts' counters, summed, at one moment. */
export interface Reading {
  readonly seconds: number;
  readonly totals: readonly number[];
  readonly ackedBySpout: readonly number[];
}

export interface Completions {
  readonly throughput: number;
  readonly latencyMs: number;
  readonly p99Ms: number;
  readonly failed: number;
}

/** Sets the rate of a topology's spouts and reads their counters, through a memory-mapped file. */
export class Panel {
  constructor(readonly path: string) {
    writeFileSync(path, new Float64Array(ROWS * COLUMNS));
  }

  /** `rate` is in tuples a second, and may be infinite. */
  setRate(rate: number, { hooksOff = false } = {}): void {
    writeFileSync(this.path, Float64Array.of(rate, Number(hooksOff)), { flag: 'r+' });
  }

  /** Lets the plug-in, which SchedulerSwitch.java otherwise keeps from a running topology, review it once. */
  askForReview(): void {
    const file = openSync(this.path, 'r+');
    writeSync(file, Float64Array.of(1), 0, 8, REVIEW * 8);
    closeSync(file);
  }

  read(): Reading {
    const bytes = readFileSync(this.path);
    const seconds = performance.now() / 1000;
    const column = (index: number): number[] =>
      range(1, ROWS).map((row) => bytes.readDoubleLE((row * COLUMNS + index) * 8));
    const totals = range(COLUMNS).map((index) => sum(column(index)));
    return { seconds, totals, ackedBySpout: column(ACKED) };
  }
}

export function completionsBetween(first: Reading, last: Reading): Completions {
  const change = last.totals.map((total, index) => total - first.totals[index]);
  return {
    throughput: change[ACKED] / (last.seconds - first.seconds),
    latencyMs: change[MICROS] / change[TIMED] / 1000,
    p99Ms: quantileMicros(change.slice(HISTOGRAM), 0.99 * change[TIMED]) / 1000,
    failed: change[FAILED],
  };
}

function quantileMicros(histogram: readonly number[], rank: number): number {
  let seen = 0;
  const bucket = histogram.findIndex((count) => {
    seen += count;
    return seen >= rank;
  });
  const within = ((bucket % BUCKETS_PER_DOUBLING) + 0.5) / BUCKETS_PER_DOUBLING;
  return 2 ** Math.floor(bucket / BUCKETS_PER_DOUBLING) * (1 + within);
}
