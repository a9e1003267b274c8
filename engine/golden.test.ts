import { readFileSync, writeFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { Random } from './lib/random.ts';
import { planSteps } from './plan.ts';
import { GOLDEN_REQUESTS } from './testing/golden-requests.ts';

const FILE = new URL('./testing/golden-plans.json', import.meta.url);
const golden = JSON.parse(readFileSync(FILE, 'utf8'));
const isUpdating = process.env.UPDATE_GOLDEN === '1';

/** `steps` counts the planner's reports of progress, and `draws` its random numbers: a few for each move that it tries. */
function outcomeOf(request) {
  const { bits } = Random.prototype;
  let draws = 0;
  Random.prototype.bits = function () {
    draws++;
    return bits.call(this);
  };
  try {
    const planning = planSteps(request);
    for (let steps = 0; ; steps++) {
      const { done, value } = planning.next();
      if (!done) continue;
      const { cost, nodes, imbalance, moves } = value.metrics;
      return { cost, nodes, imbalance, moves, unplaced: value.unplaced?.length ?? 0, steps, draws };
    }
  } finally {
    Random.prototype.bits = bits;
  }
}

test.each(Object.entries(GOLDEN_REQUESTS))('the golden plan: %s', (name, request) => {
  const outcome = outcomeOf(request);
  if (isUpdating) golden[name] = outcome;
  expect(outcome).toEqual(golden[name]);
});

afterAll(() => {
  if (isUpdating) writeFileSync(FILE, `${JSON.stringify(golden, null, 2)}\n`);
});
