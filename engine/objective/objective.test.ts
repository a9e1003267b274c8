import { sum } from 'd3-array';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { seeded } from '../../scripts/testing/seeds.ts';
import { check } from '../check/check.ts';
import { Random } from '../lib/random.ts';
import { changesOf } from '../measure/changes.ts';
import { sumBySlot } from '../measure/traffic.ts';
import { compile } from '../model/compile.ts';
import { loadShares } from '../model/shares.ts';
import { spreadWorkers } from '../model/spread.ts';
import { skewExcessOf } from '../solver/testing/exhaustive.ts';
import { arbitraryRequest } from '../testing/arbitraries.ts';
import { Objective } from './objective.ts';
import { compareScores, isBetter, ORDER, STRICT_WEIGHTS, ZERO_SCORE } from './order.ts';

const over = (amount, limit) => (amount > limit * (1 + 1e-9) ? amount - limit : 0);

function loadExcessOf(model, { slotOf, workers }) {
  const { imbalance } = model.settings;
  return sum(imbalance === null ? [] : model.snapshots, (snapshot) => {
    const loads = sumBySlot(model, slotOf, snapshot.load);
    const mean = sum(snapshot.load) / workers.length || 1;
    return sum(
      loadShares(model, workers, snapshot),
      (share, at) => over(loads[workers[at]], share * (1 + imbalance)) / mean,
    );
  });
}

it('scores a placement as the checker and the measures see it', () => {
  const requests = arbitraryRequest({ resources: true, constraints: true, pack: true, current: true });
  fc.assert(
    fc.property(requests, fc.nat(), (request, seed) => {
      const model = compile(request);
      const workers = spreadWorkers(model);
      fc.pre(workers.length > 0);
      const random = new Random(seed);
      const objective = new Objective(model);
      for (let round = 0; round < 3; round++) {
        const slotOf = new Int32Array(model.tasks.count).map(() => workers[random.below(workers.length)]);
        const score = objective.score({ slotOf, workers });
        const { violations, brokenSoftRules } = check(model, slotOf);
        const changes = model.current && changesOf(model, model.current, slotOf);
        expect(score.hardExcess > 0).toBe(violations.length > 0);
        expect(score).toMatchObject({
          packedNodes:
            model.settings.placement === 'pack' ? new Set(workers.map((slot) => model.slots.node[slot])).size : 0,
          balanceExcess: expect.closeTo(loadExcessOf(model, { slotOf, workers }) + skewExcessOf(model, slotOf), 5),
          softBroken: brokenSoftRules.length,
          moves: expect.closeTo(changes?.movesSpent ?? 0, 9),
        });
        if (changes) expect(score.restarts).toBeGreaterThanOrEqual(changes.restartsSpent);
        if (changes && !model.current.forced.includes(1) && model.current.gone.length === 0)
          expect(score.restarts).toBe(changes.restarts);
        expect(isBetter(score, objective.bound(workers))).toBe(false);
      }
    }),
    seeded(80),
  );
});

it('lets an earlier term outrank any amount of a later one', () => {
  for (const [at, earlier] of ORDER.entries())
    for (const later of ORDER.slice(at + 1))
      expect(compareScores({ ...ZERO_SCORE, [later]: 1e12 }, { ...ZERO_SCORE, [earlier]: 1e-3 })).toBe(-1);
});

it('takes for a tie what only rounding tells apart, but never an excess for none', () => {
  const compare = (a, b) => compareScores({ ...ZERO_SCORE, ...a }, { ...ZERO_SCORE, ...b });
  expect(compare({ cost: 0.1 + 0.2, moves: 1 }, { cost: 0.3, moves: 2 })).toBe(-1);
  expect(compare({ balanceExcess: 2e-8, cost: 1 }, { balanceExcess: 1e-8, cost: 2 })).toBe(-1);
  expect(compare({ balanceExcess: 1e-8, cost: 1 }, { cost: 2 })).toBe(1);
});

it('weighs the terms that annealing follows in the order of preference', () => {
  const weights = ORDER.flatMap((name) => ({ ...STRICT_WEIGHTS, cost: 1 })[name] ?? []);
  expect(weights).toEqual(weights.toSorted((a, b) => b - a));
});
