import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Refusal } from '../../schemas/refusal.ts';
import { certify } from '../check/check.ts';
import { runToEnd } from '../lib/steps.ts';
import { compile } from '../model/compile.ts';
import { NOWHERE } from '../model/model.ts';
import { Objective } from '../objective/objective.ts';
import { isBetter } from '../objective/order.ts';
import { optimumOf } from '../solver/exact/exact.ts';
import { searchByPenalties, selectAndSearch } from '../solver/phases/select-workers.ts';
import { mostPlaceable } from '../solver/testing/exhaustive.ts';
import { outcomeOf } from '../solver/testing/outcome.ts';
import { type Planting, planted } from '../solver/testing/planted.ts';
import { arbitraryRequest, EVERYTHING, seeded } from '../testing/arbitraries.ts';

describe('on any request', () => {
  it('gives a placement that passes the checker, or a refusal', () => {
    fc.assert(
      fc.property(arbitraryRequest({ ...EVERYTHING, maxComponents: 5, maxParallelism: 7, maxNodes: 5 }), (request) => {
        const model = compile(request);
        const outcome = outcomeOf(model);
        if (outcome instanceof Refusal) {
          expect(['impossible', 'none-found']).toContain(outcome.kind);
          expect(outcome.faults.length).toBeGreaterThan(0);
          return;
        }
        certify(model, outcome);
        const { slotOf, workers } = outcome;
        const used = new Set(slotOf.filter((slot) => slot !== NOWHERE)).size;
        expect(workers.length).toBe(model.settings.placement === 'pack' ? used : model.workerCount);
      }),
      seeded(12),
    );
  });

  it('finds a placement by search wherever the exact search does', () => {
    fc.assert(
      fc.property(
        arbitraryRequest({ ...EVERYTHING, partial: false, maxComponents: 4, maxParallelism: 3, maxNodes: 5 }),
        (request) => {
          const model = compile(request);
          const objective = new Objective(model);
          const { best } = runToEnd(optimumOf(objective));
          fc.pre(best !== null);
          const found = runToEnd(selectAndSearch(objective)) ?? runToEnd(searchByPenalties(objective));
          certify(model, found);
          expect(isBetter(found.score, best.score)).toBe(false);
        },
      ),
      seeded(12),
    );
  });

  it('is never worse at `thorough` than at `default`', () => {
    fc.assert(
      fc.property(arbitraryRequest({ ...EVERYTHING, maxComponents: 4, maxParallelism: 6, maxNodes: 4 }), (request) => {
        const [usual, thorough] = ['default', 'thorough'].map((effort) =>
          compile({ ...request, options: { ...request.options, effort } }),
        );
        const toMatch = outcomeOf(usual);
        fc.pre(usual.tasks.count > 12 && !(toMatch instanceof Refusal));
        const objective = new Objective(usual);
        expect(isBetter(objective.score(toMatch), objective.score(outcomeOf(thorough)))).toBe(false);
      }),
      seeded(2),
    );
  });

  it('leaves out no more tasks of a small job than it must', () => {
    const requests = arbitraryRequest({
      resources: true,
      constraints: true,
      pack: true,
      maxNodes: 2,
      maxComponents: 3,
    });
    fc.assert(
      fc.property(requests, (request) => {
        const model = compile({ ...request, options: { ...request.options, partial: true } });
        fc.pre(
          (model.slots.count + 1) ** model.tasks.count <= 1100 && !model.rules.some(({ kind }) => kind === 'link'),
        );
        const outcome = outcomeOf(model);
        if (!(outcome instanceof Refusal)) certify(model, outcome);
        const placed = outcome instanceof Refusal ? 0 : outcome.slotOf.filter((slot) => slot !== NOWHERE).length;
        expect(placed).toBe(mostPlaceable(model));
      }),
      seeded(12),
    );
  });
});

describe('where a placement is known to exist', () => {
  it.each<[string, Omit<Planting, 'seed'>, object]>([
    ['nodes 97% full', { components: 30, nodes: 12, slack: 0.03 }, {}],
    ['only as many workers as it needs', { components: 30, nodes: 12, idle: 8, slack: 0.1, capsWorkers: true }, {}],
    ['several slots on a node', { components: 20, nodes: 6, idle: 4, slots: 3, slack: 0.1, capsWorkers: true }, {}],
    ['pack', { components: 20, nodes: 8, idle: 8, slack: 0.1 }, { placement: 'pack' }],
  ])('finds one with %s', (_, planting, options) => {
    const { request } = planted({ ...planting, seed: 1 });
    const model = compile({ ...request, options: { effort: 'fast', ...options } });
    const outcome = outcomeOf(model);
    expect(outcome).not.toBeInstanceOf(Refusal);
    expect(certify(model, outcome).violations).toEqual([]);
  });

  it('moves only the tasks of a lost node on a budget of zero', () => {
    const { request, hidden } = planted({ seed: 2, components: 9, nodes: 6, idle: 2, slack: 0.5 });
    const current = hidden.map((entry) => (entry.task.startsWith('c4:') ? { ...entry, node: 'lost' } : entry));
    const model = compile({ ...request, current, options: { effort: 'fast', maxMoves: 0, maxRestarts: 0 } });
    const { slotOf } = outcomeOf(model);
    expect(model.tasks.ids.filter((_, task) => slotOf[task] !== model.current.slotOf[task])).toEqual(
      current.filter(({ node }) => node === 'lost').map(({ task }) => task),
    );
  });
});
