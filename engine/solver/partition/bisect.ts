import type { Random } from '../../lib/random.ts';
import { type CoarseGraph, Coarsener } from './coarsen.ts';
import { extract, type Graph, totalLoad } from './graph.ts';
import { ROUNDING } from './parts.ts';
import { TwoWay } from './two-way.ts';

const COARSEST_SIZE = 24;
/** The most that a cluster may weigh, in mean vertices of the coarsest graph. */
const CLUSTER_CAP = 3;
/** A side's slack on a coarse level, in mean vertices of that level: drawn from 0 to this for each level there is. */
const COARSE_SLACK = 0.6;
const FIRST_SPLITS = 3;
const LEAST_PATIENCE = 10;
const MOST_PATIENCE = 100;
const VERTICES_PER_PATIENCE = 8;

/** The best of several splits of one graph. */
class BestSplit {
  private readonly sideOf: Int32Array;
  private excess = Infinity;
  private cut = Infinity;

  constructor(capacity: number) {
    this.sideOf = new Int32Array(capacity);
  }

  offer({ excess, cut, limits }: TwoWay, { graph, partOf }: CoarseGraph): void {
    const noise = ROUNDING * (limits[0] + limits[1]);
    if (excess > this.excess + noise || (excess > this.excess - noise && cut >= this.cut)) return;
    this.excess = excess;
    this.cut = cut;
    for (let vertex = 0; vertex < graph.size; vertex++) this.sideOf[vertex] = partOf[vertex];
  }

  /** Writes the split into the level, and forgets it. */
  handTo({ graph, partOf }: CoarseGraph): void {
    for (let vertex = 0; vertex < graph.size; vertex++) partOf[vertex] = this.sideOf[vertex];
    this.excess = this.cut = Infinity;
  }
}

/**
 * Multilevel bisection (Hendrickson and Leland; Karypis and Kumar's METIS) of any set of one graph's vertices: coarsen,
 * split by greedy graph growing, then refine at each level. We loosen the limits on coarse levels by a random amount.
 */
export class Bisector {
  private readonly graph: Graph;
  private readonly random: Random;
  private readonly coarsener: Coarsener;
  private readonly twoWay: TwoWay;
  private readonly marks: Int32Array;
  private readonly bestSeeded: BestSplit;
  private readonly bestTry: BestSplit;
  private readonly limits = new Float64Array(2);

  constructor(graph: Graph, random: Random) {
    this.graph = graph;
    this.random = random;
    this.coarsener = new Coarsener(graph.size, random);
    this.twoWay = new TwoWay(graph.size);
    this.marks = new Int32Array(graph.size);
    this.bestSeeded = new BestSplit(graph.size);
    this.bestTry = new BestSplit(graph.size);
  }

  get work(): number {
    return this.twoWay.work;
  }

  /** Reorders `vertices[start]` to `vertices[end - 1]` so that the first side comes first; returns where it ends. */
  bisect(vertices: Int32Array, start: number, end: number, limit0: number, limit1: number, tries: number): number {
    const finest = this.coarsener.levels[0];
    extract(this.graph, vertices, start, end, this.marks, finest.graph);
    finest.fit();
    this.limits[0] = limit0;
    this.limits[1] = limit1;
    for (let attempt = 0; attempt < tries; attempt++) {
      this.splitOnce();
      this.bestTry.offer(this.twoWay, finest);
    }
    this.bestTry.handTo(finest);
    const { partOf, coarseOf: secondSide } = finest;
    let middle = start;
    let seconds = 0;
    for (let i = start; i < end; i++) {
      if (partOf[i - start] === 0) vertices[middle++] = vertices[i];
      else secondSide[seconds++] = vertices[i];
    }
    for (let i = 0; i < seconds; i++) vertices[middle + i] = secondSide[i];
    return middle;
  }

  private splitOnce(): void {
    const { coarsener, twoWay } = this;
    const { levels } = coarsener;
    const load = totalLoad(levels[0].graph);
    let depth = coarsener.coarsen(COARSEST_SIZE, (CLUSTER_CAP * load) / COARSEST_SIZE, false);
    const coarseSlack = COARSE_SLACK * depth * this.random.fraction();
    this.setLimits(depth, load, coarseSlack);
    this.seed(levels[depth]);
    if (depth === 0) twoWay.attach(levels[0].graph, levels[0].partOf);
    while (depth-- > 0) {
      const { graph, partOf } = levels[depth];
      coarsener.project(depth);
      this.setLimits(depth, load, coarseSlack);
      twoWay.attach(graph, partOf);
      twoWay.refine(patienceFor(graph));
    }
  }

  /** Coarse vertices are too big to meet a tight limit with a good cut, so finer levels are left to meet it. */
  private setLimits(depth: number, load: number, coarseSlack: number): void {
    const { limits } = this;
    const slack = (limits[0] + limits[1] - load) / 2;
    const wanted = (coarseSlack * load) / this.coarsener.levels[depth].graph.size;
    const allowance = depth === 0 ? 0 : Math.max(0, wanted - slack);
    this.twoWay.limits[0] = limits[0] + allowance;
    this.twoWay.limits[1] = limits[1] + allowance;
  }

  /** The portfolio of first splits: either side grown from a random vertex, by gain or by attachment. */
  private seed(level: CoarseGraph): void {
    const { twoWay, random } = this;
    const { graph, partOf } = level;
    for (let attempt = 0; attempt < FIRST_SPLITS; attempt++) {
      const from = random.below(2);
      partOf.fill(from, 0, graph.size);
      twoWay.attach(graph, partOf);
      twoWay.grow(random.below(graph.size), from, attempt % 2 === 0 ? 1 : random.fraction());
      twoWay.refine(patienceFor(graph));
      this.bestSeeded.offer(twoWay, level);
    }
    this.bestSeeded.handTo(level);
  }
}

function patienceFor({ size }: Graph): number {
  return Math.min(MOST_PATIENCE, LEAST_PATIENCE + Math.floor(size / VERTICES_PER_PATIENCE));
}
