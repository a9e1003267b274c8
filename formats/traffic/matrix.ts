// A square table with a row for each sender and a column for each receiver.
import type { TrafficFileOptions } from '../../schemas/files.ts';
import type { Flow } from '../../schemas/traffic.ts';
import { quote } from '../input/refuse.ts';
import { isBlank, Numbers } from '../table/numbers.ts';
import type { Table } from '../table/table.ts';
import { warnOfTotal } from '../table/totals.ts';
import { flowOf, withIdleTasks } from './amounts.ts';
import { checkFull, type Grid, gridOf, isCross } from './grid.ts';
import { type Cell, endsInTotals } from './margins.ts';

/** The cells that are above 0. */
function cellsOf(table: Table, { names, rows }: Grid, { decimal }: TrafficFileOptions): Cell[] {
  const numbers = Numbers.inColumns(table, decimal, rows, [...names.keys()]);
  const found: Cell[] = [];
  for (const [row, { line, cells, width }] of rows.entries()) {
    checkFull(line, width, names.length);
    cells.forEach((cell, column) => {
      if (/^\D{2}/.test(cell) && isBlank(cell))
        table.source.warn('empty-cells', `Line ${line}: ${quote(cell)} was read as 0.`);
      if (cell === '0' || isBlank(cell) || (row === column && isCross(cell))) return;
      const amount = numbers.read(cell, line, `The rate under ${quote(names[column])}`);
      if (amount > 0) found.push([row, column, amount]);
    });
    table.source.checkRoom(found.length, 'flows');
  }
  return found;
}

export function readMatrix(table: Table, options: TrafficFileOptions): Flow[] {
  const grid = gridOf(table);
  const cells = cellsOf(table, grid, options);
  const names = endsInTotals(cells, grid.names) ? grid.names.slice(0, -1) : grid.names;
  if (names !== grid.names) warnOfTotal(table.source, grid.rows[names.length].line);
  const flows = cells
    .filter(([row, column]) => row < names.length && column < names.length)
    .map(([row, column, amount]) => {
      const [from, to] = grid.isTransposed ? [column, row] : [row, column];
      return flowOf(table.source, options, names[from], names[to], amount);
    });
  return withIdleTasks(flows, names);
}
