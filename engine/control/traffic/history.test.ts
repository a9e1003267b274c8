import { expect, test } from 'vitest';
import type { Topology } from '../../../schemas/topology.ts';
import type { Snapshot } from '../../../schemas/traffic.ts';
import { addSnapshot, resizeHistory, snapshotOf, type TrafficHistory, trafficEstimateOf } from './history.ts';

const topologyOf = (parallelism: Record<string, number>): Topology => ({
  components: Object.entries(parallelism).map(([id, count]) => ({ id, parallelism: count })),
});
const TOPOLOGY = topologyOf({ a: 2, b: 2 });

function historyOf(snapshots: Snapshot[], topology = TOPOLOGY): TrafficHistory {
  let history: TrafficHistory | null = null;
  for (const [tick, value] of snapshots.entries())
    history = addSnapshot(history, { value, seconds: 600, at: 600_000 * tick }, topology, 300).history;
  return history as TrafficHistory;
}

const meanOf = (history: TrafficHistory, topology = TOPOLOGY): Snapshot =>
  JSON.parse(JSON.stringify(snapshotOf(trafficEstimateOf(history), topology)));

test('rates are averaged, and sizes and shares by the messages that had them', () => {
  const history = historyOf([
    { flows: [{ from: 'a', to: 'b', rate: 120, bytes: 10, toShares: [2, 1] }], cpu: { a: 1, 'b:0': 1 } },
    { flows: [{ from: 'a', to: 'b', rate: 80, bytes: 20 }], cpu: { a: 1, 'a:1': 1.5 } },
  ]);
  expect(meanOf(history)).toEqual({
    flows: [{ from: 'a', to: 'b', rate: 100, bytes: 14, toShares: [0.6, 0.4] }],
    cpu: { 'a:0': 1, 'a:1': 1.25, b: 1 },
  });
});

test('a matrix and its flows are the same traffic', () => {
  const matrix = {
    tasks: ['a:0', 'b:0'],
    rates: [
      [0, 90],
      [0, 0],
    ],
  };
  const history = historyOf([{ matrix }, { flows: [{ from: 'a:0', to: 'b:0', rate: 110 }] }]);
  expect(meanOf(history).flows).toEqual([{ from: 'a:0', to: 'b:0', rate: 100 }]);
});

test('bursts that keep coming are averaged in the end', () => {
  const at = (rate: number): Snapshot => ({ flows: [{ from: 'a', to: 'b', rate }] });
  const history = historyOf(Array.from({ length: 120 }, (_, tick) => at(tick % 4 === 3 ? 500 : 100)));
  expect(meanOf(history).flows?.[0].rate).toBeGreaterThan(150);
});

test('flows that come and go take bounded room', () => {
  const topology = topologyOf({ t: 200 });
  const snapshots = Array.from({ length: 12 }, (_, tick) => ({
    flows: Array.from({ length: 200 }, (_, task) => ({ from: `t:${task}`, to: `t:${(task + tick) % 200}`, rate: 1 })),
  }));
  expect(historyOf(snapshots, topology).rates.means.map(({ value }) => value.flows.length)).toEqual([1000, 1000]);
});

test("a resize keeps each component's work and messages, and drops those of a component that is gone", () => {
  const before = topologyOf({ a: 2, b: 2, c: 1 });
  const after = topologyOf({ a: 1, b: 4 });
  const flows = [
    { from: 'a:0', to: 'b:0', rate: 1 },
    { from: 'a:1', to: 'b:0', rate: 2 },
    { from: 'a', to: 'b', rate: 4, toShares: [3, 1] },
    { from: 'b', to: 'c', rate: 8 },
  ];
  const history = historyOf([{ flows, cpu: { a: 0.2, 'b:0': 0.6, 'b:1': 0.2, c: 1 } }], before);
  expect(meanOf(resizeHistory(history, before, after), after)).toEqual({
    flows: [flows[0], { from: 'a', to: 'b', rate: 4 }, { from: 'a', to: 'b:0', rate: 2 }],
    cpu: { a: 0.4, b: 0.2 },
  });
});

test('a resize keeps acks local for as long as there is an acker', () => {
  const before = topologyOf({ a: 2, acker: 2 });
  const history = historyOf([{ flows: [{ from: 'a', to: 'acker', rate: 1 }], localAcker: 'acker' }], before);
  const ackerIn = (after: typeof before) => meanOf(resizeHistory(history, before, after), after).localAcker;
  expect([ackerIn(topologyOf({ a: 3, acker: 3 })), ackerIn(topologyOf({ a: 3 }))]).toEqual(['acker', undefined]);
});
