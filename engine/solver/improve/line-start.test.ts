import { max } from 'd3-array';
import { expect, it } from 'vitest';
import { groupedBy } from '../../lib/collections.ts';
import { costOf } from '../../measure/cost.ts';
import { compile } from '../../model/compile.ts';
import { spreadWorkers } from '../../model/spread.ts';
import { clusterOf } from '../../testing/requests.ts';
import { searchInputOf } from '../problem/input.ts';
import { lineStart } from './line-start.ts';

function lineOf(sizes, flows, workers) {
  const components = Object.entries(sizes).map(([id, parallelism]) => ({ id, parallelism }));
  const cpu = Object.fromEntries(components.map(({ id }) => [id, 1]));
  const model = compile({
    cluster: clusterOf(workers / 4, { slots: 4 }),
    topology: { components },
    traffic: { flows, cpu },
  });
  const slotOf = lineStart(searchInputOf(model, spreadWorkers(model)));
  return slotOf && { cost: costOf(model, slotOf), most: max(groupedBy(slotOf, Number), ({ length }) => length) };
}

it('cuts only where senders and receivers are in proportion, though that leaves the workers uneven', () => {
  // 1,620 tasks on 40 workers are 40.5 to each, and only multiples of 3 keep the flow inside a worker.
  const { cost, most } = lineOf({ a: 1080, b: 540 }, [{ from: 'a', to: 'b', rate: 1000, routing: 'local' }], 40);
  expect(cost).toBeCloseTo(0, 6);
  expect(most).toBe(42);
});

it('keeps two single tasks that talk to each other in one stretch', () => {
  const flows = [
    { from: 'a', to: 'b', rate: 100, routing: 'local' },
    { from: 'one', to: 'other', rate: 1000 },
  ];
  expect(lineOf({ one: 1, a: 60, b: 60, other: 1 }, flows, 8).cost).toBeCloseTo(0, 6);
});

it('offers nothing where no flow prefers near receivers', () => {
  expect(lineOf({ a: 16, b: 16 }, [{ from: 'a', to: 'b', rate: 100 }], 4)).toBeNull();
});
