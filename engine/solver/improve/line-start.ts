import { bisectLeft, cumsum, range } from 'd3-array';
import { DisjointSets } from '../../lib/disjoint-sets.ts';
import type { Flow, FlowEnd, Model } from '../../model/model.ts';
import { listsByTask, shareOf, tasksIn } from '../../model/task-range.ts';
import { distance, type Parts } from '../partition/parts.ts';
import type { SearchInput } from '../problem/input.ts';
import { partitionInputOf } from './partition-input.ts';

/** How many tasks a cut may lie before or after the place that the workers' limits give it in proportion. */
const BAND = 200;

/**
 * Chains-on-chains partitioning (Bokhari), for flows that prefer near receivers. The tasks that such flows connect are
 * interleaved along a line, so that any stretch of it holds senders and receivers in proportion. Dynamic programming then
 * cuts the line into one stretch for each worker, where least traffic would cross. Returns a slot for each task, or null
 * if there is no such flow or the stretches cannot keep the limits.
 */
export function lineStart(input: SearchInput): Int32Array | null {
  const { model } = input;
  const flows = model.snapshots.flatMap((snapshot) => snapshot.flows).filter(({ routing }) => routing !== 'fixed');
  if (flows.length === 0) return null;
  const { parts, slots, loads } = partitionInputOf(input);
  const line = lineOf(model, flows);
  const loadBefore = Float64Array.from([0, ...cumsum(line, (task) => loads[task])]);
  const cuts = cheapestCuts(parts, loadBefore, crossingsOf(model, line, flows));
  if (!cuts) return null;
  const slotOf = new Int32Array(line.length);
  for (let part = 0; part < parts.count; part++)
    for (let at = cuts[part]; at < cuts[part + 1]; at++) slotOf[line[at]] = slots[part];
  return slotOf;
}

/** Each set of components that the flows connect, in turn, with its tasks in order of their place in their component. */
function lineOf({ tasks, components, snapshots }: Model, flows: readonly Flow[]): number[] {
  const sets = new DisjointSets(components.length);
  for (const { from, to } of flows) sets.join(tasks.component[from.first], tasks.component[to.first]);
  // A flow between two components of one task each is held as a pair.
  for (const { pairs } of snapshots)
    for (let pair = 0; pair < pairs.count; pair++) {
      const [from, to] = [tasks.component[pairs.from[pair]], tasks.component[pairs.to[pair]]];
      if (components[from].count === 1 && components[to].count === 1) sets.join(from, to);
    }
  const place = new Float64Array(tasks.count);
  const spreadOut = (end: FlowEnd): void => {
    let before = 0;
    for (const task of tasksIn(end)) {
      place[task] = before + shareOf(end, task) / 2;
      before += shareOf(end, task);
    }
  };
  for (const { first, count } of components) spreadOut({ first, count, shares: null });
  for (const { from, to } of flows.toSorted((a, b) => a.weight - b.weight))
    for (const end of [from, to]) if (end.count > 1) spreadOut(end);
  const setOf = tasks.component.map((component) => sets.find(component));
  return range(tasks.count).sort((a, b) => setOf[a] - setOf[b] || place[a] - place[b] || a - b);
}

/** By position, from before the first task to after the last: the traffic that must cross a cut there. */
function crossingsOf({ snapshots }: Model, line: readonly number[], flows: readonly Flow[]): Float64Array {
  const surplus = new Float64Array(flows.length);
  const flowsOf = listsByTask(line.length, range(flows.length), (flow) => [flows[flow].from, flows[flow].to]);
  const position = new Int32Array(line.length);
  for (const [at, task] of line.entries()) position[task] = at;
  /** By task: the weight of its pairs with later tasks, less that of those with earlier ones. */
  const pairsOpened = new Float64Array(line.length);
  for (const { pairs } of snapshots)
    for (let pair = 0; pair < pairs.count; pair++) {
      const opened = pairs.weight[pair] * Math.sign(position[pairs.to[pair]] - position[pairs.from[pair]]);
      pairsOpened[pairs.from[pair]] += opened;
      pairsOpened[pairs.to[pair]] -= opened;
    }
  const crossings = new Float64Array(line.length + 1);
  for (const [at, task] of line.entries()) {
    crossings[at + 1] = crossings[at] + pairsOpened[task];
    for (const flow of flowsOf[task]) {
      const { from, to, weight } = flows[flow];
      const before = Math.abs(surplus[flow]);
      surplus[flow] += shareOf(from, task) - shareOf(to, task);
      crossings[at + 1] += weight * (Math.abs(surplus[flow]) - before);
    }
  }
  return crossings;
}

/** By part, and one past the last: the position at which its stretch begins. */
function cheapestCuts(parts: Parts, loadBefore: Float64Array, crossings: Float64Array): number[] | null {
  const last = crossings.length - 1;
  const limitBefore = cumsum(parts.limits);
  const scale = loadBefore[last] / limitBefore[parts.count - 1];
  const origins: { first: number; of: Int32Array }[] = [];
  let previous = { first: 0, costs: Float64Array.of(0) };
  for (let part = 0; part < parts.count; part++) {
    const isLast = part === parts.count - 1;
    const middle = isLast ? last : Math.min(last, bisectLeft(loadBefore, scale * limitBefore[part]));
    const first = isLast ? last : Math.max(0, middle - BAND);
    const costs = new Float64Array(Math.min(last, middle + BAND) - first + 1).fill(Infinity);
    const of = new Int32Array(costs.length);
    const span = isLast ? 0 : distance(parts, part, part + 1);
    // A sliding-window minimum over the positions at which the stretch may begin. One task always fits.
    const window: number[] = [];
    for (let end = first, next = 0, head = 0; end < first + costs.length; end++) {
      for (; next < previous.costs.length && previous.first + next <= end; next++) {
        while (window.length > head && previous.costs[window[window.length - 1]] >= previous.costs[next]) window.pop();
        window.push(next);
      }
      const isTooLong = (begin: number): boolean =>
        begin < end - 1 && loadBefore[end] - loadBefore[begin] > parts.limits[part];
      while (head < window.length && isTooLong(previous.first + window[head])) head++;
      if (head === window.length) continue;
      costs[end - first] = previous.costs[window[head]] + span * crossings[end];
      of[end - first] = previous.first + window[head];
    }
    origins.push({ first, of });
    previous = { first, costs };
  }
  if (previous.costs[0] === Infinity) return null;
  const cuts = [last];
  for (const { first, of } of origins.reverse()) cuts.push(of[cuts[cuts.length - 1] - first]);
  return cuts.reverse();
}
