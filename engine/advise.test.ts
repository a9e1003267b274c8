import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Advice, AdviceRequest } from '../schemas/advice.ts';
import { advise } from './advise.ts';

/** A source feeding two tasks that each process 100 messages a second. */
function ask({ source = {}, work = {}, grouping = 'shuffle', sizing = {}, ...rest } = {}) {
  const request = {
    topology: {
      components: [{ id: 'in' }, { id: 'work', parallelism: 2 }],
      streams: [{ from: 'in', to: 'work', grouping }],
    },
    load: [
      { id: 'in', rate: 200, busy: 0.01, ...source },
      { id: 'work', rate: 200, busy: 1, ...work },
    ],
    sizing: { utilisation: 1, catchUpSeconds: 0, ...sizing },
    ...rest,
  };
  return Advice.parse(advise(AdviceRequest.parse(request)));
}
const tasks = (options) => ask(options).components[1].parallelism;
const example = (name) => AdviceRequest.parse(JSON.parse(readFileSync(`examples/advice/${name}.json`, 'utf8')));

describe('sizing', () => {
  test('adds headroom, the backlog and the restart', () => {
    const sizing = { utilisation: 0.5, catchUpSeconds: 100, restartSeconds: 50 };
    const { components } = ask({ targetRate: 400, source: { backlog: 30_000 }, sizing });
    expect(components[1]).toMatchObject({ requiredRate: 800 + 300 + 200, parallelism: 13 });
  });

  test("takes a held-back source's rate from its backlog, or else from its blocked time", () => {
    expect(ask({ source: { backlogGrowth: 300, backPressured: 0.9 } })).toMatchObject({
      targetRate: 500,
      warnings: [],
    });
    expect(ask({ source: { backPressured: 0.75 } })).toMatchObject({
      targetRate: 800,
      warnings: [{ code: 'target-estimated' }],
    });
  });

  test('scales down, unless told not to or the gain is small', () => {
    expect(ask({ targetRate: 50 })).toMatchObject({ needs: { tasks: 2 }, verdict: { action: 'apply' } });
    expect(tasks({ targetRate: 50, sizing: { scaleDown: false } })).toBe(2);
    expect(ask({ targetRate: 150, sizing: { utilisation: 0.7 } })).toMatchObject({
      needs: { tasks: 4 },
      verdict: { action: 'keep' },
    });
  });

  test('deals key groups whole, and rounds up to a divisor', () => {
    const keyed = { targetRate: 900, grouping: 'fields', work: { keyGroups: 128 } };
    expect(tasks(keyed)).toBe(16);
    expect(tasks({ ...keyed, sizing: { align: 'fewest' } })).toBe(10);
    expect(tasks({ ...keyed, grouping: 'shuffle' })).toBe(9);
  });

  test.each([
    ['partitions', 0, 3, { source: { busy: 1, partitions: 3 } }],
    ['key-groups', 1, 4, { grouping: 'fields', work: { keyGroups: 4 } }],
    ['max-parallelism', 1, 5, { work: { maxParallelism: 5 } }],
    ['broadcast', 1, 1, { grouping: 'all', work: { rate: 400 } }],
    ['global', 1, 1, { grouping: 'global', work: { rate: [200, 0], busy: [1, 0] } }],
    ['hot-key', 1, 1, { grouping: 'fields', work: { rate: [200, 0], busy: [1, 0] } }],
  ])('says when %s stand in the way', (limitedBy, index, parallelism, options) => {
    const advice = ask({ targetRate: 2000, ...options });
    expect(advice.components[index]).toMatchObject({ limitedBy, parallelism });
    expect(advice.warnings.map((warning) => warning.code)).toContain(limitedBy);
    expect(advice.capacity).toBeLessThan(2000);
  });

  test('leaves alone what was not measured', () => {
    const advice = ask({ targetRate: 2000, work: { busy: undefined } });
    expect(advice.components[1]).toMatchObject({ parallelism: 2, taskRate: null });
    expect(advice.warnings).toMatchObject([{ code: 'not-measured', subjects: ['work'] }]);
  });

  test('does not shrink a component whose busiest task is saturated, though no key explains the skew', () => {
    const advice = ask({ work: { busy: [1, 0.1] }, sizing: { utilisation: 0.7 } });
    expect(advice.capacityBefore).toBeCloseTo(200);
    expect(advice.components[1]).toMatchObject({ parallelism: 3, hotKeyShare: 0 });
    expect(advice.warnings).toMatchObject([{ code: 'uneven-load', subjects: ['work'] }]);
  });

  test('warns when busy and blocked time cannot both be right', () => {
    expect(ask({ work: { backPressured: 0.5 } }).warnings).toMatchObject([{ code: 'busy-includes-blocked' }]);
  });

  test('believes a full queue over a low busy share, unless the component is itself held back', () => {
    const work = { busy: 0.2, queue: 1000, queueCapacity: 1024 };
    expect(ask({ targetRate: 600, work })).toMatchObject({
      bottleneck: { component: 'work', cause: 'queue' },
      needs: { tasks: 7 },
    });
    expect(ask({ targetRate: 600, work: { ...work, backPressured: 0.8 } })).toMatchObject({
      bottleneck: { cause: 'projected' },
      needs: { tasks: 3 },
    });
  });
});

