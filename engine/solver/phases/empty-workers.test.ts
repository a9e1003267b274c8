import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { clusterOf } from '../../testing/requests.ts';
import { codesOf, planFast } from '../testing/examples.ts';

describe.each([5, 20])('%i pairs of tasks that talk only to each other', (pairs) => {
  const onNodes = (count: number, more: Partial<PlanRequest> = {}) =>
    planFast({
      cluster: clusterOf(count),
      traffic: { flows: range(pairs).map((at) => ({ from: `p${at}`, to: `q${at}`, rate: 10 })) },
      options: { imbalance: null },
      ...more,
    });
  const warningOf = ({ warnings }: ReturnType<typeof onNodes>) => warnings.find(({ code }) => code === 'empty-worker');

  it('use every worker where that costs nothing', () => {
    const planned = onNodes(pairs);
    expect(planned.metrics).toMatchObject({ workers: pairs, cost: 0 });
    expect(codesOf(planned)).toEqual([]);
  });

  it('leave a worker empty where using it would part a pair, and the answer says so', () => {
    const planned = onNodes(pairs + 1, { options: { imbalance: 0.5 } });
    const [idle] = clusterOf(pairs + 1).nodes.filter(({ id }) => planned.assignments.every(({ node }) => node !== id));
    expect(planned.metrics).toMatchObject({ workers: pairs, cost: 0 });
    expect(warningOf(planned)).toEqual({
      code: 'empty-worker',
      detail: expect.stringMatching(/no task to 1 of .* costs more .* Lower `imbalance`/),
      subjects: [`${idle.id}/0`],
    });
  });

  it('are parted where distance costs nothing', () => {
    const cluster = { ...clusterOf(pairs + 1), distances: { sameNode: 0, sameRack: 0 } };
    expect(onNodes(0, { cluster }).metrics).toMatchObject({ workers: pairs + 1, cost: 0 });
  });

  it('stay where they run, and the warning names the budget', () => {
    const planned = onNodes(2, { current: onNodes(1).assignments, options: { maxMoves: 0 } });
    expect(planned.metrics).toMatchObject({ workers: 1, moves: 0 });
    expect(warningOf(planned)?.detail).toContain('`maxMoves`');
  });

  it('keep off a node that they must avoid, and the warning says that no task can run there', () => {
    const warning = warningOf(onNodes(2, { constraints: [{ type: 'avoid', nodes: ['a'] }] }));
    expect(warning).toMatchObject({ subjects: ['a/0'], detail: expect.stringContaining('No task can run there') });
  });
});
