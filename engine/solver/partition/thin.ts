import { Graph } from './graph.ts';

/** An edge is faint at a vertex when it weighs less than this share of the heaviest one there. */
const FAINT = 0.06;
/** Faint edges stay if together they are more than this share of the vertex's weight. */
const MOST_DROPPED = 0.1;

/**
 * Threshold sparsification: the graph without edges that are faint at both ends, or the graph itself if it has few. A
 * 27-point stencil sends nearly everything through six faces, and splits as well, three times as fast, without
 * the rest.
 */
export function thinned(graph: Graph): Graph {
  const { size, firstEdge, neighbours, weights } = graph;
  const floors = new Float64Array(size);
  let faintEnds = 0;
  for (let vertex = 0; vertex < size; vertex++) faintEnds += setFloor(graph, vertex, floors);
  if (faintEnds <= graph.edgeEnds / 4) return graph;
  const thin = new Graph().reserve(size, graph.edgeEnds);
  thin.size = size;
  thin.loads = graph.loads;
  let kept = 0;
  for (let vertex = 0; vertex < size; vertex++) {
    for (let edge = firstEdge[vertex], last = firstEdge[vertex + 1]; edge < last; edge++) {
      if (weights[edge] < floors[vertex] && weights[edge] < floors[neighbours[edge]]) continue;
      thin.neighbours[kept] = neighbours[edge];
      thin.weights[kept++] = weights[edge];
    }
    thin.firstEdge[vertex + 1] = kept;
  }
  return thin;
}

/** Records the weight below which the vertex can spare its edges, and returns how many those are. */
function setFloor({ firstEdge, weights }: Graph, vertex: number, floors: Float64Array): number {
  const last = firstEdge[vertex + 1];
  let heaviest = 0;
  for (let edge = firstEdge[vertex]; edge < last; edge++) if (weights[edge] > heaviest) heaviest = weights[edge];
  let total = 0;
  let faint = 0;
  let count = 0;
  for (let edge = firstEdge[vertex]; edge < last; edge++) {
    total += weights[edge];
    if (weights[edge] >= FAINT * heaviest) continue;
    faint += weights[edge];
    count++;
  }
  if (faint > MOST_DROPPED * total) return 0;
  floors[vertex] = FAINT * heaviest;
  return count;
}
