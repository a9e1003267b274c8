import { range, sum } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { BatchReport } from '../../schemas/batch-report.ts';
import type { Node } from '../../schemas/cluster.ts';
import { PlanRequest } from '../../schemas/plan-request.ts';
import { seeds } from '../../scripts/testing/seeds.ts';
import { planCluster } from '../index.ts';
import { naiveViolations } from '../testing/naive-limits.ts';
import { arbitraryBatch } from './testing/arbitrary.ts';
import { leastWeightOf, smallPacking } from './testing/exhaustive.ts';
import { follow } from './testing/follow.ts';

describe('any batch', () => {
  it.each(seeds(6))('can be followed step by step, and ends as its totals say: %i', (seed) => {
    const batch = arbitraryBatch(seed);
    const planned = planCluster(batch);
    const { totals, order, ranking } = BatchReport.parse(planned.report);
    const { faults, placements } = follow(batch, planned);
    expect(faults).toEqual([]);
    for (const [job, { request, plan }] of planned.outcomes.entries()) {
      expect(PlanRequest.safeParse(request).error).toBeUndefined();
      const isApplied = plan !== null && plan.verdict?.action !== 'keep';
      expect(order.filter((step) => step.job === job && step.action === 'apply')).toHaveLength(Number(isApplied));
      if (!isApplied || plan.unplaced?.length) continue;
      expect(naiveViolations({ ...request, assignments: plan.assignments })).toEqual([]);
      expect(placements[job].filter(({ node }) => totals.unused.includes(node))).toEqual([]);
    }
    expect(totals.monthlyPriceBefore).toBeCloseTo(
      (totals.monthlyPrice ?? 0) + sum(ranking, (row) => row.monthlySaving),
      3,
    );
  });
});

describe('consolidation, beside an exhaustive search', () => {
  const cases = [
    { name: 'equal nodes', kinds: 1, options: { placement: 'pack' } },
    { name: 'unequal nodes', kinds: 3, options: { placement: 'pack' } },
    { name: 'prices', kinds: 3, options: { goal: 'price' } },
  ] as const;

  it.each(cases)('is within 10% on $name, and its bound holds', ({ kinds, options }) => {
    const byPrice = 'goal' in options;
    for (const seed of range(1, 9)) {
      const batch = { ...smallPacking(seed, 9, kinds), options };
      const { nodes, fewestNodes, monthlyPrice, lowestPrice } = planCluster(batch).report.totals;
      const least = leastWeightOf(batch, (node: Node) => (byPrice ? 730 * (node.pricePerHour ?? 0) : 1));
      expect(byPrice ? lowestPrice : fewestNodes).toBeLessThanOrEqual(least + 1e-6);
      expect(byPrice ? monthlyPrice : nodes).toBeGreaterThanOrEqual(least - 1e-6);
      expect(byPrice ? monthlyPrice : nodes).toBeLessThanOrEqual(1.1 * least);
    }
  });
});
