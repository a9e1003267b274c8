// Tells a matrix's last row and column of totals from a task, by their numbers as much as by their name.
import { sum } from 'd3-array';
import { isTotal } from '../table/totals.ts';

export type Cell = readonly [row: number, column: number, amount: number];

/** Totals are often of numbers that were rounded afterwards. */
const isNear = (sum: number, total: number): boolean => Math.abs(sum - total) <= 0.005 * total;

export function endsInTotals(cells: readonly Cell[], names: readonly string[]): boolean {
  const last = names.length - 1;
  const [sent, received, lastColumn, lastRow] = Array.from({ length: 4 }, () => new Float64Array(names.length));
  for (const [row, column, amount] of cells) {
    if (column === last) lastColumn[row] = amount;
    else if (row === last) lastRow[column] = amount;
    else {
      sent[row] += amount;
      received[column] += amount;
    }
  }
  const whole = sum(sent);
  const corner = lastColumn[last];
  const addsUp = names
    .slice(0, last)
    .every((_, at) => isNear(sent[at], lastColumn[at]) && isNear(received[at], lastRow[at]));
  // A task may be named `sum`, and then it seldom talks to itself.
  if (isTotal(names[last])) return last > 0 && (addsUp || corner > 0);
  return last > 1 && whole > 0 && addsUp && isNear(whole, corner);
}
