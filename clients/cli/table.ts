import { sum } from 'd3-array';
import { amount } from './numbers.ts';
import { screenWidth } from './output.ts';
import { type Line, type Span, styled, textOf, widthOf, wrap } from './text.ts';

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row) => Span;
  readonly align?: 'right';
  /** Leaves the column out. */
  readonly hidden?: boolean;
}

/** A column of numbers, left out when no row has one other than 0. */
export const figureColumn = <Row>(
  rows: readonly Row[],
  title: string,
  figureOf: (row: Row) => number | null | undefined,
): Column<Row> => ({
  title,
  cell: (row) => amount(figureOf(row)),
  align: 'right',
  hidden: !rows.some(figureOf),
});

const GAP = '  ';
const NARROWEST_WRAP = 20;

function padded(cell: Span, width: number, align: 'right' | undefined): Span[] {
  const padding = ' '.repeat(Math.max(0, width - widthOf(cell)));
  return align === 'right' ? [padding, cell] : [cell, padding];
}

/** The last column is wrapped to the screen. Rows past `most` are counted and not shown. */
export function table<Row>(rows: readonly Row[], allColumns: readonly Column<Row>[], most = Infinity): Line[] {
  const columns = allColumns.filter(({ hidden }) => !hidden);
  const titles = columns.map(({ title }) => styled('dim', title));
  const body = rows.slice(0, most).map((row) => columns.map(({ cell }) => cell(row)));
  const grid = columns.some(({ title }) => title) ? [titles, ...body] : body;
  const widths = columns.map((_, at) => grid.reduce((widest, cells) => Math.max(widest, widthOf(cells[at])), 0));
  const last = columns.length - 1;
  const indent = sum(widths.slice(0, last), (width) => width + GAP.length);
  const room = Math.max(NARROWEST_WRAP, screenWidth() - indent);

  function linesOf(cells: Span[]): Line[] {
    const start = cells.slice(0, last).flatMap((cell, at) => [...padded(cell, widths[at], columns[at].align), GAP]);
    const end = cells[last];
    if (columns[last].align === 'right') return [[...start, ...padded(end, widths[last], 'right')]];
    return wrap(textOf(end), room).map((text, index) => [
      ...(index === 0 ? start : [' '.repeat(indent)]),
      typeof end === 'string' ? text : styled(end.style, text),
    ]);
  }

  const rest = rows.length > most ? [styled('dim', `and ${amount(rows.length - most)} more (--all shows them)`)] : [];
  return [...grid.flatMap(linesOf), ...rest];
}
