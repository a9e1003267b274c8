// A table with a row for each flow.
import { groups, mean } from 'd3-array';
import type { TrafficFileOptions } from '../../schemas/files.ts';
import { Level } from '../../schemas/primitives.ts';
import { type Flow, Routing } from '../../schemas/traffic.ts';
import { quote, quoteSome, unreadable, unreadableAt } from '../input/refuse.ts';
import type { Source } from '../input/source.ts';
import { bodyOf, checkWidth, withoutTotals } from '../table/header.ts';
import { isBlank, isNumber, Numbers } from '../table/numbers.ts';
import { nameIn } from '../table/rows.ts';
import type { Row, Table } from '../table/table.ts';
import { flowOfBytes, secondsCounted } from './amounts.ts';
import { type EdgeColumns, edgeColumnsOf, findEdgeHeader, type Measure } from './edge-columns.ts';

function choiceOf<T extends string>(row: Row, text: string | undefined, choices: readonly T[]): T | undefined {
  if (!text) return undefined;
  const choice = choices.find((each) => each === text.toLowerCase());
  if (!choice) throw unreadableAt(row.line, `${quote(text)} must be one of ${choices.join(', ')}.`);
  return choice;
}

/** One level, or several in one cell, as in `node rack`. */
function withinOf(row: Row, text = ''): Flow['within'] {
  const levels = text.split(/[\s,;|]+/).flatMap((word) => choiceOf(row, word, Level.options) ?? []);
  return levels.length > 1 ? levels : levels[0];
}

function secondsOf(measure: Measure | undefined, source: Source, options: TrafficFileOptions): number {
  if (measure?.seconds === null) return secondsCounted(source, options, 'The numbers');
  return measure?.seconds ?? options.seconds ?? 1;
}

/** A column that is a rate by its heading leaves `seconds` nothing to divide. */
function checkSeconds({ messages, volume }: EdgeColumns, header: Row, { seconds }: TrafficFileOptions): void {
  const measures = [messages, volume].filter((measure) => measure !== undefined);
  if (seconds === undefined || measures.length === 0 || !measures.every((measure) => measure.seconds)) return;
  const heading = quote(header.cells[measures[0].column]);
  throw unreadableAt(header.line, `${heading} is a rate already. Leave the option \`seconds\` out.`);
}

/** A task may be named `sum`, but then its row names another task. */
const lacksAnEnd =
  ({ from, to }: EdgeColumns) =>
  ({ cells }: Row): boolean => {
    const ends = [cells[from] ?? '', cells[to] ?? ''];
    return ends.some((end) => isBlank(end) || /^(all|\*)$/i.test(end)) || ends[0] === ends[1];
  };

function flowReader(table: Table, rows: readonly Row[], columns: EdgeColumns, options: TrafficFileOptions) {
  const { source } = table;
  const isInBytes = options.unit === 'bytes' && !columns.volume;
  const [messages, volume] = isInBytes ? [undefined, columns.messages] : [columns.messages, columns.volume];
  const numeric = [messages?.column, volume?.column, columns.size].filter((column) => column !== undefined);
  const numbers = Numbers.inColumns(table, options.decimal, rows, numeric);
  const [messageSeconds, byteSeconds] = [messages, volume].map((measure) => secondsOf(measure, source, options));
  if (!messages && !volume && !options.countRows)
    source.warn('no-rates', 'The file gives no rates, so each row counts as one message a second.');
  return (row: Row, from: string, to: string): Flow => {
    const read = (column: number, what: string): number => numbers.read(row.cells[column] ?? '', row.line, what);
    const has = (column = -1): boolean => !isBlank(row.cells[column]);
    if (volume && !messages) return flowOfBytes(source, from, to, read(volume.column, 'The traffic') / byteSeconds);
    const rate = (messages ? read(messages.column, 'The rate') : 1) / messageSeconds;
    if (columns.size !== undefined && has(columns.size))
      return { from, to, rate, bytes: read(columns.size, 'The size') };
    if (!volume || !has(volume.column) || rate === 0) return { from, to, rate };
    return { from, to, rate, bytes: read(volume.column, 'The number of bytes') / byteSeconds / rate };
  };
}

function warnOfRepeats(source: Source, flows: readonly Flow[], rows: readonly Row[]): void {
  const receivers = new Map<string, Set<string>>();
  const repeat = flows.findIndex(({ from, to }) => {
    const heard = receivers.get(from) ?? new Set();
    const isRepeat = heard.has(to);
    receivers.set(from, heard.add(to));
    return isRepeat;
  });
  if (repeat < 0) return;
  const { from, to } = flows[repeat];
  const detail = `Line ${rows[repeat].line} repeats the pair ${quoteSome([from, to])}. The rows of a pair add up.`;
  source.warn('repeated-flows', detail, [from, to]);
}

