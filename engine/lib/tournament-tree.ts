/** Finds the item with the highest key, the lowest index on a tie. An item whose key is -Infinity is absent. */
export class TournamentTree {
  private readonly leaves: number;
  private readonly keys: Float64Array;
  /** A binary tree, with its root at 1, of the winner under each vertex. */
  private readonly winners: Int32Array;

  constructor(count: number) {
    this.leaves = 1 << (32 - Math.clz32(Math.max(1, count - 1)));
    this.keys = new Float64Array(this.leaves).fill(-Infinity);
    this.winners = new Int32Array(2 * this.leaves);
    for (let at = 2 * this.leaves - 1; at > 0; at--)
      this.winners[at] = at >= this.leaves ? at - this.leaves : this.winners[2 * at];
  }

  keyOf(item: number): number {
    return this.keys[item];
  }

  set(item: number, key: number): void {
    const { keys, winners } = this;
    if (keys[item] === key) return;
    keys[item] = key;
    for (let at = (item + this.leaves) >> 1; at > 0; at >>= 1) {
      const left = winners[2 * at];
      const right = winners[2 * at + 1];
      const winner = keys[right] > keys[left] ? right : left;
      if (winner === winners[at] && winner !== item) return;
      winners[at] = winner;
    }
  }

  remove(item: number): void {
    this.set(item, -Infinity);
  }

  /** -1 when no item is present. */
  best(): number {
    return this.keys[this.winners[1]] === -Infinity ? -1 : this.winners[1];
  }

  /** The best item that is accepted, among the `tries` best; -1 when there is none. */
  bestWhere(accepts: (item: number) => boolean, tries: number): number {
    const passedOver: [number, number][] = [];
    let item = this.best();
    while (item >= 0 && !accepts(item)) {
      passedOver.push([item, this.keys[item]]);
      this.remove(item);
      item = passedOver.length < tries ? this.best() : -1;
    }
    for (const [other, key] of passedOver) this.set(other, key);
    return item;
  }
}
