import { sum } from 'd3-array';
import { type Flow, type FlowEnd, NOWHERE } from '../../model/model.ts';
import type { BlocksByLevel } from '../../model/network.ts';
import { shareOf, tasksIn } from '../../model/task-range.ts';

/** By node: the shares of a `sticky` flow that leave it and that enter it. */
export function stickyLinkShares(flow: Flow, blocks: BlocksByLevel, slotOf: Int32Array): Map<number, [number, number]> {
  const nodeOf = blocks.node.of;
  const senders = sharesBySlot(flow.from, slotOf);
  const receivers = sharesBySlot(flow.to, slotOf);
  const receiversOfNode = regroup(receivers, nodeOf);
  const homes = flow.within.map((level) => ({
    blockOf: blocks[level].of,
    receivers: regroup(receivers, blocks[level].of),
    senders: new Map<number, number>(),
  }));
  const shares = new Map<number, [number, number]>();
  const add = (node: number, sent: number, received: number): void => {
    const [sentSoFar, receivedSoFar] = shares.get(node) ?? [0, 0];
    shares.set(node, [sentSoFar + sent, receivedSoFar + received]);
  };

  // A sender that is nowhere has no receiver beside it.
  let strays = unplacedShareOf(flow.from, slotOf);
  for (const [slot, share] of senders) {
    const home = homes.find(({ blockOf, receivers }) => receivers.has(blockOf[slot]));
    const atHome = home?.receivers.get(home.blockOf[slot]);
    home?.senders.set(home.blockOf[slot], (home.senders.get(home.blockOf[slot]) ?? 0) + share);
    const onNode = receiversOfNode.get(nodeOf[slot]) ?? 0;
    if (atHome === undefined) strays += share;
    const kept = share * (atHome === undefined ? onNode : Math.min(1, onNode / atHome));
    add(nodeOf[slot], share - kept, -kept);
  }
  for (const [slot, share] of receivers) {
    const fromHome = sum(
      homes,
      (home) => (home.senders.get(home.blockOf[slot]) ?? 0) / (home.receivers.get(home.blockOf[slot]) ?? 1),
    );
    add(nodeOf[slot], 0, share * (fromHome + strays));
  }
  return shares;
}

const unplacedShareOf = (end: FlowEnd, slotOf: Int32Array): number =>
  sum(tasksIn(end), (task) => (slotOf[task] === NOWHERE ? shareOf(end, task) : 0));

function sharesBySlot(end: FlowEnd, slotOf: Int32Array): Map<number, number> {
  const shares = new Map<number, number>();
  for (let task = end.first; task < end.first + end.count; task++) {
    const share = shareOf(end, task);
    if (share > 0 && slotOf[task] !== NOWHERE) shares.set(slotOf[task], (shares.get(slotOf[task]) ?? 0) + share);
  }
  return shares;
}

function regroup(bySlot: ReadonlyMap<number, number>, blockOf: Int32Array): Map<number, number> {
  const byBlock = new Map<number, number>();
  for (const [slot, share] of bySlot) byBlock.set(blockOf[slot], (byBlock.get(blockOf[slot]) ?? 0) + share);
  return byBlock;
}
