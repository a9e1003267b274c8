import { Graph } from './graph.ts';
import { type Parts, ROUNDING } from './parts.ts';

/** A graph's vertices laid out over parts: what each part holds, and what moving a vertex would save. */
export class Layout {
  graph = new Graph();
  partOf: Int32Array = new Int32Array(0);
  readonly parts: Parts;
  /** By part: its limit less its load, so negative when it is overfull. */
  readonly room: Float64Array;
  /** Differences of load below this are rounding. */
  readonly noise: number;
  /** The members of a part are a list, ended by -1. */
  readonly firstMember: Int32Array;
  readonly nextMember: Int32Array;
  /** After `survey`: the first `nearCount` are the other parts that hold neighbours of the vertex. */
  readonly near: Int32Array;
  nearCount = 0;
  /** Edges visited so far: the measure of effort. */
  work = 0;
  private readonly previousMember: Int32Array;
  private readonly partPull: Float64Array;
  private readonly nodePull: Float64Array;
  private readonly rackPull: Float64Array;

  constructor(capacity: number, parts: Parts) {
    this.parts = parts;
    this.room = new Float64Array(parts.count);
    this.noise = (ROUNDING * parts.limits.reduce((sum, limit) => sum + limit, 0)) / parts.count;
    this.firstMember = new Int32Array(parts.count);
    this.nextMember = new Int32Array(capacity);
    this.previousMember = new Int32Array(capacity);
    this.near = new Int32Array(parts.count + 1);
    this.partPull = new Float64Array(parts.count);
    this.nodePull = new Float64Array(parts.count);
    this.rackPull = new Float64Array(parts.count);
  }

  /** Later moves change `partOf` in place. */
  attach(graph: Graph, partOf: Int32Array): void {
    this.graph = graph;
    this.partOf = partOf;
    this.room.set(this.parts.limits);
    this.firstMember.fill(-1);
    for (let vertex = 0; vertex < graph.size; vertex++) this.enter(vertex, partOf[vertex]);
  }

  move(vertex: number, to: number): void {
    const { nextMember, previousMember } = this;
    const from = this.partOf[vertex];
    const next = nextMember[vertex];
    const previous = previousMember[vertex];
    if (next >= 0) previousMember[next] = previous;
    if (previous >= 0) nextMember[previous] = next;
    else this.firstMember[from] = next;
    this.room[from] += this.graph.loads[vertex];
    this.enter(vertex, to);
  }

  /** Adds up the vertex's edges by part, node and rack, for `pullOf`. */
  survey(vertex: number): void {
    const { firstEdge, neighbours, weights } = this.graph;
    const { node, rack } = this.parts;
    const { partOf, near, partPull, nodePull, rackPull } = this;
    for (let i = 0; i <= this.nearCount; i++) partPull[near[i]] = nodePull[node[near[i]]] = rackPull[rack[near[i]]] = 0;
    const home = partOf[vertex];
    const last = firstEdge[vertex + 1];
    let count = 0;
    for (let edge = firstEdge[vertex]; edge < last; edge++) {
      const part = partOf[neighbours[edge]];
      if (part !== home && partPull[part] === 0) near[count++] = part;
      partPull[part] += weights[edge];
    }
    near[count] = home;
    for (let i = 0; i <= count; i++) {
      nodePull[node[near[i]]] += partPull[near[i]];
      rackPull[rack[near[i]]] += partPull[near[i]];
    }
    this.nearCount = count;
    this.work += 8 + last - firstEdge[vertex] + 3 * count;
  }

  /** The cost that the vertex last surveyed avoids by being in the part. A move gains the difference of two pulls. */
  pullOf(part: number): number {
    const { node, rack, levelCosts } = this.parts;
    return (
      levelCosts[0] * this.partPull[part] +
      levelCosts[1] * this.nodePull[node[part]] +
      levelCosts[2] * this.rackPull[rack[part]]
    );
  }

  /** By how much the load beyond the limits falls when `load` goes from one part to another. */
  reliefOf(load: number, from: number, to: number): number {
    const { room } = this;
    return Math.min(load, Math.max(0, -room[from])) - Math.max(0, load - Math.max(0, room[to]));
  }

  isOverfull(part: number): boolean {
    return this.room[part] < -this.noise;
  }

  private enter(vertex: number, part: number): void {
    const next = this.firstMember[part];
    if (next >= 0) this.previousMember[next] = vertex;
    this.nextMember[vertex] = next;
    this.previousMember[vertex] = -1;
    this.firstMember[part] = vertex;
    this.partOf[vertex] = part;
    this.room[part] -= this.graph.loads[vertex];
  }
}
