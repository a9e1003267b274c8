import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile } from '../../../model/compile.ts';
import type { Model } from '../../../model/model.ts';
import { arbitraryRequest, seeded } from '../../../testing/arbitraries.ts';
import { Attraction } from './attraction.ts';
import { byHeaviestPair, descendingPairs } from './pairs.ts';
import { betweenGroups, withinGroups } from './regroup.ts';
import { breadthFirstOrder, topologicalOrder } from './topology.ts';
import {
  bundlesOf,
  LinkSums,
  observedTraffic,
  type TrafficGraph,
  totalsOf,
  type WeightedFlow,
} from './traffic-graph.ts';

const models = arbitraryRequest().map(compile);

/** Every pair, written out. */
function matrixOf({ count, links, bundles }: TrafficGraph): number[][] {
  const matrix = range(count).map(() => Array<number>(count).fill(0));
  const add = (one: number, other: number, weight: number): void => {
    if (one === other) return;
    matrix[one][other] += weight;
    matrix[other][one] += weight;
  };
  for (const [at, weight] of links.weight.entries()) add(links.first[at], links.second[at], weight);
  for (const { from, to, weight } of bundles)
    for (const [row, one] of from.items.entries())
      for (const [column, other] of to.items.entries()) add(one, other, weight * from.shares[row] * to.shares[column]);
  return matrix;
}

const graphOf = (count: number, exchanges: WeightedFlow[], sums = new LinkSums(count)): TrafficGraph => ({
  count,
  links: sums.links(),
  bundles: bundlesOf(exchanges),
});

const shares = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 1, maxLength: 6 });
const rate = fc.integer({ min: 1, max: 100 });

/** A chain of three components with many tied shares, and a link that closes it. No pair is in two flows. */
const chains = fc.tuple(shares, shares, shares, rate, rate, rate).map(([a, b, c, ab, bc, link]) => {
  const end = (first: number, weights: number[]) => ({
    first,
    count: weights.length,
    shares: Float64Array.from(weights),
  });
  const count = a.length + b.length + c.length;
  const sums = new LinkSums(count);
  sums.add(count - 1, 0, link);
  const middle = end(a.length, b);
  return graphOf(
    count,
    [
      { from: end(0, a), to: middle, weight: ab },
      { from: middle, to: end(count - c.length, c), weight: bc },
    ],
    sums,
  );
});

test('the walk gives every pair once, by descending traffic', () => {
  fc.assert(
    fc.property(chains, (traffic) => {
      const matrix = matrixOf(traffic);
      const pairs = [...descendingPairs(traffic, Infinity)];
      const expected = matrix.flatMap((row, one) => row.slice(0, one).filter(Boolean)).sort((a, b) => b - a);
      expect(pairs.map(([one, other]) => matrix[one][other])).toEqual(expected);
      expect(new Set(pairs.map((pair) => pair.toSorted().join())).size).toBe(expected.length);
    }),
    seeded(),
  );
});

test('a walk of depth 1 still meets each task with its heaviest partner first', () => {
  fc.assert(
    fc.property(chains, (traffic) => {
      const matrix = matrixOf(traffic);
      const heaviest = byHeaviestPair(traffic).map((task) => Math.max(...matrix[task]));
      expect(heaviest).toEqual(heaviest.toSorted((a, b) => b - a));
    }),
    seeded(),
  );
});

test('tied pairs match senders and receivers in proportion', () => {
  const flow = { from: { first: 0, count: 2, shares: null }, to: { first: 2, count: 4, shares: null }, weight: 1 };
  expect(byHeaviestPair(graphOf(6, [flow]))).toEqual([0, 2, 3, 1, 4, 5]);
});

test('a component that sends to itself pairs each task with every other', () => {
  const end = { first: 0, count: 3, shares: null };
  const pairs = [...descendingPairs(graphOf(3, [{ from: end, to: end, weight: 1 }]), Infinity)];
  expect(pairs.map((pair) => pair.join(''))).toEqual(['01', '12', '20', '02', '10', '21']);
});

test('the first of 2.5 billion pairs comes without the rest being made', () => {
  const flow = {
    from: { first: 0, count: 50_000, shares: null },
    to: { first: 50_000, count: 50_000, shares: null },
    weight: 1,
  };
  expect(descendingPairs(graphOf(100_000, [flow]), Infinity).next().value).toEqual([0, 50_000]);
});

function trafficOf({ snapshots }: Model, task: number): number {
  const all = sum(snapshots, ({ pairs, flows }) => {
    const ofPairs = sum(range(pairs.count), (at) =>
      (pairs.from[at] === task) !== (pairs.to[at] === task) ? pairs.weight[at] : 0,
    );
    const shareIn = ({ first, count, shares }: WeightedFlow['from']): number =>
      task >= first && task < first + count ? (shares?.[task - first] ?? 1 / count) : 0;
    return ofPairs + sum(flows, ({ from, to, weight }) => weight * (shareIn(from) + shareIn(to)));
  });
  return all / snapshots.length;
}

test("merging flows and snapshots keeps each task's mean traffic", () => {
  fc.assert(
    fc.property(models, (model) => {
      for (const [task, total] of totalsOf(observedTraffic(model)).entries())
        expect(total).toBeCloseTo(trafficOf(model, task), 5);
    }),
    seeded(60),
  );
});

test('attraction and grouping agree with the pairs written out', () => {
  fc.assert(
    fc.property(models, (model) => {
      const traffic = observedTraffic(model);
      const matrix = matrixOf(traffic);
      const tasks = range(traffic.count);
      const groupOf = tasks.map((task) => task % 3);
      const toGroup = (task: number, group: number): number =>
        sum(tasks, (other) => (groupOf[other] === group ? matrix[task][other] : 0));
      const attraction = new Attraction(traffic, 3);
      for (const task of tasks.slice(1)) attraction.count(task, groupOf[task], 1);
      for (const task of tasks.slice(1)) expect(attraction.between(0, task)).toBeCloseTo(matrix[0][task], 5);
      const pulls = [0, 1, 2].map((group) => toGroup(0, group));
      for (const [group, pull] of pulls.entries()) expect(attraction.to(0, group)).toBeCloseTo(pull, 5);
      expect(pulls[attraction.strongest(0, () => true)] ?? 0).toBeCloseTo(Math.max(...pulls), 5);
      const crossing = sum(tasks, (task) => (groupOf[task] === 0 ? toGroup(task, 1) : 0));
      expect(matrixOf(betweenGroups(traffic, groupOf, 3))[0][1]).toBeCloseTo(crossing, 5);
      expect(sum(matrixOf(withinGroups(traffic, groupOf))[0], Number)).toBeCloseTo(pulls[0], 5);
    }),
    seeded(60),
  );
});

test('orders cover a graph with a cycle and an island', () => {
  const dag = { children: [[1], [2], [1], [0], []], parents: [[3], [0, 2], [1], [], []] };
  expect(topologicalOrder(dag)).toEqual([3, 4, 0, 1, 2]);
  expect(breadthFirstOrder(dag)).toEqual([3, 0, 1, 2, 4]);
});
