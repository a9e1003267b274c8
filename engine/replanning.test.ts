import { describe, expect, it } from 'vitest';
import type { PlanRequest } from '../schemas/plan-request.ts';
import { seeds } from '../scripts/testing/seeds.ts';
import { plan, planSteps } from './index.ts';
import { Random } from './lib/random.ts';
import { clusterOf, placed } from './testing/requests.ts';

/** Three stages of 16 tasks, each task sending to three of the next stage. Rates vary by up to `jitter`. */
function pipeline(seed: number, jitter = 0): PlanRequest {
  const random = new Random(seed);
  const noise = new Random(seed + 1000);
  const flows = Array.from({ length: 96 }, (_, i) => ({
    from: `s${i % 2}:${(i >> 1) % 16}`,
    to: `s${(i % 2) + 1}:${random.below(16)}`,
    rate: (10 + random.below(200)) * (1 + jitter * (2 * noise.fraction() - 1)),
  }));
  const components = [0, 1, 2].map((stage) => ({ id: `s${stage}`, parallelism: 16, memoryMb: 100 }));
  const cluster = clusterOf(4, { slots: 2, memoryMb: 2400 });
  return { cluster, topology: { components }, traffic: { flows }, options: { effort: 'fast' } };
}

const replan = (request: PlanRequest, current: PlanRequest['current'], options: PlanRequest['options'] = {}) =>
  plan({ ...request, current, options: { ...request.options, ...options } });

describe('replanning', () => {
  it.each(seeds(5))('keeps its own plan when rates jitter by a twentieth (job %i)', (seed) => {
    const { assignments } = plan(pipeline(seed));
    expect(replan(pipeline(seed, 0.05), assignments).verdict?.action).toBe('keep');
  });

  it.each([{ maxMoves: 0 }, { maxMoves: 0, maxRestarts: 0 }])(
    'moves only the tasks of a lost node under %o',
    (budget) => {
      const request = pipeline(1);
      const { assignments } = plan(request);
      const after = replan({ ...request, cluster: { nodes: request.cluster.nodes.slice(1) } }, assignments, budget);
      const homeless = assignments.filter(({ node }) => node === 'a').map(({ task }) => task);
      expect(after.moves?.map(({ task }) => task).sort()).toEqual(homeless.sort());
      expect(after).toMatchObject({ verdict: { action: 'apply' }, metrics: { forcedMoves: homeless.length } });
    },
  );

  it('reports gains that grow with the budget, each within it', () => {
    const request = { ...pipeline(2), options: { effort: 'fast' as const, imbalance: 0.5 } };
    const { assignments } = plan({ ...request, scheduler: 'even' });
    const { gains = [], currentMetrics } = replan(request, assignments, { budgets: [0, 2, 8, 48] });
    expect(gains.map(({ budget }) => budget)).toEqual([0, 2, 8, 48]);
    expect(gains[0]).toMatchObject({ moves: 0, gain: 0, cost: currentMetrics?.cost });
    for (let i = 1; i < gains.length; i++) {
      expect(gains[i].moves).toBeLessThanOrEqual(gains[i].budget);
      expect(gains[i].gain).toBeGreaterThan(gains[i - 1].gain);
    }
  });

  it('shows what a budget buys of balance and of nodes, where that costs more', () => {
    const tasks = ['c:0', 'c:1', 'c:2', 'c:3'];
    const job = {
      cluster: clusterOf(2),
      topology: { components: [{ id: 'c', parallelism: 4 }] },
      traffic: { flows: [{ from: 'c', to: 'c', rate: 10 }] },
    };
    const piled = plan({ ...job, current: placed({ 'a/0': tasks }), options: { budgets: [0, 1, 2] } });
    expect(piled.gains?.map(({ imbalance }) => imbalance)).toEqual([1, 0.5, 0]);
    const packed = plan({
      ...job,
      traffic: { flows: [] },
      current: placed({ 'a/0': tasks.slice(0, 2), 'b/0': tasks.slice(2) }),
      options: { placement: 'pack', budgets: [1, 2] },
    });
    expect(packed.gains?.map(({ nodes }) => nodes)).toEqual([2, 1]);
  });

  it('reports progress that never falls, across the budgets too', () => {
    const request = pipeline(3);
    const current = plan({ ...request, scheduler: 'even' }).assignments;
    const progress = [...planSteps({ ...request, current, options: { effort: 'fast', budgets: [1, 4] } })];
    expect(progress.length).toBeGreaterThan(2);
    expect([0, ...progress, 1]).toEqual([0, ...progress, 1].sort((a, b) => a - b));
  });

  it('says when a budget is too small to meet the hard limits', () => {
    const { gains, warnings } = plan({
      cluster: clusterOf(2, { memoryMb: 100 }),
      topology: { components: [{ id: 'c', parallelism: 2, memoryMb: 100 }] },
      current: placed({ 'a/0': ['c:0', 'c:1'] }),
      options: { budgets: [0, 1] },
    });
    expect(gains).toMatchObject([{ budget: 1, moves: 1 }]);
    expect(warnings).toMatchObject([{ code: 'budget-too-small' }]);
  });

  it('says that a swap between full nodes has no safe order', () => {
    const { moves, moveOrder } = plan({
      cluster: clusterOf(2, { memoryMb: 200 }),
      topology: { components: ['p', 'q'].map((id) => ({ id, parallelism: 2, memoryMb: 100 })) },
      traffic: { flows: [0, 1].map((i) => ({ from: `p:${i}`, to: `q:${i}`, rate: 10 })) },
      current: placed({ 'a/0': ['p:0', 'p:1'], 'b/0': ['q:0', 'q:1'] }),
    });
    expect(moves).toHaveLength(2);
    expect(moveOrder).toMatchObject({ safe: false, status: 'impossible' });
  });
});
