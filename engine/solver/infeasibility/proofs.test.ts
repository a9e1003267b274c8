import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { seeds } from '../../../scripts/testing/seeds.ts';
import { changesOf } from '../../measure/changes.ts';
import { compile } from '../../model/compile.ts';
import { slotsOf } from '../../model/network.ts';
import { arbitraryRequest, seeded } from '../../testing/arbitraries.ts';
import { clusterOf } from '../../testing/requests.ts';
import { canBePlaced, everyPlacement, isValid } from '../testing/exhaustive.ts';
import { planted } from '../testing/planted.ts';
import { disprove, refusalFor } from './disprove.ts';
import { leastMovesOf } from './least-moves.ts';

const small = { resources: true, constraints: true, maxComponents: 3, maxParallelism: 3, maxNodes: 3 };

it('never disproves a request that can be placed', () => {
  fc.assert(
    fc.property(arbitraryRequest(small), (request) => {
      const model = compile(request);
      fc.pre(model.slots.count ** model.tasks.count <= 750 && disprove(model) !== null);
      expect(canBePlaced(model)).toBe(false);
    }),
    seeded(40),
  );
});

it('never disproves a planted request, even one with no room to spare', () => {
  for (const seed of seeds(20))
    expect(
      disprove(compile(planted({ seed, components: 20, nodes: 6, idle: 2, slack: 0, capsWorkers: true }).request)),
    ).toBeNull();
});

it('never asks for more moves than some valid placement makes', () => {
  fc.assert(
    fc.property(arbitraryRequest({ ...small, current: true }), (request) => {
      const model = compile({ ...request, options: {} });
      const floor = model.current ? leastMovesOf(model, model.current) : 0;
      fc.pre(floor > 0 && model.slots.count ** model.tasks.count <= 750);
      for (const slotOf of everyPlacement(model.tasks.count, slotsOf(model)))
        if (changesOf(model, model.current, slotOf).movesSpent < floor) expect(isValid(model, slotOf)).toBe(false);
    }),
    seeded(20),
  );
});

const job = (component: object, more: object = {}) => ({
  topology: { components: [{ id: 'x', parallelism: 3, ...component }, { id: 'y' }], ...more },
});

it.each<[string, PlanRequest]>([
  ['1 more than the 4 free on the largest node', { cluster: clusterOf(9, { cores: 4 }), ...job({ cpu: 5 }) }],
  ['only 2 such fit on nodes "a", "b": 1 too few', { cluster: clusterOf(2, { cores: 5 }), ...job({ cpu: 3 }) }],
  ["100 more than a worker's 500", { cluster: clusterOf(9), ...job({ memoryMb: 600 }, { workerMemoryMb: 500 }) }],
  ['only 2 such fit in 2 workers', { cluster: clusterOf(2), ...job({ memoryMb: 300 }, { workerMemoryMb: 500 }) }],
  [
    '2 more than the 4 free on node "a"',
    {
      cluster: clusterOf(9, { cores: 4 }),
      ...job({ cpu: 2 }),
      constraints: [{ type: 'pin', component: 'x', node: 'a' }],
    },
  ],
  [
    'need 3 nodes, but can have only 2',
    { cluster: clusterOf(2), ...job({}), constraints: [{ type: 'spread', component: 'x', max: 1 }] },
  ],
  [
    '2 components each need a rack',
    { cluster: clusterOf(2), ...job({}), constraints: [{ type: 'apart', components: ['x', 'y'], over: 'rack' }] },
  ],
  [
    '2 more than any node open to them',
    { cluster: clusterOf(9, { cores: 4 }), ...job({ cpu: 2 }), constraints: [{ type: 'together', components: ['x'] }] },
  ],
  [
    '2 more than the 4 on the other nodes',
    { cluster: clusterOf(2, { cores: 4 }), ...job({ cpu: 2 }), constraints: [{ type: 'failover' }] },
  ],
  [
    'they need 2, 1 more than the job may have',
    {
      cluster: clusterOf(2),
      ...job({}, { workers: 1 }),
      constraints: [
        { type: 'pin', component: 'x', node: 'a' },
        { type: 'pin', component: 'y', node: 'b' },
      ],
    },
  ],
])('proves and says: %s', (text, request) => {
  expect(refusalFor(compile(request), [])).toMatchObject({
    kind: 'impossible',
    message: expect.stringContaining(text),
  });
});

it('picks the two rules that clash out of hundreds', () => {
  const { request } = planted({ seed: 1, components: 200, nodes: 40, slack: 0.3 });
  const constraints = [
    { type: 'pin', task: 'c9:0', node: 'n1' } as const,
    ...request.constraints,
    { type: 'avoid', component: 'c9', nodes: ['n1'] } as const,
  ];
  const { faults } = refusalFor(compile({ ...request, constraints }), []);
  expect(faults.map(({ pointer }) => pointer)).toEqual(['/constraints/0', `/constraints/${constraints.length - 1}`]);
});
