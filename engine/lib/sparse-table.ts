const DENSE_CELLS = 1 << 17;
/** The most cells to keep as plain arrays in a table of which there may be thousands, such as one for each rule. */
export const SMALL_TABLE = 1024;
const QUANTUM = 1 / 0x4000000000000;

/** A share rounded so that sums of such shares are exact, and a cell from which all are taken again is exactly 0. */
export const quantised = (share: number): number =>
  share > 0 ? Math.max(1, Math.round(share / QUANTUM)) * QUANTUM : 0;

/**
 * A number for each row and block. Rows are plain arrays while the table is small. Beyond that, a row that can touch
 * few blocks is a hash table with linear probing, so that memory grows with the tasks and not with rows × blocks.
 */
export class SparseTable {
  private readonly base: Int32Array;
  /** By row: 0 for a plain array, else the size of its hash table less 1. */
  private readonly mask: Int32Array;
  /** Block + 1, or 0 in a free cell. */
  private readonly keys: Int32Array;
  private readonly values: Float64Array;

  /** `mostEntries` is, by row, how many blocks can be other than 0 at once. Add only whole or `quantised` amounts. */
  constructor(mostEntries: ArrayLike<number>, blocks: number, denseCells: number = DENSE_CELLS) {
    const rows = mostEntries.length;
    const allDense = rows * blocks <= denseCells;
    this.base = new Int32Array(rows);
    this.mask = new Int32Array(rows);
    let cells = 0;
    for (let row = 0; row < rows; row++) {
      const size = 1 << (33 - Math.clz32(mostEntries[row]));
      const dense = allDense || size >= blocks;
      this.base[row] = cells;
      this.mask[row] = dense ? 0 : size - 1;
      cells += dense ? blocks : size;
    }
    this.keys = new Int32Array(allDense ? 0 : cells);
    this.values = new Float64Array(cells);
  }

  get(row: number, block: number): number {
    return this.values[this.mask[row] === 0 ? this.base[row] + block : this.probe(row, block)];
  }

  add(row: number, block: number, amount: number): void {
    if (this.mask[row] === 0) {
      this.values[this.base[row] + block] += amount;
      return;
    }
    const cell = this.probe(row, block);
    this.keys[cell] = block + 1;
    this.values[cell] += amount;
    if (this.values[cell] === 0) this.free(row, cell);
  }

  clear(): void {
    this.keys.fill(0);
    this.values.fill(0);
  }

  private probe(row: number, block: number): number {
    const base = this.base[row];
    const mask = this.mask[row];
    let at = hash(block) & mask;
    while (this.keys[base + at] !== 0 && this.keys[base + at] !== block + 1) at = (at + 1) & mask;
    return base + at;
  }

  /** Shifts later entries back, so that no probe stops early at the gap. */
  private free(row: number, cell: number): void {
    const { keys, values } = this;
    const base = this.base[row];
    const mask = this.mask[row];
    let gap = cell - base;
    for (let at = (gap + 1) & mask; keys[base + at] !== 0; at = (at + 1) & mask) {
      if (((at - hash(keys[base + at] - 1)) & mask) < ((at - gap) & mask)) continue;
      keys[base + gap] = keys[base + at];
      values[base + gap] = values[base + at];
      gap = at;
    }
    keys[base + gap] = 0;
    values[base + gap] = 0;
  }
}

const hash = (block: number): number => Math.imul(block, 0x9e3779b1) >>> 12;

/** A table of one row. */
export const sparseRow = (mostEntries: number, blocks: number): SparseTable =>
  new SparseTable([mostEntries], blocks, SMALL_TABLE);
