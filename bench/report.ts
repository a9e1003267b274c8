import { cpus } from 'node:os';
import { sum } from 'd3-array';

/** A figure that could not be had is left out. */
export type Row = Record<string, string | number | undefined>;

export function ratio(figure: number | undefined, standard: number | undefined): number | undefined {
  return figure === undefined || !standard ? undefined : figure / standard;
}

/** For each column, over the rows that have a positive figure in it. */
export function geometricMeans(rows: Row[], columns: string[]): Record<string, number | undefined> {
  const meanOf = (column: string): number | undefined => {
    const logs = rows.flatMap(({ [column]: value }) =>
      typeof value === 'number' && value > 0 ? [Math.log(value)] : [],
    );
    return ratio(sum(logs), logs.length);
  };
  return Object.fromEntries(
    columns.map((column) => {
      const mean = meanOf(column);
      return [column, mean === undefined ? undefined : Math.exp(mean)];
    }),
  );
}

/** Prints a Markdown table, or JSON, with the hardware that the figures come from. */
export function print(rows: Row[], asJson: boolean | undefined): void {
  const hardware = `${cpus()[0]?.model.trim()}, ${cpus().length} cores, Node ${process.versions.node}`;
  console.log(asJson ? JSON.stringify({ hardware, rows }) : `${tableOf(rows)}\n\n${hardware}`);
}

function tableOf(rows: Row[]): string {
  const named = new Set(rows.flatMap(Object.keys));
  const columns = [...named].filter((column) => rows.some((row) => row[column] !== undefined));
  const cells = [columns, ...rows.map((row) => columns.map((column) => cellOf(row[column])))];
  const widths = columns.map((_, index) => Math.max(...cells.map((line) => line[index].length)));
  cells.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return cells.map((line) => `| ${line.map((cell, index) => cell.padEnd(widths[index])).join(' | ')} |`).join('\n');
}

function cellOf(value: Row[string]): string {
  if (typeof value !== 'number') return (value ?? '').replaceAll('|', '\\|').replaceAll(/\p{Cc}/gu, ' ');
  if (value >= 100 || Number.isInteger(value)) return Math.round(value).toLocaleString('en');
  return value.toFixed(value >= 10 ? 1 : 3);
}
