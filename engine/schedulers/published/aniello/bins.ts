import { withMargin } from '../../../lib/tolerance.ts';
import { TournamentTree } from '../../../lib/tournament-tree.ts';

/** So many of the least loaded bins are asked before an item counts as fitting in none. */
const BINS_TRIED = 128;

export interface Limit {
  /** By item. */
  readonly demand: ArrayLike<number>;
  /** By bin. */
  readonly capacity: ArrayLike<number>;
}

/** Workers that hold tasks, or nodes that hold workers. */
export class Bins {
  /** By item: its bin, or -1. */
  readonly binOf: Int32Array;
  readonly size: Int32Array;
  /** By item. */
  readonly load: ArrayLike<number>;
  private readonly maxItems: readonly number[];
  private readonly limits: readonly (Limit & { readonly used: Float64Array })[];
  private readonly carried: Float64Array;
  /** The least loaded of the bins with a place for one item, and of those with places for two. */
  private readonly withPlaces: readonly [TournamentTree, TournamentTree];

  constructor(load: ArrayLike<number>, maxItems: readonly number[], limits: readonly Limit[]) {
    const count = maxItems.length;
    this.binOf = new Int32Array(load.length).fill(-1);
    this.size = new Int32Array(count);
    this.maxItems = maxItems;
    this.load = load;
    this.limits = limits.map(({ demand, capacity }) => ({ demand, capacity, used: new Float64Array(count) }));
    this.carried = new Float64Array(count);
    this.withPlaces = [new TournamentTree(count), new TournamentTree(count)];
    for (let bin = 0; bin < count; bin++) this.rank(bin);
  }

  /** Whether the bin could hold the items that are `coming` once those that are `leaving` have left it. */
  admits(bin: number, coming: readonly number[], leaving: readonly number[] = []): boolean {
    let size = this.size[bin] + coming.length;
    for (const item of leaving) if (this.binOf[item] === bin) size--;
    if (size > this.maxItems[bin]) return false;
    for (const { demand, capacity, used } of this.limits) {
      let change = 0;
      for (const item of coming) change += demand[item];
      for (const item of leaving) if (this.binOf[item] === bin) change -= demand[item];
      if (change > 0 && used[bin] + change > withMargin(capacity[bin])) return false;
    }
    return true;
  }

  /** The least loaded bin that admits these one or two items, or -1. */
  lightestFor(items: readonly number[], tries = BINS_TRIED): number {
    return this.withPlaces[items.length - 1].bestWhere((bin) => this.admits(bin, items), tries);
  }

  /** The least loaded bin with a place, whatever its limits. */
  lightest(): number {
    return this.withPlaces[0].best();
  }

  move(item: number, bin: number): void {
    if (this.binOf[item] >= 0) this.book(item, this.binOf[item], -1);
    this.binOf[item] = bin;
    this.book(item, bin, 1);
  }

  private book(item: number, bin: number, change: 1 | -1): void {
    this.size[bin] += change;
    this.carried[bin] = this.size[bin] === 0 ? 0 : this.carried[bin] + change * this.load[item];
    for (const { demand, used } of this.limits) used[bin] += change * demand[item];
    this.rank(bin);
  }

  private rank(bin: number): void {
    const places = this.maxItems[bin] - this.size[bin];
    for (const [more, bins] of this.withPlaces.entries()) bins.set(bin, places > more ? -this.carried[bin] : -Infinity);
  }
}
