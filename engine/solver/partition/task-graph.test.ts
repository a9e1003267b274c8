import { expect, test } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { compile } from '../../model/compile.ts';
import type { Graph } from './graph.ts';
import { graphOf } from './task-graph.ts';

const modelOf = (senders: number, receivers: number, traffic: PlanRequest['traffic']) =>
  compile({
    cluster: { nodes: [{ id: 'n' }] },
    topology: {
      components: [
        { id: 'a', parallelism: senders },
        { id: 'b', parallelism: receivers },
      ],
    },
    traffic,
  });

function rowOf({ firstEdge, neighbours, weights }: Graph, vertex: number) {
  const row: Record<number, number> = {};
  for (let edge = firstEdge[vertex]; edge < firstEdge[vertex + 1]; edge++) row[neighbours[edge]] = weights[edge];
  return row;
}

test('merges both directions, drops loops and averages the snapshots', () => {
  const day = {
    flows: [
      { from: 'a:0', to: 'b:0', rate: 6 },
      { from: 'b:0', to: 'a:0', rate: 2 },
    ],
    cpu: { a: 1, b: 3 },
  };
  const night = {
    flows: [
      { from: 'a:0', to: 'b:0', rate: 4 },
      { from: 'a:0', to: 'a:0', rate: 9 },
    ],
    cpu: { a: 2, b: 1 },
  };
  const graph = graphOf(modelOf(1, 1, [day, night]));
  expect(rowOf(graph, 0)).toEqual({ 1: 6 });
  expect(graph.edgeEnds).toBe(2);
  expect([...graph.loads]).toEqual([1.5, 2]);
});

test('reads a small local flow as all its pairs, or as near pairs when routed', () => {
  const model = modelOf(2, 2, { flows: [{ from: 'a', to: 'b', rate: 80, toShares: [3, 1], routing: 'local' }] });
  expect([0, 1].map((sender) => rowOf(graphOf(model), sender))).toEqual([
    { 2: 30, 3: 10 },
    { 2: 30, 3: 10 },
  ]);
  expect([0, 1].map((sender) => rowOf(graphOf(model, 'routed'), sender))).toEqual([{ 2: 40 }, { 2: 20, 3: 20 }]);
});

test('samples a wide flow in linear space, and every task keeps its exact traffic', () => {
  const toShares = Array.from({ length: 3000 }, (_, receiver) => receiver % 3);
  const graph = graphOf(modelOf(5000, 3000, { flows: [{ from: 'a', to: 'b', rate: 15_000, toShares }] }));
  expect(graph.edgeEnds / 2).toBeLessThanOrEqual(8 * 8000);
  for (let task = 0; task < graph.size; task += 7) {
    const traffic = Object.values(rowOf(graph, task)).reduce((sum, weight) => sum + weight, 0);
    expect(traffic).toBeCloseTo(task < 5000 ? 3 : 5 * toShares[task - 5000]);
  }
});
