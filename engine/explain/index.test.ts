import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import { Reasons } from '../../schemas/reasons.ts';
import { evaluate } from '../index.ts';
import { arbitraryPlaced, EVERYTHING, seeded } from '../testing/arbitraries.ts';
import { clusterOf, placed } from '../testing/requests.ts';

/** Four tasks of equal load. Only the flow from x to y is cut. */
function reasonsWith(changes: Partial<PlanRequest>, inner = 1) {
  const flows = [
    { from: 'w', to: 'x', rate: inner },
    { from: 'x', to: 'y', rate: 10 },
    { from: 'y', to: 'z', rate: inner },
  ];
  return evaluate({
    cluster: clusterOf(2),
    topology: { components: ['w', 'x', 'y', 'z'].map((id) => ({ id, memoryMb: 100 })) },
    traffic: { flows, cpu: { w: 1, x: 1, y: 1, z: 1 } },
    assignments: placed({ 'a/0': ['w:0', 'x:0'], 'b/0': ['y:0', 'z:0'] }),
    ...changes,
  }).reasons;
}

describe('names what keeps a pair apart', () => {
  const free = { imbalance: null };
  const pin = (component: string, node: string) => ({ type: 'pin' as const, component, node });

  it('balance', () => {
    expect(reasonsWith({}).cutFlows).toMatchObject([
      { from: 'x:0', to: 'y:0', cost: 30, cutShare: 1, cause: 'balance' },
    ]);
  });

  it('a resource, by name', () => {
    const [flow] = reasonsWith({ cluster: clusterOf(2, { memoryMb: 250 }), options: free }).cutFlows;
    expect(flow).toMatchObject({ cause: 'resource', detail: expect.stringContaining('memoryMb') });
  });

  it.each([
    [[pin('w', 'a'), { type: 'apart' as const, components: ['x', 'y'] }], 1],
    [[pin('x', 'a'), pin('y', 'b')], 1],
    [[{ type: 'maxTasks' as const, perWorker: 2 }], 0],
    [[{ type: 'together' as const, components: ['w', 'x'] }, pin('y', 'b')], 0],
  ])('a rule, by its position: %j', (constraints, constraint) => {
    expect(reasonsWith({ constraints, options: free }).cutFlows).toMatchObject([{ cause: 'rule', constraint }]);
  });

  it('the budget', () => {
    const current = placed({ 'a/0': ['w:0', 'x:0'], 'b/0': ['y:0', 'z:0'] });
    expect(reasonsWith({ current, options: { ...free, maxMoves: 0 } }).cutFlows[0].cause).toBe('budget');
  });

  it('the budget, as `moveCost` spends it', () => {
    const current = placed({ 'a/0': ['w:0', 'x:0'], 'b/0': ['y:0', 'z:0'] });
    const topology = { components: ['w', 'x', 'y', 'z'].map((id) => ({ id, moveCost: 5 })) };
    expect(reasonsWith({ current, topology, options: { ...free, maxMoves: 4 } }).cutFlows[0].cause).toBe('budget');
  });

  it('heavier flows', () => {
    const [flow] = reasonsWith({}, 50).cutFlows;
    expect(flow).toMatchObject({ cause: 'trade-off', detail: expect.stringContaining('"w:0"') });
  });

  it('nothing, when one task could simply move', () => {
    expect(reasonsWith({ options: free }).cutFlows[0].cause).toBe('scheduler');
  });

  it('the other task, when only one of the two is held', () => {
    expect(reasonsWith({ constraints: [pin('x', 'a')], options: free }).cutFlows[0].cause).toBe('scheduler');
  });
});

describe('a wide flow', () => {
  const reasonsUnder = (routing: 'fixed' | 'local') =>
    evaluate({
      cluster: clusterOf(20),
      topology: { components: ['p', 'q'].map((id) => ({ id, parallelism: 20 })) },
      traffic: { flows: [{ from: 'p', to: 'q', rate: 100, routing }] },
      assignments: clusterOf(20).nodes.flatMap(({ id }, i) => placed({ [`${id}/0`]: [`p:${i}`, `q:${i}`] })),
    }).reasons;

  it('is too wide for a worker, and placement is said not to help', () => {
    const reasons = reasonsUnder('fixed');
    expect(reasons.cutFlows).toMatchObject([{ from: 'p', to: 'q', cause: 'too-wide' }]);
    expect(reasons.cutFlows[0].detail).toContain('at least 95%');
    expect(reasons.randomCost).toBeCloseTo(285);
    expect(reasons.placementMatters).toBe(false);
    expect(reasons.summary).toMatch(/^Placement cannot help/);
  });

  it('is not cut at all when it is routed locally', () => {
    expect(reasonsUnder('local')).toMatchObject({ placementMatters: true, cutFlows: [] });
  });
});

it('adds up a pair over its repeats and snapshots', () => {
  const flow = { from: 'x', to: 'y', rate: 10 };
  const { cutFlows } = reasonsWith({ traffic: [{ flows: [flow, flow] }, { flows: [flow] }] });
  expect(cutFlows).toMatchObject([{ from: 'x:0', cost: 45 }]);
});

it('accounts for the whole cost, costliest first, when few flows are cut', () => {
  const property = fc.property(arbitraryPlaced(EVERYTHING), (request) => {
    const { reasons, metrics } = evaluate(request);
    const costs = Reasons.parse(reasons).cutFlows.map(({ cost }) => cost);
    expect(costs).toEqual(costs.toSorted((a, b) => b - a));
    expect(JSON.stringify(reasons)).not.toMatch(/NaN|Infinity|undefined/);
    if (costs.length < 10) expect(costs.reduce((sum, cost) => sum + cost, 0)).toBeCloseTo(metrics.cost, 4);
  });
  fc.assert(property, seeded(150));
});

it('blames no limit that has room to spare', () => {
  const { reasons } = evaluate({
    cluster: clusterOf(3, { memoryMb: 500 }),
    topology: { components: ['p', 'q', 'r'].map((id) => ({ id, parallelism: 3, memoryMb: 100 })) },
    traffic: { flows: ['q', 'r'].map((to) => ({ from: 'p', to, rate: 10, routing: 'local' as const })) },
    assignments: placed({ 'a/0': ['p:0', 'p:1', 'q:0'], 'b/0': ['p:2', 'q:1', 'r:0'], 'c/0': ['q:2', 'r:1', 'r:2'] }),
  });
  expect(reasons.cutFlows.map(({ detail }) => detail)).toEqual(Array(2).fill(expect.stringContaining('balance limit')));
});
