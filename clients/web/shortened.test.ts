import { expect, test } from 'vitest';
import { shortened } from './shortened.ts';

const PODS = ['payments', 'payouts'].flatMap((team) =>
  ['api', 'worker'].flatMap((role) =>
    ['x2k9q', 'x7mzt', 'b4fhw'].map((pod) => `production-eu/${team}-${role}-7d9f8c6b5d-${pod}`),
  ),
);
const NODES = [1, 2, 10, 11, 110].map((host) => `ip-10-0-14-${host}.eu-west-1.compute.internal`);
const TASKS = [1, 10, 100].map((index) => `a-component-with-a-very-long-name:${index}`);

test.each([3, 10, 15, 24])('names cut to %i letters still differ', (most) => {
  for (const names of [PODS, NODES, TASKS]) {
    const labels = names.map((name) => shortened(name, names, most));
    expect(new Set(labels).size).toBe(names.length);
    if (most >= 10) expect(Math.max(...labels.map((label) => label.length))).toBeLessThanOrEqual(most);
  }
});

test('the part that differs is kept whole, where there is room', () => {
  expect(shortened(NODES[4], NODES, 15)).toContain('-110.');
  expect(shortened(PODS[0], PODS.slice(0, 3), 15)).toContain('x2k9q');
  expect(shortened('short', PODS, 15)).toBe('short');
});
