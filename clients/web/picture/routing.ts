// Splits a flow into streams, in each of which every sender spreads over all the receivers.
import { group, sum } from 'd3-array';
import type { Flow } from '../../../schemas/traffic.ts';
import type { Arrangement } from './arrangement.ts';

/** One task at one end of a flow. */
export interface Member {
  position: number;
  share: number;
}

/** A pair's part of the flow is `scale` × its two shares. */
export interface Stream {
  senders: readonly Member[];
  receivers: readonly Member[];
  scale: number;
}

type Ends = Omit<Stream, 'scale'>;

const sumOf = (members: readonly Member[]): number => sum(members, ({ share }) => share);

/** For each block that holds senders: those, and its receivers. */
export function byBlock({ senders, receivers }: Ends, blockAt: readonly number[]): Ends[] {
  const blockOf = ({ position }: Member) => blockAt[position];
  const near = group(receivers, blockOf);
  return Array.from(group(senders, blockOf), ([block, here]) => ({
    senders: here,
    receivers: near.get(block) ?? [],
  }));
}

/** `levels` holds, for each level of `within` that is still to try, the block at each position. */
function sticky(ends: Ends, [blockAt, ...levels]: readonly (readonly number[])[]): Stream[] {
  if (!blockAt) return [{ ...ends, scale: 1 }];
  const blocks = byBlock(ends, blockAt).map((block) => ({ ...block, held: sumOf(block.receivers) }));
  const strays = blocks.flatMap(({ senders, held }) => (held > 0 ? [] : senders));
  const atHome = blocks.filter(({ held }) => held > 0).map(({ held, ...block }) => ({ ...block, scale: 1 / held }));
  return [...atHome, ...sticky({ senders: strays, receivers: ends.receivers }, levels)];
}

/** Each level matches what the level below left over. */
function local(ends: Ends, { worker, node, rack }: Arrangement['blocks']): Stream[] {
  const copy = (members: readonly Member[]) => members.map((member) => ({ ...member }));
  const left = { senders: copy(ends.senders), receivers: copy(ends.receivers) };
  const streams: Stream[] = [];
  function match({ senders, receivers }: Ends): void {
    const [offered, wanted] = [sumOf(senders), sumOf(receivers)];
    const matched = Math.min(offered, wanted);
    if (matched < 1e-12) return;
    streams.push({ senders: copy(senders), receivers: copy(receivers), scale: matched / offered / wanted });
    for (const sender of senders) sender.share *= 1 - matched / offered;
    for (const receiver of receivers) receiver.share *= 1 - matched / wanted;
  }
  for (const blockAt of [worker, node, rack]) byBlock(left, blockAt).forEach(match);
  match(left);
  return streams;
}

export function streamsOf({ routing, within = 'worker' }: Flow, ends: Ends, blocks: Arrangement['blocks']): Stream[] {
  if (routing === 'sticky')
    return sticky(
      ends,
      [within].flat().map((level) => blocks[level]),
    );
  return routing === 'local' ? local(ends, blocks) : [{ ...ends, scale: 1 }];
}
