import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import type { Node } from '../../../schemas/cluster.ts';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { clusterOf } from '../../testing/requests.ts';
import { planFast } from '../testing/examples.ts';

describe.each([2, 20])('after a node is lost, with %i tasks to each of five workers', (size) => {
  /** Each task talks to tasks of other workers, so that restarting any worker would pay. Node `e` is gone. */
  function replanned(nodes: Node[], workers: number, options: PlanRequest['options']) {
    const tasks = range(5 * size);
    const { moves = [], metrics } = planFast({
      cluster: { nodes },
      topology: { workers, components: [{ id: 't', parallelism: tasks.length, memoryMb: 100 / size }] },
      traffic: { flows: tasks.slice(1).map((at) => ({ from: `t:${at - 1}`, to: `t:${at}`, rate: 10 })) },
      current: tasks.map((at) => ({ task: `t:${at}`, node: 'abcde'[at % 5], slot: 0 })),
      options,
    });
    return { healthyRestarts: metrics.workersRestarted - 1, moves: moves.length, workers: metrics.workers };
  }
  const survivors = (node: Partial<Node>) => clusterOf(4, node).nodes;

  it.each(['spread', 'pack'] as const)('takes a free slot under %s, even at the cost of balance', (placement) => {
    const planned = replanned(survivors({ slots: 2 }), 5, { maxRestarts: 0, placement });
    expect(planned).toEqual({ healthyRestarts: 0, moves: size, workers: 5 });
  });

  it.each([1, 2, 3])('restarts no more than a budget of %i while a slot is free', (maxRestarts) => {
    expect(replanned(survivors({ slots: 2 }), 5, { maxRestarts }).healthyRestarts).toBe(maxRestarts);
  });

  it.each([0, 1, 2])('restarts one beyond a budget of %i when the job may have no more workers', (maxRestarts) => {
    expect(replanned(survivors({ slots: 2 }), 4, { maxRestarts }).healthyRestarts).toBe(maxRestarts + 1);
  });

  it.each([0, 1])('restarts two beyond a budget of %i when no node has room for more than half', (maxRestarts) => {
    expect(replanned(survivors({ memoryMb: 150 }), 5, { maxRestarts }).healthyRestarts).toBe(maxRestarts + 2);
  });

  it('puts the new worker on the one node with room for all the lost tasks', () => {
    const nodes = survivors({ slots: 2 }).map((node) => ({ ...node, memoryMb: node.id === 'c' ? 200 : 150 }));
    expect(replanned(nodes, 5, { maxRestarts: 0 })).toEqual({ healthyRestarts: 0, moves: size, workers: 5 });
  });

  it('restarts one when the free slot has room for only half', () => {
    expect(replanned(survivors({ slots: 2, memoryMb: 150 }), 5, { maxRestarts: 0 }).healthyRestarts).toBe(1);
  });
});
