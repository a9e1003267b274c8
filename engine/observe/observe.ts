import type { Costs } from '../../schemas/calibration.ts';
import {
  type Features,
  Features as FeaturesSchema,
  type Forecast,
  type Observation,
  type RunObservation,
  type Sample,
} from '../../schemas/observation.ts';
import type { Plan } from '../../schemas/plan.ts';
import type { EvaluationRequest, PlanRequest } from '../../schemas/plan-request.ts';
import { Refusal } from '../../schemas/refusal.ts';
import { compile } from '../model/compile.ts';
import { type Model, NOWHERE } from '../model/model.ts';
import { readAssignments } from '../model/read-assignments.ts';
import { reopen } from '../model/reopen.ts';
import { analyseTightestSnapshot } from '../predict/analysis.ts';
import { rounded } from '../predict/caveats.ts';
import { DEFAULT_COSTS } from '../predict/costs.ts';
import { throughputOf } from '../predict/forecast.ts';
import { judgeCurrent } from '../report/current.ts';
import { calibrate } from './calibrate.ts';
import { latencyAt } from './fit.ts';

/**
 * Turns what was measured under a run's assignments into a sample for its job. The sample records what the job's other
 * placements in `history` predicted for this one, so that past error is never flattered by having seen the answer.
 */
export function observe(run: EvaluationRequest, observation: Observation, history: readonly Sample[]): Sample {
  const model = compile(reopen(run, run.assignments).request);
  const slotOf = readAssignments(model, run.cluster.nodes, run.assignments);
  return sampleOf(model, slotOf, observation, history);
}

/** `observe` for the placement that really ran: the one that the caller names, or else the one that the verdict advised. */
export function observeRun(
  request: PlanRequest,
  plan: Pick<Plan, 'assignments' | 'verdict'>,
  { ran: named, assignments, ...observation }: RunObservation,
  history: readonly Sample[],
): Sample {
  if (assignments && named) throw refusal('Give `ran` or `assignments`, not both.');
  if (assignments) return { ...observe({ ...request, assignments }, observation, history), ran: 'assignments' };
  const ran = named ?? (plan.verdict?.action === 'keep' ? 'current' : 'plan');
  if (ran === 'plan') return { ...observe({ ...request, assignments: plan.assignments }, observation, history), ran };
  const current = judgeCurrent(request, compile(request));
  if (!current) throw refusal('The run has no `current`. Give the placement that was measured as `assignments`.');
  return { ...sampleOf(current.model, current.placement.slotOf, observation, history), ran };
}

const refusal = (detail: string): Refusal => new Refusal('invalid-request', [{ pointer: '/ran', detail }]);

function sampleOf(model: Model, slotOf: Int32Array, observation: Observation, history: readonly Sample[]): Sample {
  const placement = fingerprintOf(model, slotOf);
  const costs = calibrate(history.filter((sample) => sample.placement !== placement))?.costs ?? DEFAULT_COSTS;
  const features = featuresOf(model, slotOf, costs);
  return { version: 1, placement, observation, features, predicted: forecastOf(features, costs, observation) };
}

function featuresOf(model: Model, slotOf: Int32Array, costs: Costs): Features | null {
  if (slotOf.length === 0 || slotOf.includes(NOWHERE)) return null;
  // Parsing drops what names this run's tasks and nodes, and turns down amounts that overflowed.
  return FeaturesSchema.safeParse(analyseTightestSnapshot(model, slotOf, costs).features).data ?? null;
}

export function forecastOf(features: Features | null, costs: Costs, observation: Observation): Forecast {
  const figure = (value: number | null): number | null => (value !== null && value < Infinity ? rounded(value) : null);
  return {
    throughput: figure(features && throughputOf(features, costs)),
    latencyMs: figure(features && !observation.saturated ? latencyAt(features, costs, observation.throughput) : null),
  };
}

/** The sum of each assignment's FNV-1a hash, so that the order of the tasks does not matter. */
function fingerprintOf({ tasks, nodes, slots }: Model, slotOf: Int32Array): string {
  let sum = 0;
  slotOf.forEach((slot, task) => {
    if (slot === NOWHERE) return;
    const text = `${slots.number[slot]}\n${nodes.ids[slots.node[slot]]}\n${tasks.ids[task]}\n`;
    let hash = 0x811c9dc5;
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
    sum += Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 0;
  });
  return sum.toString(36);
}
