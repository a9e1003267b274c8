const ALWAYS_DENSE = 1024;

/** A number for each block. Thousands of small rules on thousands of nodes cannot each have an array, so those get a map. */
export class BlockSums {
  private readonly dense: Float64Array | null;
  private readonly sparse: Map<number, number> | null;

  /** At most `members` blocks are other than 0 at a time. */
  constructor(blocks: number, members: number) {
    const isDense = blocks <= Math.max(ALWAYS_DENSE, 16 * members);
    this.dense = isDense ? new Float64Array(blocks) : null;
    this.sparse = isDense ? null : new Map();
  }

  get(block: number): number {
    return this.dense ? this.dense[block] : (this.sparse?.get(block) ?? 0);
  }

  set(block: number, value: number): void {
    if (this.dense) this.dense[block] = value;
    else if (value === 0) this.sparse?.delete(block);
    else this.sparse?.set(block, value);
  }

  /** Returns the new sum. */
  add(block: number, amount: number): number {
    const sum = this.get(block) + amount;
    this.set(block, sum);
    return sum;
  }
}
