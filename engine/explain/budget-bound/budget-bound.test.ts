import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Options } from '../../../schemas/options.ts';
import type { Assignment, PlanRequest } from '../../../schemas/plan-request.ts';
import type { Flow } from '../../../schemas/traffic.ts';
import { check } from '../../check/check.ts';
import { evaluate, plan } from '../../index.ts';
import { changesOf } from '../../measure/changes.ts';
import { costOf } from '../../measure/cost.ts';
import { placedOnly } from '../../measure/placed.ts';
import { compile } from '../../model/compile.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import { seeded } from '../../testing/arbitraries.ts';
import { clusterOf } from '../../testing/requests.ts';
import { lowerBounds } from '../lower-bound.ts';

const between = (min: number, max: number) => fc.integer({ min, max });
const listOf = <Item>(item: fc.Arbitrary<Item>, length: number) =>
  fc.array(item, { minLength: length, maxLength: length });

interface Shape {
  readonly parallelism: fc.Arbitrary<number[]>;
  readonly nodes: fc.Arbitrary<number>;
  readonly mostSlots: number;
  readonly mostMoves: number;
}

function arbitraryFlow(parallelism: number[]): fc.Arbitrary<Flow> {
  const end = between(0, parallelism.length - 1).chain((index) => {
    const shares = listOf(between(0, 3), parallelism[index]).filter((weights) => weights.some(Boolean));
    return fc.oneof(
      fc.record({ id: fc.constant(`c${index}`), shares: fc.option(shares, { nil: undefined, freq: 2 }) }),
      between(0, parallelism[index] - 1).map((task) => ({ id: `c${index}:${task}`, shares: undefined })),
    );
  });
  const routing = fc.constantFrom('fixed' as const, 'local' as const, 'sticky' as const);
  const level = fc.constantFrom('worker' as const, 'node' as const, 'rack' as const);
  return fc.tuple(end, end, between(1, 50), routing, level).map(([from, to, rate, routing, within]) => ({
    ...{ from: from.id, to: to.id, fromShares: from.shares, toShares: to.shares, rate, routing },
    within: routing === 'sticky' ? within : undefined,
  }));
}

/** A replanning request whose `current` may lack a task or name one that is gone, and a few changes to `current`. */
function arbitraryReplan({ parallelism, nodes, mostSlots, mostMoves }: Shape) {
  const node = fc.record({ slots: between(1, mostSlots), rack: fc.constantFrom('r1', 'r2') });
  return fc
    .tuple(
      parallelism,
      nodes.chain((count) => listOf(node, count)),
    )
    .chain(([counts, drawn]) => {
      const tasks = counts.flatMap((count, index) => Array.from({ length: count }, (_, task) => `c${index}:${task}`));
      const places = drawn.flatMap(({ slots }, index) =>
        Array.from({ length: slots }, (_, slot) => ({ node: `n${index}`, slot })),
      );
      const snapshot = fc.record({ flows: fc.array(arbitraryFlow(counts), { minLength: 2, maxLength: 7 }) });
      return fc
        .record({
          homes: listOf(fc.constantFrom(...places), tasks.length),
          fault: fc.constantFrom('none', 'none', 'lacks', 'gone', 'forbidden'),
          traffic: fc.array(snapshot, { minLength: 1, maxLength: 2 }),
          moveCosts: listOf(fc.constantFrom(1, 1, 1, 1.5, 2), counts.length),
          cores: fc.option(between(0, 2), { nil: undefined, freq: 2 }),
          sameNode: between(0, 3),
          budget: fc.oneof(
            fc.record({ maxMoves: between(0, mostMoves) }),
            fc.record({ maxMoves: between(0, mostMoves), maxRestarts: between(0, 3) }),
            ...(tasks.length <= 6 ? [fc.record({ maxRestarts: between(0, 2) })] : []),
          ),
          effort: fc.constantFrom('fast' as const, 'default' as const, 'thorough' as const),
          changes: fc.array(fc.tuple(between(0, tasks.length - 1), between(NOWHERE, places.length - 1)), {
            maxLength: mostMoves,
          }),
        })
        .map(({ homes, fault, traffic, moveCosts, cores, sameNode, budget, effort, changes }) => {
          const current = homes.map((home, task): Assignment => ({ task: tasks[task], ...home }));
          if (fault === 'gone') current.push({ ...current[0], task: 'gone' });
          const fullest = Math.max(...homes.map(({ node }) => homes.filter((other) => other.node === node).length));
          const request: PlanRequest = {
            cluster: {
              nodes: drawn.map((each, index) => ({
                id: `n${index}`,
                ...each,
                cores: cores === undefined ? cores : fullest + cores,
              })),
              distances: { sameNode },
            },
            topology: {
              components: counts.map((count, index) => ({
                id: `c${index}`,
                parallelism: count,
                cpu: 1,
                moveCost: moveCosts[index],
              })),
            },
            traffic,
            constraints: fault === 'forbidden' ? [{ type: 'avoid', task: tasks[0], nodes: [homes[0].node] }] : [],
            current: fault === 'lacks' ? current.slice(1) : current,
            options: { ...budget, effort, imbalance: null, partial: true },
          };
          return { request, changes };
        });
    });
}

