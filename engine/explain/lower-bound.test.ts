import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Effort } from '../../schemas/options.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import type { Flow } from '../../schemas/traffic.ts';
import { check } from '../check/check.ts';
import { evaluate } from '../index.ts';
import { imbalanceOf, loadingsOf } from '../measure/balance.ts';
import { costOf } from '../measure/cost.ts';
import { compile } from '../model/compile.ts';
import { type Model, NOWHERE } from '../model/model.ts';
import { spreadWorkers } from '../model/spread.ts';
import { arbitraryPlaced, arbitraryRequest, EVERYTHING, seeded } from '../testing/arbitraries.ts';
import { clusterOf } from '../testing/requests.ts';
import { lowerBounds } from './lower-bound.ts';

const effort = fc.constantFrom<Effort>('fast', 'default', 'thorough');
const at = (request: PlanRequest, chosen: Effort): Model =>
  compile({ ...request, options: { ...request.options, effort: chosen } });

/** The bound for placements within the limits: with no task placed, no limit is loosened. */
const boundOf = (model: Model): number =>
  lowerBounds(model, { slotOf: new Int32Array(model.tasks.count).fill(NOWHERE), workers: spreadWorkers(model) })
    .lowerBound;

/** The least cost within the limits, by trying every placement. Infinity when there is none. */
function optimumOf(model: Model): number {
  const workers = spreadWorkers(model);
  const slotOf = new Int32Array(model.tasks.count);
  const limit = (model.settings.imbalance ?? Infinity) + 1e-10;
  let least = Infinity;
  for (let code = 0; code < workers.length ** slotOf.length; code++) {
    for (let task = 0, rest = code; task < slotOf.length; task++, rest = Math.floor(rest / workers.length))
      slotOf[task] = workers[rest % workers.length];
    if (imbalanceOf(loadingsOf(model, { slotOf, workers })) > limit) continue;
    const cost = costOf(model, slotOf);
    if (cost < least && check(model, slotOf).violations.length === 0) least = cost;
  }
  return least;
}

function expectBelowOptimum(requests: fc.Arbitrary<PlanRequest>, runs: number, leastTelling: number): void {
  let telling = 0;
  const property = fc.property(requests, effort, (request, chosen) => {
    const model = at(request, chosen);
    fc.pre(model.workerCount > 1 && model.workerCount ** model.tasks.count <= 800);
    const bound = boundOf(model);
    const optimum = bound > 0 ? optimumOf(model) : Infinity;
    expect(bound).toBeLessThanOrEqual(optimum);
    if (bound > optimum / 2) telling++;
  });
  fc.assert(property, seeded(runs));
  expect(telling).toBeGreaterThanOrEqual(leastTelling);
}

/** Tasks of nearly equal load, so that balance can be met, with flows between the given names. */
function evenJob(parallelism: number[], nodes: number, flows: Flow[], imbalance = 0.1): PlanRequest {
  const components = parallelism.map((count, index) => ({ id: `c${index}`, parallelism: count }));
  const cpu = Object.fromEntries(components.map(({ id }) => [id, 1]));
  return { cluster: clusterOf(nodes), topology: { components }, traffic: { flows, cpu }, options: { imbalance } };
}

describe('against exhaustive search', () => {
  it('holds under any limits and routing', () => {
    const features = { resources: true, constraints: ['spread', 'maxTasks'] as const, maxParallelism: 3, maxNodes: 3 };
    expectBelowOptimum(arbitraryRequest(features), 150, 5);
  });

  it('holds on graphs of pairs with unequal loads', () => {
    const task = fc.integer({ min: 0, max: 5 }).map((index) => `c0:${index}`);
    const flows = fc.array(fc.record({ from: task, to: task, rate: fc.integer({ min: 1, max: 50 }) }), {
      minLength: 6,
    });
    const loads = fc.array(fc.integer({ min: 0, max: 4 }), { minLength: 6, maxLength: 6 });
    const requests = fc.tuple(flows, loads, fc.integer({ min: 2, max: 3 })).map(([all, cores, nodes]) => ({
      ...evenJob([6], nodes, [], 0.3),
      traffic: { flows: all, cpu: Object.fromEntries(cores.map((load, index) => [`c0:${index}`, load])) },
    }));
    expectBelowOptimum(requests, 60, 30);
  });

  it('holds on wide flows that compete for room', () => {
    const end = fc.constantFrom('c0', 'c1', 'c2', 'c3');
    const routing = fc.constantFrom('fixed' as const, 'fixed' as const, 'local' as const, 'sticky' as const);
    const flow = fc.record({ from: end, to: end, rate: fc.integer({ min: 1, max: 9 }), routing });
    const sizes = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 4, maxLength: 4 });
    const requests = fc
      .tuple(sizes, fc.integer({ min: 2, max: 3 }), fc.array(flow, { minLength: 3 }))
      .map(([parallelism, nodes, flows]) => evenJob(parallelism, nodes, flows, 0.2));
    expectBelowOptimum(requests, 80, 20);
  });
});

it('never exceeds the cost of the placement itself, whatever limits that breaks', () => {
  const property = fc.property(arbitraryPlaced(EVERYTHING), effort, (request, chosen) => {
    const { metrics } = evaluate({ ...request, options: { ...request.options, effort: chosen } });
    expect(metrics.lowerBound).toBeGreaterThanOrEqual(0);
    expect(metrics.lowerBound).toBeLessThanOrEqual(metrics.cost);
  });
  fc.assert(property, seeded(200));
});

describe('is tight', () => {
  const SAME_RACK = 3;
  const wide = (from: number, to: number, routing?: Flow['routing']): Flow => ({
    from: `c${from}`,
    to: `c${to}`,
    rate: 1000,
    routing,
  });

  it('on one shuffle, of which 10 nodes keep a tenth', () => {
    expect(boundOf(compile(evenJob([50, 50], 10, [wide(0, 1)], 0)))).toBeCloseTo(900 * SAME_RACK, 3);
  });

  it('on a chain of shuffles, where the middle cannot sit with both ends at once', () => {
    const bound = boundOf(compile(evenJob([40, 40, 40], 12, [wide(0, 1), wide(1, 2)], 0)));
    // 10 tasks a node, 4 of them from the middle, keep 1/12 of each flow. Either alone could keep 1/8.
    expect(bound / (2000 * (11 / 12) * SAME_RACK)).toBeGreaterThan(0.99);
  });

  it('on local flows into one task, which share the room beside it', () => {
    const bound = boundOf(compile(evenJob([1, 9, 10], 4, [wide(1, 0, 'local'), wide(2, 0, 'local')], 0)));
    expect(bound).toBeCloseTo((2000 - 4000 / 9) * SAME_RACK, 3);
  });

  it('on a sticky flow with too few receivers for its senders', () => {
    expect(boundOf(compile(evenJob([18, 2], 4, [wide(0, 1, 'sticky')], 0)))).toBeCloseTo((10_000 / 18) * SAME_RACK, 3);
  });

  it('on a ring, which only trees can bound', () => {
    const ring = Array.from({ length: 40 }, (_, i) => ({ from: `c0:${i}`, to: `c0:${(i + 1) % 40}`, rate: 1 }));
    const request = evenJob([40], 4, ring, 0);
    expect(boundOf(at(request, 'fast'))).toBe(0);
    expect(boundOf(at(request, 'thorough'))).toBeGreaterThan(0.85 * 4 * SAME_RACK);
  });
});
