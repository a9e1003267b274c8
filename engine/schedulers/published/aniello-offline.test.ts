import { expect, test } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { chainOf, nodesOf, workersOf } from './testing/examples.ts';

const chain = chainOf('smk', { parallelism: 2 });
const request: PlanRequest = {
  scheduler: 'aniello-offline',
  cluster: nodesOf({ a: { slots: 3 }, b: {}, c: {} }),
  topology: { ...chain, workers: 3 },
};

test('from half way on, deals onto empty workers before those that feed the component', () => {
  expect(workersOf(request)).toEqual({ 'a/0': 's:0 m:1', 'b/0': 's:1 k:1', 'c/0': 'm:0 k:0' });
});

test('follows the feeding workers until they are full when empty ones never come first', () => {
  expect(workersOf(request, { emptyAfter: 1 })).toEqual({ 'a/0': 's:0 m:0', 'b/0': 's:1 m:1', 'c/0': 'k:0 k:1' });
});

test('fills fewer workers with `workerSlack`, on fewer nodes without `nodeSpread`', () => {
  const workers = workersOf(request, { emptyAfter: 1, workerSlack: 0.5, nodeSpread: 0 });
  expect(workers).toEqual({ 'a/0': 's:0 m:0 k:0', 'a/1': 's:1 m:1 k:1' });
});

test('visits components in the order of the streams, however they are listed', () => {
  const topology = { ...chain, components: chain.components.toReversed(), workers: 3 };
  expect(workersOf({ ...request, topology })).toEqual({ 'a/0': 'm:1 s:0', 'b/0': 'k:1 s:1', 'c/0': 'k:0 m:0' });
});
