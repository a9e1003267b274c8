// The gate on plan quality: no plan may be much worse than the one recorded, and on the whole they may be no worse.
// After a change that improves plans, record them again with `UPDATE_GOLDEN=1 npx vitest run engine/golden`.
import { readFileSync, writeFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import type { PlanRequest } from '../schemas/plan-request.ts';
import { plan } from './plan.ts';
import { GOLDEN_REQUESTS } from './testing/golden-requests.ts';

const MOST_COST_RATIO = 1.1;
const MOST_MEAN_COST_RATIO = 1.005;
/** A difference in imbalance, above the limit, that counts as none. */
const BALANCE_MARGIN = 0.005;

function figuresOf(request: PlanRequest) {
  const { metrics, unplaced = [], warnings } = plan(request);
  const { cost, nodes, imbalance, moves } = metrics;
  const softBroken = warnings.filter(({ code }) => code === 'soft-rule').length;
  return { cost, nodes, imbalance, moves, unplaced: unplaced.length, softBroken };
}
type Figures = ReturnType<typeof figuresOf>;

const FILE = new URL('./testing/golden-plans.json', import.meta.url);
const golden: Record<string, Figures> = JSON.parse(readFileSync(FILE, 'utf8'));
const isUpdating = process.env.UPDATE_GOLDEN === '1';
const planned = new Map<string, Figures>();

/** The first of the terms that outrank cost on which the plan differs from the recorded one, and by how much. */
function differenceBeforeCost(name: string): [term: string, worseBy: number] | undefined {
  const request = GOLDEN_REQUESTS[name];
  const now = planned.get(name) ?? figuresOf(request);
  planned.set(name, now);
  if (isUpdating) golden[name] = now;
  const recorded = golden[name];
  const { placement, imbalance: limit = 0.1 } = request.options ?? {};
  const excess = limit === null ? 0 : Math.max(limit, now.imbalance) - Math.max(limit, recorded.imbalance);
  return Object.entries({
    unplaced: now.unplaced - recorded.unplaced,
    nodes: placement === 'pack' ? now.nodes - recorded.nodes : 0,
    balanceExcess: Math.abs(excess) > BALANCE_MARGIN ? excess : 0,
    softBroken: now.softBroken - recorded.softBroken,
  }).find(([, worseBy]) => worseBy !== 0);
}

const costRatioOf = (name: string): number =>
  planned.get(name)?.cost === golden[name].cost ? 1 : Number(planned.get(name)?.cost) / golden[name].cost;

test.each(Object.keys(GOLDEN_REQUESTS))('the golden plan: %s', (name) => {
  const difference = differenceBeforeCost(name);
  if (difference) expect(difference[1], difference[0]).toBeLessThan(0);
  else if (name.startsWith('exact')) expect(costRatioOf(name)).toBeCloseTo(1, 12);
  else expect(costRatioOf(name)).toBeLessThanOrEqual(MOST_COST_RATIO);
});

test('the geometric mean of cost ÷ recorded cost', () => {
  const comparable = Object.keys(GOLDEN_REQUESTS).filter((name) => !differenceBeforeCost(name));
  const product = comparable.reduce((all, name) => all * costRatioOf(name), 1);
  expect(product ** (1 / comparable.length)).toBeLessThanOrEqual(MOST_MEAN_COST_RATIO);
});

afterAll(() => {
  if (isUpdating) writeFileSync(FILE, `${JSON.stringify(golden, null, 2)}\n`);
});