/** The least cost of placing the same tasks within the limits, with the budgets raised to what `given` spends. */
function optimumOf(model: Model, given: Int32Array): number {
  const { current, settings, tasks, components, slots } = model;
  if (!current) throw new Error('The request has no `current`.');
  const { movesSpent, restartsSpent } = changesOf(model, current, given);
  const maxMoves = Math.max(settings.maxMoves, movesSpent);
  const maxRestarts = Math.max(settings.maxRestarts, restartsSpent);
  const loosened = { ...model, workerCount: slots.count, settings: { ...settings, maxMoves, maxRestarts } };
  const slotOf = given.slice();
  let least = costOf(model, given);
  const place = (task: number, left: number): void => {
    if (task === tasks.count) {
      const cost = costOf(model, slotOf);
      if (cost < least && check(loosened, slotOf).violations.length === 0) least = cost;
    } else if (given[task] === NOWHERE) place(task + 1, left);
    else
      for (let slot = 0; slot < slots.count; slot++) {
        const spent =
          current.forced[task] || slot === current.slotOf[task] ? 0 : components[tasks.component[task]].moveCost;
        slotOf[task] = slot;
        if (spent <= left) place(task + 1, left - spent);
      }
  };
  place(0, maxMoves);
  return least;
}

/** `leastTelling` of the runs must owe a bound above 0.8 of the optimum to the budget, so that 0 does not pass. */
function expectBelowOptimum(shape: Shape, runs: number, leastTelling: number): void {
  let telling = 0;
  const property = fc.property(arbitraryReplan(shape), ({ request, changes }) => {
    const whole = compile(request);
    const slotOf = Int32Array.from(whole.current?.slotOf ?? [], (slot) => Math.max(slot, 0));
    for (const [task, slot] of changes) slotOf[task] = slot;
    const model = placedOnly(whole, slotOf);
    const { lowerBound, unbudgetedBound } = lowerBounds(model, {
      slotOf,
      workers: model.slots.node.map((_, slot) => slot),
    });
    const optimum = optimumOf(model, slotOf);
    expect(lowerBound).toBeLessThanOrEqual(optimum);
    if (lowerBound > Math.max(unbudgetedBound, 0.8 * optimum)) telling++;
  });
  fc.assert(property, seeded(runs));
  expect(telling).toBeGreaterThanOrEqual(leastTelling);
}

