import { expect, it } from 'vitest';
import { runToEnd } from '../../lib/steps.ts';
import { compile } from '../../model/compile.ts';
import { ranked } from '../../objective/objective.ts';
import { UsableNodes } from '../../objective/usable-nodes.ts';
import { clusterOf } from '../../testing/requests.ts';
import { scoreOf } from '../improve/search.ts';
import { briefOf } from '../phases/briefing.ts';
import { shop } from '../testing/examples.ts';
import { bestNear } from './exact.ts';

it('exchanges workers one at a time until they share a rack', () => {
  const racks = ['r1', 'r2', 'r3', 'r3', 'r3'];
  const nodes = clusterOf(5).nodes.map((node, at) => ({ ...node, rack: racks[at] }));
  const model = compile({ cluster: { nodes }, ...shop(3, {}, { workers: 3 }) });
  const usable = new UsableNodes(model);
  const workers = Int32Array.of(0, 1, 2);
  const slotOf = new Int32Array(9).map((_, task) => task % 3);
  const scattered = ranked(model, usable, { slotOf, workers }, scoreOf(briefOf(model, workers), slotOf));
  expect([...runToEnd(bestNear(model, usable, [scattered])).workers]).toEqual([2, 3, 4]);
});
