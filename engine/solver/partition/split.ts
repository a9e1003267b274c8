import { range } from 'd3-array';
import { largestOf } from '../../lib/collections.ts';
import type { Random } from '../../lib/random.ts';
import type { Steps } from '../../lib/steps.ts';
import { Bisector } from './bisect.ts';
import { type Graph, withLoads } from './graph.ts';
import { distance, type Parts } from './parts.ts';

/** The share of its slack that a side may use at once. The usual one is best on average, but no one share suits all. */
const USUAL_SLACK_USED = 0.55;
export const anySlackUsed = (random: Random): number => 0.2 + 0.8 * random.fraction();

const WORK_PER_STRETCH = 5e6;

/** The vertices from `start` to `end - 1` in the splitter's order, bound for the parts from `first` to `last - 1`. */
interface Piece {
  readonly start: number;
  readonly end: number;
  readonly first: number;
  readonly last: number;
}

/**
 * Recursive bisection along the tree of parts, also called hierarchical multisection: between racks, then between
 * nodes, then between parts. We give the costliest cuts the most tries, and keep some slack back for the later ones.
 */
export class Splitter {
  private readonly graph: Graph;
  private readonly parts: Parts;
  private readonly random: Random;
  private readonly bisector: Bisector;
  /** The load of every vertex, when all have the same; otherwise 0. */
  private readonly unit: number;
  /** By part: what the parts before it can hold. */
  private readonly roomBefore: Float64Array;

  constructor(graph: Graph, parts: Parts, random: Random) {
    this.graph = withLoadsCapped(graph, parts);
    this.parts = parts;
    this.random = random;
    this.bisector = new Bisector(this.graph, random);
    this.unit = commonLoad(this.graph);
    this.roomBefore = runningRoom(parts, this.unit, graph.size);
  }

  get work(): number {
    return this.bisector.work;
  }

  /** A part for each vertex. The costliest bisections are the best of `tries`. */
  *split(tries: number, slackUsed = USUAL_SLACK_USED): Steps<Int32Array> {
    const { size } = this.graph;
    const vertices = new Int32Array(range(size));
    const partOf = new Int32Array(size);
    const pending: Piece[] = [{ start: 0, end: size, first: 0, last: this.parts.count }];
    let reportedAt = this.work;
    for (let piece = pending.pop(); piece; piece = pending.pop()) {
      const { start, end, first, last } = piece;
      if (last - first === 1 || start === end) {
        for (let i = start; i < end; i++) partOf[vertices[i]] = first;
        continue;
      }
      const fork = this.forkOf(first, last);
      const middle = this.divide(vertices, piece, fork, slackUsed, this.triesAt(fork, tries));
      pending.push({ start: middle, end, first: fork, last }, { start, end: middle, first, last: fork });
      if (this.work - reportedAt < WORK_PER_STRETCH) continue;
      reportedAt = this.work;
      yield start / size;
    }
    return partOf;
  }

  /** Reorders the piece's vertices so that those for the parts before `fork` come first; returns where they end. */
  private divide(vertices: Int32Array, piece: Piece, fork: number, slackUsed: number, tries: number): number {
    const { graph, roomBefore } = this;
    const { start, end, first, last } = piece;
    let load = 0;
    for (let i = start; i < end; i++) load += graph.loads[vertices[i]];
    const room0 = roomBefore[fork] - roomBefore[first];
    const room1 = roomBefore[last] - roomBefore[fork];
    const fill = load / (room0 + room1) || 0;
    const limit0 = this.limitOf(room0, fill, fork - first, slackUsed);
    const limit1 = this.limitOf(room1, fill, last - fork, slackUsed);
    if (!(load > limit0)) return end;
    if (!(load > limit1)) return start;
    return this.bisector.bisect(vertices, start, end, limit0, limit1, tries);
  }

  /** Tries go where a cut edge costs most. */
  private triesAt(fork: number, most: number): number {
    const { parts } = this;
    return Math.max(1, Math.ceil((most * distance(parts, fork - 1, fork)) / distance(parts, 0, parts.count - 1) || 0));
  }

  /** A side may use some of its slack now. It keeps the rest for its own splits, which need it to pack uneven loads. */
  private limitOf(room: number, fill: number, partCount: number, slackUsed: number): number {
    if (fill >= 1) return room * fill;
    if (partCount === 1 || this.unit > 0) return room;
    return room * (fill + (1 - fill) * slackUsed);
  }

  /** The boundary nearest the middle, at the highest level of the tree that has one. */
  private forkOf(first: number, last: number): number {
    const { node, rack } = this.parts;
    const blockOf = rack[first] !== rack[last - 1] ? rack : node;
    const middle = (first + last + this.random.below(2)) >> 1;
    if (blockOf[first] === blockOf[last - 1]) return middle;
    for (let offset = 0; ; offset = offset > 0 ? -offset : 1 - offset) {
      const fork = middle + offset;
      if (fork > first && fork < last && blockOf[fork - 1] !== blockOf[fork]) return fork;
    }
  }
}

/** A vertex too heavy for any part still fills only one, so it must not claim the room of several. */
function withLoadsCapped(graph: Graph, { limits }: Parts): Graph {
  const largest = largestOf(limits);
  const loads = graph.loads.subarray(0, graph.size);
  if (largest === 0 || loads.every((load) => load <= largest)) return graph;
  return withLoads(
    graph,
    loads.map((load) => Math.min(load, largest)),
  );
}

/** The load of every vertex, when all have the same; otherwise 0. */
export function commonLoad({ size, loads }: Graph): number {
  for (let vertex = 1; vertex < size; vertex++) if (Math.abs(loads[vertex] - loads[0]) > 1e-9 * loads[0]) return 0;
  return size > 0 ? loads[0] : 0;
}

/** Where all vertices weigh one `unit`, room for a fraction of one is no room, unless they do not fit without it. */
function runningRoom({ count, limits }: Parts, unit: number, vertexCount: number): Float64Array {
  const room = new Float64Array(count + 1);
  const addUp = (usable: (limit: number) => number): number => {
    for (let part = 0; part < count; part++) room[part + 1] = room[part] + usable(limits[part]);
    return room[count];
  };
  const fits = unit > 0 && addUp((limit) => unit * Math.floor(limit / unit + 1e-9)) > (vertexCount - 0.5) * unit;
  if (!fits && addUp((limit) => limit) === 0) addUp(() => 1);
  return room;
}
