import { sum } from 'd3-array';
import type { Flow } from '../model/model.ts';
import { byLevel, LEVEL_COUNT, NODE, RACK, WORKER } from '../model/network.ts';
import { clearShares, type Layout, sumShares } from './layout.ts';
import { rest, routesOf } from './routes.ts';

/** By level: the share of the flow that stays inside one block. */
export function keptShares(layout: Layout, flow: Flow): number[] {
  if (flow.routing !== 'sticky') return byLevel((level) => keptAt(layout, flow, level));
  const { leaving } = routesOf(layout, flow);
  return leaving.map((sent) => Math.max(0, 1 - sum(sent)));
}

function keptAt(layout: Layout, { from, to, routing }: Flow, level: number): number {
  const { senders, receivers } = layout;
  const blockOf = layout.blockOf[level];
  const local = routing === 'local';
  sumShares(senders, blockOf, from);
  sumShares(receivers, blockOf, to);
  let kept = 0;
  for (let task = from.first; task < from.first + from.count; task++) {
    const block = blockOf[task];
    kept += local ? Math.min(senders[block], receivers[block]) : senders[block] * receivers[block];
    senders[block] = 0;
  }
  clearShares(receivers, blockOf, to);
  return 1 - rest(1, kept);
}

/** How many levels a message between two tasks crosses: the index of the lowest level at which they share a block. */
export function levelsCrossed({ blockOf, unplacedBlock }: Layout, from: number, to: number): number {
  if (blockOf[WORKER][from] === blockOf[WORKER][to]) return blockOf[WORKER][from] === unplacedBlock ? LEVEL_COUNT : 0;
  if (blockOf[NODE][from] === blockOf[NODE][to]) return NODE;
  return blockOf[RACK][from] === blockOf[RACK][to] ? RACK : LEVEL_COUNT;
}
