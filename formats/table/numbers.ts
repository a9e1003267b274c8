// Numbers as people write them. A file's other numbers settle what 1,234 means; where none does, its reader must.
import { LIMITS } from '../../schemas/limits.ts';
import { quote, unreadableAt } from '../input/refuse.ts';
import { type Row, SPACES, type Table } from './table.ts';

export type Mark = 'point' | 'comma';

const SPELLINGS = {
  point: /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  comma: /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?|,\d+)(?:e[+-]?\d+)?$/i,
};

/** NaN where the text is no number under that mark. */
function valueUnder(mark: Mark, text: string): number {
  const plain = text.normalize('NFKC').replaceAll('’', "'").replaceAll('−', '-').replace(/^'/, '');
  if (!SPELLINGS[mark].test(plain)) return NaN;
  return Number(mark === 'point' ? plain.replace(/[, ']/g, '') : plain.replace(/[. ']/g, '').replace(',', '.'));
}

export const isNumber = (text = ''): boolean =>
  /^\d+$/.test(text) || !Number.isNaN(valueUnder('point', text)) || !Number.isNaN(valueUnder('comma', text));

/** What stands in a cell that has no value. */
export const isBlank = (text = ''): boolean => /^(|[-–—]|n\/?a|null|none|nan|\\N)$/i.test(text);

export const isSpreadsheetError = (text: string): boolean =>
  /^(#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|SPILL!|ERROR!)|Err:5\d\d)$/.test(text);

/** `16 GB` as `16` and `GB`. */
export function splitUnit(text: string): [amount: string, unit: string] {
  const end = text.search(/\p{Nd}\P{Nd}*$/u) + 1;
  return [text.slice(0, end), text.slice(end).trim()];
}

export class Numbers {
  readonly #table: Table;
  readonly #given: Mark | undefined;
  readonly #cells: () => Iterable<string>;
  #shown: Set<Mark> | undefined;

  /** `cells` lists every cell that holds a number. It is walked only if one of them is ambiguous. */
  constructor(table: Table, given: Mark | undefined, cells: () => Iterable<string>) {
    this.#table = table;
    this.#given = given;
    this.#cells = cells;
  }

  static inColumns(table: Table, given: Mark | undefined, rows: readonly Row[], columns: readonly number[]): Numbers {
    return new Numbers(table, given, function* () {
      for (const { cells } of rows) for (const column of columns) yield splitUnit(cells[column] ?? '')[0];
    });
  }

  /** A number from 0 up. `what` names it in a message. */
  read(text: string, line: number, what: string): number {
    const value = /^\d+$/.test(text) ? Number(text) : this.#value(text, line);
    if (Number.isNaN(value)) {
      const mark = this.#given && isNumber(text) ? ` with a decimal ${this.#given}` : '';
      const found = text === '' ? 'is missing' : `is ${quote(text)}, which is not a number${mark}`;
      throw unreadableAt(line, `${what} ${found}. Write a plain number, such as 1200 or 0.5.`);
    }
    if (value < 0 || value > LIMITS.magnitude)
      throw unreadableAt(line, `${what} is ${quote(text)}. It must be from 0 to ${LIMITS.magnitude.toExponential()}.`);
    return Math.abs(value);
  }

  #value(text: string, line: number): number {
    if (this.#given) return valueUnder(this.#given, text);
    const values = { point: valueUnder('point', text), comma: valueUnder('comma', text) };
    if (Number.isNaN(values.point)) return values.comma;
    if (Number.isNaN(values.comma) || values.point === values.comma) return values.point;
    this.#shown ??= this.#marksShown();
    if (this.#shown.size === 1) return values[this.#shown.has('point') ? 'point' : 'comma'];
    const { delimiter, source } = this.#table;
    const doubt = `${quote(text)} is ${values.point} with a decimal point and ${values.comma} with a decimal comma.`;
    // Where the decimal mark is a comma, cells are parted by something else.
    if (this.#shown.size > 0 || !text.includes('.') || (delimiter !== ',' && delimiter !== SPACES))
      throw unreadableAt(line, `${doubt} Set the option \`decimal\` to point or comma.`);
    source.warn(
      'assumed-decimal-point',
      `Line ${line}: ${doubt} The point was taken; the option \`decimal\` says which.`,
    );
    return values.point;
  }

  #marksShown(): Set<Mark> {
    const shown = new Set<Mark>();
    for (const text of this.#cells()) {
      if (!/[.,]/.test(text)) continue;
      const [mark, other] = (['point', 'comma'] as const).filter((each) => !Number.isNaN(valueUnder(each, text)));
      if (mark && !other) shown.add(mark);
    }
    return shown;
  }
}
