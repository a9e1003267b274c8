// Which column of an edge list holds what.
import type { TrafficFileOptions } from '../../schemas/files.ts';
import { quote, quoteSome, unreadableAt } from '../input/refuse.ts';
import { Columns, findHeader, hasColumn, keyOf, type Spellings, spelt } from '../table/header.ts';
import { isNumber } from '../table/numbers.ts';
import type { Row, Table } from '../table/table.ts';

/** A column of traffic. */
export interface Measure {
  readonly column: number;
  /** The time that each number covers: null for a count, undefined where the heading does not say. */
  readonly seconds?: number | null;
}

export interface EdgeColumns {
  readonly from: number;
  readonly to: number;
  readonly messages?: Measure;
  readonly volume?: Measure;
  readonly size?: number;
  readonly routing?: number;
  readonly within?: number;
}

const THING =
  '(?:task|service|component|workload|app|pod|rank|node|host|executor|operator)?(?:id|name|ip|addr|address)?';
const end = (words: string): Spellings => spelt(`(?:${words})`, `(?:${words})${THING}`);
const FROM = [...end('from|source|src|sender|caller|origin'), ...end('client|parent|producer|upstream')];
const TO = [
  ...end('to|target|destination|dest|dst|receiver|recipient|callee'),
  ...end('server|child|consumer|downstream'),
];
const MESSAGES = '(?:message|msg|request|req|call|tuple|event|record|packet)s?';
const PERIODS: readonly (readonly [RegExp, number])[] = [
  [/(?:per(?:s|sec|second)|[rqtm]ps)$/, 1],
  [/(?:per(?:min|minute)|^rpm)$/, 60],
  [/per(?:h|hr|hour)$/, 3600],
  [/per(?:d|day)$/, 86_400],
];
const PER = 'per(?:s|sec|second|min|minute|h|hr|hour|d|day)';
const RATE = spelt(
  `(?:${MESSAGES})?rate|(?:rate|traffic|throughput)?(?:${MESSAGES}|1)?${PER}|(?:rate)?(?:[rqtm]ps)|rpm`,
  `(?:mean|avg|average)(?:rate|[rqtm]ps|${MESSAGES}${PER})`,
  'weight|value|traffic|throughput',
);
const COUNT = spelt(`(?:total|num|numberof)?${MESSAGES}(?:count|total|sent)?|count`);
const BYTE_RATE = spelt(`bytes${PER}|byterate`);
const BYTE_COUNT = spelt('totalbytes|bytes(?:total|sent)|sentbytes');
const SIZE = spelt(
  `(?:mean|avg|average)(?:${MESSAGES})?(?:bytes|size|sizebytes)|${MESSAGES}(?:bytes|size|sizebytes)|bytesper${MESSAGES}`,
);
const BARE_BYTES = spelt('bytes|size|sizebytes');
const TRAFFIC = [...RATE, ...COUNT, ...BYTE_RATE, ...BYTE_COUNT, ...BARE_BYTES];

const isKnownHeading = (cell: string): boolean =>
  [...FROM, ...TO, ...TRAFFIC, ...SIZE].some((pattern) => pattern.test(keyOf(cell)));

/** The spellings of a column, unless an option names it. */
const named = (name: string | undefined, usual: Spellings): Spellings =>
  name === undefined ? usual : spelt(keyOf(name));

export function findEdgeHeader(table: Table, { from, to }: TrafficFileOptions): Row | undefined {
  const isHeader = (row: Row): boolean =>
    hasColumn(row, named(from, FROM)) && hasColumn(row, named(to, TO)) && !row.cells.some(isNumber);
  const score = (row: Row): number => (isHeader(row) ? 1 + Number(hasColumn(row, TRAFFIC)) : 0);
  const { caption, rows } = table;
  const isCaptionHeader = caption?.width === rows[0].width && isHeader(caption) && caption.cells.every(isKnownHeading);
  return findHeader(table, score) ?? (isCaptionHeader ? caption : undefined);
}

function claimMeasure(columns: Columns, what: string, rates: Spellings, counts: Spellings): Measure | undefined {
  const column = columns.claim(what, rates) ?? columns.claim(what, counts);
  if (column === undefined) return undefined;
  const key = columns.keyAt(column);
  if (counts.some((pattern) => pattern.test(key))) return { column, seconds: null };
  return { column, seconds: PERIODS.find(([pattern]) => pattern.test(key))?.[1] };
}

function claimTraffic(
  columns: Columns,
  { rate, countRows }: TrafficFileOptions,
): Pick<EdgeColumns, 'messages' | 'volume' | 'size'> {
  if (countRows) return { size: columns.claim('message size', [...SIZE, ...BARE_BYTES]) };
  const { line, cells } = columns.header;
  if (rate !== undefined && !hasColumn(columns.header, named(rate, [])))
    throw unreadableAt(line, `There is no column ${quote(rate)}. The columns are ${quoteSome(cells)}.`);
  const namesBytes =
    rate !== undefined && [...BYTE_RATE, ...BYTE_COUNT, /^bytes$/].some((each) => each.test(keyOf(rate)));
  if (namesBytes) return { volume: claimMeasure(columns, 'bytes', named(rate, []), [...BYTE_COUNT, /^bytes$/]) };
  const messages = claimMeasure(columns, 'rate', named(rate, RATE), COUNT);
  const volume = claimMeasure(columns, 'bytes', BYTE_RATE, BYTE_COUNT);
  const size = columns.claim('message size', SIZE);
  const bare = volume || size !== undefined ? undefined : columns.claim('message size', BARE_BYTES);
  if (bare === undefined) return { messages, volume, size };
  if (!messages) return { volume: { column: bare, seconds: null } };
  if (messages.seconds !== null) return { messages, size: bare };
  const doubt = `Beside a count, ${columns.heading(bare)} could be of one message or of all.`;
  throw unreadableAt(line, `${doubt} Name the column meanBytes or totalBytes.`);
}

export function edgeColumnsOf({ source }: Table, header: Row, options: TrafficFileOptions): EdgeColumns {
  const columns = new Columns(header);
  const from = columns.claim('sender', named(options.from, FROM));
  const to = columns.claim('receiver', named(options.to, TO));
  if (from === undefined || to === undefined)
    throw unreadableAt(header.line, 'The options `from` and `to` name the same column. Name two.');
  const traffic = claimTraffic(columns, options);
  const [routing, within] = ['routing', 'within'].map((name) => columns.claim(name, spelt(name)));
  const others = columns.unclaimed.map((column) => header.cells[column]);
  if (others.length > 0 && !traffic.messages && !traffic.volume && !options.countRows)
    throw unreadableAt(
      header.line,
      `No column is known to hold the traffic; the others are ${quoteSome(others)}. If each row is one message, set ` +
        'the option `countRows`. If a column counts messages, name it in the option `rate`.',
    );
  if (others.length > 0) source.warn('ignored-columns', `These columns were not used: ${quoteSome(others)}.`, others);
  return { from, to, ...traffic, routing, within };
}
