import type { Random } from '../../lib/random.ts';
import { Coarsener } from './coarsen.ts';
import { type Graph, totalLoad } from './graph.ts';
import { KWay } from './k-way.ts';
import { type Parts, qualityOf } from './parts.ts';
import { Rebalancer } from './rebalance.ts';
import { PartitionState } from './state.ts';

const POLISH_PATIENCE = 4;
const CYCLE_LOSS_TOLERANCE = 0.3;
const CYCLE_PATIENCE = 8;

/** Improves partitions of one graph in place. None of its methods makes a partition worse. */
export class Refiner {
  private readonly graph: Graph;
  private readonly parts: Parts;
  private readonly state: PartitionState;
  private readonly kWay: KWay;
  private readonly rebalancer: Rebalancer;
  private readonly coarsener: Coarsener;

  constructor(graph: Graph, parts: Parts, random: Random) {
    this.graph = graph;
    this.parts = parts;
    this.state = new PartitionState(graph.size, parts);
    this.kWay = new KWay(graph.size, this.state, random);
    this.rebalancer = new Rebalancer(graph.size, this.state);
    this.coarsener = new Coarsener(graph.size, random);
    Object.assign(this.coarsener.levels[0].graph, graph);
  }

  get work(): number {
    return this.state.work;
  }

  /** Rebalances, then makes the moves and short chains that begin with a gain. */
  polish(partOf: Int32Array): void {
    const penalty = this.penaltyOf(partOf);
    this.state.attach(this.graph, partOf);
    this.rebalancer.rebalance();
    this.kWay.sweep(penalty, 0, POLISH_PATIENCE);
  }

  /**
   * A V-cycle (Walshaw's iterated multilevel): merges vertices that share a part, and refines from the coarsest graph
   * back to the finest, so that whole clusters move. With `mate` it is KaFFPaE's combine operator: only what both
   * partitions keep together is merged, so the cuts of both stay open to the search.
   */
  cycle(partOf: Int32Array, mate: Int32Array | null): void {
    const { coarsener, graph, parts } = this;
    const finest = coarsener.levels[0].fit();
    const penalty = this.penaltyOf(partOf);
    const partOfGroup = overlay(partOf, mate ?? partOf, parts.count, finest.partOf);
    const coarsest = coarsener.coarsen(parts.count, Infinity, true);
    for (let depth = coarsest; depth >= 0; depth--) {
      const level = coarsener.levels[depth];
      if (depth < coarsest) coarsener.project(depth);
      else
        for (let vertex = 0; vertex < level.graph.size; vertex++)
          level.partOf[vertex] = partOfGroup[level.partOf[vertex]];
      this.state.attach(level.graph, level.partOf);
      this.kWay.sweep(penalty, CYCLE_LOSS_TOLERANCE, CYCLE_PATIENCE);
    }
    this.rebalancer.rebalance();
    partOf.set(finest.partOf.subarray(0, graph.size));
  }

  private penaltyOf(partOf: Int32Array): number {
    this.state.work += this.graph.edgeEnds + this.graph.size + 4 * this.parts.count + 500;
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
