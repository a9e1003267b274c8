import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate } from '../../../engine/index.ts';
import { arbitraryPlaced } from '../../../engine/testing/arbitraries.ts';
import type { EvaluationRequest } from '../../../schemas/plan-request.ts';
import { seeded } from '../../../scripts/testing/seeds.ts';
import { arrange } from './arrangement.ts';
import { jobOf } from './job.ts';
import { MOST_BINS, matrixOf, reachOf } from './matrix.ts';

async function draw(request: EvaluationRequest) {
  const evaluation = evaluate(request);
  const job = jobOf(request, evaluation);
  const arrangement = arrange(job, request.cluster.nodes, request);
  const order = arrangement.order.map((task) => job.tasks[task]);
  return { metrics: evaluation.metrics, order, matrix: await matrixOf(job, arrangement) };
}

async function expectToAgreeWithEngine(request: EvaluationRequest) {
  const { metrics, matrix } = await draw(request);
  const [, onNode, network] = reachOf(matrix);
  expect(network).toBeCloseTo(metrics.interNodeRate, 4);
  expect(onNode + network).toBeCloseTo(metrics.interWorkerRate, 4);
  return matrix;
}

test('the picture shows the traffic that the engine measures, under every routing', () =>
  fc.assert(
    fc.asyncProperty(arbitraryPlaced(), async (request) => void (await expectToAgreeWithEngine(request))),
    seeded(150),
  ));

test.each(['fixed', 'local', 'sticky'] as const)('a %s flow of 25 million pairs fits a small grid', async (routing) => {
  const nodes = Array.from({ length: 50 }, (_, i) => ({ id: `n${i}`, rack: `r${i % 3}`, slots: 7 }));
  const components = ['a', 'b'].map((id) => ({ id, parallelism: 5000 }));
  const assignments = components.flatMap(({ id }, shift) =>
    Array.from({ length: 5000 }, (_, i) => ({ task: `${id}:${i}`, node: `n${(i % 40) + 10 * shift}`, slot: i % 7 })),
  );
  const traffic = { flows: [{ from: 'a', to: 'b', rate: 1000, routing }] };
  const matrix = await expectToAgreeWithEngine({ cluster: { nodes }, topology: { components }, traffic, assignments });
  expect(matrix.size).toBeLessThanOrEqual(MOST_BINS);
  expect(matrix.all.reduce((sum, rate) => sum + rate)).toBeCloseTo(1000, 6);
});

test('rows are senders, in order of rack, node and slot', async () => {
  const { order, matrix } = await draw({
    cluster: {
      nodes: [
        { id: 'x', rack: '1' },
        { id: 'y', rack: '2' },
        { id: 'z', rack: '1', slots: 2 },
      ],
    },
    traffic: {
      matrix: {
        tasks: ['__proto__', 'b', 'c'],
        rates: [
          [0, 5, 0],
          [0, 0, 7],
          [0, 0, 0],
        ],
      },
    },
    assignments: [
      { task: '__proto__', node: 'y', slot: 0 },
      { task: 'b', node: 'z', slot: 1 },
      { task: 'c', node: 'z', slot: 0 },
    ],
  });
  expect(order).toEqual(['c', 'b', '__proto__']);
  expect([...matrix.all]).toEqual([0, 0, 0, 7, 0, 0, 0, 5, 0]);
  expect(reachOf(matrix)).toEqual([0, 7, 5]);
});
