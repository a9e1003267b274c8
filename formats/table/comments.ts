// Tells comments from rows whose first name starts like one, such as `#general`.
import { quote } from '../input/refuse.ts';
import type { Source } from '../input/source.ts';
import { isNumber } from './numbers.ts';
import type { Row } from './table.ts';

const MARK = /^(?:[#%]+|\/\/)/;

/** Whether a mark starts the row with no space after it, as in a name or in a row that was struck out. */
const isDoubtful = ({ cells }: Row): boolean => cells.length > 1 && /^(?:[#%]+|\/\/)[^\s#%]/.test(cells[0]);

/** `# a note`, but not a header such as `# from,to,rate`. Between spaces, every marked line is one at first sight. */
export function isComment(cells: readonly string[], isSpaced: boolean, isFirst: boolean): boolean {
  if (!MARK.test(cells[0])) return false;
  if (cells.length === 1 || isSpaced) return true;
  return !isFirst && /^([#%]+|\/\/)\s/.test(cells[0]);
}

/**
 * Gives the rows, with the comments that are rows after all: those whose first cell stands elsewhere as a name.
 * Where nothing settles it, the choice is a warning.
 */
export function settleComments(source: Source, rows: Row[], comments: readonly Row[]): Row[] {
  const last = rows.at(-1)?.cells ?? [];
  const isShaped = ({ cells }: Row): boolean =>
    cells.length === last.length && cells.every((cell, at) => at === 0 || isNumber(cell) === isNumber(last[at]));
  const [struck, kept] = [comments, rows].map((some) => some.filter((row) => isDoubtful(row) && isShaped(row)));
  if (struck.length + kept.length === 0) return rows;

  const names = new Set(rows.flatMap(({ cells }) => (MARK.test(cells[0]) ? cells.slice(1) : cells)));
  const isNamed = ({ cells }: Row): boolean => names.has(cells[0]);
  const warn = (row: Row | undefined, code: string, words: string): void => {
    if (row) source.warn(code, `Line ${row.line} starts with ${quote(row.cells[0])}, and ${words}`, [row.cells[0]]);
  };
  const dropped = struck.find((row) => !isNamed(row));
  warn(dropped, 'skipped-comment', 'was passed over as a comment. If that is a name, put it in quotes.');
  const twin = kept.find((row) => !isNamed(row) && names.has(row.cells[0].replace(MARK, '')));
  warn(twin, 'marked-name', 'was read as a row. If it is a comment, put a space after the mark.');
  return [...rows, ...struck.filter(isNamed)].sort((one, other) => one.line - other.line);
}
