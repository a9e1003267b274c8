import { expect, test } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { flowsOf, lettered, nodesOf, workersOf } from './testing/examples.ts';

const request: PlanRequest = {
  scheduler: 'd-storm',
  cluster: nodesOf({ spare: { cores: 1 }, small: { cores: 2 }, large: { cores: 4 } }),
  topology: { components: lettered('abcde') },
  traffic: { flows: flowsOf({ ab: 5, bc: 4, de: 3 }), cpu: { a: 2, b: 1, c: 1, d: 1.5, e: 0.5 } },
};

test('starts the largest node with the largest task, and adds its partners until none fits', () => {
  expect(workersOf(request)).toEqual({ 'large/0': 'a b c', 'small/0': 'd e' });
});

test('is first fit decreasing when traffic has no weight', () => {
  expect(workersOf(request, { trafficWeight: 0 })).toEqual({ 'large/0': 'a d e', 'small/0': 'b c' });
});

test('keeps a worker back for a task that is pinned to a node that it would not open', () => {
  const topology = { workers: 3, components: lettered('abcde') };
  const cluster = nodesOf({ spare: { cores: 1 }, small: { cores: 2 }, other: { cores: 2 }, large: { cores: 4 } });
  const constraints = [{ type: 'pin' as const, task: 'e', node: 'spare' }];
  expect(workersOf({ ...request, cluster, topology, constraints })).toEqual({
    'large/0': 'a b c',
    'small/0': 'd',
    'spare/0': 'e',
  });
});
