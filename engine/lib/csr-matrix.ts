/** A sparse matrix: row r holds the entries `start[r]` to `start[r + 1] - 1`. */
export interface CsrMatrix {
  readonly start: Int32Array;
  readonly column: Int32Array;
  readonly value: Float64Array;
}

/** Collects entries in any order, and sums those that fall on one cell. */
export class CsrBuilder {
  private readonly row: Int32Array;
  private readonly column: Int32Array;
  private readonly value: Float64Array;
  private count = 0;

  constructor(mostEntries: number) {
    this.row = new Int32Array(mostEntries);
    this.column = new Int32Array(mostEntries);
    this.value = new Float64Array(mostEntries);
  }

  add(row: number, column: number, value: number): void {
    this.row[this.count] = row;
    this.column[this.count] = column;
    this.value[this.count++] = value;
  }

  build(rows: number, columns: number): CsrMatrix {
    const { row, count } = this;
    const start = new Int32Array(rows + 1);
    for (let entry = 0; entry < count; entry++) start[row[entry] + 1]++;
    for (let r = 0; r < rows; r++) start[r + 1] += start[r];
    const next = start.slice();
    const column = new Int32Array(count);
    const value = new Float64Array(count);
    for (let entry = 0; entry < count; entry++) {
      const at = next[row[entry]]++;
      column[at] = this.column[entry];
      value[at] = this.value[entry];
    }
    return mergeRepeats({ start, column, value }, columns);
  }
}

function mergeRepeats({ start, column, value }: CsrMatrix, columns: number): CsrMatrix {
  const keptAt = new Int32Array(columns).fill(-1);
  let kept = 0;
  for (let row = 0; row + 1 < start.length; row++) {
    const rowStart = kept;
    for (let entry = start[row]; entry < start[row + 1]; entry++) {
      const earlier = keptAt[column[entry]];
      if (earlier >= rowStart) value[earlier] += value[entry];
      else {
        keptAt[column[entry]] = kept;
        column[kept] = column[entry];
        value[kept++] = value[entry];
      }
    }
    start[row] = rowStart;
  }
  start[start.length - 1] = kept;
  return { start, column: column.subarray(0, kept), value: value.subarray(0, kept) };
}

export function transpose({ start, column, value }: CsrMatrix, columns: number): CsrMatrix {
  const builder = new CsrBuilder(column.length);
  for (let row = 0; row + 1 < start.length; row++)
    for (let entry = start[row]; entry < start[row + 1]; entry++) builder.add(column[entry], row, value[entry]);
  return builder.build(columns, start.length - 1);
}

export function rowSums({ start, value }: CsrMatrix): Float64Array {
  const sums = new Float64Array(start.length - 1);
  for (let row = 0; row < sums.length; row++)
    for (let entry = start[row]; entry < start[row + 1]; entry++) sums[row] += value[entry];
  return sums;
}

/** Each row's columns again, repeated in proportion to their values, so that a weighted draw is one look-up. */
export function weightedColumns(rows: CsrMatrix): Int32Array {
  const { start, column, value } = rows;
  const sums = rowSums(rows);
  const drawn = new Int32Array(column.length);
  for (let row = 0; row < sums.length; row++) {
    const last = start[row + 1] - 1;
    const stride = sums[row] / (start[row + 1] - start[row]);
    let source = start[row];
    let ahead = stride / 2;
    for (let entry = start[row]; entry <= last; entry++, ahead += stride) {
      while (source < last && ahead > value[source]) ahead -= value[source++];
      drawn[entry] = column[source];
    }
  }
  return drawn;
}
