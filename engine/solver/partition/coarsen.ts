import type { Random } from '../../lib/random.ts';
import { Graph, totalLoad } from './graph.ts';

/** One graph of a multilevel hierarchy. */
export class CoarseGraph {
  readonly graph = new Graph();
  /** By vertex: the vertex that it became in the next, coarser level. */
  coarseOf = new Int32Array(0);
  partOf = new Int32Array(0);

  /** Sizes the level's arrays to its graph. */
  fit(): this {
    if (this.partOf.length < this.graph.size) {
      this.coarseOf = new Int32Array(this.graph.loads.length);
      this.partOf = new Int32Array(this.graph.loads.length);
    }
    return this;
  }
}

/** A level that keeps more than this share of the vertices is not worth its time. */
const LEAST_SHRINKAGE = 0.9;

/**
 * Coarsening by heavy-edge clustering, like hMETIS's first-choice scheme: a vertex may join a cluster as well as pair
 * up. We rate an edge by its weight over the cluster's load, which keeps clusters even. Its levels are reused.
 */
export class Coarsener {
  /** The caller fills level 0. */
  readonly levels: CoarseGraph[] = [new CoarseGraph()];
  private readonly order: Int32Array;
  /** The members of a cluster are a list that begins at its leader. */
  private readonly leader: Int32Array;
  private readonly nextMember: Int32Array;
  private readonly clusterLoad: Float64Array;
  private readonly edgeTo: Int32Array;
  private readonly random: Random;

  constructor(capacity: number, random: Random) {
    this.order = new Int32Array(capacity);
    this.leader = new Int32Array(capacity);
    this.nextMember = new Int32Array(capacity);
    this.clusterLoad = new Float64Array(capacity);
    this.edgeTo = new Int32Array(capacity);
    this.random = random;
  }

  /**
   * Returns the index of the coarsest level. With `withinParts`, only vertices with the same `partOf` merge, and each
   * level inherits it.
   */
  coarsen(smallEnough: number, maxLoad: number, withinParts: boolean): number {
    const { levels } = this;
    for (let depth = 0; ; depth++) {
      const fine = levels[depth];
      if (fine.graph.size <= smallEnough) return depth;
      if (!withinParts) fine.partOf.fill(0, 0, fine.graph.size);
      const clusters = this.cluster(fine, maxLoad);
      if (clusters > LEAST_SHRINKAGE * fine.graph.size) return depth;
      if (levels.length === depth + 1) levels.push(new CoarseGraph());
      this.contract(fine, clusters, levels[depth + 1]);
    }
  }

  /** Gives each vertex of level `depth` the part of the vertex that it became. */
  project(depth: number): void {
    const { graph, partOf, coarseOf } = this.levels[depth];
    const coarseParts = this.levels[depth + 1].partOf;
    for (let vertex = 0; vertex < graph.size; vertex++) partOf[vertex] = coarseParts[coarseOf[vertex]];
  }

  /** Each vertex that is still alone joins the cluster with the best rating. Returns how many are left. */
  private cluster({ graph, partOf }: CoarseGraph, maxLoad: number): number {
    const { order, leader, nextMember, clusterLoad, random } = this;
    const { size, firstEdge, neighbours, weights, loads } = graph;
    for (let vertex = 0; vertex < size; vertex++) {
      const other = random.below(vertex + 1);
      order[vertex] = order[other];
      order[other] = vertex;
      leader[vertex] = vertex;
      nextMember[vertex] = -1;
      clusterLoad[vertex] = loads[vertex];
    }
    const padding = totalLoad(graph) / size / 4 || 1;
    let clusters = size;
    let isolated = -1;
    for (let i = 0; i < size; i++) {
      const vertex = order[i];
      if (leader[vertex] !== vertex || nextMember[vertex] >= 0) continue;
      const room = maxLoad - loads[vertex];
      let chosen = -1;
      let bestRating = 0;
      for (let edge = firstEdge[vertex], last = firstEdge[vertex + 1]; edge < last; edge++) {
        const cluster = leader[neighbours[edge]];
        const load = clusterLoad[cluster];
        if (weights[edge] <= bestRating * (load + padding) || load > room || partOf[cluster] !== partOf[vertex])
          continue;
        bestRating = weights[edge] / (load + padding);
        chosen = cluster;
      }
      if (firstEdge[vertex] === firstEdge[vertex + 1]) {
        if (isolated >= 0 && loads[isolated] <= room && partOf[isolated] === partOf[vertex]) chosen = isolated;
        isolated = chosen < 0 ? vertex : -1;
      }
      if (chosen < 0) continue;
      leader[vertex] = chosen;
      nextMember[vertex] = nextMember[chosen];
      nextMember[chosen] = vertex;
      clusterLoad[chosen] += loads[vertex];
      clusters--;
    }
    return clusters;
  }

  private contract(fine: CoarseGraph, clusters: number, coarse: CoarseGraph): void {
    const { order: leaders, leader, nextMember, edgeTo } = this;
    const { size, firstEdge, neighbours, weights } = fine.graph;
    const { coarseOf } = fine;
    const into = coarse.graph.reserve(clusters, fine.graph.edgeEnds);
    into.size = clusters;
    coarse.fit();
    for (let vertex = 0, cluster = 0; vertex < size; vertex++) {
      if (leader[vertex] !== vertex) continue;
      for (let member = vertex; member >= 0; member = nextMember[member]) coarseOf[member] = cluster;
      edgeTo[cluster] = -1;
      leaders[cluster++] = vertex;
    }
    const { neighbours: coarseNeighbours, weights: coarseWeights } = into;
    let kept = 0;
    for (let cluster = 0; cluster < clusters; cluster++) {
      const rowStart = kept;
      for (let member = leaders[cluster]; member >= 0; member = nextMember[member]) {
        for (let edge = firstEdge[member], last = firstEdge[member + 1]; edge < last; edge++) {
          const neighbour = coarseOf[neighbours[edge]];
          if (neighbour === cluster) continue;
          if (edgeTo[neighbour] >= rowStart) {
            coarseWeights[edgeTo[neighbour]] += weights[edge];
          } else {
            edgeTo[neighbour] = kept;
            coarseNeighbours[kept] = neighbour;
            coarseWeights[kept++] = weights[edge];
          }
        }
      }
      into.firstEdge[cluster + 1] = kept;
      into.loads[cluster] = this.clusterLoad[leaders[cluster]];
      coarse.partOf[cluster] = fine.partOf[leaders[cluster]];
    }
  }
}
