import { expect, test } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { chainOf, nodesOf, workersOf } from './testing/examples.ts';

const request: PlanRequest = {
  scheduler: 'r-storm',
  cluster: nodesOf({ far: { rack: 'r1', cores: 2 }, near: { rack: 'r2', cores: 3 }, first: { rack: 'r2', cores: 4 } }),
  topology: chainOf('sm', { parallelism: 3, cpu: 1 }),
};

test('fills the largest node of the largest rack with a task of each component in turn, and then its neighbour', () => {
  expect(workersOf(request)).toEqual({ 'first/0': 's:0 s:1 m:0 m:1', 'near/0': 's:2 m:2' });
});

test('goes for the tightest fit when the network has no weight', () => {
  expect(workersOf(request, { networkWeight: 0 })).toEqual({ 'first/0': 's:0 s:2 m:1 m:2', 'far/0': 's:1 m:0' });
});

test('opens the next slot of a node when a worker has no memory left', () => {
  const cluster = nodesOf({ only: { slots: 4, cores: 8 } });
  const topology = { ...chainOf('sm', { parallelism: 2, memoryMb: 300 }), workerMemoryMb: 768 };
  expect(workersOf({ ...request, cluster, topology })).toEqual({ 'only/0': 's:0 m:0', 'only/1': 's:1 m:1' });
});

test('gives nodes of unknown size an equal share', () => {
  const workers = workersOf({
    ...request,
    cluster: nodesOf({ a: {}, b: {} }),
    topology: chainOf('sm', { parallelism: 2 }),
  });
  expect(workers).toEqual({ 'a/0': 's:0 m:0', 'b/0': 's:1 m:1' });
});
