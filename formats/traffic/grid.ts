// Finds a matrix in a table: its names, and the rows of its numbers.
import { LIMITS } from '../../schemas/limits.ts';
import { quote, unreadableAt } from '../input/refuse.ts';
import { checkWidth, keyOf, MOST_TITLE_ROWS } from '../table/header.ts';
import { isBlank, isNumber, isSpreadsheetError } from '../table/numbers.ts';
import { nameIn } from '../table/rows.ts';
import type { Row, Table } from '../table/table.ts';
import { isTotal, warnOfTotal } from '../table/totals.ts';

export interface Grid {
  readonly names: readonly string[];
  /** With their numbers alone. Both rows and cells are in the order of `names`. */
  readonly rows: readonly Row[];
  /** The corner says that the rows are the receivers. */
  readonly isTransposed?: boolean;
}

/** A spreadsheet's error stands where a number should, and is refused there. */
const isValue = (cell: string): boolean => isNumber(cell) || isBlank(cell) || isSpreadsheetError(cell);
/** How people strike out the diagonal. */
export const isCross = (cell: string): boolean => /^[x×*\\/]$/i.test(cell);
const hasEmptyDiagonal = (rows: readonly Row[]): boolean =>
  rows.every(({ cells }, at) => !/[1-9]/.test(cells[at] ?? ''));
const widthOf = (rows: readonly Row[]): number => rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);

/** The row whose headings are the names that start the rows under it, if only most of them. */
function findLabels({ rows }: Table): number {
  return rows.slice(0, MOST_TITLE_ROWS).findIndex(({ cells }, at) => {
    const headings = new Set(cells.map((cell) => cell.toLowerCase()));
    const below = rows.slice(at + 1, at + 1 + cells.length);
    const named = new Set(below.map((row) => row.cells[0].toLowerCase()).filter((name) => headings.has(name)));
    if (cells.length < 2 || named.size * 2 < cells.length) return false;
    // With every name along both sides it is a matrix, whatever is wrong in its cells.
    if (cells[0] === '' && cells.length > 2 && named.size === cells.length - 1) return true;
    const firstCells = below[0].cells.slice(1, 3);
    if (cells[0] === '' || !cells.some(isNumber)) return firstCells.every((cell) => isValue(cell) || isCross(cell));
    if (!firstCells.every(isValue)) return false;
    // Numbers serve as names only under a corner that is not one, and then all of them must match.
    return !isNumber(cells[0]) && named.size === cells.length - 1 && rows.length - at === cells.length;
  });
}

/** Whether `header` names tasks, such as client and server, that also start the rows under it. */
export function headsMatrix(table: Table, header: Row): boolean {
  return header.cells.length > 2 && table.rows[findLabels(table)] === header;
}

/** A missing cell would move every number after it to another receiver. */
export function checkFull(line: number, numbers: number, needed: number): void {
  if (numbers < needed) throw unreadableAt(line, `It has ${numbers} numbers, not ${needed}. Write 0 for no traffic.`);
}

function distinctNames(row: Row, first: number): string[] {
  const names = row.cells.slice(first).map((_, at) => nameIn(row, first + at, 'name of a column'));
  const seen = new Set<string>();
  const repeated = names.find((name) => seen.size === seen.add(name).size);
  if (repeated) throw unreadableAt(row.line, `Two columns are named ${quote(repeated)}. Merge or rename them.`);
  return names;
}

/** The column of each row: the one with its name or, failing that, with its name in another case. */
function columnsOfRows(headings: readonly string[], rows: readonly Row[]): number[] {
  const exact = new Map(headings.map((heading, column) => [heading, column]));
  const loose = new Map(headings.map((heading, column) => [heading.toLowerCase(), column]));
  const taken = new Set<number>();
  return rows.map((row) => {
    const name = nameIn(row, 0, 'name of the row');
    const column = exact.get(name) ?? loose.get(name.toLowerCase());
    if (column !== undefined && taken.size < taken.add(column).size) return column;
    const fault = column === undefined ? 'has no column' : 'has a row already';
    throw unreadableAt(row.line, `${quote(name)} ${fault}. A matrix has one row and one column for each task.`);
  });
}

/** A column without a row may hold totals or notes, but no traffic. */
function checkSpareColumn({ source }: Table, header: Row, heading: string, cells: readonly string[]): void {
  if (isTotal(heading) || !cells.some(isNumber))
    source.warn('ignored-columns', `The column ${quote(heading)} was not used.`, [heading]);
  else throw unreadableAt(header.line, `${quote(heading)} has a column but no row. Add one, even of zeros.`);
}

