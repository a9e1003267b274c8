/** Union-find over the numbers below `count`, with path halving. */
export class DisjointSets {
  private readonly parent: Int32Array;

  constructor(count: number) {
    this.parent = new Int32Array(count).map((_, item) => item);
  }

  /** The item that stands for this one's set. */
  find(item: number): number {
    const { parent } = this;
    let root = item;
    while (parent[root] !== root) root = parent[root] = parent[parent[root]];
    return root;
  }

  /** The first one's representative stands for both sets. */
  join(one: number, other: number): void {
    this.parent[this.find(other)] = this.find(one);
  }
}
