import { describe, expect, it } from 'vitest';
import type { Constraint } from '../../../schemas/constraint.ts';
import { clusterOf } from '../../testing/requests.ts';
import { census, codesOf, nodesOf, planFast, SIZES, shop } from '../testing/examples.ts';

const nodes = [
  { id: 'a', rack: 'r1', slots: 2, labels: { disk: 'ssd' } },
  { id: 'b', rack: 'r1', slots: 2 },
  { id: 'c', rack: 'r2', slots: 2, labels: { disk: 'ssd' } },
  { id: 'd', rack: 'r2', slots: 2 },
];

describe.each(SIZES)('with %i tasks to a component', (size) => {
  /** Without balance, the cheapest plan has every task in one worker, so whatever is not there is a rule's doing. */
  const under = (...constraints: Constraint[]) =>
    planFast({ cluster: { nodes }, ...shop(size), constraints, options: { imbalance: null } });

  it('pins a task to a slot', () => {
    const { assignments } = under({ type: 'pin', task: 'db:1', node: 'd', slot: 1 });
    expect(assignments).toContainEqual({ task: 'db:1', node: 'd', slot: 1 });
  });

  it('requires and avoids labels', () => {
    const labels = { disk: 'ssd' };
    const planned = under({ type: 'require', component: 'db', labels }, { type: 'avoid', component: 'web', labels });
    expect([['a'], ['c']]).toContainEqual(nodesOf(planned, 'db'));
    expect(planned.metrics.cost).toBeCloseTo(500 * 3);
  });

  it('keeps components apart at the least distance that the rule allows', () => {
    const costs = (['worker', 'node', 'rack'] as const).map(
      (over) => under({ type: 'apart', components: ['web', 'db'], over }).metrics.cost,
    );
    expect(costs).toEqual([500, 1500, 3000].map((cost) => expect.closeTo(cost)));
  });

  it('keeps components together although balance suffers', () => {
    const planned = planFast({
      cluster: { nodes },
      ...shop(size),
      constraints: [{ type: 'together', components: ['web', 'db'] }],
    });
    expect(nodesOf(planned, 'web')).toHaveLength(1);
    expect(nodesOf(planned, 'db')).toEqual(nodesOf(planned, 'web'));
    expect(planned.metrics.imbalance).toBeGreaterThan(0.1);
  });

  it('spreads a component evenly, or over at least some nodes', () => {
    expect(census(under({ type: 'spread', component: 'db' }), 'db')).toEqual({
      a: size / 4,
      b: size / 4,
      c: size / 4,
      d: size / 4,
    });
    expect(Object.values(census(under({ type: 'spread', component: 'db', atLeast: 2 }), 'db')).sort()).toEqual([
      1,
      size - 1,
    ]);
  });

  it('caps the tasks of a worker', () => {
    const { workers } = under({ type: 'maxTasks', perWorker: 2 * size });
    expect(
      workers
        .map(({ tasks }) => tasks)
        .filter(Boolean)
        .sort((a, b) => a - b),
    ).toEqual([size, 2 * size]);
  });

  it('drains a node', () => {
    const planned = planFast({ cluster: clusterOf(3), ...shop(size), constraints: [{ type: 'drain', node: 'a' }] });
    expect(nodesOf(planned)).toEqual(['b', 'c']);
  });

  it('gives up balance to keep a link within its cap', () => {
    const request = { cluster: clusterOf(2), ...shop(size) };
    expect(planFast(request).metrics.interNodeRate).toBeGreaterThan(300);
    // 1 Mb/s is 125 messages a second, each way.
    expect(
      planFast({ ...request, constraints: [{ type: 'maxLink', mbps: 1 }] }).metrics.interNodeRate,
    ).toBeLessThanOrEqual(250);
  });

  it('places the tasks that need a GPU where there is one', () => {
    const cluster = {
      nodes: [{ id: 'a' }, { id: 'b', resources: { gpu: size - 1 } }, { id: 'c', resources: { gpu: 1 } }],
    };
    expect(census(planFast({ cluster, ...shop(size, { db: { resources: { gpu: 1 } } }) }), 'db')).toEqual({
      b: size - 1,
      c: 1,
    });
  });

  it('breaks the fewest soft rules, and warns', () => {
    const planned = under(
      { type: 'pin', component: 'db', node: 'a', soft: true },
      { type: 'avoid', component: 'db', labels: { disk: 'ssd' }, soft: true },
      { type: 'pin', component: 'db', node: 'd', soft: true },
    );
    expect(nodesOf(planned, 'db')).toEqual(['d']);
    expect(codesOf(planned).filter((code) => code === 'soft-rule')).toHaveLength(1);
  });

  it('keeps the receivers of a sticky flow within the skew limit', () => {
    const { topology } = shop(size);
    const traffic = {
      flows: [{ from: 'web', to: 'app', rate: 1000, routing: 'sticky' as const, within: 'node' as const }],
    };
    const constraints: Constraint[] = [
      { type: 'pin', component: 'web', node: 'a' },
      { type: 'maxTasks', perWorker: size + 1 },
    ];
    const on = (maxSkew: number) =>
      planFast({ cluster: clusterOf(4), topology, traffic, constraints, options: { imbalance: null, maxSkew } });
    expect(census(on(size), 'app').a).toBe(1);
    expect(census(on(2), 'app').a).toBeUndefined();
  });
});

it.each([4, 40])('gathers the free room of %i nodes so that the largest task survives the loss of its own', (count) => {
  // Spread evenly, the small tasks leave no node more than 3 cores free.
  const components = [
    { id: 'large', cpu: 6 },
    { id: 'small', cpu: 1, parallelism: 5 * count - 5 },
  ];
  const request = {
    cluster: clusterOf(count, { cores: 8 }),
    topology: { components },
    traffic: { flows: [], cpu: { large: 6, small: 1 } },
  };
  const leastUsed = (constraints: Constraint[]) => {
    const planned = planFast({ ...request, constraints });
    return Math.min(
      ...planned.workers.filter(({ node }) => node !== nodesOf(planned, 'large')[0]).map(({ tasks }) => tasks),
    );
  };
  expect(leastUsed([])).toBeGreaterThan(2);
  expect(leastUsed([{ type: 'failover' }])).toBeLessThanOrEqual(2);
});
