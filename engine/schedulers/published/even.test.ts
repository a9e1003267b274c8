import { expect, test } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { lettered, nodesOf, workersOf } from './testing/examples.ts';

const request: PlanRequest = {
  scheduler: 'even',
  cluster: nodesOf({ a: { slots: 2 }, b: { slots: 3 } }),
  topology: { workers: 3, components: lettered('1234567') },
};

test('deals seven tasks onto three workers as Storm does', () => {
  expect(workersOf(request)).toEqual({ 'b/0': '1 4 7', 'a/0': '2 5', 'b/1': '3 6' });
});

test('counts only free slots, and breaks a tie by node id', () => {
  const cluster = nodesOf({ b: { slots: 3, busy: { slots: [0] } }, a: { slots: 2 } });
  expect(workersOf({ ...request, cluster })).toEqual({ 'a/0': '1 4 7', 'b/1': '2 5', 'a/1': '3 6' });
});

test('passes over a node that is full', () => {
  const cluster = nodesOf({ a: { cores: 1 }, b: { cores: 4 }, c: { cores: 4 } });
  const topology = { components: lettered('1234567', { cpu: 1 }) };
  expect(workersOf({ ...request, cluster, topology })).toEqual({ 'a/0': '1', 'b/0': '2 4 6', 'c/0': '3 5 7' });
});

test('makes a pinned slot one of the workers, and keeps the turn for the other tasks', () => {
  const constraints = [{ type: 'pin' as const, task: '1', node: 'b', slot: 2 }];
  expect(workersOf({ ...request, constraints })).toEqual({ 'b/0': '2 5', 'a/0': '3 6', 'b/2': '1 4 7' });
});