/** A flow log has rows for the times and places at which it saw nothing. */
function withoutEmpty(source: Source, rows: readonly Row[], { from, to, messages, volume }: EdgeColumns): Row[] {
  const used = [from, to, messages?.column, volume?.column].filter((column) => column !== undefined);
  const isEmpty = ({ cells }: Row): boolean => cells.length > 2 && used.every((column) => isBlank(cells[column]));
  const kept = rows.filter((row) => !isEmpty(row));
  const first = rows.find(isEmpty);
  if (!first) return kept;
  if (kept.length === 0) throw unreadableAt(first.line, 'No row has a sender, a receiver or any traffic.');
  const more = rows.length - kept.length - 1;
  source.warn(
    'skipped-empty',
    `Line ${first.line} has no sender, receiver or traffic, and was left out${more ? `, with ${more} more like it` : ''}.`,
  );
  return kept;
}

/** Takes a flow for each message, and gives one for each pair. */
function counted(messages: readonly Flow[], seconds: number): Flow[] {
  return groups(messages, ({ from, to, routing, within }) => JSON.stringify([from, to, routing, within])).map(
    ([, same]) => {
      const bytes = mean(same, (message) => message.bytes);
      return { ...same[0], rate: same.length / seconds, ...(bytes !== undefined && { bytes }) };
    },
  );
}

function flowsIn(table: Table, all: readonly Row[], columns: EdgeColumns, options: TrafficFileOptions): Flow[] {
  const rows = withoutEmpty(table.source, all, columns);
  const flowIn = flowReader(table, rows, columns, options);
  const flows = rows.map((row) => {
    const flow = flowIn(row, nameIn(row, columns.from, 'sender'), nameIn(row, columns.to, 'receiver'));
    const routing = choiceOf(row, row.cells[columns.routing ?? -1], Routing.options);
    const within = withinOf(row, row.cells[columns.within ?? -1]);
    return routing || within ? { ...flow, ...(routing && { routing }), ...(within && { within }) } : flow;
  });
  if (options.countRows) return counted(flows, secondsCounted(table.source, options, 'The numbers of rows'));
  warnOfRepeats(table.source, flows, rows);
  return flows;
}

/** A title such as `Traffic March 2024` has the shape of a flow, but its two names stand nowhere else. */
function checkTitle(source: Source, [first, ...rest]: readonly Row[]): void {
  const ends = first.cells.slice(0, 2);
  const names = rest.flatMap(({ cells }) => cells.slice(0, 2));
  if (rest.length === 0 || ends.every(isNumber) || names.some((name) => ends.includes(name))) return;
  const doubt = `${quote(first.cells.join(' '))} could be a title or a flow.`;
  const standsApart = rest[0].line > first.line + 1 && rest.every(({ line }, at) => line === rest[0].line + at);
  const isYear = /^20[1-4]\d$/.test(first.cells[2]) && first.cells[2] !== rest[0].cells[2];
  if (standsApart || isYear || names.every(isNumber))
    throw unreadableAt(first.line, `${doubt} Put a header such as from, to, rate above the first flow.`);
  if (new Set(names).size < names.length)
    source.warn('possible-title', `Line ${first.line}: ${doubt} It was read as a flow.`, ends);
}

/** Without a header, the columns are sender, receiver and rate. Two columns of words could be an unknown header. */
function bareRows(table: Table, options: TrafficFileOptions): Row[] {
  const first = table.rows.find(({ cells }) => cells.length > 1) ?? table.rows[0];
  const { cells, line } = first;
  const isData = cells.length === 2 ? cells.every(isNumber) : cells.length === 3 && isNumber(cells[2]);
  const isAsked = options.format === 'edges' && cells.length === 2;
  if (!(isData || isAsked) || (options.from ?? options.to ?? options.rate) !== undefined)
    throw unreadableAt(
      line,
      `No header names a sender and a receiver; this row has ${quoteSome(cells)}. ` +
        'Head the columns from, to and rate, or name them in the options `from`, `to` and `rate`.',
    );
  const rows = table.rows.filter((row) => row.line >= line);
  for (const row of rows) checkWidth(row, cells.length, table);
  checkTitle(table.source, rows);
  return rows;
}

export function readEdges(table: Table, options: TrafficFileOptions): Flow[] {
  if (options.countRows && (options.rate !== undefined || options.unit === 'bytes'))
    throw unreadable('With the option `countRows`, each row is one message. Leave the options `rate` and `unit` out.');
  const header = findEdgeHeader(table, options);
  if (!header) {
    const rows = bareRows(table, options);
    const columns = {
      from: 0,
      to: 1,
      ...(rows[0].cells.length === 3 && !options.countRows && { messages: { column: 2 } }),
    };
    const body = withoutTotals(table, rows, lacksAnEnd(columns));
    if (body.length === 0) throw unreadableAt(rows[0].line, 'The file has totals, but no flows.');
    return flowsIn(table, body, columns, options);
  }
  const columns = edgeColumnsOf(table, header, options);
  checkSeconds(columns, header, options);
  return flowsIn(table, bodyOf(table, header, lacksAnEnd(columns)), columns, options);
}
