// Matrix Market's coordinate and array forms. A row is a sender, and a column a receiver.
import type { TrafficFileOptions } from '../../schemas/files.ts';
import type { Flow } from '../../schemas/traffic.ts';
import { checkCount, unreadable, unreadableAt } from '../input/refuse.ts';
import type { Line, Source } from '../input/source.ts';
import { flowOf, withIdleTasks } from './amounts.ts';
import { indexOf, isWhole, numbersIn, taskNames } from './numbered.ts';

const BANNER =
  /^%+\s*matrixmarket\s+matrix\s+(coordinate|array)\s+(real|double|integer|pattern|complex)\s+(general|symmetric|skew-symmetric|hermitian)\b/;

interface Shape {
  readonly isDense: boolean;
  /** How many numbers make one value. */
  readonly parts: number;
  readonly symmetry: string;
}

type Entry = readonly [row: number, column: number, value: number];

function shapeOf(source: Source): Shape {
  for (const { number, text } of source.lines()) {
    if (!text) continue;
    const [, layout, field, symmetry] = BANNER.exec(text.toLowerCase()) ?? [];
    const parts = field === 'pattern' ? 0 : field === 'complex' ? 2 : 1;
    if (layout === 'coordinate' || (layout && parts > 0)) return { isDense: layout === 'array', parts, symmetry };
    throw unreadableAt(
      number,
      'The file must start with a line such as %%MatrixMarket matrix coordinate real general.',
    );
  }
  throw unreadable('The file is empty.');
}

function* dataLines(source: Source): Generator<Line> {
  for (const line of source.lines()) if (line.text && !/^[%#]/.test(line.text)) yield line;
}

function sizeOf(line: Line | undefined, { isDense, symmetry }: Shape): { order: number; entries: number } {
  if (!line) throw unreadable("The file ends before the line that gives the matrix's size.");
  const numbers = numbersIn(line);
  const [order, columns, entries] = numbers;
  if (numbers.length !== (isDense ? 2 : 3) || !numbers.every(isWhole))
    throw unreadableAt(line.number, `This line must count the rows and columns${isDense ? '' : ', then the entries'}.`);
  if (order !== columns)
    throw unreadableAt(line.number, `The matrix is ${order} by ${columns}. Traffic needs a square one.`);
  checkCount(order, 'tasks');
  if (!isDense) return { order, entries };
  const diagonal = symmetry === 'skew-symmetric' ? 0 : order;
  return { order, entries: symmetry === 'general' ? order * order : (order * (order - 1)) / 2 + diagonal };
}

/** An array lists its cells column by column, and a symmetric one only its lower triangle. */
function* densePositions(order: number, { symmetry }: Shape): Generator<[number, number]> {
  for (let column = 0; column < order; column++) {
    const top = symmetry === 'general' ? 0 : column + Number(symmetry === 'skew-symmetric');
    for (let row = top; row < order; row++) yield [row, column];
  }
}

function entryOf(line: Line, order: number, { parts }: Shape, position?: readonly [number, number]): Entry {
  const numbers = numbersIn(line);
  const width = parts + (position ? 0 : 2);
  if (numbers.length !== width)
    throw unreadableAt(line.number, `It has ${numbers.length} numbers, and an entry has ${width}.`);
  const [row, column] = position ?? numbers.slice(0, 2).map((each) => indexOf(each, order, line.number));
  const [real = 1, imaginary] = numbers.slice(width - parts);
  return [row, column, imaginary === undefined ? real : Math.sqrt(real * real + imaginary * imaginary)];
}

export function readMatrixMarket(source: Source, options: TrafficFileOptions): Flow[] {
  const shape = shapeOf(source);
  const lines = dataLines(source);
  const sizeLine: Line = lines.next().value;
  const { order, entries } = sizeOf(sizeLine, shape);
  const names = taskNames(order);
  const positions = shape.isDense ? densePositions(order, shape) : undefined;
  const flows: Flow[] = [];
  let count = 0;
  for (const line of lines) {
    if (++count > entries) throw unreadableAt(line.number, `Line ${sizeLine.number} counts only ${entries} entries.`);
    const [row, column, value] = entryOf(line, order, shape, positions?.next().value);
    if (value === 0) continue;
    if (value < 0 || shape.parts === 2)
      source.warn(
        'magnitudes',
        `Line ${line.number} has a negative or complex value. Such values count by their size.`,
      );
    flows.push(flowOf(source, options, names[row], names[column], Math.abs(value)));
    if (shape.symmetry !== 'general' && row !== column)
      flows.push(flowOf(source, options, names[column], names[row], Math.abs(value)));
    source.checkRoom(flows.length, 'flows');
  }
  if (count < entries)
    throw unreadableAt(sizeLine.number, `It counts ${entries} entries, but the file has ${count}. Is it cut short?`);
  return withIdleTasks(flows, names);
}
