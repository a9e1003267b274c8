import { range } from 'd3-array';
import type { Random } from '../../lib/random.ts';
import { runToEnd } from '../../lib/steps.ts';
import { extract, Graph } from './graph.ts';
import { outranks, type Parts, qualityOf, someParts } from './parts.ts';
import { Refiner } from './refine.ts';
import { anySlackUsed, Splitter } from './split.ts';

const MOST_BLOCKS = 4;
/** How often racks are pooled, and how often nodes. Otherwise it is parts. */
const RACK_SHARE = 0.2;
const NODE_SHARE = 0.45;
const TRIES = 2;
/** A fresh split that costs less than this times the old one is crossed with it before it is judged. */
const PROMISING = 1.05;
/** Allocating for one attempt takes as long as this many edge visits. */
const SETUP_WORK = 5000;

/**
 * Large-neighbourhood search: a few blocks that trade traffic are pooled and split afresh, down to their parts. The
 * blocks are siblings in the tree, so the rest of the graph is equally far from them all and can be left out.
 */
export class Regrouper {
  /** Edges visited so far: the measure of effort. */
  work = 0;
  private readonly graph: Graph;
  private readonly parts: Parts;
  private readonly random: Random;
  private readonly marks: Int32Array;
  private readonly pooled: Int32Array;
  private readonly pool = new Graph();
  private readonly partItself: Int32Array;

  constructor(graph: Graph, parts: Parts, random: Random) {
    this.graph = graph;
    this.parts = parts;
    this.random = random;
    this.marks = new Int32Array(graph.size);
    this.pooled = new Int32Array(graph.size);
    this.partItself = new Int32Array(range(parts.count));
  }

  /** One attempt, which is kept unless it is worse. */
  regroup(partOf: Int32Array): void {
    const { graph, pooled } = this;
    const chosen = this.chooseParts(partOf);
    if (chosen.length < 2) return;
    const positionOf = new Int32Array(this.parts.count).fill(-1);
    for (let i = 0; i < chosen.length; i++) positionOf[chosen[i]] = i;
    let size = 0;
    for (let vertex = 0; vertex < graph.size; vertex++) if (positionOf[partOf[vertex]] >= 0) pooled[size++] = vertex;
    extract(graph, pooled, 0, size, this.marks, this.pool);
    const before = pooled.slice(0, size).map((vertex) => positionOf[partOf[vertex]]);
    const after = this.splitPool(someParts(this.parts, chosen), before);
    for (let i = 0; i < size; i++) partOf[pooled[i]] = chosen[after[i]];
  }

  private splitPool(parts: Parts, before: Int32Array): Int32Array {
    const { pool, random } = this;
    const splitter = new Splitter(pool, parts, random);
    const refiner = new Refiner(pool, parts, random);
    const after = runToEnd(splitter.split(TRIES, anySlackUsed(random)));
    refiner.polish(after);
    const standard = qualityOf(pool, parts, before);
    if (qualityOf(pool, parts, after).cost < PROMISING * standard.cost) refiner.cycle(after, before);
    this.work += splitter.work + refiner.work + SETUP_WORK;
    return outranks(standard, qualityOf(pool, parts, after)) ? before : after;
  }

  /** The parts of a few racks, of a few nodes in one rack, or a few parts of one node. */
  private chooseParts(partOf: Int32Array): Int32Array {
    const { random, partItself } = this;
    const { node, rack } = this.parts;
    const draw = random.fraction();
    const blockOf = draw < RACK_SHARE ? rack : draw < RACK_SHARE + NODE_SHARE ? node : partItself;
    const parentOf = blockOf === rack ? null : blockOf === node ? rack : node;
    const home = partOf[random.below(partOf.length)];
    const isTaken = new Uint8Array(partItself.length);
    const isSibling = (part: number): boolean => !parentOf || parentOf[part] === parentOf[home];
    const wanted = 2 + random.below(MOST_BLOCKS - 1);
    for (
      let taken = 0, next = home;
      next >= 0;
      next = ++taken < wanted ? this.drawPartner(partOf, isTaken, isSibling) : -1
    ) {
      for (let part = 0; part < isTaken.length; part++) if (blockOf[part] === blockOf[next]) isTaken[part] = 1;
    }
    return partItself.filter((part) => isTaken[part] === 1);
  }

  /** A part not yet taken, drawn by its traffic with those that are; -1 if none has any. */
  private drawPartner(partOf: Int32Array, isTaken: Uint8Array, isSibling: (part: number) => boolean): number {
    const { size, firstEdge, neighbours, weights } = this.graph;
    let partner = -1;
    let traffic = 0;
    for (let vertex = 0; vertex < size; vertex++) {
      if (isTaken[partOf[vertex]] === 0) continue;
      for (let edge = firstEdge[vertex]; edge < firstEdge[vertex + 1]; edge++) {
        const part = partOf[neighbours[edge]];
        if (isTaken[part] === 1 || !isSibling(part)) continue;
        traffic += weights[edge];
        if (this.random.fraction() * traffic <= weights[edge]) partner = part;
      }
    }
    this.work += 2 * size + 4 * isTaken.length + 200;
    return partner;
  }
}
