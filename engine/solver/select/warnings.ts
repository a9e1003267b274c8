import type { Warning } from '../../../schemas/plan.ts';
import { counted, warning } from '../../lib/words.ts';
import { isBudgeted, type Model } from '../../model/model.ts';
import { workersByNode } from '../../model/network.ts';
import { OVERLOAD, precedes, rankOfWorkers, type Solution } from '../../objective/objective.ts';
import { UsableNodes } from '../../objective/usable-nodes.ts';
import { proportionalWorkers } from './spread.ts';

/** Says so when the workers are not spread as `spread` asks. */
export function shapeWarnings(model: Model, { workers, rank }: Solution): Warning[] {
  const { settings, workerCount, slots } = model;
  if (settings.placement === 'pack' || workerCount === slots.count) return [];
  const usable = new UsableNodes(model);
  const ideal = proportionalWorkers(model, usable);
  if (!precedes(rankOfWorkers(model, usable, ideal), rank, OVERLOAD)) return [];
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