function labelledGrid(table: Table, at: number): Grid {
  const [header, ...below] = table.rows.slice(at);
  // R leaves the corner out.
  const hasCorner = !below.some(({ cells }) => cells[0] === header.cells[0]);
  const headings = distinctNames(header, hasCorner ? 1 : 0);
  for (const row of below) {
    checkFull(row.line, row.width - 1, headings.length);
    checkWidth(row, headings.length + 1, table);
  }
  const last = below[below.length - 1];
  // With a column of the same name, the numbers tell whether it is a total.
  const body = isTotal(last.cells[0]) && !headings.includes(last.cells[0]) ? below.slice(0, -1) : below;
  if (body !== below) warnOfTotal(table.source, last.line);
  const columns = columnsOfRows(headings, body);
  const used = new Set(columns);
  headings.forEach((heading, column) => {
    if (!used.has(column))
      checkSpareColumn(
        table,
        header,
        heading,
        body.map(({ cells }) => cells[column + 1] ?? ''),
      );
  });
  const names = body.map(({ cells }) => cells[0]);
  const rows = body.map((row) => ({
    ...row,
    width: row.width - 1,
    cells: columns.map((column) => row.cells[column + 1] ?? ''),
  }));
  const corner = keyOf(header.cells[0]);
  return {
    names,
    rows,
    isTransposed: /^(to|target|destination|dst|receiver)(per)?(from|source|src|sender)$/.test(corner),
  };
}

/** pandas heads unnamed columns 0, 1, 2. Three columns could be a list of flows, unless the diagonal is empty. */
function isNumbering([{ cells }, ...rows]: readonly Row[]): boolean {
  const countsUp = [0, 1].some((first) => cells.every((cell, at) => cell === String(first + at)));
  return countsUp && cells.length > 2 && rows.length === cells.length && (cells.length > 3 || hasEmptyDiagonal(rows));
}

/** The empty first column and last row of a bare upper triangle are lost, which would shift every receiver. */
function checkTriangle({ margin }: Table, rows: readonly Row[]): void {
  if (margin > 0 && rows.every(({ cells }, at) => cells.findIndex(Boolean) >= at))
    throw unreadableAt(rows[0].line, 'The empty cells hide where this matrix starts. Write 0 in them, or add names.');
}

/** Under a corner of 0, numbers that name the tasks look like the rates of one more. */
function checkNumberedSides(rows: readonly Row[]): void {
  const top = rows[0].cells.slice(1);
  const areNames = top.every((cell, at) => /^\d+$/.test(cell) && cell === rows[at + 1].cells[0]);
  if (!areNames || top.length < 2 || new Set(top).size < top.length) return;
  // The rates of a symmetric matrix also agree along both sides, but seldom count up.
  const isSymmetric = rows.every(({ cells }, row) => cells.every((cell, column) => cell === rows[column].cells[row]));
  const steps = top.slice(1).map((cell, at) => Number(cell) - Number(top[at]));
  if (isSymmetric && !steps.every((step) => step === 1 || (step > 0 && top.length > 4))) return;
  throw unreadableAt(
    rows[0].line,
    'The first row and column could be names or rates. For names, write `task` in the corner. For rates, add names.',
  );
}

/** A matrix with names along one side, or none. Tasks without names are numbered from 0. */
function plainGrid(table: Table): Grid | undefined {
  const start = table.rows.findIndex(({ cells }) => cells.length > 1 && cells.slice(1).every(isValue));
  if (start < 0) return undefined;
  const body = table.rows.slice(start);
  const above = table.rows[start - 1];
  const width = widthOf(body);
  if (isNumbering(body) && width === body.length - 1) return { names: body[0].cells, rows: body.slice(1) };
  if (width === body.length && body.every(({ cells }) => isValue(cells[0]))) {
    if (above?.cells.length === width) return { names: distinctNames(above, 0), rows: body };
    checkTriangle(table, body);
    checkNumberedSides(body);
    return { names: body.map((_, at) => String(at)), rows: body };
  }
  const names = body.map(({ cells }) => cells[0]);
  if (names.some((name) => name.length > LIMITS.idLength)) return undefined;
  if (width !== body.length + 1 || width <= 3 || names.some(isValue) || new Set(names).size < names.length)
    return undefined;
  if (above?.cells.length === width) return undefined;
  return {
    names,
    rows: body.map((row) => ({ line: row.line, cells: row.cells.slice(1), width: row.width - 1 })),
  };
}

/** Whether a table without an edge list's header is a matrix. */
export function isMatrix(table: Table): boolean {
  if (findLabels(table) >= 0) return true;
  const grid = plainGrid(table);
  if (!grid)
    return widthOf(table.rows) > 3 && table.rows.every(({ cells }) => cells.length < 2 || cells.every(isValue));
  if (grid.names.length > 3 || hasEmptyDiagonal(grid.rows)) return true;
  throw unreadableAt(
    grid.rows[0].line,
    'These numbers could be a matrix or a list of flows. Set the option `format` to matrix or edges.',
  );
}

export function gridOf(table: Table): Grid {
  const labels = findLabels(table);
  const grid = labels >= 0 ? labelledGrid(table, labels) : plainGrid(table);
  if (grid) return grid;
  const rows = table.rows.filter(({ cells }) => cells.length > 1);
  const odd = rows.find(({ cells }) => cells.length !== rows[0].cells.length) ?? rows[0] ?? table.rows[0];
  throw unreadableAt(
    odd.line,
    `It has ${odd.cells.length} cells, and the table has ${rows.length} rows. A matrix must be square, with the same ` +
      'names along both sides or none. A list of flows needs a header such as from, to, rate.',
  );
}
