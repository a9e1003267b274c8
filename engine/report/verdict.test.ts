import { describe, expect, it } from 'vitest';
import type { EvaluationRequest } from '../../schemas/plan-request.ts';
import { evaluate, plan, verdictBetween } from '../index.ts';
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
    ['keep', /costs more/, { current: paired, assignments: crossed }],
    ['apply', /is partial/, { current: paired.slice(1) }],
    ['apply', /is partial/, { current: paired.slice(1), options: { partial: true } }],
    ['apply', /gone/, { current: placed({ 'a/0': ['p', 'q'], 'lost/0': ['x', 'y'] }) }],
    ['apply', /breaks a hard limit/, { current: piled, constraints: [{ type: 'maxTasks', perWorker: 2 }] }],
    ['keep', /is the current placement/, { current: paired, constraints: [{ type: 'maxTasks', perWorker: 1, soft: true }] }],
    ['apply', /breaks 1 fewer soft rule/, { current: paired, assignments: crossed, constraints: [{ type: 'apart', components: ['p', 'q'], soft: true }] }],
    ['keep', /breaks 1 more soft rule/, { current: crossed, constraints: [{ type: 'apart', components: ['p', 'q'], soft: true }] }],
    ['apply', /relieves overload/, { current: piled, cluster: clusterOf(2, { cores: 3 }), options: { placement: 'pack' } }],
    ['keep', /adds overload/, { current: paired, assignments: piled, cluster: clusterOf(2, { cores: 3 }), options: { placement: 'pack' } }],
    ['keep', /uses 1 more node/, { current: piled, cluster: clusterOf(2, { cores: 4.5 }), options: { placement: 'pack' } }],
    ['keep', /raises the imbalance from 0% to 100%/, { current: paired, assignments: piled }],
    ['keep', /plan breaks a hard limit/, { current: paired, assignments: piled, constraints: [{ type: 'maxTasks', perWorker: 2 }], options: { imbalance: null } }],
    ['keep', /plan breaks a hard limit/, { current: paired.slice(1), assignments: piled, constraints: [{ type: 'maxTasks', perWorker: 2 }] }],
    ['keep', /another job holds/, { current: crossed.slice(1), cluster: { nodes: [{ id: 'a' }, { id: 'b', slots: 2, busy: { slots: [0] } }] } }],
    ['keep', /stops 1 task running within the limits: "p"/, { current: crossed, assignments: paired.slice(1), options: { partial: true } }],
    ['keep', /stops 1 task/, { current: paired.slice(0, 2), assignments: paired.slice(1), options: { partial: true } }],
    ['apply', /imbalance from 100% to 0%/, { current: piled }],
    ['keep', /costs more/, { current: piled, options: { slack: 0.9 } }],
    ['keep', /costs more/, { current: piled, options: { imbalance: null } }],
    ['keep', /is the current placement/, { current: piled, assignments: piled }],
    ['apply', /frees 1 node/, { current: paired, assignments: piled, options: { placement: 'pack', minGain: 2 } }],
  ])('is %s: %s', (action, reason, change) => {
    expect(evaluate({ ...base, ...change }).verdict).toEqual({ action, reason: expect.stringMatching(reason) });
  });

  it('refuses a cheaper plan that is predicted to be slower, unless `pack` asks for that', () => {
    const job = {
      ...base,
      cluster: clusterOf(2, { cores: 24 }),
      traffic: { flows, cpu: { p: 4, q: 4, x: 4, y: 4 } },
    };
    const slower = evaluate({ ...job, current: paired, assignments: piled, options: { imbalance: null } });
    expect(slower.verdict).toEqual({
      action: 'keep',
      reason: expect.stringMatching(/^Predicted throughput falls from \d.*headroom falls.*cost by 100%.*5% slower/),
    });
    expect(slower.warnings).toMatchObject([{ code: 'lower-throughput', subjects: ['a'] }]);
    expect(slower.currentPrediction).toEqual(evaluate({ ...job, current: paired }).prediction);
    expect(verdictBetween({ ...job, options: { placement: 'pack' } }, paired, piled).action).toBe('apply');
  });

  it('takes many small excesses for noise, however much they add up to', () => {
    const ids = Array.from({ length: 20 }, (_, at) => `t${at}`);
    const cluster = clusterOf(10, { cores: 1 });
    const cpu = Object.fromEntries(ids.map((id, at) => [id, at < 10 ? 0.43 : 0.3]));
    const on = (nodeOf: (at: number) => number) =>
      ids.map((task, at) => ({ task, node: cluster.nodes[nodeOf(at)].id, slot: 0 }));
    const request = { cluster, traffic: { flows: [], cpu } };
    const [lumpy, even] = [on((at) => at >> 1), on((at) => at % 10)];
    expect(verdictBetween(request, lumpy, even)).toEqual({
      action: 'keep',
      reason: expect.stringMatching(/overload and balance is within/),
    });
    expect(verdictBetween({ ...request, options: { slack: 0.05 } }, lumpy, even).action).toBe('apply');
  });

  it.each([
    ['apply', 'big:0'],
    ['keep', 'small:0'],
  ])('is %s when the node of the big tasks is overfull and the plan also stops %s', (action, stopped) => {
    const components = [
      { id: 'big', parallelism: 3, memoryMb: 60 },
      { id: 'small', memoryMb: 10 },
    ];
    const current = placed({ 'a/0': ['big:0', 'big:1', 'big:2'], 'b/0': ['small:0'] });
    const request = { cluster: clusterOf(2, { memoryMb: 120 }), topology: { components }, options: { partial: true } };
    const rest = current.filter(({ task }) => task !== 'big:2' && task !== stopped);
    expect(verdictBetween(request, current, rest).action).toBe(action);
  });

  it('claims no gain over a partial placement', () => {
    const { assignments: _, ...job } = base;
    const options = { imbalance: null, budgets: [4] };
    const { gains, warnings, verdict } = plan({ ...job, current: crossed.slice(0, 3), options });
    expect(gains).toMatchObject([{ cost: 0, gain: 0, action: 'apply' }]);
    expect(warnings).toContainEqual(expect.objectContaining({ code: 'partial-current', subjects: ['y'] }));
    expect(verdict?.reason).not.toMatch(/%/);
  });

  it('lets only the fewest workers restart for free to take in new tasks', () => {
    const components = [{ id: 'c', parallelism: 4, memoryMb: 10 }];
    const current = placed({ 'a/0': ['c:0'], 'b/0': ['c:1'] });
    const both = placed({ 'a/0': ['c:0', 'c:2'], 'b/0': ['c:1', 'c:3'] });
    const judged = (memoryMb: number, maxRestarts: number, assignments = both) =>
      evaluate({
        cluster: clusterOf(2, { memoryMb }),
        topology: { components },
        current,
        assignments,
        options: { maxRestarts },
      });
    expect(judged(30, 0)).toMatchObject({
      violations: [{ pointer: '/options/maxRestarts' }],
      verdict: { action: 'keep' },
      metrics: { workersRestarted: 2, forcedRestarts: 1 },
    });
    const one = placed({ 'a/0': ['c:0', 'c:2', 'c:3'], 'b/0': ['c:1'] });
    for (const within of [judged(30, 1), judged(20, 0), judged(30, 0, one)])
      expect(within).toMatchObject({ valid: true, verdict: { action: 'apply' } });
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
