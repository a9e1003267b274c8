import { setWhere, sizeOf, sumsOf } from '../../lib/bit-set.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { mbpsOf } from '../../measure/links.ts';
import type { Flow, FlowEnd, Model, Traffic } from '../../model/model.ts';
import { shareOf } from '../../model/task-range.ts';

/** Below this share of the whole, a difference of sums is rounding. */
const ROUNDING = 1e-13;

type Weigh = (rate: number, bytes: number, weight: number) => number;

/**
 * By set: the mean weight of the traffic that leaves a block holding just those tasks. For a `sticky` flow it is only
 * what must leave, as the block has no receiver.
 */
export function leavingOf(model: Model): Float64Array {
  return crossingOf(model, model.snapshots, (_rate, _bytes, weight) => weight / model.snapshots.length, false);
}

/** By set: at least the most that a node holding just those tasks sends or receives in any snapshot. */
export function linkUseOf(model: Model): Float64Array {
  const most = new Float64Array(1 << model.tasks.count);
  for (const snapshot of model.snapshots)
    for (const isInward of [false, true]) {
      const used = crossingOf(model, [snapshot], mbpsOf, isInward);
      for (let set = 0; set < most.length; set++) most[set] = Math.max(most[set], used[set]);
    }
  return most;
}

/** Adds, by set, the skew excess of the receivers in a block that holds it, counting only the senders in that block. */
export function addSkew(model: Model, flow: Flow, skew: Float64Array): void {
  const { count } = model.tasks;
  const { maxSkew } = model.settings;
  const sent = sumsOf(sharesOf(flow.from, count));
  const received = sumsOf(sharesOf(flow.to, count));
  const receivers = setWhere(count, (task) => shareOf(flow.to, task) > 0);
  for (let set = 1; set < skew.length; set++)
    if (set & receivers && exceeds(sent[set] / received[set], maxSkew))
      skew[set] += sizeOf(set & receivers) * (sent[set] / received[set] - maxSkew);
}

const sharesOf = (end: FlowEnd, count: number): Float64Array =>
  new Float64Array(count).map((_, task) => shareOf(end, task));

function crossingOf(model: Model, snapshots: readonly Traffic[], weigh: Weigh, isInward: boolean): Float64Array {
  const { count } = model.tasks;
  const matrix = new Float64Array(count * count);
  const addPair = (from: number, to: number, amount: number): void => {
    if (from !== to) matrix[isInward ? to * count + from : from * count + to] += amount;
  };
  const routed: Flow[] = [];
  for (const { pairs, flows } of snapshots) {
    for (let at = 0; at < pairs.count; at++)
      addPair(pairs.from[at], pairs.to[at], weigh(pairs.rate[at], pairs.bytes[at], pairs.weight[at]));
    for (const flow of flows) {
      if (flow.routing === 'fixed') expand(flow, weigh(flow.rate, flow.bytes, flow.weight), addPair);
      else if (flow.routing === 'local' || !isInward) routed.push(flow);
    }
  }
  const crossing = crossingOfPairs(matrix, count);
  for (const flow of routed) {
    const amount = weigh(flow.rate, flow.bytes, flow.weight);
    const own = sumsOf(sharesOf(isInward ? flow.to : flow.from, count));
    const opposite = sumsOf(sharesOf(isInward ? flow.from : flow.to, count));
    const isSticky = flow.routing === 'sticky';
    for (let set = 0; set < crossing.length; set++) {
      const unmatched = isSticky && opposite[set] > 0 ? 0 : own[set] - opposite[set];
      if (unmatched > ROUNDING) crossing[set] += amount * unmatched;
    }
  }
  return crossing;
}

function expand({ from, to }: Flow, amount: number, addPair: (from: number, to: number, amount: number) => void): void {
  for (let sender = from.first; sender < from.first + from.count; sender++)
    for (let receiver = to.first; receiver < to.first + to.count; receiver++)
      addPair(sender, receiver, amount * shareOf(from, sender) * shareOf(to, receiver));
}

function crossingOfPairs(matrix: Float64Array, count: number): Float64Array {
  const crossing = new Float64Array(1 << count);
  for (let task = 0; task < count; task++) {
    const bit = 1 << task;
    const row = matrix.subarray(task * count, (task + 1) * count);
    const sent = row.reduce((sum, amount) => sum + amount, 0);
    const withEarlier = sumsOf(row.slice(0, task).map((amount, other) => amount + matrix[other * count + task]));
    for (let set = 0; set < bit; set++) {
      const apart = crossing[set] + sent;
      crossing[set | bit] = apart - withEarlier[set] > ROUNDING * apart ? apart - withEarlier[set] : 0;
    }
  }
  return crossing;
}
