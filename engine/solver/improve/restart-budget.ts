import type { Random } from '../../lib/random.ts';
import type { SearchState } from '../problem/search-state.ts';
import { drawOverfull, Region } from './region.ts';

/**
 * Gives up to `count` restarts back to the budget, by undoing every move to and from a restarted worker. No single move
 * does that, so annealing alone would keep the workers that it happened to touch first.
 */
export function giveBackRestarts(state: SearchState, count: number, random: Random): void {
  const { homes, hierarchy } = state.problem;
  const restarted = random.permutation(hierarchy.workers).filter((worker) => state.migration.isCharged(worker));
  const restored = new Set(restarted.subarray(0, count));
  state.moveTo(
    state.workerOf.map((worker, unit) => {
      const home = homes.column[homes.start[unit]];
      return home < hierarchy.workers && (restored.has(worker) || restored.has(home)) ? home : worker;
    }),
  );
}

/** The workers that restart already, and as many more as the budget allows. */
export function affordableRegion(state: SearchState, random: Random): Region {
  const { migration, problem } = state;
  const { hierarchy } = problem;
  const region = new Region(hierarchy);
  for (let worker = 0; worker < hierarchy.workers; worker++) if (!migration.isUntouched(worker)) region.add(worker);
  const spare = problem.input.model.settings.maxRestarts - migration.chargedRestarts;
  const size = Math.min(hierarchy.workers, region.workers.length + spare);
  while (region.workers.length < size)
    region.add(drawOverfull(state, random)[0] ?? region.drawNeighbour(state, random));
  return region;
}
