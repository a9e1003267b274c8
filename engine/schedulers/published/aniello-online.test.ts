import { expect, test } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { flowsOf, groupsOf, lettered, nodesOf, TWO_RINGS, workersOf } from './testing/examples.ts';

const request: PlanRequest = {
  scheduler: 'aniello-online',
  cluster: nodesOf({ m: {}, n: {} }),
  topology: { components: lettered('abcdef') },
  traffic: { flows: flowsOf({ ab: 10, cd: 9, ae: 5, de: 4, ce: 2, bf: 1 }) },
};

// The pair a-e puts e with a. The pair d-e then finds that e has 6 with c and d, against 5.
test('moves a placed task when a later pair shows a better arrangement', () => {
  expect(groupsOf(request)).toEqual(['a b f', 'c d e']);
});

test('puts the workers with most traffic between them on one node', () => {
  const cluster = nodesOf({ m: { slots: 2 }, n: { slots: 2 } });
  expect(groupsOf({ ...request, cluster, ...TWO_RINGS })).toEqual(['a c | e g', 'b d | f h']);
});

test('keeps a worker off a node that lacks the CPU for it', () => {
  const cluster = nodesOf({ large: { cores: 4 }, small: { cores: 1 } });
  const traffic = { flows: flowsOf({ ab: 10, cd: 9 }), cpu: { a: 0.1, b: 0.1, c: 1, d: 1 } };
  const workers = workersOf({ ...request, cluster, topology: { components: lettered('abcd') }, traffic });
  expect(workers).toEqual({ 'small/0': 'a b', 'large/0': 'c d' });
});

test('parts a pair that is too heavy for `maxLoadRatio`', () => {
  const traffic = { flows: flowsOf({ ab: 10, cd: 9 }), cpu: { a: 1, b: 1, c: 0.1, d: 0.1 } };
  const four = { ...request, topology: { components: lettered('abcd') }, traffic };
  expect(groupsOf(four)).toEqual(['a b', 'c d']);
  expect(groupsOf(four, { maxLoadRatio: 1.2 })).toEqual(['a c', 'b d']);
});

test('lets a worker grow with `workerSlack`', () => {
  const traffic = { flows: flowsOf({ ab: 10, bc: 9, cd: 1 }) };
  expect(groupsOf({ ...request, topology: { components: lettered('abcd') }, traffic }, { workerSlack: 1 })).toEqual([
    'a b c',
    'd',
  ]);
});
