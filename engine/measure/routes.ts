import { sum } from 'd3-array';
import type { Flow, FlowEnd } from '../model/model.ts';
import { byLevel, LEVEL_COUNT, LEVEL_INDEX } from '../model/network.ts';
import { shareOf } from '../model/task-range.ts';
import { clearShares, type Layout, sumShares } from './layout.ts';

/** Where one flow's messages go under a placement. Each array is by position in its end, in shares of the flow. */
export interface Routes {
  /** By level: what each sender sends out of its block. */
  readonly leaving: Float64Array[];
  /** By level: what each receiver gets from outside its block. */
  readonly arriving: Float64Array[];
  /** All that each receiver gets. Only `sticky` makes it differ from the receiver's share. */
  readonly received: Float64Array;
}

export function routesOf(layout: Layout, flow: Flow): Routes {
  if (flow.routing === 'sticky') return stickyRoutes(layout, flow);
  return flow.routing === 'local' ? localRoutes(layout, flow) : fixedRoutes(layout, flow);
}

/** By receiver of a `sticky` flow: what it gets ÷ its share. 0 for one that has no share. */
export function skewsOf(layout: Layout, flow: Flow): Float64Array {
  return stickyRoutes(layout, flow).received.map((got, i) => (got > 0 ? got / shareOf(flow.to, flow.to.first + i) : 0));
}

function mapEnd(end: FlowEnd, value: (share: number, i: number) => number): Float64Array {
  const values = new Float64Array(end.count);
  for (let i = 0; i < end.count; i++) values[i] = value(shareOf(end, end.first + i), i);
  return values;
}

/** For each task of `end`: the share of `other` that is in its block, each task of `other` scaled by `scale`. */
function beside(layout: Layout, level: number, end: FlowEnd, other: FlowEnd, scale?: Float64Array): Float64Array {
  const blockOf = layout.blockOf[level];
  const near = new Float64Array(end.count);
  sumShares(layout.senders, blockOf, other, scale);
  for (let i = 0; i < end.count; i++) near[i] = layout.senders[blockOf[end.first + i]];
  clearShares(layout.senders, blockOf, other);
  return near;
}

/** `whole - part`, or exactly 0 when they differ by rounding alone. */
export const rest = (whole: number, part: number): number => (whole - part > 1e-11 * whole ? whole - part : 0);

function fixedRoutes(layout: Layout, { from, to }: Flow): Routes {
  const crossing = (end: FlowEnd, other: FlowEnd): Float64Array[] =>
    byLevel((level) => {
      const near = beside(layout, level, end, other);
      return mapEnd(end, (share, i) => share * rest(1, near[i]));
    });
  return { leaving: crossing(from, to), arriving: crossing(to, from), received: mapEnd(to, (share) => share) };
}

/** Each level matches what the one below left over, and the tasks of a block share its excess in proportion. */
function localRoutes(layout: Layout, { from, to }: Flow): Routes {
  const unmatched = (level: number, end: FlowEnd, left: Float64Array, other: FlowEnd, otherLeft: Float64Array) => {
    const own = beside(layout, level, end, end, left);
    const opposite = beside(layout, level, end, other, otherLeft);
    return left.map((part, i) => (own[i] > 0 ? (part * rest(own[i], opposite[i])) / own[i] : part));
  };
  const unsent: Float64Array[] = [new Float64Array(from.count).fill(1)];
  const unfed: Float64Array[] = [new Float64Array(to.count).fill(1)];
  for (let level = 0; level < LEVEL_COUNT; level++) {
    unsent.push(unmatched(level, from, unsent[level], to, unfed[level]));
    unfed.push(unmatched(level, to, unfed[level], from, unsent[level]));
  }
  return {
    leaving: byLevel((level) => mapEnd(from, (share, i) => share * unsent[level + 1][i])),
    arriving: byLevel((level) => mapEnd(to, (share, i) => share * unfed[level + 1][i])),
    received: mapEnd(to, (share) => share),
  };
}

/** A sender's home is the first level of `within` at which its block holds a receiver. A stray has none, and spreads over all. */
function stickyRoutes(layout: Layout, { from, to, within }: Flow): Routes {
  const near = byLevel((level) => beside(layout, level, from, to));
  const levels = within.map((level) => LEVEL_INDEX[level]);
  const home = mapEnd(from, (_, i) => levels.find((level) => near[level][i] > 0) ?? LEVEL_COUNT);
  const strays = sum(home, (level, i) => (level === LEVEL_COUNT ? shareOf(from, from.first + i) : 0));
  // By sender: how many times its plain share a receiver within its reach gets.
  const focus = home.map((level, i) => (level === LEVEL_COUNT ? 1 : 1 / near[level][i]));
  const focusWhere = (holds: (level: number) => boolean) => focus.map((factor, i) => (holds(home[i]) ? factor : 0));
  const fromHome = levels.map((level) =>
    beside(
      layout,
      level,
      to,
      from,
      focusWhere((own) => own === level),
    ),
  );
  /** What a receiver gets, over its share, from the senders whose home is above the level. */
  const fromAbove = (level: number, i: number): number =>
    levels.reduce((got, own, at) => (own > level ? got + fromHome[at][i] : got), strays);
  const leaving = byLevel((level) =>
    mapEnd(from, (share, i) => (level >= home[i] ? 0 : share * rest(1, near[level][i] * focus[i]))),
  );
  const arriving = byLevel((level) => {
    const inBlock = beside(
      layout,
      level,
      to,
      from,
      focusWhere((own) => own > level),
    );
    return mapEnd(to, (share, i) => share * rest(fromAbove(level, i), inBlock[i]));
  });
  return { leaving, arriving, received: mapEnd(to, (share, i) => share * fromAbove(-1, i)) };
}
