import { describe, expect, it } from 'vitest';
import type { Constraint } from '../../../schemas/constraint.ts';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { clusterOf, refusalOf } from '../../testing/requests.ts';
import { planFast, SIZES, shop } from '../testing/examples.ts';

function refused(request: PlanRequest) {
  const { kind, faults, message } = refusalOf(() => planFast(request));
  return { kind, message, pointers: faults.map(({ pointer }) => pointer) };
}
const saying = (text: string) => expect.stringContaining(text);

describe.each(SIZES)('with %i tasks to a component', (size) => {
  it('says which resource is short, and by how much', () => {
    expect(
      refused({ cluster: clusterOf(2, { memoryMb: 1000 }), ...shop(size, { db: { memoryMb: 2400 / size } }) }),
    ).toEqual({
      kind: 'impossible',
      message: saying('2400 MB of memory, 400 more than the 2000 free'),
      pointers: ['/cluster/nodes'],
    });
  });

  it('blames the number of workers when the cluster is large enough', () => {
    const request = { cluster: clusterOf(4, { cores: 2 }), ...shop(size, { db: { cpu: 4 / size } }, { workers: 1 }) };
    expect(refused(request)).toMatchObject({ kind: 'impossible', pointers: ['/topology/workers'] });
  });

  it.each<[string, Constraint[]]>([
    [
      'a pin and a drain',
      [
        { type: 'pin', task: 'db:0', node: 'c' },
        { type: 'drain', node: 'c' },
      ],
    ],
    [
      'a pin and a spread',
      [
        { type: 'pin', component: 'db', node: 'a' },
        { type: 'spread', component: 'db', atLeast: 2 },
      ],
    ],
    [
      'a chain of together, and apart',
      [
        { type: 'together', components: ['web', 'app'] },
        { type: 'together', components: ['app', 'db'], within: 'worker' },
        { type: 'apart', components: ['web', 'db'] },
      ],
    ],
  ])('names %s, and no rule besides', (_, clashing) => {
    const bystanders: Constraint[] = [
      { type: 'drain', node: 'd' },
      { type: 'avoid', component: 'web', nodes: ['b'] },
    ];
    const { kind, pointers } = refused({
      cluster: clusterOf(4),
      ...shop(size),
      constraints: [...bystanders, ...clashing],
    });
    expect({ kind, pointers }).toEqual({
      kind: 'impossible',
      pointers: clashing.map((_rule, at) => `/constraints/${at + 2}`),
    });
  });

  it('gives the least budget that would do', () => {
    const job = shop(size, { db: { cpu: 1 } });
    const tasks = ['web', 'app', 'db'].flatMap((id) => Array.from({ length: size }, (_, index) => `${id}:${index}`));
    const current = tasks.map((task) => ({ task, node: 'a', slot: 0 }));
    const request = { cluster: clusterOf(2, { cores: size / 2 }), ...job, current };
    expect(refused({ ...request, options: { maxMoves: 1 } })).toEqual({
      kind: 'impossible',
      message: saying(`The least that would do is ${size / 2}.`),
      pointers: ['/options/maxMoves'],
    });
    expect(planFast({ ...request, options: { maxMoves: size / 2 } }).metrics.moves).toBe(size / 2);
    expect(refused({ ...request, options: { maxRestarts: 0 } })).toMatchObject({
      message: saying('do is 1.'),
      pointers: ['/options/maxRestarts'],
    });
  });
});

it.each([undefined, 2])('says how few large tasks fit, and asks for no more workers (%s)', (workers) => {
  const nodes = [10, 3, 3, 3, 3, 3].map((cores, at) => ({ id: `n${at}`, cores }));
  const topology = { workers, components: [{ id: 'encode', parallelism: 4, cpu: 5 }] };
  expect(refused({ cluster: { nodes }, topology })).toEqual({
    kind: 'impossible',
    message: expect.stringMatching(/4 tasks each reserve 5 cores.* only 2 such fit .* Add capacity/),
    pointers: ['/cluster/nodes'],
  });
});

describe('for three components that must be pairwise apart on two nodes', () => {
  const constraints = [
    ['web', 'app'],
    ['app', 'db'],
    ['web', 'db'],
  ].map((components) => ({ type: 'apart' as const, components }));

  it('proves it of a small job by trying every placement', () => {
    expect(refused({ cluster: clusterOf(2), ...shop(4), constraints })).toEqual({
      kind: 'impossible',
      message: saying('Every placement of the 12 tasks'),
      pointers: ['/constraints/0', '/constraints/1', '/constraints/2'],
    });
  });

  it('claims no proof of a larger one', () => {
    expect(refused({ cluster: clusterOf(2), ...shop(5), constraints })).toMatchObject({
      kind: 'none-found',
      message: saying('one may exist'),
    });
  });
});
