import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IndexedHeap } from '../../lib/indexed-heap.ts';
import { Random } from '../../lib/random.ts';
import { seeded } from '../../testing/arbitraries.ts';
import { Coarsener } from './coarsen.ts';
import { cutOf, subgraphOf, totalLoad } from './graph.ts';
import { outranks, partsFor, qualityOf } from './parts.ts';
import { Refiner } from './refine.ts';
import { Regrouper } from './regroup.ts';
import { PartitionState } from './state.ts';
import { arbitraryProblem, type Edge, graphWith } from './testing/graphs.ts';
import { thinned } from './thin.ts';
import { TwoWay } from './two-way.ts';

const problems = arbitraryProblem(60, 9);

test('a graph and its subgraphs cut what their edge list does', () => {
  fc.assert(
    fc.property(problems, ({ graph, edges, start }) => {
      const cutAmong = (kept: Edge[]) =>
        kept.reduce((cut, [a, b, weight]) => cut + (start[a] === start[b] ? 0 : weight), 0);
      expect(cutOf(graph, start)).toBeCloseTo(cutAmong(edges));
      const even = start
        .map((_, vertex) => vertex)
        .filter((vertex) => vertex % 2 === 0)
        .reverse();
      const evenEdges = edges.filter(([a, b]) => a % 2 === 0 && b % 2 === 0);
      expect(
        cutOf(
          subgraphOf(graph, even),
          even.map((vertex) => start[vertex]),
        ),
      ).toBeCloseTo(cutAmong(evenEdges));
    }),
    seeded(),
  );
});

test('a heap gives up its items by their latest keys', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(19), fc.integer({ min: -9, max: 9 })), { size: 'large' }), (updates) => {
      const heap = new IndexedHeap(20);
      const keys = new Map(updates);
      for (const [item, key] of updates) heap.set(item, key);
      const popped = Array.from({ length: heap.size }, () => keys.get(heap.pop()));
      expect(popped).toEqual([...keys.values()].sort((one, other) => other - one));
    }),
    seeded(),
  );
});

test('coarsening within parts keeps the load and the cut at every level', () => {
  fc.assert(
    fc.property(problems, ({ graph, start, seed }) => {
      const coarsener = new Coarsener(graph.size, new Random(seed));
      Object.assign(coarsener.levels[0].graph, graph);
      coarsener.levels[0].fit().partOf.set(start);
      for (let depth = coarsener.coarsen(2, Infinity, true); depth > 0; depth--) {
        const level = coarsener.levels[depth];
        expect(level.graph.size).toBeLessThan(graph.size);
        expect(totalLoad(level.graph)).toBeCloseTo(totalLoad(graph));
        expect(cutOf(level.graph, level.partOf)).toBeCloseTo(cutOf(graph, start));
      }
    }),
    seeded(),
  );
});

test('two-way refinement tracks the true cut, and never loses', () => {
  fc.assert(
    fc.property(problems, ({ graph, start }) => {
      const sideOf = start.map((part) => part % 2);
      const twoWay = new TwoWay(graph.size);
      twoWay.limits.fill(0.55 * totalLoad(graph));
      twoWay.attach(graph, sideOf);
      const { cut, excess } = twoWay;
      twoWay.refine(20);
      expect(twoWay.cut).toBeCloseTo(cutOf(graph, sideOf));
      expect(twoWay.excess).toBeLessThan(excess + 1e-9);
      if (excess === 0) expect(twoWay.cut).toBeLessThan(cut + 1e-9);
    }),
    seeded(),
  );
});

test('the gain and the relief of a move equal the difference of two full evaluations', () => {
  fc.assert(
    fc.property(problems, ({ graph, parts, start, seed }) => {
      const random = new Random(seed);
      const partOf = start.slice();
      const layout = new PartitionState(graph.size, parts);
      layout.attach(graph, partOf);
      for (let move = 0; move < 20; move++) {
        const [vertex, to] = [random.below(graph.size), random.below(parts.count)];
        if (to === partOf[vertex]) continue;
        layout.gatherConnections(vertex);
        const gain = layout.connectivityTo(to) - layout.connectivityTo(partOf[vertex]);
        const relief = layout.reliefOf(graph.loads[vertex], partOf[vertex], to);
        const before = qualityOf(graph, parts, partOf);
        layout.move(vertex, to);
        const after = qualityOf(graph, parts, partOf);
        expect(gain).toBeCloseTo(before.cost - after.cost);
        expect(relief).toBeCloseTo(before.excess - after.excess);
      }
    }),
    seeded(),
  );
});

test('polishing, cycling, crossing and regrouping never make a partition worse', () => {
  fc.assert(
    fc.property(problems, ({ graph, parts, start, seed }) => {
      const refiner = new Refiner(graph, parts, new Random(seed));
      const regrouper = new Regrouper(graph, parts, new Random(seed));
      const partOf = start.slice();
      const methods = [
        () => regrouper.regroup(partOf),
        () => refiner.polish(partOf),
        () => refiner.cycle(partOf, null),
        () => refiner.cycle(partOf, start),
        () => regrouper.regroup(partOf),
      ];
      for (const improve of methods) {
        const before = qualityOf(graph, parts, partOf);
        improve();
        expect(outranks(before, qualityOf(graph, parts, partOf))).toBe(false);
      }
    }),
    seeded(),
  );
});

test('thinning drops an edge only where it is faint at both ends', () => {
  const square: Edge[] = [
    [0, 1, 100],
    [1, 2, 100],
    [2, 3, 100],
    [3, 0, 100],
  ];
  const graph = graphWith([1, 1, 1, 1, 1], [...square, [0, 2, 1], [1, 3, 1], [3, 4, 2]]);
  expect(cutOf(thinned(graph), Int32Array.of(0, 1, 2, 3, 4))).toBe(402);
  const even = graphWith([1, 1, 1, 1], square);
  expect(thinned(even)).toBe(even);
});

test('the work of refining a star grows with its leaves, not with their square', () => {
  const workFor = (size: number) => {
    const graph = graphWith(
      Array(size).fill(1),
      Array.from({ length: size }, (_, leaf): Edge => [0, leaf, 1]),
    );
    const refiner = new Refiner(graph, partsFor(graph, Array(size / 10).fill(1), 0), new Random(1));
    refiner.polish(Int32Array.from({ length: size }, (_, vertex) => vertex % (size / 10)));
    return refiner.work;
  };
  expect(workFor(5000)).toBeLessThan(12 * workFor(500));
});
