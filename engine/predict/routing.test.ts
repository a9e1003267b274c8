import { describe, expect, it } from 'vitest';
import { evaluate } from '../index.ts';
import { clusterOf, placed, refusalOf } from '../testing/requests.ts';
import { DEFAULT_COSTS } from './costs.ts';

const FREE = Object.fromEntries(Object.keys(DEFAULT_COSTS).map((name) => [name, 0]));
const fit = { observations: 1, spread: 2, pastError: null };
const calibration = { costs: { ...FREE, workScale: 1, linkScale: 1 }, throughput: fit, latency: fit };

/** Each flow is of 8 Mb/s. It gives each node's cores and what it sends. */
function loadsOf(components: Record<string, number>, traffic, workers: Record<string, string[]>) {
  const request = {
    cluster: clusterOf(2, { cores: 1, networkMbps: 1000 }),
    topology: { components: Object.entries(components).map(([id, parallelism]) => ({ id, parallelism })) },
    traffic: { ...traffic, flows: traffic.flows.map((flow) => ({ ...flow, rate: 1000, bytes: 1000 })) },
    assignments: placed(workers),
    options: { spill: false },
  };
  return evaluate(request, { calibration }).prediction.utilisation.map(({ cpu, sentMbps }) => [cpu, sentMbps]);
}

it('carries an uneven split down a chain of flows that stay in their worker', () => {
  const flows = [
    { from: 'first', to: 'second', routing: 'local' },
    { from: 'spout', to: 'first', routing: 'local' },
  ];
  const workers = {
    'a/0': ['spout:0', 'spout:1', 'spout:2', 'first:0', 'second:0'],
    'b/0': ['spout:3', 'first:1', 'second:1'],
  };
  const cpu = { spout: 0, first: 0, second: 0.4 };
  expect(loadsOf({ spout: 4, first: 2, second: 2 }, { flows, cpu }, workers)).toEqual([
    [0.6, 0],
    [0.2, 0],
  ]);
});

describe('with a local acker', () => {
  const components = { spout: 2, count: 2, acker: 2 };
  const flows = [
    { from: 'spout', to: 'count' },
    { from: 'spout', to: 'acker', routing: 'local' },
    { from: 'count', to: 'acker' },
    { from: 'acker', to: 'spout', routing: 'local' },
  ];
  const traffic = { flows, cpu: { spout: 0, count: 0, acker: 0.2 }, localAcker: 'acker' };

  it("sends all acks, and their work, to the sources' worker", () => {
    const workers = { 'a/0': ['spout:0', 'spout:1', 'count:0', 'acker:0'], 'b/0': ['count:1', 'acker:1'] };
    expect(loadsOf(components, traffic, workers)).toEqual([
      [0.4, 4],
      [0, 4],
    ]);
  });

  it('has a source with no acker in its worker use those elsewhere', () => {
    const workers = { 'a/0': ['spout:0', 'count:0', 'count:1', 'acker:0', 'acker:1'], 'b/0': ['spout:1'] };
    expect(loadsOf(components, traffic, workers)).toEqual([
      [0.4, 4],
      [0, 8],
    ]);
  });

  it('refuses a name that is no component', () => {
    const { faults } = refusalOf(() => loadsOf(components, { ...traffic, localAcker: 'ack' }, {}));
    expect(faults.map(({ pointer }) => pointer)).toContain('/traffic/localAcker');
  });
});
