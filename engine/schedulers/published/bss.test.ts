import { expect, test } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { groupsOf, nodesOf, TWO_RINGS, workersOf } from './testing/examples.ts';

const request: PlanRequest = { scheduler: 'bss', cluster: nodesOf({ m: { slots: 2 }, n: { slots: 2 } }), ...TWO_RINGS };

test('gives each ring a node, and each heavy pair a slot', () => {
  expect(groupsOf(request)).toEqual(['a c | e g', 'b d | f h']);
});

test('prefers idle nodes to a larger one that is partly busy', () => {
  const cluster = nodesOf({ busy: { slots: 4, cores: 32, busy: { slots: [0] } }, m: { cores: 2 }, n: { cores: 2 } });
  const workers = workersOf({ ...request, cluster, topology: { ...TWO_RINGS.topology, workers: 2 } });
  expect(Object.keys(workers).sort()).toEqual(['m/0', 'n/0']);
  expect(Object.values(workers).sort()).toEqual(['a c e g', 'b d f h']);
});

test('lets a slot pass its cap when the node has no other', () => {
  const workers = workersOf({ ...request, cluster: nodesOf({ m: { slots: 3 }, n: {} }) });
  expect(workers).toEqual({ 'm/0': 'a c', 'm/1': 'e g', 'n/0': 'b d f h' });
});
