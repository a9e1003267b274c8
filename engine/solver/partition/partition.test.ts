import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seeds, TEST_RUNS } from '../../../scripts/testing/seeds.ts';
import { Random } from '../../lib/random.ts';
import { runToEnd } from '../../lib/steps.ts';
import { seeded } from '../../testing/arbitraries.ts';
import { evolvePartition } from './evolve.ts';
import { cutOf } from './graph.ts';
import { partition } from './partition.ts';
import { flatParts, outranks, partsFor, qualityOf } from './parts.ts';
import { arbitraryProblem, type Edge, graphWith, grid, treeParts } from './testing/graphs.ts';

const sizesOf = (partOf: Int32Array, count: number) =>
  Array.from({ length: count }, (_, part) => partOf.filter((other) => other === part).length);

describe('partition', () => {
  test.each(seeds(3))('quarters a grid with no slack at all, seed %i', (seed) => {
    const graph = grid(12);
    const partOf = partition(graph, partsFor(graph, [1, 1, 1, 1], 0), new Random(seed), 2);
    expect(sizesOf(partOf, 4)).toEqual([36, 36, 36, 36]);
    expect(cutOf(graph, partOf)).toBe(24);
  });

  test('fills unequal parts in proportion', () => {
    const graph = grid(12);
    expect(sizesOf(partition(graph, partsFor(graph, [1, 0, 2, 3], 0), new Random(1)), 4)).toEqual([24, 0, 48, 72]);
  });

  test('cuts nothing when whole components fit', () => {
    const rings = Array.from({ length: 120 }, (_, vertex): Edge => [vertex, (vertex + 12) % 120, 1]);
    const graph = graphWith(Array(120).fill(1), rings);
    const parts = partsFor(graph, [1, 1, 1], 0);
    expect(qualityOf(graph, parts, partition(graph, parts, new Random(1)))).toEqual({ excess: 0, cost: 0 });
  });

  test('packs lumpy loads exactly, even against the traffic', () => {
    const graph = graphWith(
      [7, 7, 5, 5, 3, 3],
      [
        [0, 1, 100],
        [2, 4, 100],
        [3, 5, 100],
      ],
    );
    const parts = flatParts(Float64Array.of(10, 10, 10));
    expect(qualityOf(graph, parts, partition(graph, parts, new Random(1)))).toEqual({ excess: 0, cost: 300 });
  });

  test('leaves a vertex that fits nowhere alone in its part', () => {
    const star = Array.from({ length: 30 }, (_, leaf): Edge => [0, leaf + 1, 1]);
    const graph = graphWith([50, ...Array(30).fill(1)], star);
    const parts = partsFor(graph, [1, 1, 1, 1], 0);
    expect(qualityOf(graph, parts, partition(graph, parts, new Random(1))).excess).toBe(30);
  });

  test('takes more parts than vertices, and no vertices', () => {
    const graph = graphWith([1, 1, 1], [[0, 1, 5]]);
    expect(new Set(partition(graph, partsFor(graph, Array(8).fill(1), 0.1), new Random(1))).size).toBe(3);
    expect(partition(graphWith([]), flatParts(Float64Array.of(1, 1)), new Random(1))).toHaveLength(0);
  });

  test('repeats itself, and leaves no overfull part with a vertex that fits elsewhere', () => {
    fc.assert(
      fc.property(arbitraryProblem(80, 9), ({ graph, parts, seed }) => {
        const partOf = partition(graph, parts, new Random(seed));
        expect(partition(graph, parts, new Random(seed))).toEqual(partOf);
        expect(partOf.every((part) => part >= 0 && part < parts.count)).toBe(true);
        const room = [...parts.limits];
        for (const [vertex, part] of partOf.entries()) room[part] -= graph.loads[vertex];
        const movable = (vertex: number) => graph.loads[vertex] > 0 && graph.loads[vertex] < Math.max(...room);
        expect(partOf.some((part, vertex) => room[part] < -1e-9 && movable(vertex))).toBe(false);
      }),
      seeded(200),
    );
  });
});

describe('evolve', () => {
  const allowance = { work: 3e5, initialShare: 0.3, tries: 4 };

  test('tiles a grid over racks, nodes and parts, and reports rising progress', () => {
    const graph = grid(8);
    const parts = treeParts(Array(16).fill(4), 4, 2);
    const steps = evolvePartition(graph, parts, new Random(1), allowance);
    const progress: number[] = [];
    let step = steps.next();
    for (; !step.done; step = steps.next()) progress.push(step.value);
    expect(qualityOf(graph, parts, step.value)).toEqual({ excess: 0, cost: 48 + 2 * 16 + 3 * 8 });
    expect(progress).toEqual(progress.toSorted((one, other) => one - other));
    expect(progress.at(-1)).toBe(1);
  });

  test('nearly always finds the optimum of a small problem', () => {
    const missed = fc.sample(arbitraryProblem(7, 4), seeded(60)).filter(({ graph, parts, seed }) => {
      const found = qualityOf(graph, parts, runToEnd(evolvePartition(graph, parts, new Random(seed), allowance)));
      const partOf = new Int32Array(graph.size);
      const isBeaten = (vertex: number): boolean =>
        vertex === graph.size
          ? outranks(qualityOf(graph, parts, partOf), found)
          : parts.limits.some((_, part) => {
              partOf[vertex] = part;
              return isBeaten(vertex + 1);
            });
      return isBeaten(0);
    });
    expect(missed.length).toBeLessThanOrEqual(3 * TEST_RUNS);
  });
});
