import { expect, it } from 'vitest';
import type { PlanRequest } from '../schemas/plan-request.ts';
import { plan } from './index.ts';
import { clusterOf, placed } from './testing/requests.ts';

/** Eight cliques of six tasks, one to a worker. The first four talk to each other, as do the last four. */
const ids = [...'abcdefgh'];
const tasksOf = (id: string) => Array.from({ length: 6 }, (_, index) => `${id}:${index}`);
const current = placed(Object.fromEntries(ids.map((id) => [`${id}/0`, tasksOf(id)])));
const flows = ids.flatMap((id, at) => [
  { from: id, to: id, rate: 1000 },
  { from: id, to: ids[(at & 4) + ((at + 1) % 4)], rate: 100 },
]);
const nodes = clusterOf(10).nodes.map((node, at) => ({ ...node, rack: at < 4 || at === 8 ? 'r1' : 'r2' }));

const without = (lost: string, more: Partial<PlanRequest>) =>
  plan({
    cluster: { nodes: nodes.filter(({ id }) => id !== lost) },
    topology: { workers: 8, components: ids.map((id) => ({ id, parallelism: 6 })) },
    traffic: { flows },
    current,
    ...more,
  });

it.each([
  ['a', 'i'],
  ['e', 'j'],
])('moves the worker of lost node %s whole to %s, the spare of its rack', (lost, spare) => {
  const { moves, metrics } = without(lost, { options: { effort: 'fast', maxMoves: 0 } });
  expect(moves?.map(({ to }) => to.node)).toEqual(Array(6).fill(spare));
  expect(metrics.workersRestarted).toBe(1);
});

it('moves only the lost tasks under `maxRestarts: 0`, though others could trade places for free', () => {
  const dealt = ids.flatMap(tasksOf).map((task, at) => ({ task, node: ids[at % 8], slot: 0 }));
  const { metrics } = without('a', { current: dealt, options: { effort: 'fast', maxRestarts: 0 } });
  expect(metrics).toMatchObject({ moves: 6, forcedMoves: 6 });
});

it('names the budget when it is why a running task is left out', () => {
  const { unplaced } = without('', {
    constraints: [{ type: 'spread', component: 'a', max: 5 }],
    options: { effort: 'fast', partial: true, maxMoves: 0 },
  });
  expect(unplaced).toEqual([{ task: expect.stringMatching(/^a/), reason: expect.stringContaining('budget') }]);
});
