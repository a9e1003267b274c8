import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../lib/random.ts';
import { NOWHERE } from '../../model/model.ts';
import { seeded } from '../../testing/arbitraries.ts';
import { findOrder } from './order.ts';

type Task = { size: number; from: number; to: number };

const heldBy = (tasks: Task[], node: number, nodeOf: (task: Task, index: number) => number) =>
  tasks.reduce((sum, task, index) => sum + (nodeOf(task, index) === node ? task.size : 0), 0);

/** Nodes just large enough for what they hold before and after, plus what is spare. */
function scenario(tasks: Task[], spare: number[]) {
  const capacity = spare.map(
    (extra, node) =>
      extra +
      Math.max(
        heldBy(tasks, node, ({ from }) => from),
        heldBy(tasks, node, ({ to }) => to),
      ),
  );
  const moved = [...tasks.keys()].filter((task) => tasks[task].from !== tasks[task].to);
  const resource = {
    name: 'memoryMb',
    demand: Float64Array.from(tasks, ({ size }) => size),
    capacity: new Float64Array(capacity),
  };
  const from = Int32Array.from(tasks, (task) => task.from);
  const to = Int32Array.from(tasks, (task) => task.to);
  const fits = (done: readonly number[]) =>
    capacity.every((most, node) => heldBy(tasks, node, (task, i) => (done.includes(i) ? task.to : task.from)) <= most);
  const canFinish = (done: number[]): boolean =>
    fits(done) &&
    (done.length === moved.length || moved.some((task) => !done.includes(task) && canFinish([...done, task])));
  return {
    moved,
    fits,
    canFinish,
    order: findOrder({ resources: [resource], nodeCount: spare.length, from, to }, moved),
  };
}

describe('the order of moves', () => {
  it('is safe exactly when some order is, and otherwise proved impossible', () => {
    const node = fc.integer({ min: 0, max: 2 });
    const task = fc.record({
      size: fc.integer({ min: 1, max: 5 }),
      from: fc.oneof(node, node, node, fc.constant(NOWHERE)),
      to: node,
    });
    const statuses = new Set<string>();
    const property = fc.property(
      fc.array(task, { minLength: 4, maxLength: 7 }),
      fc.tuple(node, node, node),
      (tasks, spare) => {
        const { order, moved, fits, canFinish } = scenario(tasks, spare);
        statuses.add(order.status);
        expect(order.status).toBe(canFinish([]) ? 'safe' : 'impossible');
        expect(order.tasks.toSorted()).toEqual(moved);
        for (let made = 1; made <= moved.length - order.blocked; made++)
          expect(fits(order.tasks.slice(0, made))).toBe(true);
      },
    );
    fc.assert(property, seeded(400));
    expect(statuses.size).toBe(2);
  });

  it('passes one free place round a long ring of full nodes', () => {
    const ring = Array.from({ length: 300 }, (_, i) => ({ size: 1, from: i % 100, to: (i + 1) % 100 }));
    const spare = Array.from({ length: 100 }, (_, node) => (node === 40 ? 1 : 0));
    expect(scenario(ring, spare).order.status).toBe('safe');
    expect(scenario(ring, spare.fill(0)).order).toMatchObject({ status: 'impossible', blocked: 300 });
  });

  it('claims no proof where the moves are too many to search', () => {
    const random = new Random(1);
    const small = Array.from({ length: 40 }, (_, i) => ({ size: 1 + random.below(2), from: i % 2, to: 1 - (i % 2) }));
    const large = [0, 1].map((from) => ({ size: 1000, from, to: 1 - from }));
    expect(scenario([...small, ...large], [2, 2]).order.status).toBe('none-found');
  });
});
