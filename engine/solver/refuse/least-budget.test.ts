import { cross, range } from 'd3-array';
import { expect, it } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { Random } from '../../lib/random.ts';
import { refusalOf } from '../../testing/requests.ts';
import { planFast } from '../testing/examples.ts';
import { planted } from '../testing/planted.ts';

/** A job with many rules on nearly full nodes, of whose tasks `strays` run on the wrong one. */
function disturbed(seed: number, strays: number): PlanRequest {
  const { request, hidden } = planted({ seed, components: 12, nodes: 6, slack: 0.1 });
  const random = new Random(seed);
  const moved = new Set(random.permutation(hidden.length).subarray(0, strays));
  const current = hidden.map((entry, task) => (moved.has(task) ? { ...entry, node: `n${random.below(6)}` } : entry));
  return { ...request, current };
}

const hintOf = (request: PlanRequest): number =>
  Number(/do is (\d+)\./.exec(refusalOf(() => planFast(request)).message)?.[1]);

it.each(cross([1, 2, 3], ['spread', 'pack'] as const))(
  'names a budget that gives a plan, whatever too small a budget it was given (seed %i, %s)',
  (seed, placement) => {
    const within = (maxMoves: number): PlanRequest => ({ ...disturbed(seed, 12), options: { placement, maxMoves } });
    const hint = hintOf(within(0));
    expect(hint).toBeLessThanOrEqual(12);
    const { moves, forcedMoves = 0 } = planFast(within(hint)).metrics;
    expect(moves - forcedMoves).toBeLessThanOrEqual(hint);
    expect(hintOf(within(1))).toBe(hint);
  },
);

it('finds the least moves and restarts that relieve the crowded nodes of a large job', () => {
  // Ten nodes each run 10 tasks of 1 core and 5 of 4, which is 8 cores too many. One idle node has room for all that.
  const nodes = [...range(10).map((at) => ({ id: `n${at}`, cores: 22 })), { id: 'idle', cores: 80 }];
  const components = [
    { id: 'small', parallelism: 100, cpu: 1 },
    { id: 'large', parallelism: 50, cpu: 4 },
  ];
  const current = components.flatMap(({ id, parallelism }) =>
    range(parallelism).map((at) => ({ task: `${id}:${at}`, node: `n${at % 10}`, slot: 0 })),
  );
  const traffic = { flows: [{ from: 'small', to: 'large', rate: 100 }] };
  const request = { cluster: { nodes }, topology: { components }, traffic, current };
  expect(hintOf({ ...request, options: { maxMoves: 3 } })).toBe(20);
  expect(hintOf({ ...request, options: { maxRestarts: 3 } })).toBe(10);
});
