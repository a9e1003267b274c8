import { describe, expect, it } from 'vitest';
import type { Node } from '../schemas/cluster.ts';
import type { PlanRequest } from '../schemas/plan-request.ts';
import { evaluate, plan } from './index.ts';

const beside = (busy: Node['busy'], tasks = 2): PlanRequest => ({
  cluster: {
    nodes: ['a', 'b', 'c'].map((id) => ({ id, cores: 8, networkMbps: 100, busy: id === 'a' ? busy : undefined })),
  },
  options: { effort: 'fast' },
  topology: { workers: 2, components: ['in', 'out'].map((id) => ({ id, parallelism: tasks, cpu: 0.1 })) },
  traffic: { flows: [{ from: 'in', to: 'out', rate: 1000, bytes: 1250 }], cpu: { in: 1 / tasks, out: 1 / tasks } },
});
const assignments = ['in:0', 'in:1', 'out:0', 'out:1'].map((task, at) => ({ task, node: at < 2 ? 'a' : 'b', slot: 0 }));
const measured = (busy: Node['busy']) => evaluate({ ...beside(busy), assignments });

describe('load that others are seen to put on a node', () => {
  it.each([2, 8])('sends a job of twice %i tasks elsewhere', (tasks) => {
    const request = beside({ observedCores: 6 }, tasks);
    const current = plan(beside(undefined, tasks)).assignments;
    expect(current.some(({ node }) => node === 'a')).toBe(true);
    const replanned = plan({ ...request, current });
    expect(new Set(replanned.assignments.map(({ node }) => node))).toEqual(new Set(['b', 'c']));
  });

  it('is no hard limit, and is not counted twice with their reservation', () => {
    const full = measured({ observedCores: 20 });
    expect(full.valid).toBe(true);
    expect(full.warnings.find(({ code }) => code === 'over-utilised')?.detail).toContain('other jobs use 20');
    expect(measured({ cores: 5, observedCores: 5 }).warnings.map(({ code }) => code)).not.toContain('over-utilised');
  });

  it('fills the node in the prediction', () => {
    const { bottleneck } = measured({ observedCores: 15 }).prediction;
    expect(bottleneck).toMatchObject({ kind: 'node', id: 'a', utilisation: expect.closeTo(2, 1) });
  });

  it('fills the link in the direction that it is used in', () => {
    const linkOf = (busy: Node['busy']) => measured(busy).prediction.utilisation[0].link;
    expect([{}, { sentMbps: 80 }, { receivedMbps: 80 }].map(linkOf)).toEqual([0.11, 0.55, 0.11]);
  });
});

describe('a sticky flow with a list of blocks', () => {
  const nodes = ['a', 'b', 'c', 'd'].map((id, at) => ({ id, rack: ['r1', 'r1', 'r2', 'r3'][at] }));
  const places = { 'in:0': 'a', 'in:1': 'b', 'in:2': 'd', 'out:0': 'a', 'out:1': 'c' };
  const within = (levels: ('node' | 'rack')[]) =>
    evaluate({
      cluster: { nodes },
      topology: {
        components: [
          { id: 'in', parallelism: 3 },
          { id: 'out', parallelism: 2 },
        ],
      },
      traffic: { flows: [{ from: 'in', to: 'out', rate: 3, routing: 'sticky', within: levels }] },
      assignments: Object.entries(places).map(([task, node]) => ({ task, node, slot: 0 })),
    });

  it('tries each in turn', () => {
    expect(within(['node', 'rack']).metrics.cost).toBeCloseTo(0 + 3 + 6);
    expect(within(['node']).metrics.cost).toBeCloseTo(0 + 4.5 + 6);
  });

  it('is refused when one could never be tried', () => {
    expect(() => within(['rack', 'node'])).toThrow('smallest first');
  });
});
