import { sum } from 'd3-array';
import type { Flow, FlowEnd } from '../../model/model.ts';
import { overlap, shareOf } from '../../model/task-range.ts';
import { Knapsack } from './knapsack.ts';

/** One end of a flow, with the sizes of its tasks under one limit. */
export interface SizedEnd {
  readonly tasks: FlowEnd;
  readonly total: number;
  readonly least: number;
  readonly most: number;
  /** The least size for each unit of share: tasks with a share x of the flow have a size of x × `bulk` or more. */
  readonly bulk: number;
}

/** A flow with several tasks at one end or both, with the size of each task under one limit. */
export interface WideFlow {
  readonly flow: Flow;
  readonly from: SizedEnd;
  readonly to: SizedEnd;
  readonly size: Float64Array;
}

function endOf(tasks: FlowEnd, size: Float64Array): SizedEnd {
  let total = 0;
  let least = Infinity;
  let most = 0;
  let bulk = Infinity;
  for (let i = 0; i < tasks.count; i++) {
    const taken = size[tasks.first + i];
    total += taken;
    if (taken < least) least = taken;
    if (taken > most) most = taken;
    if (tasks.shares && tasks.shares[i] > 0) bulk = Math.min(bulk, taken / tasks.shares[i]);
  }
  return { tasks, total, least, most, bulk: tasks.shares ? bulk : least * tasks.count };
}

export function sizedFlows(flows: readonly Flow[], size: Float64Array): WideFlow[] {
  const evenEnds = new Map<number, SizedEnd>();
  const end = (tasks: FlowEnd): SizedEnd => {
    if (tasks.shares || tasks.count === 1) return endOf(tasks, size);
    const known = evenEnds.get(tasks.first) ?? endOf(tasks, size);
    evenEnds.set(tasks.first, known);
    return known;
  };
  return flows.map((flow) => ({ flow, from: end(flow.from), to: end(flow.to), size }));
}

/** The largest share of the end that fits in the room. */
function shareWithin({ tasks, total, least, most }: SizedEnd, size: Float64Array, room: number): number {
  if (total <= room) return 1;
  const whole = least === most ? Math.floor(room / most + 1e-9) * most : room;
  if (least === most && !tasks.shares) return whole / total;
  const knapsack = new Knapsack(tasks.count);
  for (let i = 0; i < tasks.count; i++) knapsack.add(shareOf(tasks, tasks.first + i), size[tasks.first + i]);
  return 1 - knapsack.leftOut(whole);
}

/** Under `local` routing a task is matched up to its own share, and up to what fits beside it. */
function matched({ tasks }: SizedEnd, beside: number): number {
  if (!tasks.shares) return Math.min(1, tasks.count * beside);
  return sum(tasks.shares, (share) => Math.min(share, beside));
}

/** The most of one flow that can stay inside blocks of this capacity, were it the only flow. */
export function mostKept({ flow, from, to, size }: WideFlow, capacity: number): number {
  const shared = overlap(flow.from, flow.to);
  const receivers = shareWithin(to, size, Math.max(0, capacity - (shared ? 0 : from.least)));
  const senders = shareWithin(from, size, Math.max(0, capacity - (shared ? 0 : to.least)));
  if (flow.routing === 'sticky') return Math.min(1, flow.to.count * senders);
  if (flow.routing === 'local') return Math.min(1, matched(from, receivers), matched(to, senders));
  // With a·x + b·y ≤ C in every block, x·y ≤ C·(b·x + a·y) ÷ (a + b)², and the blocks' shares add up to 1.
  return Math.min(receivers, senders, shared ? 1 : capacity / (from.bulk + to.bulk));
}
