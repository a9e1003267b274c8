import fc from 'fast-check';
import { expect, it } from 'vitest';
import { check } from '../check/check.ts';
import { Random } from '../lib/random.ts';
import { compile } from '../model/compile.ts';
import { NOWHERE } from '../model/model.ts';
import { skewExcessOf } from '../solver/testing/exhaustive.ts';
import { arbitraryRequest, seeded } from '../testing/arbitraries.ts';
import { ConstraintSet } from './constraint-set.ts';

it('agrees with the checker after every move, with and without tasks left out', () => {
  const requests = arbitraryRequest({ resources: true, constraints: true });
  fc.assert(
    fc.property(requests, fc.boolean(), (request, leavesOut) => {
      const model = compile(request);
      fc.pre(model.slots.count > 0);
      const random = new Random(model.settings.seed);
      const slotOf = new Int32Array(model.tasks.count).map(() => random.below(model.slots.count));
      const constraints = new ConstraintSet(model).placeAll(slotOf);
      for (let move = 0; move < 20; move++) {
        const task = random.below(slotOf.length);
        slotOf[task] = leavesOut && random.below(4) === 0 ? NOWHERE : random.below(model.slots.count);
        constraints.place(task, slotOf[task]);
        const { violations, brokenSoftRules } = check(model, slotOf);
        expect(constraints.hardExcess > 0).toBe(violations.some(({ code }) => code === 'rule'));
        expect(constraints.softBroken).toBe(brokenSoftRules.length);
        expect(constraints.softExcess > 0).toBe(brokenSoftRules.length > 0);
        if (!leavesOut) expect(constraints.skewExcess).toBeCloseTo(skewExcessOf(model, slotOf), 6);
      }
    }),
    seeded(80),
  );
});
