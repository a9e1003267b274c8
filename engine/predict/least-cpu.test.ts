import { expect, it } from 'vitest';
import { evaluate } from '../index.ts';
import { clusterOf, placed } from '../testing/requests.ts';

const tasks = (index: number) => [`in:${index}`, `out:${index}`];
const onFourWorkers = placed({ 'a/0': tasks(0), 'a/1': tasks(1), 'b/0': tasks(2), 'b/1': tasks(3) });
const onOneWorker = placed({ 'a/0': [0, 1, 2, 3].flatMap(tasks) });

/** The headroom of a job that was seen on four workers, with each node of one core this full. */
function headroomOf(assignments, rate: number, utilisation: number) {
  const { prediction } = evaluate({
    cluster: clusterOf(2, { slots: 2, cores: 1 }),
    topology: { components: ['in', 'out'].map((id) => ({ id, parallelism: 4 })) },
    traffic: {
      flows: [{ from: 'in', to: 'out', rate, bytes: 50 }],
      cpu: { in: utilisation / 4, out: utilisation / 4 },
    },
    current: onFourWorkers,
    assignments,
  });
  return prediction.headroom;
}

it('promises a node that is all but full next to no headroom', () => {
  expect(headroomOf(onFourWorkers, 20_000, 0.95)).toBeLessThan(1.1);
});

it('credits one worker with no more saving on cores that are ten times as fast', () => {
  const [usual, fast] = [300_000, 3_000_000].map((rate) => headroomOf(onOneWorker, rate, 1));
  expect(fast).toBeLessThan(usual);
  // At the default costs its hops alone would have taken four times the CPU that it was seen to use.
  expect(fast).toBeLessThan(1);
});

it('does not put down to idle workers what the messages must have taken', () => {
  expect(headroomOf(onFourWorkers, 220_000, 0.8)).toBeLessThan(1.6);
  expect(headroomOf(onFourWorkers, 10_000, 0.8)).toBeGreaterThan(3);
});
