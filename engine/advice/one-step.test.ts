import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Advice, AdviceRequest } from '../../schemas/advice.ts';
import { seeded } from '../../scripts/testing/seeds.ts';
import { advise } from '../advise.ts';
import { type PipelineStage, play } from './testing/pipeline.ts';

const operator = fc.record({
  speed: fc.integer({ min: 200, max: 2000 }),
  selectivity: fc.constantFrom(0.3, 1, 1, 2),
  parallelism: fc.integer({ min: 1, max: 6 }),
  parent: fc.nat(),
});
const trees = fc
  .array(operator, { minLength: 2, maxLength: 5 })
  .map((list) => list.map(({ parent, ...each }, at) => ({ ...each, hot: 0, inputs: at ? [parent % at] : [] })));

function adviceFor(operators: PipelineStage[], targetRate: number) {
  const request = AdviceRequest.parse({
    targetRate,
    sizing: { catchUpSeconds: 0 },
    topology: {
      components: operators.map(({ parallelism }, at) => ({ id: `${at}`, parallelism })),
      streams: operators.flatMap(({ inputs }, to) =>
        inputs.map((from) => ({ from: `${from}`, to: `${to}`, grouping: 'fields' })),
      ),
    },
    load: play(operators, targetRate).map(({ total, ...load }, at) => ({ id: `${at}`, ...load })),
  });
  const advice = Advice.parse(advise(request));
  return {
    advice,
    resized: operators.map((each, at) => ({ ...each, parallelism: advice.components[at].parallelism })),
  };
}

test('one step reaches the target with no task to spare, and a second changes nothing', () => {
  fc.assert(
    fc.property(trees, fc.integer({ min: 100, max: 2500 }), (operators, target) => {
      const { advice, resized } = adviceFor(operators, target);
      const after = play(resized, target);
      expect(after[0].total).toBeCloseTo(target, 3);
      for (const [at, { busy }] of after.entries()) {
        expect(Math.max(...busy)).toBeCloseTo(advice.components[at].utilisation, 4);
        expect(Math.max(...busy)).toBeLessThan(0.7001);
        expect(busy.reduce((a, b) => a + b) / (busy.length - 1)).toBeGreaterThan(0.6999);
      }
      const second = adviceFor(resized, target);
      expect(second.resized).toEqual(resized);
      expect(second.advice.verdict.action).toBe('keep');
    }),
    seeded(25),
  );
});

const stage = (speed: number, parallelism: number, inputs: number[], hot = 0) => ({
  speed,
  parallelism,
  inputs,
  hot,
  selectivity: 1,
});

test('a second bottleneck hidden behind the first, at a join, is removed in the same step', () => {
  const job = [stage(5000, 1, []), stage(100, 1, [0]), stage(900, 1, [0]), stage(500, 1, [1, 2])];
  const { advice, resized } = adviceFor(job, 1000);
  expect(advice.bottleneck).toMatchObject({ component: '1', cause: 'busy' });
  expect(advice.capacityBefore).toBeCloseTo(100);
  expect(resized.map((each) => each.parallelism)).toEqual([1, 15, 2, 6]);
  expect(play(resized, 1000)[0].total).toBeCloseTo(1000);
});

test('a hot key is measured, and its ceiling predicted', () => {
  const { advice, resized } = adviceFor([stage(5000, 1, []), stage(300, 4, [0], 0.5)], 1000);
  expect(advice.components[1].hotKeyShare).toBeCloseTo(0.5);
  expect(advice.warnings).toMatchObject([{ code: 'hot-key', detail: expect.stringContaining('will not help') }]);
  expect(play(resized, 1000)[0].total).toBeCloseTo(advice.capacity);
  resized[1].parallelism *= 10;
  expect(play(resized, 1000)[0].total).toBeLessThan(1.1 * advice.capacity);
});

test('a warm key is outgrown with more tasks than an even load would need', () => {
  const { resized } = adviceFor([stage(5000, 1, []), stage(300, 4, [0], 0.12)], 1000);
  expect(resized[1].parallelism).toBe(10);
  expect(Math.max(...play(resized, 1000)[1].busy)).toBeLessThan(0.7);
});
