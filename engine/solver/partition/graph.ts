import { CsrBuilder } from '../../lib/csr-matrix.ts';

/**
 * An undirected graph in compressed rows: the edges of vertex v are `firstEdge[v]` to `firstEdge[v + 1] - 1`, and each
 * edge is stored at both ends. The arrays may be longer than `size` needs, so that one graph can be refilled many
 * times: allocating typed arrays would otherwise cost more than splitting a small graph.
 */
export class Graph {
  size = 0;
  firstEdge: Int32Array = new Int32Array(1);
  neighbours: Int32Array = new Int32Array(0);
  weights: Float64Array = new Float64Array(0);
  loads: Float64Array = new Float64Array(0);

  /** Makes room, forgetting the contents. */
  reserve(vertices: number, edgeEnds: number): this {
    if (this.loads.length < vertices) {
      this.firstEdge = new Int32Array(vertices + 1);
      this.loads = new Float64Array(vertices);
    }
    if (this.weights.length < edgeEnds) {
      this.neighbours = new Int32Array(edgeEnds);
      this.weights = new Float64Array(edgeEnds);
    }
    return this;
  }

  /** Twice the number of edges. */
  get edgeEnds(): number {
    return this.firstEdge[this.size];
  }
}

/** The same edges, shared and not copied, under other vertex loads. */
export function withLoads(graph: Graph, loads: Float64Array): Graph {
  return Object.assign(new Graph(), graph, { loads });
}

export function totalLoad({ size, loads }: Graph): number {
  let total = 0;
  for (let vertex = 0; vertex < size; vertex++) total += loads[vertex];
  return total;
}

/** The weight of the edges whose ends lie in different parts. */
export function cutOf({ size, firstEdge, neighbours, weights }: Graph, partOf: Int32Array): number {
  let cut = 0;
  for (let vertex = 0; vertex < size; vertex++) {
    for (let edge = firstEdge[vertex]; edge < firstEdge[vertex + 1]; edge++) {
      if (partOf[neighbours[edge]] !== partOf[vertex]) cut += weights[edge];
    }
  }
  return cut / 2;
}

/** Vertex i of the result is `vertices[i]`. */
export function subgraphOf(graph: Graph, vertices: Int32Array): Graph {
  return extract(graph, vertices, 0, vertices.length, new Int32Array(graph.size), new Graph());
}

/** Fills `into` with the subgraph on `vertices[start]` to `vertices[end - 1]`. `marks` is all zeros before and after. */
export function extract(
  graph: Graph,
  vertices: Int32Array,
  start: number,
  end: number,
  marks: Int32Array,
  into: Graph,
): Graph {
  const { firstEdge, neighbours, weights } = graph;
  let edgeEnds = 0;
  for (let i = start; i < end; i++) {
    marks[vertices[i]] = i - start + 1;
    edgeEnds += firstEdge[vertices[i] + 1] - firstEdge[vertices[i]];
  }
  into.reserve(end - start, edgeEnds).size = end - start;
  const { neighbours: keptNeighbours, weights: keptWeights } = into;
  let kept = 0;
  for (let i = start; i < end; i++) {
    const vertex = vertices[i];
    for (let edge = firstEdge[vertex], last = firstEdge[vertex + 1]; edge < last; edge++) {
      const mark = marks[neighbours[edge]];
      if (mark === 0) continue;
      keptNeighbours[kept] = mark - 1;
      keptWeights[kept++] = weights[edge];
    }
    into.loads[i - start] = graph.loads[vertex];
    into.firstEdge[i - start + 1] = kept;
  }
  for (let i = start; i < end; i++) marks[vertices[i]] = 0;
  return into;
}

/** Edges in any order and either direction. Repeats add up; loops and weightless edges are dropped. */
export class EdgeList {
  count = 0;
  ends: Int32Array;
  weights: Float64Array;

  constructor(expected = 16) {
    this.ends = new Int32Array(2 * expected + 2);
    this.weights = new Float64Array(expected + 1);
  }

  add(one: number, other: number, weight: number): this {
    if (one === other || !(weight > 0)) return this;
    if (this.count === this.weights.length) this.grow();
    this.ends[2 * this.count] = one;
    this.ends[2 * this.count + 1] = other;
    this.weights[this.count++] = weight;
    return this;
  }

  private grow(): void {
    const { ends, weights } = this;
    this.ends = new Int32Array(2 * ends.length);
    this.weights = new Float64Array(2 * weights.length);
    this.ends.set(ends);
    this.weights.set(weights);
  }
}

export function graphFromEdges(loads: Float64Array, { count, ends, weights }: EdgeList): Graph {
  const builder = new CsrBuilder(2 * count);
  for (let end = 0; end < 2 * count; end++) builder.add(ends[end], ends[end ^ 1], weights[end >> 1]);
  const { start, column, value } = builder.build(loads.length, loads.length);
  const fields = { size: loads.length, firstEdge: start, neighbours: column, weights: value, loads: loads.slice() };
  return Object.assign(new Graph(), fields);
}
