import { expect, test } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { flowsOf, lettered, nodesOf, workersOf } from './testing/examples.ts';

const flows = flowsOf({ ab: 10, ac: 6, cd: 3, bd: 1 });
const request: PlanRequest = {
  scheduler: 't-storm',
  cluster: nodesOf({ m: { slots: 2, cores: 2 }, n: { slots: 2, cores: 2 } }),
  topology: { components: lettered('dcba') },
  traffic: { flows },
};

test('takes a, b, c and d by their traffic, and gives each node one worker with half of them', () => {
  expect(workersOf(request)).toEqual({ 'm/0': 'b a', 'n/0': 'd c' });
});

test('uses fewer nodes with `consolidation`, as far as their CPU allows', () => {
  expect(workersOf(request, { consolidation: 2 })).toEqual({ 'm/0': 'd c b a' });
  const traffic = { flows, cpu: { a: 0.6 } };
  expect(workersOf({ ...request, traffic }, { consolidation: 2 })).toEqual({ 'm/0': 'c b a', 'n/0': 'd' });
});

test('opens a second worker on a node when the first has no memory left', () => {
  const topology = { workerMemoryMb: 100, components: lettered('dcba', { memoryMb: 100 }) };
  expect(workersOf({ ...request, topology })).toEqual({ 'm/0': 'a', 'm/1': 'c', 'n/0': 'b', 'n/1': 'd' });
});
