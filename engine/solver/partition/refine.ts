import type { Random } from '../../lib/random.ts';
import { Coarsener } from './coarsen.ts';
import { type Graph, totalLoad } from './graph.ts';
import { KWay } from './k-way.ts';
import { Layout } from './layout.ts';
import { type Parts, qualityOf } from './parts.ts';
import { Rebalancer } from './rebalance.ts';

const POLISH_PATIENCE = 4;
const CYCLE_DARING = 0.3;
const CYCLE_PATIENCE = 8;

/** Improves partitions of one graph in place. None of its methods makes a partition worse. */
export class Refiner {
  private readonly graph: Graph;
  private readonly parts: Parts;
  private readonly layout: Layout;
  private readonly kWay: KWay;
  private readonly rebalancer: Rebalancer;
  private readonly coarsener: Coarsener;

  constructor(graph: Graph, parts: Parts, random: Random) {
    this.graph = graph;
    this.parts = parts;
    this.layout = new Layout(graph.size, parts);
    this.kWay = new KWay(graph.size, this.layout, random);
    this.rebalancer = new Rebalancer(graph.size, this.layout);
    this.coarsener = new Coarsener(graph.size, random);
    Object.assign(this.coarsener.levels[0].graph, graph);
  }

  get work(): number {
    return this.layout.work;
  }

  /** Rebalances, then makes the moves and short chains that begin with a gain. */
  polish(partOf: Int32Array): void {
    const price = this.priceOf(partOf);
    this.layout.attach(this.graph, partOf);
    this.rebalancer.rebalance();
    this.kWay.sweep(price, 0, POLISH_PATIENCE);
  }

  /**
   * A V-cycle: merges vertices that share a part, and refines from the coarsest graph back to the finest, so that whole
   * clusters move. With `mate`, only what both partitions keep together is merged, so its cuts stay open to the search.
   */
  cycle(partOf: Int32Array, mate: Int32Array | null): void {
    const { coarsener, graph, parts } = this;
    const finest = coarsener.levels[0].fit();
    const price = this.priceOf(partOf);
    const partOfGroup = overlay(partOf, mate ?? partOf, parts.count, finest.partOf);
    const coarsest = coarsener.coarsen(parts.count, Infinity, true);
    for (let depth = coarsest; depth >= 0; depth--) {
      const level = coarsener.levels[depth];
      if (depth < coarsest) coarsener.project(depth);
      else
        for (let vertex = 0; vertex < level.graph.size; vertex++)
          level.partOf[vertex] = partOfGroup[level.partOf[vertex]];
      this.layout.attach(level.graph, level.partOf);
      this.kWay.sweep(price, CYCLE_DARING, CYCLE_PATIENCE);
    }
    this.rebalancer.rebalance();
    partOf.set(finest.partOf.subarray(0, graph.size));
  }

  private priceOf(partOf: Int32Array): number {
    this.layout.work += this.graph.edgeEnds + this.graph.size + 4 * this.parts.count + 500;
    return qualityOf(this.graph, this.parts, partOf).cost / (totalLoad(this.graph) || 1);
  }
}

/** Numbers the groups of vertices that both partitions keep together; returns each group's part in the first. */
function overlay(partOf: Int32Array, mate: Int32Array, partCount: number, groupOf: Int32Array): number[] {
  const groups = new Map<number, number>();
  const partOfGroup: number[] = [];
  for (let vertex = 0; vertex < partOf.length; vertex++) {
    const key = partOf[vertex] * partCount + mate[vertex];
    let group = groups.get(key);
    if (group === undefined) {
      group = partOfGroup.push(partOf[vertex]) - 1;
      groups.set(key, group);
    }
    groupOf[vertex] = group;
  }
  return partOfGroup;
}
