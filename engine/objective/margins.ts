import { exceeds } from '../lib/tolerance.ts';
import { imbalanceOf, loadingsOf } from '../measure/balance.ts';
import type { Model } from '../model/model.ts';
import type { Solution } from './objective.ts';

/** Whether the candidate is better than the running placement by more than `minGain` or `slack` take for noise. */
export function isWorthChanging(model: Model, running: Solution, candidate: Solution): boolean {
  const { imbalance, slack, minGain } = model.settings;
  if (running.score.hardExcess > 0 || candidate.score.softBroken < running.score.softBroken) return true;
  if (candidate.score.cost <= running.score.cost * (1 - minGain)) return true;
  if (imbalance === null) return false;
  const [before, after] = [running, candidate].map((placement) => 1 + imbalanceOf(loadingsOf(model, placement)));
  return exceeds(before, Math.max(after, 1 + imbalance + slack));
}