describe('the plan', () => {
  test('places the resized example', () => {
    const { plan, needs, bottleneck, components } = Advice.parse(advise(example('word-count')));
    expect(bottleneck.component).toBe('split');
    expect(components.map((each) => each.parallelism)).toEqual([2, 10, 8]);
    expect(needs).toMatchObject({ tasks: 20, workers: plan.metrics.workers, nodesToAdd: 0 });
    expect(plan.workerCounts.length).toBeGreaterThan(1);
    for (const { throughput } of plan.workerCounts)
      expect(plan.prediction.throughput).toBeGreaterThan(0.98 * throughput);
    expect(plan.assignments).toHaveLength(20);
  });

  test('gives each shared slot a worker of its own', () => {
    const { plan, needs } = advise(example('flink-backlog'));
    expect(needs).toMatchObject({ tasks: 15, workers: 8 });
    expect(new Set(plan.assignments.map(({ node, slot }) => `${node} ${slot}`)).size).toBe(8);
  });

  test('uses nodes that are yet to be added', () => {
    const advice = ask({ targetRate: 1500, cluster: { nodes: [{ id: 'new-1', slots: 2 }] } });
    expect(advice.needs).toEqual({ tasks: 16, workers: 4, nodes: 2, nodesToAdd: 1 });
    expect(advice.warnings).toMatchObject([{ code: 'cluster-too-small', subjects: ['new-2'] }]);
    expect(advice.plan.metrics.nodes).toBe(2);
  });

  /** One component that grows from two tasks to six. */
  const grown = (component, nodes, load = {}) =>
    ask({
      topology: { components: [{ id: 'work', parallelism: 2, ...component }] },
      load: [{ id: 'work', rate: 200, busy: 1, ...load }],
      targetRate: 600,
      cluster: { nodes: nodes.map((node, index) => ({ id: `n${index}`, slots: 8, ...node })) },
    });

  test.each([
    ['whole tasks', { memoryMb: 600 }, { memoryMb: 1000 }, {}, 6],
    ['named resources', { resources: { gpu: 1 } }, { resources: { gpu: 2 } }, {}, 3],
    [
      'the resources of shared slots',
      { resources: { gpu: 1 } },
      { resources: { gpu: 2 } },
      { slotSharingGroup: 'g' },
      3,
    ],
  ])('counts nodes by %s, and has a worker for each', (_, component, node, load, nodes) => {
    const { needs, plan } = grown(component, [node], load);
    expect(needs).toMatchObject({ tasks: 6, nodes, nodesToAdd: nodes - 1 });
    expect(plan.metrics.nodes).toBe(nodes);
  });

  test('names no count of nodes when a task fits on none', () => {
    const advice = grown({ memoryMb: 600 }, [{ memoryMb: 500 }]);
    expect(advice).toMatchObject({ needs: { nodes: null }, warnings: [{ code: 'no-plan' }] });
  });

  test('gives new tasks names that are free', () => {
    const { plan } = grown({ tasks: ['work:1', 'work:3'] }, [{}]);
    expect(plan.assignments.map(({ task }) => task.at(-1)).join('')).toBe('132456');
  });

  test('says that a constraint names a task which resizing removes', () => {
    const constraints = [{ type: 'pin', task: 'work:1', node: 'a' }];
    expect(() => ask({ targetRate: 50, cluster: { nodes: [{ id: 'a' }] }, constraints })).toThrow(/resized job/);
  });

  test('gives way to a warning when the rules cannot hold', () => {
    const constraints = [{ type: 'spread', component: 'work', max: 1 }];
    expect(ask({ cluster: { nodes: [{ id: 'a' }] }, constraints })).toMatchObject({
      plan: null,
      warnings: [{ code: 'no-plan' }],
    });
  });
});

test.each([
  ['/load/1/busy', { work: { busy: [1, 1, 1] } }],
  ['/load/1/backlog', { work: { backlog: 5 } }],
  ['/load/1/id', { work: { id: '__proto__' } }],
  ['/targetRate', { targetRate: 5, source: { targetRate: 9 } }],
  ['/targetRate', { targetRate: 1e15 }],
  ['/streamRates/0', { streamRates: [{ from: 'work', to: 'in', rate: 1 }] }],
  ['/scheduler', { scheduler: 'even' }],
  ['/load/1/slotSharingGroup', { work: { slotSharingGroup: 'in' } }],
])('refuses at %s', (pointer, options) => {
  expect(() => ask(options)).toThrow(
    expect.objectContaining({ faults: expect.arrayContaining([expect.objectContaining({ pointer })]) }),
  );
});

test('plans an idle job, whose work the goal throughput could not know', () => {
  const idle = { rate: 0, busy: 0, cpu: 0 };
  const { plan } = ask({ source: idle, work: idle, cluster: { nodes: [{ id: 'a', cores: 4 }] } });
  expect(plan.assignments).toHaveLength(3);
});
