import { expect, test, vi } from 'vitest';
import { advise } from '../../engine/index.ts';
import { AdviceRequest } from '../../schemas/advice.ts';
import { adviceRequest, requirementsFor, rescale } from './advice.ts';
import { Configuration } from './configuration.ts';
import { Flink } from './flink.ts';
import { input, manager, vertex } from './testing/vertices.ts';

const source = vertex('source', [['a', 0, 100]], { backlog: 0, backlogGrowth: 1200, maxParallelism: 1 });
const count = vertex('count', [['a', 100, 0]], input('source', 'HASH'));

test("the backlog sets the target, and Flink's maximum parallelism bounds and aligns the answer", () => {
  const advice = advise(AdviceRequest.parse({ ...adviceRequest([source, count]), sizing: { catchUpSeconds: 0 } }));
  expect(advice.targetRate).toBe(1300);
  // 1,300 a second at 400 a subtask and 70% takes five, and six is the next to divide 12 key groups.
  expect(advice.components.map(({ parallelism }) => parallelism)).toEqual([1, 6]);
  expect(advice.needs.workers).toBe(6);
});

test('requirements list every vertex, and lower a lower bound only as far as they must', () => {
  const bounds = (lowerBound: number, upperBound: number) => ({ parallelism: { lowerBound, upperBound } });
  const now = { 'flink-source': bounds(4, 4), 'flink-count': bounds(2, 4) };
  expect(requirementsFor([source, count], [1, 6], now)).toEqual({
    'flink-source': bounds(1, 1),
    'flink-count': bounds(2, 6),
  });
});

test.each([
  [{ 'execution.target': 'yarn-session' }, /accepted/],
  [{ 'execution.target': 'kubernetes-application', 'slotmanager.number-of-slots.max': '6' }, /accepted/],
  [{ 'execution.target': 'kubernetes-application', 'slotmanager.number-of-slots.max': '4' }, /slots.max` by 2 slots/],
  [{ 'execution.target': 'remote' }, /Add 5 slots/],
])('a rescale from one slot to six, with none free, under %j', async (settings, outcome) => {
  const flink = Object.assign(new Flink('http://flink.invalid'), {
    configuration: async () => new Configuration(Object.entries(settings)),
    taskManagers: async () => [manager('a', 1, 0)],
    requirements: async () => ({}),
    require: vi.fn().mockRejectedValue(new Error('accepted')),
  });
  const advice = advise(AdviceRequest.parse({ ...adviceRequest([source, count]), sizing: { catchUpSeconds: 0 } }));
  const observation = { job: { id: 'j' }, vertices: [source, count], slots: [{}] };
  await expect(rescale(flink, observation as never, advice as never, 1)).rejects.toThrow(outcome);
});
