/** A binary max-heap of the numbers below `capacity`, whose keys can change. */
export class IndexedHeap {
  size = 0;
  private readonly items: Int32Array;
  private readonly keys: Float64Array;
  /** By item: its position, from 1, or 0 when it is absent. */
  private readonly positions: Int32Array;

  constructor(capacity: number) {
    this.items = new Int32Array(capacity + 2);
    this.keys = new Float64Array(capacity + 2);
    this.positions = new Int32Array(capacity);
  }

  get top(): number {
    return this.items[1];
  }

  get topKey(): number {
    return this.keys[1];
  }

  has(item: number): boolean {
    return this.positions[item] !== 0;
  }

  keyOf(item: number): number {
    return this.keys[this.positions[item]];
  }

  /** Adds the item, or changes its key. */
  set(item: number, key: number): void {
    const position = this.positions[item];
    if (position === 0) this.rise(++this.size, item, key);
    else if (key >= this.keys[position]) this.rise(position, item, key);
    else this.sink(position, item, key);
  }

  pop(): number {
    const top = this.items[1];
    const last = this.size--;
    this.sink(1, this.items[last], this.keys[last]);
    this.positions[top] = 0;
    return top;
  }

  clear(): void {
    for (; this.size > 0; this.size--) this.positions[this.items[this.size]] = 0;
  }

  /** The item passes its equals, so that a search carries on where it last was. */
  private rise(start: number, item: number, key: number): void {
    const { items, keys, positions } = this;
    let position = start;
    for (let parent = position >> 1; parent > 0 && keys[parent] <= key; parent >>= 1) {
      keys[position] = keys[parent];
      items[position] = items[parent];
      positions[items[parent]] = position;
      position = parent;
    }
    keys[position] = key;
    items[position] = item;
    positions[item] = position;
  }

  private sink(start: number, item: number, key: number): void {
    const { items, keys, positions, size } = this;
    let position = start;
    for (let child = 2 * position; child <= size; child *= 2) {
      if (child < size && keys[child + 1] > keys[child]) child++;
      if (keys[child] <= key) break;
      keys[position] = keys[child];
      items[position] = items[child];
      positions[items[child]] = position;
      position = child;
    }
    keys[position] = key;
    items[position] = item;
    positions[item] = position;
  }
}