describe('against exhaustive search, from placements that may overspend or leave tasks out', () => {
  it('holds on small jobs', () => {
    expectBelowOptimum(
      { parallelism: listOf(between(1, 3), 2), nodes: between(2, 3), mostSlots: 2, mostMoves: 3 },
      200,
      20,
    );
  });

  it('holds on flows too wide to read pair by pair', () => {
    expectBelowOptimum(
      { parallelism: listOf(between(9, 10), 2), nodes: between(2, 3), mostSlots: 2, mostMoves: 2 },
      25,
      12,
    );
  });

  it('holds on flows in too many blocks to offer each', () => {
    expectBelowOptimum(
      { parallelism: listOf(between(12, 14), 2), nodes: fc.constant(15), mostSlots: 1, mostMoves: 1 },
      12,
      5,
    );
  });
});

describe('with senders on one node and receivers on another', () => {
  const SAME_RACK = 3;
  const apart = (flows: Flow[], options: Options, moveCost = 1): PlanRequest => ({
    cluster: clusterOf(2),
    topology: { components: ['a', 'b'].map((id) => ({ id, parallelism: 20, moveCost })) },
    traffic: { flows },
    current: ['a', 'b'].flatMap((id, node) =>
      Array.from({ length: 20 }, (_, task) => ({ task: `${id}:${task}`, node: clusterOf(2).nodes[node].id, slot: 0 })),
    ),
    options: { imbalance: null, ...options },
  });
  const pairs = Array.from({ length: 20 }, (_, task) => ({ from: `a:${task}`, to: `b:${task}`, rate: task + 1 }));
  const boundOf = (request: PlanRequest): number =>
    evaluate({ ...request, assignments: request.current ?? [] }).metrics.lowerBound / SAME_RACK;

  it.each(['fixed', 'local', 'sticky'] as const)('is the whole cost of a %s flow when nothing may move', (routing) => {
    expect(boundOf(apart([{ from: 'a', to: 'b', rate: 100, routing }], { maxMoves: 0 }))).toBeCloseTo(100, 3);
  });

  it('lets each move keep a twentieth of a local flow', () => {
    expect(boundOf(apart([{ from: 'a', to: 'b', rate: 100, routing: 'local' }], { maxMoves: 4 }))).toBeCloseTo(80, 3);
  });

  it('counts `moveCost`', () => {
    expect(boundOf(apart(pairs, { maxMoves: 4 }, 2))).toBeGreaterThan(0.99 * (210 - 20 - 19));
  });

  it('is the whole cost when no worker may restart', () => {
    expect(boundOf(apart(pairs, { maxRestarts: 0 }))).toBeCloseTo(210, 3);
  });

  it('does not take a small budget for proof that placement cannot help', () => {
    const { metrics, reasons } = plan(apart(pairs, { maxMoves: 0 }));
    expect(metrics.lowerBound).toBeCloseTo(metrics.cost, 3);
    expect(reasons.placementMatters).toBe(true);
    expect(reasons.summary).toContain('the cheapest on these workers and within the budget');
  });
});

it('lets one of two senders join half of the receivers, which are in too many blocks to offer each', () => {
  const cluster = clusterOf(15);
  const at = (task: string, node: number): Assignment => ({ task, node: cluster.nodes[node].id, slot: 0 });
  const receivers = Array.from({ length: 26 }, (_, task) => at(`b:${task}`, Math.max(1, task - 11)));
  const { metrics } = evaluate({
    cluster,
    topology: {
      components: [
        { id: 'a', parallelism: 2 },
        { id: 'b', parallelism: 26 },
      ],
    },
    traffic: { flows: [{ from: 'a', to: 'b', rate: 100, routing: 'local' }] },
    current: [at('a:0', 0), at('a:1', 0), ...receivers],
    assignments: [at('a:0', 1), at('a:1', 0), ...receivers],
    options: { imbalance: null, maxMoves: 1 },
  });
  expect(metrics.lowerBound).toBeLessThanOrEqual(metrics.cost);
  expect(metrics.lowerBound).toBeGreaterThan(0.9 * metrics.cost);
});
