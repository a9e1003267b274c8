/** The fractional knapsack problem, solved in linear time by quickselect on the break item (Balas and Zemel). */
export class Knapsack {
  private readonly density: Float64Array;
  private readonly size: Float64Array;
  private count = 0;

  constructor(mostItems: number) {
    this.density = new Float64Array(mostItems);
    this.size = new Float64Array(mostItems);
  }

  clear(): void {
    this.count = 0;
  }

  /** Items that take no room or have no value cannot set the multiplier, and are left out. */
  add(value: number, size: number): void {
    if (value <= 0 || size <= 0) return;
    this.density[this.count] = value / size;
    this.size[this.count++] = size;
  }

  /** The value for each unit of size of the best item that does not wholly fit; 0 when all do. */
  multiplier(room: number): number {
    const { density, size } = this;
    let open = this.count;
    let left = room;
    while (open > 0) {
      const pivot = density[open >> 1];
      let above = 0;
      let level = 0;
      for (let i = 0; i < open; i++) {
        if (density[i] > pivot) above += size[i];
        else if (density[i] === pivot) level += size[i];
      }
      if (above <= left && above + level > left) return pivot;
      const better = above > left;
      if (!better) left -= above + level;
      const end = open;
      open = 0;
      for (let i = 0; i < end; i++) if (better ? density[i] > pivot : density[i] < pivot) this.swap(i, open++);
    }
    return 0;
  }

  /** The least value that must stay outside. */
  leftOut(room: number): number {
    const multiplier = this.multiplier(room);
    let covered = 0;
    for (let i = 0; i < this.count; i++) covered += Math.min(this.density[i], multiplier) * this.size[i];
    return covered > multiplier * room && covered < Infinity ? covered - multiplier * room : 0;
  }

  private swap(i: number, j: number): void {
    const { density, size } = this;
    const itsDensity = density[i];
    const itsSize = size[i];
    density[i] = density[j];
    size[i] = size[j];
    density[j] = itsDensity;
    size[j] = itsSize;
  }
}
