import { quantised, type SparseTable, sparseRow } from '../lib/sparse-table.ts';
import { TOLERANCE } from '../lib/tolerance.ts';
import { type Flow, NOWHERE } from '../model/model.ts';
import type { BlocksByLevel } from '../model/network.ts';
import { shareOf } from '../model/task-range.ts';

/** A later level of `within`. Its senders are those that found no receiver at the levels before it. */
interface Fallback {
  readonly blockOf: Int32Array;
  readonly sent: SparseTable;
  readonly received: SparseTable;
}

/**
 * Follows one `sticky` flow. A receiver gets, over its share, its block's senders ÷ its block's receivers at each level
 * of `within`, plus the strays: the senders that find no receiver at any.
 */
export class FlowSkew {
  readonly flow: Flow;
  private readonly blockOf: Int32Array;
  private readonly fallbacks: readonly Fallback[];
  private readonly maxSkew: number;
  private readonly sent: SparseTable;
  /** By block: 1 + its position in the four arrays below, which list the blocks that hold receivers. */
  private readonly position: SparseTable;
  private readonly blocks: number[] = [];
  /** Any slot of the block. */
  private readonly slots: number[] = [];
  private readonly receivers: number[] = [];
  private readonly received: number[] = [];
  private strays = 0;
  private total = 0;
  /** A change in the strays reaches every receiver, so the total waits until it is read. */
  private isStale = false;

  constructor(flow: Flow, levels: BlocksByLevel, maxSkew: number) {
    const [blocks, ...later] = flow.within.map((level) => levels[level]);
    this.fallbacks = later.map(({ of, count }) => ({
      blockOf: of,
      sent: sparseRow(flow.from.count, count),
      received: sparseRow(flow.to.count, count),
    }));
    this.flow = flow;
    this.blockOf = blocks.of;
    this.maxSkew = maxSkew;
    this.sent = sparseRow(flow.from.count, blocks.count);
    this.position = sparseRow(flow.to.count, blocks.count);
  }

  move(task: number, from: number, to: number): void {
    if (from !== NOWHERE && to !== NOWHERE && this.blockOf[from] === this.blockOf[to]) return;
    const sent = quantised(shareOf(this.flow.from, task));
    const received = quantised(shareOf(this.flow.to, task));
    if (from !== NOWHERE) this.shift(from, -sent, -received);
    if (to !== NOWHERE) this.shift(to, sent, received);
  }

  excess(): number {
    if (this.isStale) {
      this.total = 0;
      for (let at = 0; at < this.blocks.length; at++) this.total += this.excessAt(at);
      this.isStale = false;
    }
    return this.total > TOLERANCE ? this.total : 0;
  }

  private shift(slot: number, sent: number, received: number): void {
    const block = this.blockOf[slot];
    let at = this.position.get(0, block) - 1;
    const sentBefore = this.sent.get(0, block);
    const sentNow = sentBefore + sent;
    const straysBefore = at < 0 ? sentBefore : 0;
    if (at >= 0) this.total -= this.excessAt(at);
    this.sent.add(0, block, sent);
    if (received !== 0) at = this.receive(slot, at, received);
    const straysNow = at < 0 ? sentNow : 0;
    if (straysNow !== straysBefore || (received !== 0 && this.fallbacks.length > 0)) {
      this.passOn(slot, straysNow - straysBefore, received);
      this.isStale = true;
    }
    if (at >= 0) this.total += this.excessAt(at);
  }

  /** Hands a change in the senders that have no receiver in their first block to each later level in turn. */
  private passOn(slot: number, unmatched: number, received: number): void {
    let change = unmatched;
    for (const fallback of this.fallbacks) {
      const block = fallback.blockOf[slot];
      const before = unmatchedIn(fallback, block);
      fallback.sent.add(0, block, change);
      fallback.received.add(0, block, received);
      change = unmatchedIn(fallback, block) - before;
    }
    this.strays += change;
  }

  /** Returns the block's position afterwards, or -1 when its last receiver has left. */
  private receive(slot: number, at: number, share: number): number {
    const block = this.blockOf[slot];
    if (at < 0) {
      this.position.add(0, block, this.blocks.push(block));
      this.slots.push(slot);
      this.receivers.push(1);
      return this.received.push(share) - 1;
    }
    this.receivers[at] += Math.sign(share);
    this.received[at] += share;
    if (this.receivers[at] > 0) return at;
    this.position.add(0, this.blocks[this.blocks.length - 1], at + 1 - this.blocks.length);
    this.position.add(0, block, -(at + 1));
    for (const list of [this.blocks, this.slots, this.receivers, this.received]) {
      list[at] = list[list.length - 1];
      list.pop();
    }
    return -1;
  }

  private excessAt(at: number): number {
    let skew = this.sent.get(0, this.blocks[at]) / this.received[at] + this.strays;
    for (const { blockOf, sent, received } of this.fallbacks)
      skew += sent.get(0, blockOf[this.slots[at]]) / received.get(0, blockOf[this.slots[at]]);
    return skew > this.maxSkew * (1 + TOLERANCE) ? this.receivers[at] * (skew - this.maxSkew) : 0;
  }
}

const unmatchedIn = ({ sent, received }: Fallback, block: number): number =>
  received.get(0, block) > 0 ? 0 : sent.get(0, block);
