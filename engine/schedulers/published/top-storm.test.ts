import { expect, test } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { chainOf, nodesOf, workersOf } from './testing/examples.ts';

const request: PlanRequest = {
  scheduler: 'top-storm',
  cluster: nodesOf({ weak: { slots: 4, cores: 2 }, strong: { slots: 1, cores: 16 }, fair: { slots: 2, cores: 4 } }),
  topology: { ...chainOf('smk', { parallelism: 2 }), workers: 2 },
};

test('takes the strongest node that holds the job alone, before a stronger one that does not', () => {
  expect(workersOf(request)).toEqual({ 'fair/0': 's:0 s:1 m:0', 'fair/1': 'm:1 k:0 k:1' });
});

test('takes the strongest node when it needs two anyway', () => {
  const topology = { ...chainOf('sm', { parallelism: 5 }), workers: 5 };
  const nodes = Object.keys(workersOf({ ...request, topology })).map((worker) => worker.split('/')[0]);
  expect(nodes.sort()).toEqual(['strong', 'weak', 'weak', 'weak', 'weak']);
});

test('keeps the two ends of a forward stream together', () => {
  const streams = [{ from: 's', to: 'm', grouping: 'forward' as const }];
  const topology = { ...chainOf('sm', { parallelism: 4 }), streams, workers: 2 };
  expect(Object.values(workersOf({ ...request, topology }))).toEqual(['s:0 s:1 m:0 m:1', 's:2 s:3 m:2 m:3']);
});
