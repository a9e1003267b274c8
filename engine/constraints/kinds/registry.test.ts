import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { seeded } from '../../../scripts/testing/seeds.ts';
import { check } from '../../check/check.ts';
import { setWhere } from '../../lib/bit-set.ts';
import { Random } from '../../lib/random.ts';
import { compile } from '../../model/compile.ts';
import { blocksOf, LEVELS } from '../../model/network.ts';
import { tasksIn } from '../../model/task-range.ts';
import { linkUseOf } from '../../solver/exact/crossing.ts';
import { arbitraryRequest } from '../../testing/arbitraries.ts';
import { kindOf, levelOf, scopeOf } from './registry.ts';

// These run on every kind that `arbitraryRequest` can make, so a new kind needs only to be added there.

function forRules(assertion) {
  const kinds = new Set();
  const requests = arbitraryRequest({ constraints: true, resources: true, current: true, maxParallelism: 4 });
  fc.assert(
    fc.property(requests, fc.nat(), (request, seed) => {
      const model = compile(request);
      fc.pre(model.slots.count > 1 && model.rules.length > 0);
      const random = new Random(seed);
      for (const rule of model.rules) {
        const slotOf = new Int32Array(model.tasks.count).map(() => random.below(model.slots.count));
        const holds = () => check({ ...model, rules: [{ ...rule, soft: true }] }, slotOf).brokenSoftRules.length === 0;
        assertion({ model, rule, kind: kindOf(rule), slotOf, random, holds });
        kinds.add(rule.kind);
      }
    }),
    seeded(150),
  );
  expect(kinds.size).toBeGreaterThanOrEqual(7);
}

it('gives each move the delta that a full recount finds', () => {
  forRules(({ model, rule, kind, slotOf, random }) => {
    if (kind.tracking.by !== 'counts') return;
    const scope = scopeOf(rule);
    const recount = () => {
      const tracker = kind.tracking.create(rule, blocksOf(model)[levelOf(rule)], model);
      for (const [at, tasks] of scope.entries()) for (const task of tasksIn(tasks)) tracker.apply(at, slotOf[task], 1);
      return tracker;
    };
    for (let round = 0; round < 10; round++) {
      const tracker = recount();
      const before = tracker.excess;
      const [from, to] = random.permutation(model.slots.count);
      const counts = new Int32Array(scope.length);
      for (const [at, tasks] of scope.entries())
        for (const task of tasksIn(tasks)) {
          if ((slotOf[task] !== from && slotOf[task] !== to) || random.below(3) === 0) continue;
          counts[at] += slotOf[task] === from ? 1 : -1;
          slotOf[task] = from + to - slotOf[task];
        }
      const delta = tracker.delta({ from, to, count: sum(counts), groups: range(scope.length), counts });
      expect([tracker.excess, before + delta]).toEqual([before, recount().excess]);
    }
  });
});

it('forbids no set, and needs no more blocks, than a placement that keeps the rule has', () => {
  forRules(({ model, rule, kind, slotOf, holds }) => {
    if (model.tasks.count > 12 || !holds()) return;
    const blocks = blocksOf(model);
    const scope = scopeOf(rule).flatMap(tasksIn);
    const spanned = new Set(scope.map((task) => blocks[levelOf(rule)].of[slotOf[task]]));
    expect(kind.leastBlocks(rule, scope)).toBeLessThanOrEqual(spanned.size);
    for (const level of LEVELS)
      for (const slot of range(model.slots.count)) {
        const { of } = blocks[level];
        const held = setWhere(model.tasks.count, (task) => of[slotOf[task]] === of[slot]);
        const block = { level, slot, node: model.slots.node[slot], linkUse: () => linkUseOf(model) };
        expect(kind.forbiddenSets(rule, block)?.(held) ?? false).toBe(false);
      }
  });
});

it('calls a rule redundant only if every placement within the capacities keeps it', () => {
  let redundant = 0;
  forRules(({ model, rule, kind, slotOf, holds }) => {
    const overfull = check({ ...model, rules: [] }, slotOf).violations.some(({ code }) => /capacity|memory/.test(code));
    if (kind.canBind(rule, model) || overfull) return;
    redundant++;
    expect(holds()).toBe(true);
  });
  expect(redundant).toBeGreaterThan(10);
});
