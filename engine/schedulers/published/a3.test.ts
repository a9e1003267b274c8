import { expect, test } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { chainOf, flowsOf, lettered, nodesOf, workersOf } from './testing/examples.ts';

const cluster = nodesOf({
  roomy: { slots: 2, cores: 4, ghz: 2, memoryMb: 16_384 },
  fast: { slots: 2, cores: 4, ghz: 3, memoryMb: 8192 },
});
const request: PlanRequest = {
  scheduler: 'a3',
  cluster,
  topology: { workers: 3, components: lettered('abcdef') },
  traffic: { flows: flowsOf({ ab: 1, cf: 7, be: 8, ad: 9 }) },
};

// Power is 0.8 × 12 + 0.2 × 8 = 11.2 for `fast`, and 0.8 × 8 + 0.2 × 16 = 9.6 for `roomy`.
test('online, fills the slots of the strongest node with the heaviest pairs', () => {
  expect(workersOf(request)).toEqual({ 'fast/0': 'a d', 'fast/1': 'b e', 'roomy/0': 'c f' });
});

test('ranks nodes by memory when speed has little weight', () => {
  expect(workersOf(request, { speedWeight: 0.5 })).toEqual({ 'roomy/0': 'a d', 'roomy/1': 'b e', 'fast/0': 'c f' });
});

test('reads bytes under that objective, and the mean of several snapshots', () => {
  const sized = (rates: Record<string, number>, bytes: number) => ({
    flows: flowsOf(rates).map((flow) => ({ ...flow, bytes })),
  });
  const traffic = [sized({ ab: 9, cd: 8, ef: 7 }, 1), sized({ ad: 3, be: 2, cf: 1 }, 100)];
  expect(Object.values(workersOf({ ...request, traffic }))).toEqual(['a b', 'c d', 'e f']);
  expect(Object.values(workersOf({ ...request, traffic, options: { objective: 'bytes' } }))).toEqual([
    'a d',
    'b e',
    'c f',
  ]);
});

test('offline, grows each group from its most connected task, whatever the traffic', () => {
  const chain = { ...request, topology: { ...chainOf('smk', { parallelism: 2 }), workers: 2 } };
  const groups = { 'fast/0': 's:0 s:1 m:0', 'fast/1': 'm:1 k:0 k:1' };
  expect(workersOf({ ...chain, traffic: undefined })).toEqual(groups);
  expect(
    workersOf({ ...chain, traffic: { flows: [{ from: 's:0', to: 'k:1', rate: 99 }] } }, { mode: 'offline' }),
  ).toEqual(groups);
});
