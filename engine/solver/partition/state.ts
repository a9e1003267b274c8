import { sum } from 'd3-array';
import { NODE, RACK, WORKER } from '../../model/network.ts';
import { Graph } from './graph.ts';
import { type Parts, ROUNDING } from './parts.ts';

/** A partition under refinement: what each part holds, and what moving a vertex would save. */
export class PartitionState {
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
  /** After `gatherConnections`: the first `nearCount` are the other parts that hold neighbours of the vertex. */
  readonly near: Int32Array;
  nearCount = 0;
  /** Edges visited so far: the measure of effort. */
  work = 0;
  private readonly previousMember: Int32Array;
  private readonly partWeight: Float64Array;
  private readonly nodeWeight: Float64Array;
  private readonly rackWeight: Float64Array;

  constructor(capacity: number, parts: Parts) {
    this.parts = parts;
    this.room = new Float64Array(parts.count);
    this.noise = (ROUNDING * sum(parts.limits)) / parts.count;
    this.firstMember = new Int32Array(parts.count);
    this.nextMember = new Int32Array(capacity);
    this.previousMember = new Int32Array(capacity);
    this.near = new Int32Array(parts.count + 1);
    this.partWeight = new Float64Array(parts.count);
    this.nodeWeight = new Float64Array(parts.count);
    this.rackWeight = new Float64Array(parts.count);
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

  /** Adds up the vertex's edges by part, node and rack, for `connectivityTo`. */
  gatherConnections(vertex: number): void {
    const { firstEdge, neighbours, weights } = this.graph;
    const { node, rack } = this.parts;
    const { partOf, near, partWeight, nodeWeight, rackWeight } = this;
    for (let i = 0; i <= this.nearCount; i++)
      partWeight[near[i]] = nodeWeight[node[near[i]]] = rackWeight[rack[near[i]]] = 0;
    const home = partOf[vertex];
    const last = firstEdge[vertex + 1];
    let count = 0;
    for (let edge = firstEdge[vertex]; edge < last; edge++) {
      const part = partOf[neighbours[edge]];
      if (part !== home && partWeight[part] === 0) near[count++] = part;
      partWeight[part] += weights[edge];
    }
    near[count] = home;
    for (let i = 0; i <= count; i++) {
      nodeWeight[node[near[i]]] += partWeight[near[i]];
      rackWeight[rack[near[i]]] += partWeight[near[i]];
    }
    this.nearCount = count;
    this.work += 8 + last - firstEdge[vertex] + 3 * count;
  }

  /** The cost that the last gathered vertex avoids by being in the part. A move's gain is the difference of two. */
  connectivityTo(part: number): number {
    const { node, rack, levelCosts } = this.parts;
    return (
      levelCosts[WORKER] * this.partWeight[part] +
      levelCosts[NODE] * this.nodeWeight[node[part]] +
      levelCosts[RACK] * this.rackWeight[rack[part]]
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
