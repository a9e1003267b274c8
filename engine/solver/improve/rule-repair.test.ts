import { expect, it } from 'vitest';
import { compile } from '../../model/compile.ts';
import { spreadWorkers } from '../../model/spread.ts';
import { clusterOf } from '../../testing/requests.ts';
import { searchInputOf } from '../problem/input.ts';
import { problemOf } from '../problem/problem.ts';
import { shop } from '../testing/examples.ts';
import { repairRules } from './rule-repair.ts';

it('moves only the tasks that a rule bars, and no further than their node', () => {
  const constraints = [{ type: 'apart', components: ['web', 'app'], over: 'worker' }];
  const model = compile({ cluster: clusterOf(2, { slots: 2 }), ...shop(4), constraints });
  const problem = problemOf(searchInputOf(model, spreadWorkers(model)));
  // Half of each component is in the first worker of each node. `app` has the most traffic, so it stays.
  const given = new Int32Array(12).map((_, task) => 2 * (task % 2));
  expect([...repairRules(problem, given)]).toEqual([1, 3, 1, 3, 0, 2, 0, 2, 0, 2, 0, 2]);
});
