// The text that a /metrics endpoint serves, in Prometheus's or OpenMetrics' dialect.
import { quote, unreadableAt } from '../../input/refuse.ts';
import type { Line, Source } from '../../input/source.ts';
import { hasCounterName, parseValue, type Series } from './series.ts';

const NAME = /^[a-zA-Z_:][\w:]*/;
const LABEL = /\s*(\w+|"[^"]*")(?:\s*=\s*"([^"\\]*(?:\\.[^"\\]*)*)")?\s*(?:,|(?=}))/y;
const CLOSE = /\s*}/y;
const TYPE = /^#\s*TYPE\s+(?:"([^"]*)"|(\S+))\s+(\w+)/;
/** A name with dots stands in quotes inside the braces, which makes the line start as JSON does. */
const OPENING = /^[\w:]*\{\s*(\w+\s*=\s*"|"[^"]*"\s*([,}]|=\s*"))/;
/** A series with its labels takes the memory of several rows of a table. */
const SERIES_WEIGHT = 4;

export const startsWithSample = ({ firstLine }: Source): boolean => OPENING.test(firstLine);

const unescaped = (text: string): string =>
  text.replace(/\\([\\"n])/g, (_, character) => (character === 'n' ? '\n' : character));

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Reads `{…}` from `start`. A quoted name that stands alone is the metric's. */
function labelsAt({ number, text }: Line, start: number): { labels: Map<string, string>; end: number } {
  const labels = new Map<string, string>();
  for (let at = start + 1; ; ) {
    const close = matchAt(CLOSE, text, at);
    if (close) return { labels, end: at + close[0].length };
    const [whole, written, value] = matchAt(LABEL, text, at) ?? [];
    if (whole === undefined || (value === undefined && !written.startsWith('"')))
      throw unreadableAt(number, `The labels cannot be read from ${quote(text.slice(at))}. Each is name="value".`);
    const name = written.replaceAll('"', '');
    if (value === undefined) labels.set('__name__', name);
    else labels.set(name, unescaped(value));
    at += whole.length;
  }
}

function parseSample(line: Line) {
  const { number, text } = line;
  const name = NAME.exec(text)?.[0] ?? '';
  const next = name.length + text.slice(name.length).search(/\S|$/);
  const { labels, end } = text[next] === '{' ? labelsAt(line, next) : { labels: new Map<string, string>(), end: next };
  // What follows `#` is an exemplar.
  const [written, stamp, extra] = text.slice(end).split('#')[0].trim().split(/\s+/);
  const [value, time] = [parseValue(written), stamp === undefined ? null : parseValue(stamp)];
  if (value === undefined || time === undefined || extra !== undefined || (time !== null && !Number.isFinite(time)))
    throw unreadableAt(number, `${quote(text.slice(end).trim())} is not a value, or a value and a time.`);
  return { metric: name || (labels.get('__name__') ?? ''), labels, value, time, key: text.slice(0, end) };
}

/** A series that comes again with a time is a later scrape, and else another proxy's. */
export function parseExposition(source: Source): Series[] {
  // OpenMetrics gives times in seconds, and Prometheus's own text in milliseconds.
  const ticks = /^# EOF\s*$/m.test(source.text) ? 1 : 1000;
  const types = new Map<string, string>();
  const timed = new Map<string, Series>();
  const all: Series[] = [];
  for (const line of source.lines()) {
    const type = TYPE.exec(line.text);
    if (type) types.set(type[1] ?? type[2], type[3]);
    if (!line.text || line.text.startsWith('#')) continue;
    const { metric, labels, value, time, key } = parseSample(line);
    const isCounter = types.get(metric) === 'counter' || (hasCounterName(metric) && types.get(metric) !== 'gauge');
    const earlier = time === null ? undefined : timed.get(key);
    const series = earlier ?? {
      metric,
      labels,
      isCounter,
      samples: [],
      refuse: (detail) => unreadableAt(line.number, detail),
    };
    series.samples.push([(time ?? 0) / ticks, value]);
    if (!earlier) source.checkRoom(all.push(series), 'series', SERIES_WEIGHT);
    if (time !== null) timed.set(key, series);
  }
  return all;
}
