import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Plan } from '../schemas/plan.ts';
import { SchedulerId } from '../schemas/scheduler.ts';
import { evaluate, plan, Refusal } from './index.ts';
import { arbitraryPlaced, EVERYTHING, seeded } from './testing/arbitraries.ts';
import { naiveBalanceExcesses, naiveOverloads } from './testing/naive-excesses.ts';
import { naiveBrokenRules, naiveViolations } from './testing/naive-limits.ts';
import { naiveCost, type Placed, sum } from './testing/naive-traffic.ts';

const SLACK = 0.1;
const ROUNDING = 1e-6;

/** Jobs that run within the hard limits at `assignments`, so that only a gain can justify `apply`. */
const running = arbitraryPlaced({ ...EVERYTHING, current: false, maxComponents: 3, maxParallelism: 3 })
  .map((request): Placed => ({ ...request, current: request.assignments }))
  .filter((request) => request.traffic !== undefined && naiveViolations(request).length === 0);

/** Of the engine's answer it takes only the empty workers that have a share, and the prediction. */
function readingOf(request: Placed) {
  const { workers, prediction } = evaluate(request);
  return {
    overload: naiveOverloads(request),
    nodes: request.options?.placement === 'pack' ? new Set(request.assignments.map(({ node }) => node)).size : 0,
    balance: naiveBalanceExcesses(request, workers),
    soft: naiveBrokenRules(request, true).length,
    cost: naiveCost(request),
    headroom: prediction.headroom,
  };
}

/** Fails unless the change is a gain. Returns the point that it gains on. */
function gainOf(request: Placed, assignments: Plan['assignments']): string {
  expect(assignments).toHaveLength(request.assignments.length);
  expect(naiveViolations({ ...request, assignments })).toEqual([]);
  const [before, after] = [request, { ...request, assignments }].map(readingOf);
  if (after.cost < before.cost - ROUNDING && after.nodes >= before.nodes && before.headroom && after.headroom)
    expect(after.headroom).toBeGreaterThanOrEqual(0.95 * before.headroom - ROUNDING);
  for (const point of ['overload', 'nodes', 'balance', 'soft'] as const) {
    const [was, is] = [[before[point]].flat(), [after[point]].flat()];
    const [worstBefore, worstAfter] = [Math.max(0, ...was), Math.max(0, ...is)];
    expect(sum(is), point).toBeLessThanOrEqual(sum(was) + SLACK + ROUNDING);
    expect(worstAfter, point).toBeLessThanOrEqual(worstBefore + SLACK + ROUNDING);
    if (worstBefore > SLACK && (sum(is) < sum(was) - ROUNDING || worstAfter < worstBefore - SLACK)) return point;
  }
  expect(after.cost).toBeLessThanOrEqual(0.95 * before.cost + ROUNDING);
  expect(before.cost).toBeGreaterThan(0);
  return 'cost';
}

it('says `apply` only to a gain, whichever scheduler planned', () => {
  const gains = new Set<string>();
  const applied = new Set<string>();
  const property = fc.property(running, (request) => {
    const {
      assignments: _,
      options: { maxMoves: _moves, maxRestarts: _restarts, ...unbudgeted } = {},
      ...job
    } = request;
    for (const scheduler of SchedulerId.options) {
      const options = scheduler === 'auto' ? request.options : unbudgeted;
      let answer: Plan;
      try {
        answer = plan({ ...job, options, scheduler });
      } catch (error) {
        if (error instanceof Refusal) continue;
        throw error;
      }
      if (answer.verdict?.action !== 'apply') continue;
      gains.add(gainOf({ ...request, options }, answer.assignments));
      applied.add(scheduler);
    }
  });
  fc.assert(property, seeded(40));
  expect(applied).toEqual(new Set(SchedulerId.options));
  expect([...gains]).toEqual(expect.arrayContaining(['overload', 'balance', 'cost']));
});

it('says `apply` only to a gain, whatever placement is evaluated', () => {
  const changes = running.chain((request) => {
    const { assignments } = request;
    const shuffled = fc.shuffledSubarray([...assignments, ...assignments], { minLength: assignments.length });
    return fc.tuple(
      fc.constant(request),
      shuffled.map((places) => assignments.map(({ task }, at) => ({ ...places[at], task }))),
    );
  });
  let applied = 0;
  const property = fc.property(changes, ([request, assignments]) => {
    if (evaluate({ ...request, assignments }).verdict?.action !== 'apply') return;
    gainOf(request, assignments);
    applied++;
  });
  fc.assert(property, seeded(100));
  expect(applied).toBeGreaterThan(0);
});
