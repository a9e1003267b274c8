// Finds a table's header, under any title, and its columns by their usual names.
import { quote, unreadableAt } from '../input/refuse.ts';
import { isNumber } from './numbers.ts';
import { type Row, SPACES, type Table } from './table.ts';
import { isTotal, warnOfTotal } from './totals.ts';

export const MOST_TITLE_ROWS = 30;
const MOST_COLUMNS = 256;

/** A heading without its case, spacing and punctuation: `Memory (GB)` is `memorygb`, and `msg/s` is `msgpers`. */
export const keyOf = (heading: string): string =>
  heading
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('/', 'per')
    .replace(/[^\p{L}\p{N}]/gu, '');

/** The keys that a column may have. Each pattern is tried only if the ones before it match nothing. */
export type Spellings = readonly RegExp[];

export const spelt = (...patterns: string[]): Spellings => patterns.map((pattern) => new RegExp(`^(?:${pattern})$`));

export const hasColumn = ({ cells }: Row, spellings: Spellings): boolean =>
  cells.some((cell) => spellings.some((pattern) => pattern.test(keyOf(cell))));

/** The best scoring of the first rows: a title may hold one word of a header, but not more than the header does. */
export function findHeader({ rows }: Table, score: (row: Row) => number): Row | undefined {
  const scores = rows.slice(0, MOST_TITLE_ROWS).map(score);
  const best = Math.max(...scores);
  return best > 0 ? rows[scores.indexOf(best)] : undefined;
}

/** The columns of a header. Each is claimed once, and what is left over can be reported. */
export class Columns {
  readonly header: Row;
  readonly #keys: readonly string[];
  readonly #claimed = new Set<number>();

  constructor(header: Row) {
    if (header.cells.length > MOST_COLUMNS) throw unreadableAt(header.line, `It has over ${MOST_COLUMNS} columns.`);
    this.header = header;
    this.#keys = header.cells.map(keyOf);
  }

  claim(what: string, spellings: Spellings): number | undefined {
    for (const pattern of spellings) {
      const [column, rival] = this.unclaimed.filter((at) => pattern.test(this.#keys[at]));
      if (rival !== undefined) {
        const both = `${this.heading(column)} and ${this.heading(rival)}`;
        throw unreadableAt(this.header.line, `Both ${both} could be the ${what}. Remove or rename one.`);
      }
      if (column === undefined) continue;
      this.#claimed.add(column);
      return column;
    }
    return undefined;
  }

  get unclaimed(): number[] {
    return [...this.#keys.keys()].filter((at) => !this.#claimed.has(at) && this.header.cells[at] !== '');
  }

  keyAt(column: number): string {
    return this.#keys[column];
  }

  heading(column: number): string {
    return quote(this.header.cells[column]);
  }
}

/** A short row may have lost its last cells, which some programs leave out when empty, or one in the middle. */
export function checkWidth({ line, cells, width }: Row, columns: number, { delimiter, source }: Table): void {
  const misfit = (count: number): string => `It has ${count} cells, but the table has ${columns} columns.`;
  if (cells.length > columns) {
    const fix = delimiter === ',' ? 'Quote any name or number that holds a comma.' : 'Quote any name that was split.';
    throw unreadableAt(line, `${misfit(cells.length)} ${fix}`);
  }
  if (width >= columns) return;
  if (delimiter === SPACES) throw unreadableAt(line, `${misfit(width)} Write - in an empty cell.`);
  source.warn('short-row', `Line ${line}: ${misfit(width)} The last ones were taken to be empty.`);
}

const isRowCount = ({ cells }: Row): boolean => /^\(\d+ rows?( affected)?\)$/.test(cells[0]);

/** Without the rows that are named as totals, where `isSum` confirms it, nor a last row of numbers alone. */
export function withoutTotals({ source }: Table, rows: readonly Row[], isSum: (row: Row) => boolean): Row[] {
  return rows.filter((row, at) => {
    const filled = row.cells.filter(Boolean);
    const isBareSum =
      at > 0 && at === rows.length - 1 && row.cells[0] === '' && filled.length === 1 && isNumber(filled[0]);
    if (!(isBareSum || isTotal(filled[0])) || !isSum(row)) return true;
    warnOfTotal(source, row.line);
    return false;
  });
}

/** The rows under the header, without its repeats and without totals. */
export function bodyOf(table: Table, header: Row, isSum: (row: Row) => boolean): Row[] {
  const headings = header.cells.map((cell) => cell.toLowerCase());
  const repeats = ({ cells }: Row): boolean => headings.every((heading, at) => cells[at]?.toLowerCase() === heading);
  const rows = table.rows.filter((row) => row.line > header.line && !repeats(row) && !isRowCount(row));
  for (const row of rows) checkWidth(row, header.cells.length, table);
  const body = withoutTotals(table, rows, isSum);
  if (body.length === 0) throw unreadableAt(header.line, 'There are no rows under this header.');
  return body;
}
