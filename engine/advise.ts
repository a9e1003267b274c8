import { sum } from 'd3-array';
import type { Advice, AdviceRequest } from '../schemas/advice.ts';
import type { Cluster } from '../schemas/cluster.ts';
import type { Plan, Verdict, Warning } from '../schemas/plan.ts';
import type { PlanRequest } from '../schemas/plan-request.ts';
import { type Fault, Refusal } from '../schemas/refusal.ts';
import { demandOf } from './advice/demand.ts';
import { readGraph } from './advice/graph.ts';
import { nodesFor } from './advice/nodes.ts';
import { bottleneckOf } from './advice/pressure.ts';
import { type Resized, resize, withWorkersFor } from './advice/resized.ts';
import { type Sized, settingsOf, sizeStage } from './advice/size.ts';
import { runToEnd, type Steps } from './lib/steps.ts';
import { counted, figure, listed, quote, warning } from './lib/words.ts';
import { checkInput } from './model/check-input.ts';
import { planSteps } from './plan.ts';

/** Sees the resized job before it is planned, and throws if that is too much work. */
type Admit = (request: PlanRequest) => void;

/** How large each component should be. Takes a request that its schema has passed, and may throw a `Refusal`. */
export const advise = (request: AdviceRequest): Advice => runToEnd(adviseSteps(request));

/** `advise`, yielding its progress between stretches of work. */
export function* adviseSteps(request: AdviceRequest, { admit }: { admit?: Admit } = {}): Steps<Advice> {
  refuseUnusedOptions(request);
  checkInput({ cluster: request.cluster, topology: request.topology });
  const graph = readGraph(request);
  const demand = demandOf(request, graph);
  const settings = settingsOf(request.sizing);
  const sized = graph.stages.map((stage) => sizeStage(stage, demand, settings));
  const components = sized.map((each) => each.advice);
  const resized = resize(request, sized, demand);
  const needs = request.cluster && nodesFor(request.cluster, resized, request.options?.maxUtilisation ?? 0.8);
  const job = withWorkersFor(needs?.nodes ?? 0, resized);
  const warnings = [...demand.warnings, ...sized.flatMap(warningsAbout), ...sized.flatMap(lopsided)];
  if (needs?.toAdd) {
    const added = needs.cluster?.nodes.slice(-needs.toAdd).map((node) => node.id) ?? [];
    warnings.push(warning('cluster-too-small', `The resized job needs ${counted(needs.toAdd, 'more node')}.`, added));
  }
  const plan = request.cluster
    ? yield* planOrWarn(request, needs?.cluster ?? request.cluster, job, warnings, admit)
    : null;
  const capacity = (field: 'utilisation' | 'utilisationBefore'): number | null => {
    const busiest = components.reduce((most, each) => Math.max(most, each[field] ?? 0), 0);
    return busiest > 0 ? demand.total / busiest : null;
  };
  return {
    bottleneck: bottleneckOf(graph.stages, components),
    verdict: verdictOf(sized),
    targetRate: demand.total,
    capacityBefore: capacity('utilisationBefore'),
    capacity: capacity('utilisation'),
    components,
    needs: {
      tasks: sum(components.map((each) => each.parallelism)),
      workers: job.topology.workers,
      nodes: needs?.nodes ?? null,
      nodesToAdd: needs?.toAdd ?? null,
    },
    topology: job.topology,
    traffic: job.traffic,
    plan,
    warnings,
  };
}

function refuseUnusedOptions(request: AdviceRequest): void {
  const unused = (['constraints', 'current', 'scheduler', 'options'] as const).filter((field) => request[field]);
  if (request.cluster || unused.length === 0) return;
  const fault = (field: string) => ({
    pointer: `/${field}`,
    detail: `\`${field}\` shapes the plan, which needs \`cluster\`.`,
  });
  throw new Refusal('unsupported-option', unused.map(fault));
}

/** The advice stands even when the resized job cannot be placed. */
function* planOrWarn(
  request: AdviceRequest,
  cluster: Cluster,
  job: Resized,
  warnings: Warning[],
  admit?: Admit,
): Steps<Plan | null> {
  const { current, scheduler, options } = request;
  const constraints = [...(request.constraints ?? []), ...job.constraints];
  const { topology, traffic } = job;
  const run = { cluster, topology, traffic, constraints, current, scheduler, options };
  try {
    admit?.(run);
    return yield* planSteps(run);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.kind === 'unsupported-option') throw error;
    if (error.kind === 'invalid-request') throw new Refusal(error.kind, error.faults.map(ofResizedJob));
    warnings.push(warning('no-plan', `The resized job cannot be placed. ${error.message}`, []));
    return null;
  }
}

/** A name that the request has may be gone once the job is resized. */
function ofResizedJob({ pointer, detail }: Fault): Fault {
  const context = 'Constraints are read against the resized job, where a slot-sharing group is one component.';
  return { pointer, detail: pointer.startsWith('/constraints/') ? `${context} ${detail}` : detail };
}

function lopsided({ stage: { id }, spread }: Sized): Warning[] {
  const detail =
    `${quote(id)} is sized as if its busiest task will keep ${figure(spread.skew)} times the mean load. ` +
    'Look for a slow node, or give its `grouping` or `partitions`.';
  return spread.isLopsided ? [warning('uneven-load', detail, [id])] : [];
}

function warningsAbout({ advice, stage }: Sized): Warning[] {
  const { id, limitedBy, taskRate, targetRate, reason } = advice;
  const unmeasured = taskRate === null && (targetRate > 0 || stage.rate > 0);
  const code = limitedBy ?? (unmeasured ? 'not-measured' : undefined);
  return code ? [warning(code, `${quote(id)}: ${reason}`, [id])] : [];
}

function verdictOf(sized: readonly Sized[]): Verdict {
  const pressing = sized.filter((each) => each.pressing).map((each) => each.stage.id);
  if (pressing.length > 0) return { action: 'apply', reason: `Resizing is worth a restart for ${listed(pressing)}.` };
  const stuck = sized.filter(({ advice }) => advice.limitedBy !== null).map((each) => each.stage.id);
  if (stuck.length > 0) return { action: 'keep', reason: `Resizing will not bring ${listed(stuck)} to the target.` };
  return {
    action: 'keep',
    reason: 'No measured component is far enough from the target utilisation to be worth a restart.',
  };
}
