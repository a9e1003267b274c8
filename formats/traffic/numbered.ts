// What METIS graphs and Matrix Market files share: lines of numbers about tasks that are counted from 1.
import { LIMITS } from '../../schemas/limits.ts';
import { quote, unreadableAt } from '../input/refuse.ts';
import type { Line } from '../input/source.ts';

export function numbersIn({ number, text }: Line): number[] {
  return (text.match(/\S+/g) ?? []).map((word) => {
    // Fortran writes exponents with a D.
    const value = /^[+-]?(\d+(\.\d*)?|\.\d+)([ed][+-]?\d+)?$/i.test(word) ? Number(word.replace(/d/i, 'e')) : NaN;
    if (Math.abs(value) <= LIMITS.magnitude) return value;
    throw unreadableAt(
      number,
      `${quote(word)} is not a number up to ${LIMITS.magnitude.toExponential()}, with a decimal point if any.`,
    );
  });
}

export const isWhole = (value: number): boolean => Number.isInteger(value) && value >= 0;

/** Tasks are named from 0, as MPI ranks and the lines of a partition file are. */
export const taskNames = (count: number): string[] => Array.from({ length: count }, (_, task) => String(task));

export function indexOf(position: number, count: number, line: number): number {
  if (Number.isInteger(position) && position >= 1 && position <= count) return position - 1;
  throw unreadableAt(line, `${position} is not a position from 1 to ${count}. This format counts from 1.`);
}
