import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { Random } from '../../lib/random.ts';
import { runToEnd } from '../../lib/steps.ts';
import { costOf } from '../../measure/cost.ts';
import { compile } from '../../model/compile.ts';
import { spreadWorkers } from '../../model/spread.ts';
import { arbitraryRequest, seeded } from '../../testing/arbitraries.ts';
import { searchInputOf } from '../problem/input.ts';
import { partitionStart } from './partition-start.ts';

function place(request: PlanRequest, effort: 'fast' | 'default' = 'default') {
  const model = compile({ ...request, options: { ...request.options, effort } });
  const workers = spreadWorkers(model);
  const slotOf = runToEnd(partitionStart(searchInputOf(model, workers), new Random(1)));
  const tasksOn = [...workers].map((worker) => slotOf.filter((slot) => slot === worker).length);
  return { slotOf, workers, tasksOn, cost: costOf(model, slotOf) };
}

const chain = (length: number, reserved = {}) => ({
  topology: { components: [{ id: 't', parallelism: length, ...reserved }] },
  traffic: {
    flows: Array.from({ length: length - 1 }, (_, i) => ({ from: `t:${i}`, to: `t:${i + 1}`, rate: 1 })),
    cpu: { t: 1 },
  },
});

test.each(['fast', 'default'] as const)('%s crosses racks once, however the nodes are listed', (strength) => {
  const nodes = ['a', 'b', 'a', 'b'].map((rack, index) => ({ id: `n${index}`, rack, slots: 2 }));
  const { cost, tasksOn } = place({ cluster: { nodes }, ...chain(32) }, strength);
  expect(tasksOn).toEqual(Array(8).fill(4));
  expect(cost).toBe(6 + 2 * 3 + 4 * 1);
});

test('loads unequal nodes by their cores', () => {
  const nodes = [
    { id: 'small', cores: 10 },
    { id: 'large', cores: 30 },
  ];
  expect(place({ cluster: { nodes }, ...chain(20), options: { imbalance: 0 } }).tasksOn).toEqual([5, 15]);
});

test('puts a slice of a local pipeline on each worker', () => {
  const components = ['a', 'b', 'c'].map((id, stage) => ({ id, parallelism: 8 << stage }));
  const flows = ['ab', 'bc'].map(([from, to]) => ({ from, to, rate: 100, routing: 'local' as const }));
  const cluster = {
    nodes: [
      { id: 'n', slots: 4 },
      { id: 'm', slots: 4 },
    ],
  };
  expect(place({ cluster, topology: { components }, traffic: { flows } }).cost).toBeCloseTo(0);
});

test('with balance off, only reservations keep tasks apart', () => {
  const nodes = ['n', 'm', 'o'].map((id) => ({ id, cores: 100, memoryMb: 600 }));
  const options = { imbalance: null };
  expect(place({ cluster: { nodes }, ...chain(12), options }).cost).toBe(0);
  const reserved = place({ cluster: { nodes }, ...chain(12, { cpu: 1, memoryMb: 100 }), options });
  expect(reserved.tasksOn.toSorted()).toEqual([0, 6, 6]);
  expect(reserved.cost).toBe(3);
});

test('puts every task of any request on one of its workers', () => {
  fc.assert(
    fc.property(arbitraryRequest({ resources: true }), (request) => {
      const { slotOf, workers } = place(request);
      fc.pre(workers.length > 0);
      expect(slotOf.every((slot) => workers.includes(slot))).toBe(true);
    }),
    seeded(150),
  );
});
