import { describe, expect, test } from 'vitest';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import { SchedulerId, SchedulerList, SchedulerParameters } from '../../schemas/scheduler.ts';
import { plan } from '../plan.ts';
import { refusalOf } from '../testing/requests.ts';
import { chainOf, nodesOf } from './published/testing/examples.ts';
import { listSchedulers } from './registry.ts';

const request: PlanRequest = {
  cluster: nodesOf({ a: { slots: 2 }, b: { slots: 2 } }),
  topology: chainOf('sm', { parallelism: 2 }),
  traffic: { flows: [{ from: 's', to: 'm', rate: 10, bytes: 100 }] },
  current: [{ task: 's:0', node: 'a', slot: 0 }],
};

test('the catalogue has every scheduler, in the form that the API promises', () => {
  const { items } = SchedulerList.parse({ items: listSchedulers() });
  expect(items.map(({ id }) => id)).toEqual(SchedulerId.options);
  expect(items.find(({ id }) => id === 't-storm')).toMatchObject({
    aspects: { trafficAware: true, networkAware: false },
    parameters: [{ name: 'consolidation', default: 1, description: expect.stringContaining('even share') }],
  });
});

test("each parameter's description names exactly the schedulers that take it", () => {
  for (const [name, { description = '' }] of Object.entries(SchedulerParameters.shape)) {
    const takers = listSchedulers().filter(({ parameters }) => parameters.some((each) => each.name === name));
    expect(takers.map(({ id }) => id)).toEqual(SchedulerId.options.filter((id) => description.includes(`\`${id}\``)));
  }
});

describe.each(listSchedulers())('$id', ({ id, parameters }) => {
  test('refuses a parameter that it lacks', () => {
    const name = parameters.some((each) => each.name === 'consolidation') ? 'cpuWeight' : 'consolidation';
    const refusal = refusalOf(() => plan({ ...request, scheduler: id, options: { parameters: { [name]: 2 } } }));
    expect(refusal).toMatchObject({ kind: 'unsupported-option', faults: [{ pointer: `/options/parameters/${name}` }] });
  });

  if (id === 'auto') return;

  test('points at every option and constraint that it cannot honour', () => {
    const refusal = refusalOf(() =>
      plan({
        ...request,
        scheduler: id,
        options: { maxMoves: 0, maxRestarts: 0, budgets: [1], placement: 'pack' },
        constraints: [
          { type: 'drain', node: 'b' },
          { type: 'together', components: ['s', 'm'], soft: true },
          { type: 'maxLink', mbps: 10 },
          { type: 'failover' },
        ],
      }),
    );
    expect(refusal.kind).toBe('unsupported-option');
    expect(refusal.faults.map(({ pointer }) => pointer)).toEqual([
      ...['maxMoves', 'maxRestarts', 'budgets', 'placement'].map((option) => `/options/${option}`),
      ...[1, 2, 3].map((index) => `/constraints/${index}`),
    ]);
  });
});
