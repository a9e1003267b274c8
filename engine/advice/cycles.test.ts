import { expect, test } from 'vitest';
import { Advice, AdviceRequest } from '../../schemas/advice.ts';
import { advise } from '../advise.ts';

/** Each component has one task that is half busy. `streams` reads `from>to`. */
function ask(rates: Record<string, number>, streams: string, extras = {}, rest = {}) {
  const request = AdviceRequest.parse({
    topology: {
      components: Object.keys(rates).map((id) => ({ id })),
      streams: streams.split(' ').map((stream) => ({ from: stream.split('>')[0], to: stream.split('>')[1] })),
    },
    load: Object.entries(rates).map(([id, rate]) => ({ id, rate, busy: 0.5, ...extras[id] })),
    sizing: { utilisation: 0.5, catchUpSeconds: 0 },
    cluster: { nodes: [{ id: 'a', slots: 8 }] },
    ...rest,
  });
  const advice = Advice.parse(advise(request));
  const flow = (from, to) => advice.traffic.flows.find((each) => each.from === from && each.to === to).rate;
  return { ...advice, flow, tasks: advice.components.map((each) => each.parallelism) };
}

test('acks are traffic, and the acker grows with the job', () => {
  const streams = 'spout>bolt spout>acker bolt>acker acker>spout';
  const advice = ask({ spout: 100, bolt: 100, acker: 200 }, streams, {}, { targetRate: 300 });
  expect(advice.tasks).toEqual([3, 3, 3]);
  expect([advice.flow('bolt', 'acker'), advice.flow('acker', 'spout')]).toEqual([300, 300]);
  expect(advice.warnings).toMatchObject([{ code: 'source-assumed', subjects: ['spout'] }]);
  expect(advice.plan.assignments).toHaveLength(9);
});

test('spouts that share an acker keep their own targets', () => {
  const streams = 'a>bolt b>bolt a>acker b>acker bolt>acker acker>a acker>b';
  const extras = { a: { source: true, targetRate: 500 }, b: { source: true, targetRate: 100 } };
  const advice = ask({ acker: 400, bolt: 200, a: 100, b: 100 }, streams, extras);
  expect(advice).toMatchObject({ tasks: [3, 3, 5, 1], targetRate: 600, warnings: [] });
});

test.each([
  ['two components', { in: 100, work: 150, retry: 50 }, 'in>work work>retry retry>work', 'retry'],
  ['one component', { in: 100, work: 150 }, 'in>work work>work', 'work'],
])('a loop through %s grows with what enters it', (_, rates, streams, from) => {
  const advice = ask(rates, streams, {}, { targetRate: 400, streamRates: [{ from, to: 'work', rate: 50 }] });
  expect(advice.components[1]).toMatchObject({ targetRate: 600, parallelism: 4 });
  expect(advice.flow(from, 'work')).toBeCloseTo(200);
  expect(advice.warnings).toEqual([]);
});

test("a cycle is entered where a source's fields are, and never from below", () => {
  const rates = { sink: 100, a: 100, b: 100 };
  expect(ask(rates, 'a>b b>a b>sink').warnings).toMatchObject([{ subjects: ['a'] }]);
  expect(ask(rates, 'a>b b>a b>sink', { b: { backlog: 1 } }).warnings).toMatchObject([{ subjects: ['b'] }]);
});
