import { range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import type { Level } from '../../../schemas/primitives.ts';
import { Refusal } from '../../../schemas/refusal.ts';
import { certify } from '../../check/check.ts';
import { Random } from '../../lib/random.ts';
import { runToEnd } from '../../lib/steps.ts';
import { compile } from '../../model/compile.ts';
import type { Model } from '../../model/model.ts';
import { LEVELS } from '../../model/network.ts';
import { Objective } from '../../objective/objective.ts';
import { arbitraryRequest, type Features, seeded } from '../../testing/arbitraries.ts';
import { presetOf } from '../presets.ts';
import { bestScoreOf } from '../testing/exhaustive.ts';
import { outcomeOf } from '../testing/outcome.ts';
import { optimumOf } from './exact.ts';
import { Optimiser } from './optimiser.ts';

function expectOptimum(model: Model) {
  const best = bestScoreOf(model);
  const outcome = outcomeOf(model);
  if (outcome instanceof Refusal) {
    expect({ kind: outcome.kind, best }).toEqual({ kind: 'impossible', best: undefined });
    return;
  }
  certify(model, outcome);
  expect(new Objective(model).score(outcome)).toEqual(
    Object.fromEntries(Object.entries(best).map(([term, value]) => [term, expect.closeTo(value, 5)])),
  );
}

describe('against every placement on every choice of workers', () => {
  it.each<[string, Features]>([
    ['traffic of every routing', {}],
    ['resources and rules', { resources: true, constraints: true }],
    ['pack', { resources: true, constraints: true, pack: true }],
    ['current and budgets', { resources: true, constraints: true, pack: true, current: true }],
  ])(
    'finds the optimum with %s',
    (_, features) => {
      const requests = arbitraryRequest({ ...features, maxComponents: 3, maxParallelism: 3 });
      fc.assert(
        fc.property(requests, (request) => {
          const model = compile(request);
          fc.pre(model.tasks.count > 2 && model.slots.count > 1 && model.slots.count ** model.tasks.count <= 750);
          expectOptimum(model);
        }),
        seeded(15),
      );
    },
    200000,
  );
});

describe('with a sticky flow among a few of the tasks', () => {
  const stickyJob = (within: Level, silent: number, slots: number): Model =>
    compile({
      cluster: { nodes: range(3).map((at) => ({ id: `n${at}`, slots, rack: `r${at >> 1}` })) },
      topology: {
        components: [{ id: 'talks', parallelism: 3 }, ...range(silent).map((at) => ({ id: `s${at}`, parallelism: 1 }))],
      },
      traffic: { flows: [{ from: 'talks', to: 'talks', rate: 90, toShares: [3, 2, 1], routing: 'sticky', within }] },
      current: range(silent).map((at) => ({ task: `s${at}:0`, node: `n${at % 3}`, slot: 0 })),
    });

  it.each(LEVELS)('finds the optimum when it stays within a %s', (within) => {
    expectOptimum(stickyJob(within, 3, 1));
  });

  it('proves the optimum of eight tasks on six workers without scoring each way to place the silent ones', () => {
    const objective = new Objective(stickyJob('rack', 5, 2));
    const score = vi.spyOn(objective, 'score');
    expect(runToEnd(optimumOf(objective)).isProved).toBe(true);
    expect(score.mock.calls.length).toBeLessThan(1000);
  });
});

function twelveTasks(
  nodes: number,
  node: (index: number) => object,
  more: Partial<PlanRequest> = {},
  workers?: number,
): Model {
  const random = new Random(nodes);
  const flows = Array.from({ length: 30 }, (_, at) => ({
    from: `c:${at % 12}`,
    to: `c:${random.below(12)}`,
    rate: 1 + random.below(100),
  }));
  return compile({
    cluster: { nodes: Array.from({ length: nodes }, (_, index) => ({ id: `n${index}`, ...node(index) })) },
    topology: { workers, components: [{ id: 'c', parallelism: 12 }] },
    traffic: { flows },
    ...more,
  });
}

describe('with twelve tasks', () => {
  const isProved = (model: Model) => runToEnd(optimumOf(new Objective(model))).isProved;

  it('matches all 4,096 placements on two unequal workers, even at the lowest effort', () => {
    expectOptimum(twelveTasks(2, (index) => ({ cores: 4 + index }), { options: { effort: 'fast' } }));
  });

  it('finishes on twelve unequal nodes in three racks', () => {
    expect(isProved(twelveTasks(12, (index) => ({ cores: 2 + index, rack: `r${index % 3}` })))).toBe(true);
  });

  it('finishes when it may choose three of 300 nodes of a few kinds', () => {
    const node = (index: number) => ({ slots: 2, cores: 4 << (index % 3), rack: `r${index % 4}` });
    expect(isProved(twelveTasks(300, node, {}, 3))).toBe(true);
  });

  it('finishes under a budget of restarts', () => {
    const current = Array.from({ length: 12 }, (_, at) => ({ task: `c:${at}`, node: `n${at % 3}`, slot: at % 2 }));
    expect(isProved(twelveTasks(3, () => ({ slots: 2 }), { current, options: { maxRestarts: 3 } }))).toBe(true);
  });

  it('finishes on 40 nodes that differ only in what cannot matter, in the work of the lowest effort', () => {
    const node = (index: number) => ({ slots: 41, memoryMb: 5000 + index, busy: { slots: range(index) } });
    const topology = { workers: 3, components: [{ id: 'c', parallelism: 12, memoryMb: 100 }] };
    const model = twelveTasks(40, node, { topology, options: { effort: 'fast' } });
    const { best, isProved } = runToEnd(optimumOf(new Objective(model), { left: presetOf(model).exactWork }));
    expect(isProved).toBe(true);
    expect(Array.from(best.workers, (slot) => model.slots.node[slot])).toEqual([0, 1, 2]);
  });

  it('reports no proof where the choices of workers are too many, and still plans', () => {
    const model = twelveTasks(200, (index) => ({ cores: 2 + index / 10 }), { options: { effort: 'fast' } }, 4);
    expect(isProved(model)).toBe(false);
    const tryWorkers = vi.spyOn(Optimiser.prototype, 'tryWorkers');
    expect(outcomeOf(model)).toMatchObject({ workers: { length: 4 } });
    // The lowest effort stops after a few of the 800 sets that are one swap away.
    expect(tryWorkers.mock.calls.length).toBeLessThan(80);
    tryWorkers.mockRestore();
  });
});
