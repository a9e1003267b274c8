// A table as read from a file, before its columns have a meaning.
import type { Source } from '../input/source.ts';

export interface Row {
  readonly line: number;
  /** Trimmed, and without the empty ones at the end. */
  readonly cells: readonly string[];
  /** How many cells it has, with the empty ones at the end. */
  readonly width: number;
}

export interface Table {
  readonly source: Source;
  readonly delimiter: string;
  /** Without blank rows and comments. */
  readonly rows: readonly Row[];
  /** The comment just above the first row, without its mark. It may be the header. */
  readonly caption?: Row;
  /** How many empty columns were taken off its left. */
  readonly margin: number;
}

/** The `delimiter` of a table whose cells are separated by runs of spaces. */
export const SPACES = ' ';
