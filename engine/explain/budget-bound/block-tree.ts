import { type Current, type Model, NOWHERE } from '../../model/model.ts';
import { blockCountOf, blocksOf, LEVELS, nodesWithSlots } from '../../model/network.ts';

/** Stands for a block that is not named: any that a term has no multiplier of its own for. */
export const ELSEWHERE = -1;
/** The home of a task whose move is forced. */
export const NO_HOME = -2;

/**
 * The levels at which a move can change the cost, as the tiers of a tree whose blocks are numbered throughout. A level
 * that costs nothing or has one block is left out, and levels with the same blocks are one tier.
 */
export interface BlockTree {
  /** By tier, from the smallest blocks up: the level that it stands for, and what leaving one of its blocks costs. */
  readonly tiers: readonly { readonly level: number; readonly cost: number }[];
  /** By block: its tier, and the block that holds it or ELSEWHERE. */
  readonly tierOf: Uint8Array;
  readonly parent: Int32Array;
  /** At `task * tiers.length + tier`: the block that the task is in now, or NO_HOME. */
  readonly home: Int32Array;
}

export function blockTreeOf(model: Model, current: Current): BlockTree {
  const blocks = blocksOf(model);
  const nodes = nodesWithSlots(model);
  const tiers: { level: number; cost: number; inUse: number; first: number; of: Int32Array }[] = [];
  let count = 0;
  for (const [level, name] of LEVELS.entries()) {
    const [cost, inUse, below] = [model.levelCosts[level], blockCountOf(model, nodes, name), tiers.at(-1)];
    if (cost === 0 || inUse < 2) continue;
    if (below?.inUse === inUse) below.cost += cost;
    else {
      tiers.push({ level, cost, inUse, first: count, of: blocks[name].of });
      count += blocks[name].count;
    }
  }
  const tierOf = new Uint8Array(count);
  const parent = new Int32Array(count).fill(ELSEWHERE);
  const home = new Int32Array(model.tasks.count * tiers.length).fill(NO_HOME);
  for (const [tier, { first, of }] of tiers.entries()) {
    const above = tiers[tier + 1];
    tierOf.fill(tier, first);
    if (above) for (let slot = 0; slot < of.length; slot++) parent[first + of[slot]] = above.first + above.of[slot];
    current.slotOf.forEach((slot, task) => {
      if (slot !== NOWHERE && !current.forced[task]) home[task * tiers.length + tier] = first + of[slot];
    });
  }
  return { tiers, tierOf, parent, home };
}

/** What one task earns at each place: the sum of its multipliers in the blocks on the way from there to the root. */
export class Earnings {
  /** What it earns wherever it is. */
  anywhere = 0;
  /** What it earns on top if it moves. */
  ifMoved = 0;
  /** After `bestMove`: where to. */
  destination = ELSEWHERE;
  private readonly parent: Int32Array;
  private readonly inBlock: Float64Array;
  private readonly isListed: Uint8Array;
  private readonly listed: Int32Array;
  private count = 0;

  constructor({ parent }: BlockTree) {
    this.parent = parent;
    this.inBlock = new Float64Array(parent.length);
    this.isListed = new Uint8Array(parent.length);
    this.listed = new Int32Array(parent.length);
  }

  clear(): void {
    const { inBlock, isListed, listed } = this;
    for (let i = 0; i < this.count; i++) inBlock[listed[i]] = isListed[listed[i]] = 0;
    this.anywhere = this.ifMoved = this.count = 0;
  }

  /** It earns this much more in the block than elsewhere. */
  add(block: number, amount: number): void {
    this.inBlock[block] += amount;
    if (this.isListed[block]) return;
    this.isListed[block] = 1;
    this.listed[this.count++] = block;
  }

  at(block: number): number {
    let earned = this.anywhere;
    for (let within = block; within >= 0; within = this.parent[within]) earned += this.inBlock[within];
    return earned;
  }

  /** The most that it earns away from `home`, where it pays `size` times a block's `multiplier`, which is never negative. */
  bestMove(home: number, size: number, multiplier: Float64Array): number {
    let best = this.anywhere;
    this.destination = ELSEWHERE;
    for (let i = 0; i < this.count; i++) {
      const block = this.listed[i];
      const earned = this.at(block) - size * multiplier[block];
      if (earned <= best || block === home) continue;
      best = earned;
      this.destination = block;
    }
    return best + this.ifMoved;
  }
}
