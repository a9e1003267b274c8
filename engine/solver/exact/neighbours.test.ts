import { expect, it } from 'vitest';
import { runToEnd } from '../../lib/steps.ts';
import { compile } from '../../model/compile.ts';
import { Objective } from '../../objective/objective.ts';
import { clusterOf } from '../../testing/requests.ts';
import { shop } from '../testing/examples.ts';
import { bestNear } from './exact.ts';

it('exchanges workers one at a time until they share a rack', () => {
  const racks = ['r1', 'r2', 'r3', 'r3', 'r3'];
  const nodes = clusterOf(5).nodes.map((node, at) => ({ ...node, rack: racks[at] }));
  const model = compile({ cluster: { nodes }, ...shop(3, {}, { workers: 3 }) });
  const objective = new Objective(model);
  const workers = Int32Array.of(0, 1, 2);
  const slotOf = new Int32Array(9).map((_, task) => task % 3);
  const scattered = objective.solution({ slotOf, workers });
  expect([...runToEnd(bestNear(objective, [scattered])).workers]).toEqual([2, 3, 4]);
});
