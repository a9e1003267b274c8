import { quantised, type SparseTable, sparseRow } from '../../lib/sparse-table.ts';
import { mbpsOf } from '../../measure/links.ts';
import { type Flow, type Model, NOWHERE, type Traffic } from '../../model/model.ts';
import type { BlocksByLevel } from '../../model/network.ts';
import { listsByTask, shareOf } from '../../model/task-range.ts';
import { stickyLinkShares } from './sticky-links.ts';

/** Is told that what a node sends and receives has changed by these amounts. */
export type LinkListener = (node: number, sent: number, received: number) => void;

interface FlowState {
  readonly flow: Flow;
  readonly mbps: number;
  /** By node: the shares of its senders and receivers. */
  readonly senders: SparseTable;
  readonly receivers: SparseTable;
  /** Of a `sticky` flow: what was last reported, by node. */
  reported: ReadonlyMap<number, readonly [number, number]>;
}

/** Reports how moves change the use of the nodes' links in one snapshot. A task that is nowhere counts as far away. */
export class LinkUse {
  private readonly model: Model;
  private readonly blocks: BlocksByLevel;
  private readonly slotOf: Int32Array;
  private readonly traffic: Traffic;
  private readonly report: LinkListener;
  private readonly pairsOf: number[][];
  private readonly flowsOf: (readonly FlowState[])[];
  private readonly stale = new Set<FlowState>();

  constructor(model: Model, blocks: BlocksByLevel, slotOf: Int32Array, traffic: Traffic, report: LinkListener) {
    this.model = model;
    this.blocks = blocks;
    this.slotOf = slotOf;
    this.traffic = traffic;
    this.report = report;
    const { from, to, count } = traffic.pairs;
    this.pairsOf = Array.from(slotOf, () => []);
    for (let pair = 0; pair < count; pair++) {
      if (from[pair] === to[pair]) continue;
      this.pairsOf[from[pair]].push(pair);
      this.pairsOf[to[pair]].push(pair);
    }
    const states = traffic.flows.map((flow) => ({
      flow,
      mbps: mbpsOf(flow.rate, flow.bytes),
      senders: sparseRow(flow.from.count, model.nodes.count),
      receivers: sparseRow(flow.to.count, model.nodes.count),
      reported: new Map(),
    }));
    this.flowsOf = listsByTask(model.tasks.count, states, ({ flow }) => [flow.from, flow.to]);
  }

  move(task: number, from: number, to: number): void {
    for (const state of this.flowsOf[task]) if (state.flow.routing === 'sticky') this.stale.add(state);
    const fromNode = this.nodeOf(from);
    const toNode = this.nodeOf(to);
    if (fromNode === toNode) return;
    if (fromNode !== NOWHERE) this.count(task, fromNode, -1);
    if (toNode !== NOWHERE) this.count(task, toNode, 1);
  }

  /** Reports the `sticky` flows, in which one move can reroute every sender. */
  flush(): void {
    if (this.stale.size === 0) return;
    for (const state of this.stale) {
      for (const [node, [sent, received]] of state.reported)
        this.report(node, -sent * state.mbps, -received * state.mbps);
      state.reported = stickyLinkShares(state.flow, this.blocks, this.slotOf);
      for (const [node, [sent, received]] of state.reported)
        this.report(node, sent * state.mbps, received * state.mbps);
    }
    this.stale.clear();
  }

  private nodeOf(slot: number): number {
    return slot === NOWHERE ? NOWHERE : this.model.slots.node[slot];
  }

  private count(task: number, node: number, sign: number): void {
    const { from, to, rate, bytes } = this.traffic.pairs;
    let sent = 0;
    let received = 0;
    for (const pair of this.pairsOf[task]) {
      const isSender = from[pair] === task;
      const isKept = this.nodeOf(this.slotOf[isSender ? to[pair] : from[pair]]) === node;
      // A pair that is kept takes the partner's end off the link.
      const change = (isKept ? -sign : sign) * mbpsOf(rate[pair], bytes[pair]);
      if (isSender === isKept) received += change;
      else sent += change;
    }
    for (const { flow, mbps, senders, receivers } of this.flowsOf[task]) {
      if (flow.routing === 'sticky') continue;
      const senderShare = sign * quantised(shareOf(flow.from, task));
      const receiverShare = sign * quantised(shareOf(flow.to, task));
      const keptBefore = keptOf(flow, senders.get(0, node), receivers.get(0, node));
      senders.add(0, node, senderShare);
      receivers.add(0, node, receiverShare);
      const gained = keptOf(flow, senders.get(0, node), receivers.get(0, node)) - keptBefore;
      sent += mbps * (senderShare - gained);
      received += mbps * (receiverShare - gained);
    }
    this.report(node, sent, received);
  }
}

const keptOf = (flow: Flow, senders: number, receivers: number): number =>
  flow.routing === 'local' ? Math.min(senders, receivers) : senders * receivers;
