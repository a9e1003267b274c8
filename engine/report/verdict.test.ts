import { describe, expect, it } from 'vitest';
import type { EvaluationRequest } from '../../schemas/plan-request.ts';
import { evaluate } from '../index.ts';
import { clusterOf, placed } from '../testing/requests.ts';

const paired = placed({ 'a/0': ['p', 'q'], 'b/0': ['x', 'y'] });
const crossed = placed({ 'a/0': ['p', 'x'], 'b/0': ['q', 'y'] });
const piled = placed({ 'a/0': ['p', 'q', 'x', 'y'] });
const flows = [
  { from: 'p', to: 'q', rate: 100 },
  { from: 'p', to: 'x', rate: 95 },
];
const base = { cluster: clusterOf(2), traffic: { flows, cpu: { p: 1, q: 1, x: 1, y: 1 } }, assignments: paired };

describe('the verdict', () => {
  // biome-ignore format: one line to a case
  it.each<[string, RegExp, Partial<EvaluationRequest>]>([
    ['keep', /is the current placement/, { current: paired }],
    ['keep', /is the current placement/, { current: paired, options: { minGain: 0 } }],
    ['apply', /lowers cost by 5% with 2 moves/, { current: crossed }],
    ['keep', /less than the 6% of `minGain`/, { current: crossed, options: { minGain: 0.06 } }],
    ['keep', /costs no less/, { current: paired, assignments: crossed }],
    ['apply', /is partial/, { current: paired.slice(1) }],
    ['apply', /is partial/, { current: paired.slice(1), options: { partial: true } }],
    ['apply', /gone/, { current: placed({ 'a/0': ['p', 'q'], 'lost/0': ['x', 'y'] }) }],
    ['apply', /breaks a hard limit/, { current: piled, constraints: [{ type: 'maxTasks', perWorker: 2 }] }],
    ['keep', /is the current placement/, { current: paired, constraints: [{ type: 'maxTasks', perWorker: 1, soft: true }] }],
    ['keep', /breaks fewer soft rules/, { current: paired, assignments: crossed, constraints: [{ type: 'apart', components: ['p', 'q'], soft: true }] }],
    ['keep', /uses 1 more node/, { current: piled, options: { imbalance: null } }],
    ['keep', /above `maxUtilisation`/, { current: piled, cluster: clusterOf(2, { cores: 3 }), options: { placement: 'pack' } }],
    ['apply', /imbalance from 100% to 0%/, { current: piled }],
    ['keep', /costs no less/, { current: piled, options: { slack: 0.9 } }],
    ['keep', /costs no less/, { current: piled, options: { imbalance: null } }],
    ['keep', /is the current placement/, { current: piled, assignments: piled }],
    ['apply', /frees 1 node/, { current: paired, assignments: piled, options: { placement: 'pack', minGain: 2 } }],
  ])('is %s: %s', (action, reason, change) => {
    expect(evaluate({ ...base, ...change }).verdict).toEqual({ action, reason: expect.stringMatching(reason) });
  });

  it('sets the current metrics beside the new, measured on a drained node too', () => {
    const constraints = [{ type: 'drain' as const, node: 'b' }];
    expect(evaluate({ ...base, constraints, current: paired, assignments: piled })).toMatchObject({
      verdict: { action: 'apply' },
      currentMetrics: { cost: 285, nodes: 2, moves: 0 },
      metrics: { cost: 0, moves: 2, forcedMoves: 2, workersRestarted: 2, forcedRestarts: 2 },
      moves: [
        { task: 'x', from: { node: 'b', slot: 0 }, to: { node: 'a', slot: 0 }, forced: true },
        { task: 'y', forced: true },
      ],
    });
  });
});
