import { exceeds } from '../../lib/tolerance.ts';
import { imbalanceOf, loadingsOf } from '../../measure/balance.ts';
import type { Problem } from '../problem/problem.ts';
import type { Candidate } from './anneal.ts';

/** By task, its worker in `current`, when that has every task on one of the brief's workers. */
export function standingPlacement({ input, homes, hierarchy }: Problem): Int32Array | null {
  return input.model.current && homes.column.every((home) => home < hierarchy.workers) ? homes.column : null;
}

/** Whether the candidate is so much better than the standing placement that the user would make the change. */
export function isWorthChanging({ input }: Problem, standing: Candidate, candidate: Candidate): boolean {
  const { model, workers } = input;
  const { imbalance, slack, minGain } = model.settings;
  if (standing.score.hardExcess > 0 || candidate.score.softBroken < standing.score.softBroken) return true;
  if (candidate.score.cost <= standing.score.cost * (1 - minGain)) return true;
  if (imbalance === null) return false;
  const [before, after] = [standing, candidate].map(
    ({ workerOf }) =>
      1 + imbalanceOf(loadingsOf(model, { slotOf: workerOf.map((worker) => workers[worker]), workers })),
  );
  return exceeds(before, Math.max(after, 1 + imbalance + slack));
}
