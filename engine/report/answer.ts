import type { Calibration } from '../../schemas/observation.ts';
import type { Plan } from '../../schemas/plan.ts';
import { explain } from '../explain/index.ts';
import { type Model, NOWHERE, type Placement } from '../model/model.ts';
import { predict } from '../predict/index.ts';
import { measure, measureCurrent } from './metrics.ts';
import { orderedMoves } from './moves/moves.ts';
import { type Judged, type Rated, rate } from './rating.ts';
import { unplacedOf } from './unplaced.ts';
import { changeWarnings, verdictOf } from './verdict.ts';
import { warningsOf } from './warnings.ts';

/** What is known of a job beyond its request. */
export interface PlanContext {
  /** Fitted to the job's observed runs. It changes the prediction, never the placement. */
  readonly calibration?: Calibration | null;
}

/** The placement as a wire plan, set beside the current placement when there is one. */
export function answer(judged: Judged, current: Rated | null, context: PlanContext): Plan {
  const { model, placement, checked, author } = judged;
  const measured = measure(model, placement);
  const { metrics, workers, unbudgetedBound } = measured;
  const rated = current && rate(judged, context.calibration);
  const plan: Plan = {
    assignments: assignmentsOf(model, placement.slotOf),
    workers,
    metrics,
    prediction: rated?.prediction ?? predict(model, placement, context.calibration),
    reasons: explain(measured.running, placement, { ...metrics, unbudgetedBound }),
    warnings: warningsOf(measured, checked, author),
  };
  if (model.settings.partial) plan.unplaced = author ? unplacedOf(model, placement) : unassigned(model, placement);
  if (model.estimated) plan.estimatedFlows = [...model.estimatedFlows];
  if (!current || !rated || !model.current) return plan;
  plan.currentMetrics = measureCurrent(current).metrics;
  plan.currentPrediction = current.prediction;
  plan.verdict = verdictOf(current, rated);
  plan.warnings.push(...changeWarnings(current, rated));
  return { ...plan, ...orderedMoves(model, model.current, placement.slotOf) };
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
