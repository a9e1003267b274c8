import { expect, it } from 'vitest';
import { Random } from '../../lib/random.ts';
import { compile } from '../../model/compile.ts';
import { spreadWorkers } from '../../model/spread.ts';
import { clusterOf } from '../../testing/requests.ts';
import { searchInputOf } from '../problem/input.ts';
import { problemOf } from '../problem/problem.ts';
import { SearchState } from '../problem/search-state.ts';
import { Region } from './region.ts';
import { repack } from './repack.ts';

it('finds an exchange of two tasks for three between full nodes, where no single move or swap fits', () => {
  const sizes = { big: 10, a: 3, b: 7, other: 10, x: 2, y: 4, z: 4 };
  const components = Object.entries(sizes).map(([id, cpu]) => ({ id, parallelism: 1, cpu }));
  const flows = [
    ...['x', 'y', 'z'].map((to) => ({ from: 'big', to, rate: 10 })),
    ...['a', 'b'].map((to) => ({ from: 'other', to, rate: 10 })),
  ];
  const constraints = [
    { type: 'pin', component: 'big', node: 'a' },
    { type: 'pin', component: 'other', node: 'b' },
  ];
  const model = compile({
    cluster: clusterOf(2, { cores: 20 }),
    topology: { components },
    traffic: { flows },
    constraints,
    options: { imbalance: null },
  });
  const problem = problemOf(searchInputOf(model, spreadWorkers(model)));
  const state = new SearchState(problem).load(Int32Array.of(0, 0, 0, 1, 1, 1, 1));
  const { workerOf, score } = repack(
    state,
    Region.everywhere(problem.hierarchy),
    { heat: 0.05, range: 10, sweeps: 100 },
    new Random(1),
  );
  expect([...workerOf]).toEqual([0, 1, 1, 1, 0, 0, 0]);
  expect(score).toMatchObject({ hardExcess: 0, cost: 0 });
});
