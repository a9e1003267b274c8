import fc from 'fast-check';
import { Random } from '../../../lib/random.ts';
import { EdgeList, graphFromEdges } from '../graph.ts';
import { type Parts, partsFor } from '../parts.ts';

export type Edge = [number, number, number];

export function graphWith(loads: number[], edges: Edge[] = []) {
  const list = new EdgeList();
  for (const edge of edges) list.add(...edge);
  return graphFromEdges(Float64Array.from(loads), list);
}

/** A square grid with unit loads and weights, numbered at random. */
export function grid(side: number) {
  const name = new Random(side).permutation(side * side);
  const edges: Edge[] = [];
  for (let cell = 0; cell < side * side; cell++) {
    if (cell % side > 0) edges.push([name[cell], name[cell - 1], 1]);
    if (cell >= side) edges.push([name[cell], name[cell - side], 1]);
  }
  return graphWith(Array(side * side).fill(1), edges);
}

export function treeParts(limits: number[], partsPerNode: number, nodesPerRack: number): Parts {
  const node = Int32Array.from(limits, (_, part) => Math.floor(part / partsPerNode));
  const rack = node.map((index) => Math.floor(index / nodesPerRack));
  return { count: limits.length, limits: Float64Array.from(limits), node, rack, levelCosts: Float64Array.of(1, 2, 3) };
}

/** Lumpy and zero loads, unequal parts, perhaps more of them than vertices, and a random partition. */
export function arbitraryProblem(maxVertices: number, maxParts: number) {
  return fc
    .record({
      loads: fc.array(fc.constantFrom(0, 0.1, 1, 1, 1, 2.5, 9), { minLength: 1, maxLength: maxVertices, size: 'max' }),
      shares: fc.array(fc.constantFrom(1, 1, 2), { minLength: 1, maxLength: maxParts }),
      imbalance: fc.constantFrom(0, 0.1, 0.5),
      density: fc.constantFrom(0, 1, 4),
      seed: fc.nat(),
    })
    .map(({ loads, shares, imbalance, density, seed }) => {
      const random = new Random(seed);
      const vertex = () => random.below(loads.length);
      const edges = Array.from(
        { length: density * loads.length },
        (): Edge => [vertex(), vertex(), 0.3 + random.below(20)],
      );
      const graph = graphWith(loads, edges);
      const parts = treeParts([...partsFor(graph, shares, imbalance).limits], 2, 2);
      const start = Int32Array.from(loads, () => random.below(parts.count));
      return { graph, edges, parts, start, seed };
    });
}
