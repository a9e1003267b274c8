import { range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { plan } from '../../index.ts';
import { Random } from '../../lib/random.ts';
import { runToEnd } from '../../lib/steps.ts';
import { compile } from '../../model/compile.ts';
import { spreadWorkers } from '../../model/spread.ts';
import { isBetter } from '../../objective/order.ts';
import { arbitraryRequest, seeded } from '../../testing/arbitraries.ts';
import { clusterOf } from '../../testing/requests.ts';
import { searchInputOf } from '../problem/input.ts';
import { planFast, shop } from '../testing/examples.ts';
import { search } from './search.ts';

/** Six cliques of five tasks, in shuffled order, on six workers. The best plan gives each its own and costs nothing. */
function cliques() {
  const order = new Random(7).permutation(30);
  const task = (clique, member) => `t:${order[clique * 5 + member]}`;
  const flows = [];
  const current = [];
  for (let clique = 0; clique < 6; clique++)
    for (let a = 0; a < 5; a++) {
      current.push({ task: task(clique, a), node: 'cab'[clique >> 1], slot: 1 - (clique % 2) });
      for (let b = 0; b < a; b++) flows.push({ from: task(clique, a), to: task(clique, b), rate: 10 + clique });
    }
  const swap = (a, b) => {
    [current[a].task, current[b].task] = [current[b].task, current[a].task];
  };
  const request = {
    cluster: clusterOf(3, { slots: 2 }),
    topology: { components: [{ id: 't', parallelism: 30 }] },
    traffic: { flows, cpu: { t: 0.1 } },
  };
  return { request, current, swap };
}

describe('the search', () => {
  it.each(['fast', 'default', 'thorough'])('finds planted cliques at effort %s', (effort) => {
    expect(plan({ ...cliques().request, options: { effort } }).metrics.cost).toBe(0);
  });

  it('repeats a slice of a pipeline of local flows on every worker', () => {
    const components = Object.entries({ a: 96, b: 48, c: 144 }).map(([id, parallelism]) => ({ id, parallelism }));
    const flows = [
      { from: 'a', to: 'b', rate: 1000, routing: 'local' },
      { from: 'b', to: 'c', rate: 300, routing: 'local' },
    ];
    expect(
      plan({ cluster: clusterOf(6, { slots: 4 }), topology: { components }, traffic: { flows } }).metrics.cost,
    ).toBeCloseTo(0, 6);
  });

  it('fills the gaps with silent tasks, where the cluster is exactly full', () => {
    const components = Object.entries({ a: 8, b: 8, silent: 16 }).map(([id, parallelism]) => ({
      id,
      parallelism,
      cpu: 1,
    }));
    const { metrics } = plan({
      cluster: clusterOf(2, { cores: 16 }),
      topology: { components },
      traffic: { flows: [{ from: 'a', to: 'b', rate: 100 }] },
      options: { imbalance: null },
    });
    expect(metrics).toMatchObject({ cost: 0, nodes: 2 });
  });

  it('searches on when the silent tasks fit only at a cost', () => {
    // Two nodes of 10 cores. The silent tasks cannot share one, so the chain must be cut, best at its lightest link.
    const chain = range(16).map((at) => ({ from: `t:${at}`, to: `t:${at + 1}`, rate: at === 7 ? 1 : 100 }));
    const components = [
      { id: 't', parallelism: 17, cpu: 0.5 },
      { id: 'silent', parallelism: 2, cpu: 5.5 },
    ];
    const request = { cluster: clusterOf(2, { cores: 10 }), topology: { components }, traffic: { flows: chain } };
    expect(plan({ ...request, options: { imbalance: null } }).metrics.cost).toBe(3);
  });

  it('plans as if a rule that cannot bind were not there', () => {
    const request = { ...cliques().request, cluster: clusterOf(7) };
    const constraints = [
      { type: 'spread', component: 't', max: 30 },
      { type: 'together', components: ['t'], within: 'rack' },
    ];
    expect(plan({ ...request, constraints }).assignments).toEqual(plan(request).assignments);
  });

  it('gathers the job round a pinned task', () => {
    const constraints = [{ type: 'pin', task: 'db:1', node: 'd', slot: 1 }];
    const request = { ...shop(8), cluster: clusterOf(4, { slots: 2 }), constraints, options: { imbalance: null } };
    expect(planFast(request).metrics.cost).toBe(0);
  });

  it('never ends worse than the start that it is given', () => {
    const property = fc.property(
      arbitraryRequest({ constraints: true, resources: true, maxParallelism: 6 }),
      (request) => {
        const model = compile(request);
        const workers = spreadWorkers(model);
        if (workers.length === 0) return;
        const input = { ...searchInputOf(model, workers), workShare: 0.05 };
        const first = runToEnd(search(input));
        // A start that leaves a task's domain is no start: the search moves such tasks first.
        if (input.constraints && !first.slotOf.every((slot, task) => input.constraints.domains.allows(task, slot)))
          return;
        const second = runToEnd(search({ ...input, start: first.slotOf, workShare: 0.01 }));
        expect(isBetter(first.score, second.score)).toBe(false);
      },
    );
    fc.assert(property, seeded(40));
  });

  it('gives the same plan for the same seed', () => {
    const request = { ...cliques().request, cluster: clusterOf(7), options: { seed: 5 } };
    expect(plan(request).assignments).toEqual(plan(request).assignments);
  });
});

describe('replanning', () => {
  it('moves only the tasks that are out of place, with no budget to make it', () => {
    const { request, current, swap } = cliques();
    swap(0, 29);
    expect(plan({ ...request, current }).metrics).toMatchObject({ cost: 0, moves: 2, workersRestarted: 2 });
  });

  it.each([{ maxMoves: 2 }, { maxRestarts: 2 }])('spends %o where it buys most', (options) => {
    const { request, current, swap } = cliques();
    swap(0, 10);
    const onlyLightFault = plan({ ...request, current }).currentMetrics.cost;
    swap(15, 25);
    const { metrics } = plan({ ...request, current, options });
    expect(metrics.cost).toBeCloseTo(onlyLightFault, 6);
    expect(metrics).toMatchObject({ moves: 2, workersRestarted: 2 });
  });
});
