import type { Calibration } from '../../schemas/calibration.ts';
import type { Plan, WorkerCount } from '../../schemas/plan.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import { explain } from '../explain/index.ts';
import { type Model, NOWHERE, type Placement } from '../model/model.ts';
import { workersByNode } from '../model/network.ts';
import { predict } from '../predict/index.ts';
import { measure, measureCurrent } from './metrics.ts';
import { orderedMoves } from './moves/moves.ts';
import { type Judged, type Rated, rate } from './rating.ts';
import { unplacedOf } from './unplaced.ts';
import { changeWarnings, verdictOf } from './verdict.ts';
import { warningsOf } from './warnings.ts';

/** What is known of a job beyond its request. */
export interface PlanContext {
  /** Fitted to the job's observed runs. A request's own `calibration` wins over it. */
  readonly calibration?: Calibration | null;
}

export const inContext = <Request extends PlanRequest>(request: Request, { calibration }: PlanContext): Request =>
  calibration && !request.calibration ? { ...request, calibration } : request;

/** The placement as a wire plan, set beside the current placement when there is one. */
export function answer(judged: Judged, current: Rated | null): Plan {
  const { model, placement, checked, author } = judged;
  const measured = measure(model, placement);
  const { metrics, workers, unbudgetedBound } = measured;
  const rated = current && rate(judged);
  const plan: Plan = {
    assignments: assignmentsOf(model, placement.slotOf),
    workers,
    metrics,
    prediction: rated?.prediction ?? predict(model, placement),
    reasons: explain(measured.running, placement, { ...metrics, unbudgetedBound }),
    warnings: warningsOf(measured, checked, author),
  };
  if (model.settings.partial) plan.unplaced = author ? unplacedOf(model, placement) : unassigned(model, placement);
  if (placement.alternatives) plan.workerCounts = placement.alternatives.map((each) => workerCountOf(model, each));
  if (model.estimated) plan.estimatedFlows = [...model.estimatedFlows];
  if (!current || !rated || !model.current) return plan;
  plan.currentMetrics = measureCurrent(current).metrics;
  plan.currentPrediction = current.prediction;
  plan.verdict = verdictOf(current, rated);
  plan.warnings.push(...changeWarnings(current, rated));
  return { ...plan, ...orderedMoves(model, model.current, placement.slotOf) };
}

function workerCountOf(model: Model, placement: Placement): WorkerCount {
  const { throughput, headroom } = predict(model, placement);
  const { workers } = placement;
  return { workers: workers.length, nodes: workersByNode(model, workers).size, throughput, headroom };
}

function assignmentsOf({ tasks, nodes, slots }: Model, slotOf: Int32Array): Plan['assignments'] {
  const assignments: Plan['assignments'] = [];
  for (let task = 0; task < tasks.count; task++) {
    const slot = slotOf[task];
    if (slot !== NOWHERE)
      assignments.push({ task: tasks.ids[task], node: nodes.ids[slots.node[slot]], slot: slots.number[slot] });
  }
  return assignments;
}

const unassigned = ({ tasks }: Model, { slotOf }: Placement): Plan['unplaced'] =>
  tasks.ids.filter((_, task) => slotOf[task] === NOWHERE).map((task) => ({ task, reason: '`assignments` lacks it.' }));
