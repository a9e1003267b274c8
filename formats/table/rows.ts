// From text to rows of cells, whichever character parts them.
import Papa from 'papaparse';
import { LIMITS } from '../../schemas/limits.ts';
import { quote, unreadable, unreadableAt } from '../input/refuse.ts';
import type { Source } from '../input/source.ts';
import { isComment, settleComments } from './comments.ts';
import { isSpreadsheetError } from './numbers.ts';
import { type Row, SPACES, type Table } from './table.ts';

/** A tie goes to the earlier: commas also stand in numbers, and spaces in names. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_LINES = 60;
const LONGEST_SAMPLE = 2 ** 18;

const splitAtSpaces = (line: string): string[] =>
  Array.from(line.matchAll(/"([^"]*)"(?!\S)|\S+/g), ([word, quoted]) => quoted ?? word);

/** The width, of two or more, that most rows have, and how many have it. */
function agreement(rows: readonly (readonly string[])[]): { width: number; count: number } {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [width, count] = [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || b - a)[0] ?? [1, 0];
  return { width, count };
}

function delimiterOf(text: string): string {
  const all = text.slice(0, LONGEST_SAMPLE).split('\n');
  const lines = all.filter((line) => /^[^#%]/.test(line.trim())).slice(0, SAMPLE_LINES);
  const sample = lines.join('\n');
  const fits = DELIMITERS.map((delimiter) => ({
    delimiter,
    ...agreement(Papa.parse<string[]>(unpadded(sample, delimiter), { delimiter, newline: '\n' }).data),
  }));
  const [best] = fits.toSorted((a, b) => b.count - a.count);
  // A comma in a title can put decimal commas one line ahead.
  const { delimiter } =
    fits.find((fit) => fit === best || (fit.count > 1 && fit.count >= best.count - 1 && fit.width > best.width)) ??
    best;
  const atSpaces = agreement(lines.map(splitAtSpaces)).count;
  const onlyInNumbers = delimiter === ',' && !/\D,|,\D/.test(sample);
  if (atSpaces * 2 > lines.length && atSpaces > best.count * (onlyInNumbers ? 1 : 2)) return SPACES;
  return best.count > 0 ? delimiter : ',';
}

/** In `a, "b, c"` the parser would take the quotes for part of the name. Quoted text is passed over whole. */
function unpadded(text: string, delimiter: string): string {
  if (!text.includes(' "')) return text;
  const start = `(^|[${delimiter}])`;
  return text.replace(new RegExp(`${start} *("[^"]*(?:""[^"]*)*")`, 'gm'), '$1$2');
}

function eachRow(
  text: string,
  delimiter: string,
  take: (cells: string[], line: number, isQuoted?: boolean) => void,
): void {
  if (delimiter === SPACES) {
    for (const [index, line] of text.split('\n').entries()) take(splitAtSpaces(line), index + 1, /^\s*"/.test(line));
    return;
  }
  let line = 1;
  // A line that starts with `#` may be a comment with a stray quote in it.
  const safe = text.replace(/^#.*/gm, (comment) => (comment.split('"').length % 2 ? comment : ''));
  Papa.parse<string[]>(`${unpadded(safe, delimiter)}\n`, {
    delimiter,
    newline: '\n',
    step({ data: cells, errors }) {
      if (errors.length > 0)
        throw unreadableAt(line, 'A quote is not closed where its cell ends. Write a quote inside a cell as "".');
      take(cells, line++);
      for (const cell of cells) if (cell.includes('\n')) line += cell.split('\n').length - 1;
    },
  });
}

function tidy(cell: string): string {
  if (/^[!-<>-~]*$/.test(cell)) return cell;
  // `="007"` is how an export keeps a spreadsheet from changing a name.
  return cell
    .replace(/[\u200b\u2060\ufeff]/g, '')
    .trim()
    .replace(/^="(.*)"$/, '$1')
    .normalize();
}

/** A blank row, or one that only frames a table in Markdown or on a terminal. */
const isRule = (cells: readonly string[]): boolean => cells.every((cell) => /^(:?[-=+]{3,}:?|```\w*)?$/.test(cell));

/** A table that does not start in the sheet's first column. */
function withoutMargin(rows: Row[]): Pick<Table, 'rows' | 'margin'> {
  const wide = rows.filter(({ cells }) => cells.length > 1);
  const margin = wide.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  if (margin === 0 || wide.length === 0) return { rows, margin: 0 };
  const moved = wide.map(({ line, cells, width }) => ({ line, cells: cells.slice(margin), width: width - margin }));
  return { rows: moved, margin };
}

function captionOf({ cells: comment, line }: Row): Row {
  const cells = splitAtSpaces(comment.join(' ').replace(/^[#%/]+/, ''));
  return { line, cells, width: cells.length };
}

export function readTable(source: Source): Table {
  const hint = /^"?sep=(.)"?[^\w\n]*\n/i.exec(source.text);
  const text = hint ? source.text.slice(hint[0].length - 1) : source.text;
  const delimiter = hint && DELIMITERS.includes(hint[1]) ? hint[1] : delimiterOf(text);
  const rows: Row[] = [];
  const comments: Row[] = [];
  eachRow(text, delimiter, (raw, line, isQuoted) => {
    const cells = raw.map(tidy);
    while (cells.at(-1) === '') cells.pop();
    if (isRule(cells)) return;
    source.checkRoom(rows.length + comments.length, 'rows');
    const kind = !isQuoted && isComment(cells, delimiter === SPACES, rows.length === 0) ? comments : rows;
    kind.push({ line, cells, width: raw.length });
  });
  if (rows.length === 0) throw unreadable('The file has no rows.');
  const settled = settleComments(source, rows, comments);
  const above = comments.findLast(({ line }) => line < settled[0].line);
  return { source, delimiter, caption: above && captionOf(above), ...withoutMargin(settled) };
}

/** A cell that names a task or a node. */
export function nameIn({ line, cells }: Row, column: number, what: string): string {
  const name = cells[column] ?? '';
  if (name === '') throw unreadableAt(line, `The ${what} is missing. Fill it in, or remove the row.`);
  if (name.length > LIMITS.idLength)
    throw unreadableAt(line, `${quote(name)} is longer than ${LIMITS.idLength} characters. Shorten it.`);
  if (isSpreadsheetError(name))
    throw unreadableAt(line, `The ${what} is the spreadsheet error ${name}. Mend its formula.`);
  return name;
}
