import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../lib/random.ts';
import { changesOf } from '../../measure/changes.ts';
import { costOf } from '../../measure/cost.ts';
import { compile } from '../../model/compile.ts';
import { spreadWorkers } from '../../model/spread.ts';
import { arbitraryRequest, seeded } from '../../testing/arbitraries.ts';
import { clusterUnits } from '../improve/clustering.ts';
import { MetropolisChain } from '../improve/metropolis.ts';
import { Region } from '../improve/region.ts';
import { remap, remapTwins } from '../improve/remap.ts';
import { searchInputOf } from './input.ts';
import { PairCost } from './pair-cost.ts';
import { contract, expand, problemOf } from './problem.ts';
import { SearchState } from './search-state.ts';

/** Runs the check on random problems, each with a random placement. */
function forProblems(features, check) {
  let checked = 0;
  const property = fc.property(arbitraryRequest({ maxParallelism: 6, ...features }), fc.nat(), (request, seed) => {
    const model = compile(request);
    const workers = spreadWorkers(model, model.current?.slotOf);
    if (workers.length < 2) return;
    const problem = problemOf(searchInputOf(model, workers));
    const random = new Random(seed);
    const scatter = (count) => new Int32Array(count).map(() => random.below(workers.length));
    const slotsOf = (workerOf) => workerOf.map((worker) => workers[worker]);
    const expectCost = (cost, workerOf) =>
      expect(Math.abs(cost - costOf(model, slotsOf(workerOf)))).toBeLessThan(1e-9 * (1 + problem.costCeiling));
    check({ model, problem, random, scatter, slotsOf, expectCost, workerOf: scatter(problem.count) });
    checked++;
  });
  fc.assert(property, seeded(120));
  expect(checked).toBeGreaterThan(50);
}

function hotChain(state, random) {
  const region = Region.everywhere(state.problem.hierarchy);
  const chain = new MetropolisChain(state, region, random);
  const units = region.units(state, random);
  return () => chain.run(units, 1, state.problem.costCeiling);
}

describe('the running cost', () => {
  it('equals the full cost after every move and swap, for every routing', () => {
    forProblems({}, ({ problem, random, workerOf, expectCost }) => {
      const state = new SearchState(problem).load(workerOf);
      // Only a swap fits where every worker is at its limit.
      state.capacity.over.fill(0);
      state.capacity.penalty.fill(random.below(2) * problem.costCeiling * 100);
      const step = hotChain(state, random);
      for (let steps = 0; steps < 25; steps++, step()) expectCost(state.cost, state.workerOf);
    });
  });

  it('is that of the tasks when groups of them move', () => {
    forProblems({}, ({ problem, random, scatter, expectCost }) => {
      const clustering = clusterUnits(problem, new Int32Array(problem.count), 2, random);
      const state = new SearchState(contract(problem, clustering)).load(scatter(clustering.count));
      const step = hotChain(state, random);
      for (let steps = 0; steps < 10; steps++, step()) expectCost(state.cost, expand(clustering, state.workerOf));
    });
  });

  it('changes by the same whether partners are tabled or walked', () => {
    forProblems({}, ({ problem, random, workerOf }) => {
      const [tabled, walked] = [new PairCost(problem, workerOf), new PairCost(problem, workerOf, 0)];
      tabled.reload();
      const [unit, to] = [random.below(problem.count), random.below(problem.hierarchy.workers)];
      const difference = tabled.delta(unit, workerOf[unit], to) - walked.delta(unit, workerOf[unit], to);
      expect(Math.abs(difference)).toBeLessThan(1e-9 * problem.costCeiling);
    });
  });
});

it('counts moves and restarts as the answer does', () => {
  forProblems({ current: true }, ({ model, problem, random, workerOf, slotsOf }) => {
    if (!model.current) return;
    const state = new SearchState(problem).load(workerOf);
    const step = hotChain(state, random);
    for (let steps = 0; steps < 10; steps++, step()) {
      const { movesSpent, restartsSpent } = changesOf(model, model.current, slotsOf(state.workerOf));
      expect(state.migration.moves).toBeCloseTo(movesSpent, 9);
      expect(state.migration.chargedRestarts).toBe(restartsSpent);
    }
  });
});

it('relabels blocks and trades twins without changing cost or excess', () => {
  forProblems({ current: true, resources: true }, ({ model, problem, workerOf, expectCost }) => {
    if (!model.current) return;
    const before = new SearchState(problem).load(workerOf);
    const after = new SearchState(problem).load(remapTwins(problem, remap(problem, problem.homes, workerOf)));
    expectCost(before.cost, after.workerOf);
    for (const hard of [true, false]) expect(after.capacity.excess(hard)).toBeCloseTo(before.capacity.excess(hard), 9);
  });
});
