import type { Warning } from '../../../schemas/plan.ts';
import { counted, warning } from '../../lib/words.ts';
import { isBudgeted, type Model } from '../../model/model.ts';
import { workersByNode } from '../../model/network.ts';
import { Objective, type Solution } from '../../objective/objective.ts';
import { isBetter } from '../../objective/order.ts';
import { proportionalWorkers } from './spread.ts';

/** Says so when the workers are not spread as `spread` asks. */
export function spreadWarnings(model: Model, { workers, score }: Solution): Warning[] {
  const { settings, workerCount, slots } = model;
  if (settings.placement === 'pack' || workerCount === slots.count) return [];
  const objective = new Objective(model);
  const ideal = proportionalWorkers(model, objective.usable);
  if (!isBetter(objective.bound(ideal), score, 'overload')) return [];
  const [nodes, most] = [workers, ideal].map((each) => workersByNode(model, each).size);
  const what =
    nodes < most
      ? `on ${counted(nodes, 'node')} where they could be on ${most}`
      : "out of proportion to the nodes' cores";
  const cause = isBudgeted(settings)
    ? 'the budget for moves and restarts, the rules and the capacities'
    : 'the rules and the capacities';
  return [warning('uneven-workers', `The workers are ${what}: no wider spread was found within ${cause}.`, [])];
}
