import { quantised, type SparseTable, sparseRow } from '../lib/sparse-table.ts';
import { TOLERANCE } from '../lib/tolerance.ts';
import { type Flow, NOWHERE } from '../model/model.ts';
import type { Blocks } from '../model/network.ts';
import { shareOf } from '../model/task-range.ts';

/**
 * Follows one `sticky` flow. A receiver gets, over its share, its block's senders ÷ its block's receivers, plus the strays:
 * the senders whose block has no receiver.
 */
export class FlowSkew {
  readonly flow: Flow;
  private readonly blockOf: Int32Array;
  private readonly maxSkew: number;
  private readonly sent: SparseTable;
  /** By block: 1 + its position in the three arrays below, which list the blocks that hold receivers. */
  private readonly position: SparseTable;
  private readonly blocks: number[] = [];
  private readonly receivers: number[] = [];
  private readonly received: number[] = [];
  private strays = 0;
  private total = 0;
  /** A change in the strays reaches every receiver, so the total waits until it is read. */
  private isStale = false;

  constructor(flow: Flow, blocks: Blocks, maxSkew: number) {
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
    if (from !== NOWHERE) this.shift(this.blockOf[from], -sent, -received);
    if (to !== NOWHERE) this.shift(this.blockOf[to], sent, received);
  }

  excess(): number {
    if (this.isStale) {
      this.total = 0;
      for (let at = 0; at < this.blocks.length; at++) this.total += this.excessAt(at);
      this.isStale = false;
    }
    return this.total > TOLERANCE ? this.total : 0;
  }

  private shift(block: number, sent: number, received: number): void {
    let at = this.position.get(0, block) - 1;
    const sentBefore = this.sent.get(0, block);
    const sentNow = sentBefore + sent;
    const straysBefore = at < 0 ? sentBefore : 0;
    if (at >= 0) this.total -= this.excessAt(at);
    this.sent.add(0, block, sent);
    if (received !== 0) at = this.receive(block, at, received);
    const straysNow = at < 0 ? sentNow : 0;
    if (straysNow !== straysBefore) {
      this.strays += straysNow - straysBefore;
      this.isStale = true;
    }
    if (at >= 0) this.total += this.excessAt(at);
  }

  /** Returns the block's position afterwards, or -1 when its last receiver has left. */
  private receive(block: number, at: number, share: number): number {
    if (at < 0) {
      this.position.add(0, block, this.blocks.push(block));
      this.receivers.push(1);
      return this.received.push(share) - 1;
    }
    this.receivers[at] += Math.sign(share);
    this.received[at] += share;
    if (this.receivers[at] > 0) return at;
    this.position.add(0, this.blocks[this.blocks.length - 1], at + 1 - this.blocks.length);
    this.position.add(0, block, -(at + 1));
    for (const list of [this.blocks, this.receivers, this.received]) {
      list[at] = list[list.length - 1];
      list.pop();
    }
    return -1;
  }

  private excessAt(at: number): number {
    const skew = this.sent.get(0, this.blocks[at]) / this.received[at] + this.strays;
    return skew > this.maxSkew * (1 + TOLERANCE) ? this.receivers[at] * (skew - this.maxSkew) : 0;
  }
}
