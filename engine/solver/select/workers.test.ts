import { describe, expect, it } from 'vitest';
import { clusterOf } from '../../testing/requests.ts';
import { census, codesOf, nodesOf, planFast, SIZES, shop, workersOf } from '../testing/examples.ts';

const tasksOf = (size: number) =>
  ['web', 'app', 'db'].flatMap((id) => Array.from({ length: size }, (_, index) => `${id}:${index}`));
const dealt = (size: number, places: [string, number][]) =>
  tasksOf(size).map((task, at) => ({ task, node: places[at % places.length][0], slot: places[at % places.length][1] }));
const each = (reserved: object) => ({ web: reserved, app: reserved, db: reserved });

describe.each(SIZES)('spread, with %i tasks to a component', (size) => {
  it('gives nodes workers in proportion to their cores', () => {
    const nodes = [
      { id: 'a', cores: 12, slots: 4 },
      { id: 'b', cores: 4, slots: 4 },
    ];
    expect(workersOf(planFast({ cluster: { nodes }, ...shop(size, {}, { workers: 4 }) }))).toEqual([
      'a/0',
      'a/1',
      'a/2',
      'b/0',
    ]);
  });

  it('prefers one rack to the largest nodes', () => {
    const nodes = [
      { id: 'a', rack: 'r1', cores: 4.2 },
      { id: 'b', rack: 'r2', cores: 4 },
      { id: 'c', rack: 'r2', cores: 4 },
    ];
    expect(nodesOf(planFast({ cluster: { nodes }, ...shop(size, {}, { workers: 2 }) }))).toEqual(['b', 'c']);
  });

  it('prefers cores to one rack when observed CPU is high', () => {
    const nodes = [
      { id: 'a', rack: 'r1', cores: 8 },
      { id: 'b', rack: 'r2', cores: 4 },
      { id: 'c', rack: 'r2', cores: 4 },
    ];
    const job = shop(size, {}, { workers: 2 });
    const traffic = { ...job.traffic, cpu: { web: 2.5 / size, app: 2.5 / size, db: 2.5 / size } };
    expect(nodesOf(planFast({ cluster: { nodes }, ...job, traffic }))).toContain('a');
  });

  it('picks the nodes and slots that pins, GPUs and a spread over racks need', () => {
    const nodes = clusterOf(8, { slots: 3, rack: 'r1' }).nodes.map((node) => ({
      ...node,
      ...(node.id === 'f' && { resources: { gpu: size } }),
      ...(node.id === 'h' && { rack: 'r2' }),
    }));
    const planned = planFast({
      cluster: { nodes },
      ...shop(size, { db: { resources: { gpu: 1 } } }, { workers: 3 }),
      constraints: [
        { type: 'pin', task: 'web:0', node: 'g', slot: 2 },
        { type: 'spread', component: 'app', over: 'rack' },
      ],
    });
    expect(workersOf(planned)).toEqual([expect.stringMatching(/^f/), 'g/2', expect.stringMatching(/^h/)]);
  });

  it('finds the one node with GPUs enough for a job of one worker', () => {
    const nodes = [
      { id: 'a', cores: 8, resources: { gpu: size - 1 } },
      { id: 'b', cores: 8 },
      { id: 'c', cores: 2, resources: { gpu: size } },
    ];
    expect(
      nodesOf(planFast({ cluster: { nodes }, ...shop(size, { db: { resources: { gpu: 1 } } }, { workers: 1 }) })),
    ).toEqual(['c']);
  });

  it('passes over a node whose link is capped', () => {
    const constraints = [{ type: 'maxLink' as const, node: 'a', mbps: 0.001 }];
    const planned = planFast({ cluster: clusterOf(3, { cores: 4 }), ...shop(size, {}, { workers: 2 }), constraints });
    expect(workersOf(planned)).toEqual(['b/0', 'c/0']);
  });

  it('keeps the slots of current', () => {
    const current = dealt(size, [
      ['c', 1],
      ['e', 0],
    ]);
    expect(
      workersOf(planFast({ cluster: clusterOf(5, { slots: 2 }), ...shop(size, {}, { workers: 2 }), current })),
    ).toEqual(['c/1', 'e/0']);
  });

  it('leaves two workers on one node when the budget allows no better, and warns', () => {
    const request = {
      cluster: clusterOf(2, { slots: 2 }),
      ...shop(size, {}, { workers: 2 }),
      current: dealt(size, [
        ['a', 0],
        ['a', 1],
      ]),
    };
    expect(nodesOf(planFast(request))).toEqual(['a', 'b']);
    const planned = planFast({ ...request, options: { maxMoves: 1 } });
    expect(workersOf(planned)).toEqual(['a/0', 'a/1']);
    expect(codesOf(planned)).toContain('uneven-workers');
  });

  it('wastes no worker on a node that every task avoids', () => {
    const constraints = [{ type: 'avoid' as const, nodes: ['a'] }];
    const planned = planFast({ cluster: clusterOf(3, { slots: 2 }), ...shop(size, {}, { workers: 4 }), constraints });
    expect(workersOf(planned)).toEqual(['b/0', 'b/1', 'c/0', 'c/1']);
  });
});

describe.each(SIZES)('pack, with %i tasks to a component', (size) => {
  const options = { placement: 'pack' as const };
  const cluster = clusterOf(6, { slots: 4, cores: 4 });

  it('uses the fewest nodes that hold the reservations, with one worker on each', () => {
    const { metrics } = planFast({ cluster, ...shop(size, each({ cpu: 4 / size })), options });
    expect(metrics).toMatchObject({ nodes: 3, workers: 3, nodesFreed: 3 });
  });

  it('opens as many workers as their memory needs', () => {
    const { metrics } = planFast({
      cluster,
      ...shop(size, each({ memoryMb: 1000 / size }), { workerMemoryMb: 1000 }),
      options,
    });
    expect(metrics).toMatchObject({ nodes: 1, workers: 3 });
  });

  it('keeps observed CPU within maxUtilisation on every node, or as near as it can', () => {
    const job = shop(size);
    const at = (cores: number, maxUtilisation: number) =>
      planFast({
        cluster,
        ...job,
        traffic: { ...job.traffic, cpu: { web: cores / size } },
        options: { ...options, maxUtilisation },
      });
    expect(at(4, 1).metrics.nodes).toBe(3);
    expect(at(4, 0.8).metrics.nodes).toBe(4);
    expect(at(12, 0.8).metrics.nodes).toBe(6);
  });

  it('frees the nodes that the budget can pay for', () => {
    const current = tasksOf(size).map((task, at) => ({
      task,
      node: ['f', 'e', 'e', 'd', 'd', 'd'][at] ?? 'c',
      slot: 0,
    }));
    const within = (maxMoves: number) =>
      planFast({ cluster, ...shop(size), current, options: { ...options, maxMoves } });
    expect(nodesOf(within(0))).toEqual(['c', 'd', 'e', 'f']);
    expect(nodesOf(within(3))).toEqual(['c', 'd']);
    expect(census(within(6))).toEqual({ c: 3 * size });
  });

  it('prefers a node that another job keeps in use', () => {
    const nodes = [
      { id: 'a', slots: 2 },
      { id: 'b', slots: 2, busy: { slots: [0] } },
    ];
    expect(nodesOf(planFast({ cluster: { nodes }, ...shop(size), options }))).toEqual(['b']);
  });
});
