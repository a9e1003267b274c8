import { expect, test } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { flowsOf, groupsOf, lettered, nodesOf, TWO_RINGS } from './testing/examples.ts';

const request: PlanRequest = {
  scheduler: 'workload',
  cluster: nodesOf({ m: { slots: 2 }, n: { slots: 2 } }),
  ...TWO_RINGS,
};

test('gives each ring a node, and deals it onto the slots without regard to its pairs', () => {
  expect(groupsOf(request)).toEqual(['a e | c g', 'b f | d h']);
});

test('cuts a heavy flow to keep the parts equal, unless `maxLoadRatio` lets one grow', () => {
  const uneven = {
    ...request,
    cluster: nodesOf({ m: {}, n: {} }),
    topology: { components: lettered('abcd') },
    traffic: { flows: flowsOf({ ab: 30, cd: 10 }) },
  };
  expect(groupsOf(uneven).filter((tasks) => tasks.includes('a b'))).toEqual([]);
  expect(groupsOf(uneven, { maxLoadRatio: 1.5 })).toEqual(['a b', 'c d']);
});
