import { expect, it } from 'vitest';
import type { Constraint } from '../../../schemas/constraint.ts';
import type { Level } from '../../../schemas/primitives.ts';
import { clusterOf, refusalOf } from '../../testing/requests.ts';
import { planFast, shop } from '../testing/examples.ts';

const nodes = clusterOf(4).nodes.map((node, at) => ({ ...node, rack: `r${at % 2}` }));
const planWith = (constraints: Constraint[]) => planFast({ cluster: { nodes }, ...shop(8), constraints });
const apart = (over: Level, ...components: string[]): Constraint => ({ type: 'apart', components, over });
const refused = (constraints: Constraint[]) => {
  const { kind, faults } = refusalOf(() => planWith(constraints));
  return { kind, pointers: faults.map(({ pointer }) => pointer) };
};

it.each<[Constraint, Constraint]>([
  [apart('node', 'web', 'db'), { type: 'spread', component: 'web' }],
  [apart('node', 'web', 'db'), { type: 'spread', component: 'db', atLeast: 4 }],
  [apart('rack', 'web', 'db'), { type: 'spread', component: 'db', over: 'rack' }],
  [apart('worker', 'web', 'app', 'db'), { type: 'maxTasks', perWorker: 7 }],
])('proves that %j leaves too few blocks for %j', (...constraints) => {
  expect(refused(constraints)).toEqual({ kind: 'impossible', pointers: ['/constraints/0', '/constraints/1'] });
});

it('does not take a spread over nodes for one over racks', () => {
  const planned = planWith([apart('rack', 'web', 'db'), { type: 'spread', component: 'web', atLeast: 2 }]);
  expect(planned.assignments).toHaveLength(24);
});

it('names the rules on the tasks left out when it has no proof', () => {
  const { kind, pointers } = refused([
    apart('rack', 'web', 'app'),
    apart('rack', 'app', 'db'),
    apart('rack', 'web', 'db'),
  ]);
  expect(kind).toBe('none-found');
  expect(pointers.filter((pointer) => pointer.startsWith('/constraints/')).length).toBeGreaterThanOrEqual(2);
});
