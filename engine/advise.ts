import { sum } from 'd3-array';
import type { Advice, AdviceRequest } from '../schemas/advice.ts';
import type { Cluster } from '../schemas/cluster.ts';
import type { Plan, Warning } from '../schemas/plan.ts';
import type { PlanRequest } from '../schemas/plan-request.ts';
import { type Fault, Refusal } from '../schemas/refusal.ts';
import { demandOf } from './advice/demand.ts';
import { doubtsOf } from './advice/doubts.ts';
import { readGraph } from './advice/graph.ts';
import { nodesFor } from './advice/nodes.ts';
import { bottleneckOf } from './advice/pressure.ts';
import { type Resized, resize, withWorkersFor } from './advice/resized.ts';
import { settingsOf, sizeStage } from './advice/size.ts';
import { sizingWarnings, verdictOf } from './advice/verdict.ts';
import { canChooseWorkers } from './advice/workers.ts';
import { runToEnd, type Steps } from './lib/steps.ts';
import { counted, warning } from './lib/words.ts';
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
  const doubts = doubtsOf(request, graph);
  const sized = graph.stages.map((stage) => sizeStage(stage, demand, settings, doubts.about.get(stage)));
  const components = sized.map((each) => each.advice);
  const resized = resize(request, sized, demand);
  const choosesWorkers = canChooseWorkers(request, resized);
  // No node is added for the sake of workers that the goal may not want.
  const least = choosesWorkers ? resize({ ...request, sizing: { tasksPerWorker: Infinity } }, sized, demand) : resized;
  const needs = request.cluster && nodesFor(request.cluster, least, request.options?.maxUtilisation ?? 0.8);
  const job = withWorkersFor(needs?.nodes ?? 0, resized);
  const warnings = [...demand.warnings, ...doubts.warnings, ...sizingWarnings(sized)];
  if (needs?.toAdd) {
    const added = needs.cluster?.nodes.slice(-needs.toAdd).map((node) => node.id) ?? [];
    warnings.push(warning('cluster-too-small', `The resized job needs ${counted(needs.toAdd, 'more node')}.`, added));
  }
  const cluster = needs?.cluster ?? request.cluster;
  // The goal takes the job's workers as a ceiling, which must let it use every node.
  const open = cluster && choosesWorkers ? withWorkersFor(cluster.nodes.length, job) : job;
  const options = choosesWorkers ? { ...request.options, goal: 'throughput' as const } : request.options;
  const plan = cluster ? yield* planOrWarn({ ...request, options }, cluster, open, warnings, admit) : null;
  const workers = plan?.workerCounts ? plan.metrics.workers : job.topology.workers;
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
      workers,
      nodes: needs?.nodes ?? null,
      nodesToAdd: needs?.toAdd ?? null,
    },
    topology: { ...job.topology, workers },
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
