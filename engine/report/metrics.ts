import { sum } from 'd3-array';
import type { Metrics, Plan } from '../../schemas/plan.ts';
import { lowerBounds } from '../explain/lower-bound.ts';
import { TOLERANCE } from '../lib/tolerance.ts';
import { imbalanceOf, type Loading, loadingsOf } from '../measure/balance.ts';
import { changesOf } from '../measure/changes.ts';
import { cutOf } from '../measure/cost.ts';
import { placedOnly } from '../measure/placed.ts';
import { monthlyPriceOf } from '../measure/price.ts';
import { type Model, NOWHERE, type Placement } from '../model/model.ts';
import { placeOf } from '../model/names.ts';
import { NODE, RACK, WORKER } from '../model/network.ts';

export interface Measured {
  /** The model without the load and traffic of the tasks that the placement leaves out. */
  readonly running: Model;
  readonly placement: Placement;
  readonly loadings: readonly Loading[];
  readonly workers: Plan['workers'];
  readonly metrics: Metrics;
  /** The lower bound, were any number of moves and restarts allowed. */
  readonly unbudgetedBound: number;
}

export function measure(model: Model, placement: Placement): Measured {
  const running = placedOnly(model, placement.slotOf);
  const { cost, rates } = cutOf(running, placement.slotOf);
  const loadings = loadingsOf(running, placement);
  const workers = describeWorkers(model, placement, loadings);
  const inUse = workers.filter(({ tasks }) => tasks > 0);
  const nodes = new Set(inUse.map(({ node }) => node)).size;
  const { lowerBound, unbudgetedBound } = lowerBounds(running, placement);
  const metrics: Metrics = {
    cost,
    lowerBound,
    interWorkerRate: rates[WORKER],
    interNodeRate: rates[NODE],
    interRackRate: rates[RACK],
    imbalance: imbalanceOf(loadings),
    workers: inUse.length,
    nodes,
    ...migrationMetrics(model, placement.slotOf),
  };
  // A tight bound is summed in another order than the cost, and rounding must not lift it above.
  if (Math.abs(metrics.lowerBound - cost) <= TOLERANCE * cost) metrics.lowerBound = cost;
  if (model.prices) metrics.monthlyPrice = monthlyPriceOf(running, placement.slotOf);
  if (model.settings.placement === 'pack' || model.settings.goal === 'price')
    metrics.nodesFreed = Math.max(0, nodesBefore(model) - nodes);
  return { running, placement, loadings, workers, metrics, unbudgetedBound };
}

/** `current` set against itself has changed nothing and freed nothing. */
export function measureCurrent({ model, placement }: { model: Model; placement: Placement }): Measured {
  const measured = measure({ ...model, current: null }, placement);
  delete measured.metrics.nodesFreed;
  return measured;
}

/** Loads and shares are means over the snapshots. */
function describeWorkers(model: Model, { slotOf, workers }: Placement, loadings: readonly Loading[]): Plan['workers'] {
  const tasksIn = new Int32Array(model.slots.count);
  for (let task = 0; task < slotOf.length; task++) if (slotOf[task] !== NOWHERE) tasksIn[slotOf[task]]++;
  const mean = (key: keyof Loading, i: number): number => sum(loadings, (loading) => loading[key][i]) / loadings.length;
  return Array.from(workers, (worker, i) => {
    const { node, slot } = placeOf(model, worker);
    return { node, slot, tasks: tasksIn[worker], load: mean('loads', i), share: mean('shares', i) };
  });
}

function migrationMetrics(
  model: Model,
  slotOf: Int32Array,
): Pick<Metrics, 'moves' | 'workersRestarted' | 'forcedMoves' | 'forcedRestarts'> {
  if (!model.current) return { moves: 0, workersRestarted: 0 };
  const { moves, forcedMoves, restarts, restartsSpent } = changesOf(model, model.current, slotOf);
  return { moves, workersRestarted: restarts, forcedMoves, forcedRestarts: restarts - restartsSpent };
}

/** The nodes of the cluster that `current` uses, or all of them. */
function nodesBefore({ nodes, current }: Model): number {
  if (!current) return nodes.count;
  const used = new Set(current.entries.map((entry) => entry?.node));
  return nodes.ids.filter((id) => used.has(id)).length;
}
