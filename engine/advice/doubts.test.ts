import { expect, test } from 'vitest';
import { AdviceRequest } from '../../schemas/advice.ts';
import { advise } from '../advise.ts';

/** Three components of four tasks, each of which would do with one. */
function ask({ a = {}, b = {}, c = {}, grouping = 'shuffle', ...rest }) {
  const load = Object.entries({ a, b, c }).map(([id, own]) => ({ id, rate: 1000, busy: 0.12, ...own }));
  const topology = {
    components: load.map(({ id }) => ({ id, parallelism: 4 })),
    streams: [
      { from: 'a', to: 'b', grouping },
      { from: 'b', to: 'c' },
    ],
  };
  const { components, warnings, verdict } = advise(AdviceRequest.parse({ topology, load, ...rest }));
  const codes = warnings.map(({ code }) => code);
  return { tasks: components.map(({ parallelism }) => parallelism), codes, action: verdict.action };
}

test.each([
  ['plain metrics', {}],
  ['a backlog that only wavers', { a: { backlog: 200, backlogGrowth: -5 } }],
  ['a backlog that is gone', { a: { backlog: 0, backlogGrowth: -400 } }],
])('scales down on %s', (_, metrics) => {
  expect(ask(metrics)).toEqual({ tasks: [1, 1, 1], codes: [], action: 'apply' });
});

test.each([
  ['a source that reports no rate', { a: { rate: 0, busy: 0 } }, [4, 4, 4]],
  ['a component that reports no rate', { b: { rate: 0 } }, [1, 4, 4]],
  ['a stream that brings less than is processed', { streamRates: [{ from: 'a', to: 'b', rate: 10 }] }, [1, 4, 4]],
  [
    'tasks that work in no time',
    { grouping: 'fields', b: { rate: [250, 250, 250, 250], busy: [0.5, 0, 0, 0] } },
    [1, 4, 4],
  ],
  ['a backlog that falls faster than it is read', { a: { backlog: 0, backlogGrowth: -5000 } }, [4, 4, 4]],
  ['back-pressure that nothing causes', { b: { backPressured: 0.8 } }, [1, 4, 4]],
  ['a long queue at an idle component', { c: { queue: 5000 } }, [1, 1, 4]],
])('shrinks nothing that depends on %s', (_, metrics, tasks) => {
  expect(ask(metrics)).toMatchObject({ tasks, codes: expect.arrayContaining(['contradictory-metrics']) });
});

test('still grows a component behind one that reports no rate', () => {
  // A task of c processes 1000 ÷ (4 × 0.8) a second, and 2,000 at 70% with the restart's backlog takes 3,190.
  expect(ask({ b: { rate: 0 }, c: { busy: 0.8 }, targetRate: 2000 }).tasks[2]).toBe(11);
});

test.each([
  ['backlog-draining', { a: { backlog: 500_000, backlogGrowth: -600 } }],
  ['backlog-draining', { a: { backlog: 500_000, backlogGrowth: -10 }, targetRate: 500 }],
  ['backlog-draining', { a: { backlogGrowth: -600 } }],
  ['demand-unknown', { a: { backlog: 500_000 } }],
  ['nothing-measured', { a: { rate: 0, busy: 0 }, b: { rate: 0, busy: 0 }, c: { rate: 0, busy: 0 } }],
])('keeps the job as it is, with %s: %j', (code, metrics) => {
  expect(ask(metrics)).toEqual({ tasks: [4, 4, 4], codes: [code], action: 'keep' });
});

test('shrinks nothing beside a bottleneck until it knows what arrives', () => {
  expect(ask({ b: { busy: 1 } })).toMatchObject({ tasks: [4, 7, 4], codes: ['demand-unknown'] });
  expect(ask({ a: { backlogGrowth: 0 }, b: { busy: 1 } })).toMatchObject({ tasks: [1, 7, 1], codes: [] });
});
