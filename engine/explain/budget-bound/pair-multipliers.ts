import { type CsrMatrix, rowSums } from '../../lib/csr-matrix.ts';
import type { BlockTree, Earnings } from './block-tree.ts';

/** An edge is split in this many parts, so that a clamped byte holds one end's part and keeps it in range. */
const PARTS = 255;
/** The places that an edge tells apart at one tier, as one end sees them. */
const OWN_HOME = 0;
const OTHER_HOME = 1;
const THIRD_PLACE = 2;
const PLACES = 3;

/**
 * Multipliers for the traffic between two tasks. An edge is kept only in a block that holds both ends, so any split of its
 * weight between the two covers it. The split may differ between the home of each end and all other blocks.
 */
export class PairMultipliers {
  private readonly graph: CsrMatrix;
  private readonly home: Int32Array;
  private readonly partCosts: Float64Array;
  /** By edge end, tier and place: that end's part. The two ends always hold complements, since they step alike. */
  private readonly parts: Uint8ClampedArray;

  /** `graph` lists each edge under both of its tasks. */
  constructor(graph: CsrMatrix, { tiers, home }: BlockTree) {
    const { start, column } = graph;
    this.graph = graph;
    this.home = home;
    this.partCosts = Float64Array.from(tiers, ({ cost }) => cost / PARTS);
    this.parts = new Uint8ClampedArray(column.length * tiers.length * PLACES);
    const degree = rowSums(graph);
    // At first a task earns a whole edge for joining its partner, and the quieter end earns more for going elsewhere.
    for (let task = 0, at = 0; task < degree.length; task++)
      for (let edge = start[task]; edge < start[task + 1]; edge++) {
        const other = column[edge];
        const ofFirst = Math.round((PARTS * degree[Math.max(task, other)]) / (degree[task] + degree[other])) || 0;
        const part = task < other ? ofFirst : PARTS - ofFirst;
        for (let tier = 0; tier < tiers.length; tier++, at += PLACES) {
          this.parts[at + OWN_HOME] = home[task * tiers.length + tier] === home[other * tiers.length + tier] ? part : 0;
          this.parts[at + OTHER_HOME] = PARTS;
          this.parts[at + THIRD_PLACE] = part;
        }
      }
  }

  /**
   * Takes a subgradient step on the task's parts, and adds what it then earns. Every task must take the same step from
   * the same `position`, which is laid out like `home`.
   */
  stepAndOffer(task: number, position: Int32Array, step: number, earnings: Earnings): void {
    const { home, parts, partCosts } = this;
    const { start, column, value } = this.graph;
    const tiers = partCosts.length;
    const shift = Math.ceil(step * PARTS);
    for (let tier = 0; tier < tiers; tier++) {
      const own = home[task * tiers + tier];
      const mine = position[task * tiers + tier];
      let anywhere = 0;
      let atHome = 0;
      for (let edge = start[task], end = start[task + 1]; edge < end; edge++) {
        const at = (edge * tiers + tier) * PLACES;
        const other = home[column[edge] * tiers + tier];
        const theirs = position[column[edge] * tiers + tier];
        const myPlace = mine === own ? OWN_HOME : mine === other ? OTHER_HOME : THIRD_PLACE;
        const theirPlace = theirs === own ? OWN_HOME : theirs === other ? OTHER_HOME : THIRD_PLACE;
        if (myPlace !== theirPlace) {
          parts[at + myPlace] -= shift;
          parts[at + theirPlace] += shift;
        }
        const unit = value[edge] * partCosts[tier];
        const third = parts[at + THIRD_PLACE];
        anywhere += unit * third;
        atHome += unit * (parts[at + OWN_HOME] - third);
        if (other >= 0 && other !== own) earnings.add(other, unit * (parts[at + OTHER_HOME] - third));
      }
      earnings.anywhere += anywhere;
      if (own >= 0) earnings.add(own, atHome);
    }
  }
}
