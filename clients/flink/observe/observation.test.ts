import { describe, expect, test } from 'vitest';
import { plan } from '../../../engine/index.ts';
import { PlanRequest } from '../../../schemas/plan-request.ts';
import { closestSettings } from '../settings.ts';
import { input, manager, vertex } from '../testing/vertices.ts';
import { flowsOf, pointwisePairs } from './flows.ts';
import { requestOf } from './observation.ts';
import { slotsOf } from './slots.ts';

const source = vertex('source', [
  ['a', 0, 30],
  ['b', 0, 10],
]);

describe('slots', () => {
  test('a subtask never shares a slot on another TaskManager, or with its own vertex', () => {
    const crossed = vertex('sink', [
      ['b', 1, 0],
      ['b', 1, 0],
    ]);
    const sameIndex = slotsOf([source, crossed]).map(({ taskManager, subtasks }) =>
      [taskManager, ...subtasks.map(({ vertex, index }) => vertex + index)].join(' '),
    );
    expect(sameIndex).toEqual(['a source0', 'b source1 sink1', 'b sink0']);
  });

  test('groups share none', () => {
    const apart = vertex('sink', [['a', 40, 0]], { group: 'group-2' });
    expect(slotsOf([source, apart]).map(({ task }) => task)).toEqual(['group-1:0', 'group-1:1', 'group-2:0']);
  });
});

describe('flows', () => {
  const flowsInto = (receiver: ReturnType<typeof vertex>) => flowsOf([source, receiver], slotsOf([source, receiver]));

  test('a keyed edge is one flow, with the skew of both ends', () => {
    const keyed = vertex(
      'count',
      [
        ['a', 5, 0],
        ['b', 5, 0],
        ['b', 30, 0],
      ],
      input('source', 'HASH'),
    );
    expect(flowsInto(keyed)).toEqual([
      { from: 'group-1', to: 'group-1', rate: 40, bytes: 10, fromShares: [30, 10, 0], toShares: [5, 5, 30] },
    ]);
  });

  test('a forward edge counts only where it leaves its slot', () => {
    const next = vertex(
      'map',
      [
        ['a', 30, 0],
        ['b', 10, 0],
      ],
      input('source', 'FORWARD'),
    );
    expect(flowsInto(next)).toEqual([]);
    expect(flowsInto({ ...next, group: 'group-2' })).toMatchObject([
      { from: 'group-1:0', to: 'group-2:0', rate: 30 },
      { from: 'group-1:1', to: 'group-2:1', rate: 10 },
    ]);
  });

  test('a rescale edge is wired in ranges', () => {
    expect(pointwisePairs(5, 2).map(([, to]) => to)).toEqual([0, 0, 1, 1, 1]);
    expect(pointwisePairs(2, 5).map(([from]) => from)).toEqual([0, 0, 0, 1, 1]);
  });

  test('a join counts a broadcast input once for each receiver', () => {
    const rules = vertex('rules', [['a', 0, 5]]);
    const inputs = [...input('source', 'HASH').inputs, ...input('rules', 'BROADCAST').inputs];
    const all = [
      source,
      rules,
      vertex(
        'join',
        [
          ['a', 25, 0],
          ['b', 25, 0],
        ],
        { inputs },
      ),
    ];
    expect(flowsOf(all, slotsOf(all)).map(({ rate }) => rate)).toEqual([40, 10]);
  });
});

test("the request plans, keeps off other jobs' slots, and brings forward partners together", () => {
  const all = [
    source,
    vertex(
      'map',
      [
        ['b', 30, 0],
        ['a', 10, 0],
      ],
      { ...input('source', 'FORWARD'), group: 'group-2' },
    ),
  ];
  const request = requestOf(all, slotsOf(all), [manager('a', 3, 0), manager('b', 2, 0)]);
  expect(request.cluster.nodes[0]).toEqual({ id: 'a', rack: 'host-a', slots: 3, cores: 2, busy: { slots: [2] } });
  const { metrics, currentMetrics, assignments } = plan(PlanRequest.parse(request));
  expect([currentMetrics?.interNodeRate, metrics.interNodeRate]).toEqual([40, 0]);
  expect(closestSettings(request, assignments, '2.2.0').map(({ setting }) => setting)).toEqual([
    'taskmanager.load-balance.mode: SLOTS',
    'slotSharingGroup(name)',
    'taskmanager.numberOfTaskSlots: 4',
  ]);
});

test('a plan on one TaskManager is approached by packing or pinning', () => {
  const request = requestOf([source], slotsOf([source]), [manager('a', 2, 1), manager('b', 2, 1)]);
  const packed = request.current.map(({ task }, slot) => ({ task, node: 'a', slot }));
  const [mode, pin] = closestSettings(request, packed, '2.1.0');
  expect(mode.setting).toContain('MIN_RESOURCES');
  expect(pin.detail).toContain('group-1 to a');
  const older = ['2.0.1', '1.20.2', '1.18.1'].map((version) => closestSettings(request, packed, version)[0].setting);
  expect(older).toEqual([
    'taskmanager.load-balance.mode: NONE',
    'taskmanager.load-balance.mode: NONE',
    'cluster.evenly-spread-out-slots: false',
  ]);
});
