import { range } from 'd3-array';
import { expect, test } from 'vitest';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import { compile } from './compile.ts';
import { estimateSize } from './size.ts';

const nodes = range(1000).map((node) => ({ id: `n${node}` }));
const flows = [{ from: 'a', to: 'a', rate: 1, bytes: 1 }];
const base: PlanRequest = { cluster: { nodes }, topology: { components: [{ id: 'a' }] }, traffic: { flows } };
const keyed = <Value>(count: number, value: Value) => Object.fromEntries(range(count).map((key) => [`k${key}`, value]));

test("a `maxLink` for one node holds that node's cap alone", () => {
  const constraints = nodes.map(({ id }) => ({ type: 'maxLink' as const, node: id, mbps: 7 }));
  const caps = compile({ ...base, constraints }).rules.flatMap((rule) => (rule.kind === 'link' ? [...rule.mbps] : []));
  expect(caps).toEqual(nodes.map((_, node) => [node, 7]));
});

// Each holds at least a megabyte: 8 bytes for a number, and 32 for an entry with a name.
test.each<[string, Partial<PlanRequest>]>([
  ['caps on every link', { constraints: range(125).map(() => ({ type: 'maxLink', mbps: 1 })) }],
  ['observed CPU', { traffic: { flows, cpu: keyed(32_000, 1) } }],
  ['labels', { cluster: { nodes: nodes.map(({ id }) => ({ id, labels: keyed(32, 'x') })) } }],
  ['tasks that are gone', { current: range(32_000).map((task) => ({ task: `t${task}`, node: 'n0', slot: 0 })) }],
  ['an empty matrix', { traffic: { flows, matrix: { tasks: [], rates: range(360).map(() => Array(360).fill(0)) } } }],
])('the memory estimate counts %s', (_, change) => {
  expect(estimateSize({ ...base, ...change }).memoryBytes - estimateSize(base).memoryBytes).toBeGreaterThan(1e6);
});

test('the memory estimate counts long ids once for each task', () => {
  const bytesWith = (id: string) =>
    estimateSize({ ...base, topology: { components: [{ id, parallelism: 10_000 }] } }).memoryBytes;
  expect(bytesWith('a'.repeat(250)) - bytesWith('b')).toBeGreaterThan(250 * 10_000);
});
