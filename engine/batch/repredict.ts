import type { Plan } from '../../schemas/plan.ts';
import type { Assignment, PlanRequest } from '../../schemas/plan-request.ts';
import type { Prediction } from '../../schemas/prediction.ts';
import { compile } from '../model/compile.ts';
import { type Model, NOWHERE, type Placement } from '../model/model.ts';
import { readAssignments } from '../model/read-assignments.ts';
import { predict } from '../predict/index.ts';
import { speedInWords } from '../report/differences.ts';
import { overloadWarnings } from '../report/overload-warnings.ts';
import type { BatchOutcome } from './outcome.ts';
import type { Member } from './state/member.ts';
import type { Occupancy } from './state/occupancy.ts';

const OVERLOAD_CODES = ['over-utilised', 'over-utilised-link'];

/** The job on these nodes beside the others' load. Their slots are left open, since nothing is placed. */
function requestBeside(occupancy: Occupancy, job: Member, assignments: readonly Assignment[]): PlanRequest {
  const { indexOf } = occupancy.site;
  const indices = new Set([...job.homeNodes(), ...assignments.flatMap(({ node }) => indexOf.get(node) ?? [])]);
  const { cluster, ...request } = occupancy.requestFor(job, indices);
  const nodes = cluster.nodes.map((node) => ({ ...node, busy: { ...node.busy, slots: undefined } }));
  return { ...request, cluster: { ...cluster, nodes }, constraints: undefined };
}

const placementOf = (slotOf: Int32Array): Placement => ({
  slotOf,
  workers: Int32Array.from(new Set(slotOf.filter((slot) => slot !== NOWHERE))).sort(),
});

const predictCurrent = (model: Model, { context }: Member): Prediction | undefined =>
  model.current
    ? predict(model, placementOf(model.current.slotOf), model.calibration ?? context.calibration)
    : undefined;

/** How the job runs now, with every other job at `current` too. */
export function predictBefore(before: Occupancy, job: Member): Prediction | undefined {
  if (job.homes.size === 0) return undefined;
  return predictCurrent(compile(requestBeside(before, job, [])), job);
}

/** The plan with its predictions and its warnings of overload made again, beside where the other jobs end up. */
export function repredicted(after: Occupancy, job: Member, { request, plan }: BatchOutcome): Plan | null {
  if (!plan || plan.assignments.length === 0) return plan;
  const final = requestBeside(after, job, plan.assignments);
  const loadOf = ({ busy = {} }: PlanRequest['cluster']['nodes'][number]): string =>
    [busy.cores, busy.observedCores, busy.sentMbps, busy.receivedMbps].join();
  const planned = new Map(request.cluster.nodes.map((node) => [node.id, loadOf(node)]));
  if (final.cluster.nodes.every((node) => planned.get(node.id) === loadOf(node))) return plan;
  const model = compile(final);
  const placement = placementOf(readAssignments(model, final.cluster.nodes, plan.assignments));
  const prediction = predict(model, placement, model.calibration ?? job.context.calibration);
  const others = plan.warnings.filter(({ code }) => !OVERLOAD_CODES.includes(code));
  const updated = {
    ...plan,
    prediction,
    warnings: [...overloadWarnings({ running: model, placement }, null), ...others],
  };
  const currentPrediction = predictCurrent(model, job);
  if (!plan.verdict || !plan.currentPrediction || !currentPrediction) return updated;
  const stale = speedInWords({ prediction: plan.currentPrediction }, plan);
  const rest = plan.verdict.reason.startsWith(stale) ? plan.verdict.reason.slice(stale.length) : plan.verdict.reason;
  const reason = `${speedInWords({ prediction: currentPrediction }, updated)} ${rest.trimStart()}`.trimStart();
  return { ...updated, currentPrediction, verdict: { ...plan.verdict, reason } };
}
