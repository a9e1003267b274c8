// Prometheus's text format, on web standards alone. Labels come from Berth's own words, never from a request.

type Labels = Record<string, string | number>;

const BUCKET_SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300];

function sample(name: string, labels: Labels, value: number): string {
  const pairs = Object.entries(labels).map(([label, text]) => `${label}="${text}"`);
  return pairs.length > 0 ? `${name}{${pairs.join(',')}} ${value}\n` : `${name} ${value}\n`;
}

const heading = (name: string, type: string, help: string): string =>
  `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n`;

const typeOf = (name: string): string => (name.endsWith('_total') ? 'counter' : 'gauge');

/** One figure, read at the time of the scrape. */
export const figure = (name: string, help: string, value: number, labels: Labels = {}): string =>
  heading(name, typeOf(name), help) + sample(name, labels, value);

/** The same, with one figure for each value of a label. */
export const figures = (name: string, help: string, label: string, values: Iterable<[string, number]>): string =>
  heading(name, typeOf(name), help) +
  [...values].map(([text, value]) => sample(name, { [label]: text }, value)).join('');

interface Series {
  readonly labels: Labels;
  /** One for each bucket, and one for what is longer than the last. */
  readonly counts: number[];
  seconds: number;
}

/** A histogram of how long something took. Its `_count` says how often it happened. */
export class Durations {
  readonly #name: string;
  readonly #help: string;
  readonly #series = new Map<string, Series>();

  constructor(name: string, help: string) {
    this.#name = name;
    this.#help = help;
  }

  observe(labels: Labels, seconds: number): void {
    const key = Object.values(labels).join(' ');
    const series = this.#series.get(key) ?? { labels, counts: [...BUCKET_SECONDS, Infinity].fill(0), seconds: 0 };
    this.#series.set(key, series);
    const bucket = BUCKET_SECONDS.findIndex((bound) => seconds <= bound);
    series.counts[bucket === -1 ? BUCKET_SECONDS.length : bucket]++;
    series.seconds += seconds;
  }

  toString(): string {
    let text = heading(this.#name, 'histogram', this.#help);
    for (const { labels, counts, seconds } of this.#series.values()) {
      let total = 0;
      for (const [bucket, count] of counts.entries()) {
        total += count;
        text += sample(`${this.#name}_bucket`, { ...labels, le: BUCKET_SECONDS[bucket] ?? '+Inf' }, total);
      }
      text += sample(`${this.#name}_sum`, labels, seconds) + sample(`${this.#name}_count`, labels, total);
    }
    return text;
  }
}
