import type { Cluster, Node } from '../schemas/cluster.ts';
import type { Plan } from '../schemas/plan.ts';
import type { PlanRequest } from '../schemas/plan-request.ts';
import { type Fault, Refusal, type RefusalKind } from '../schemas/refusal.ts';
import { checkRequest } from './check-request.ts';
import { asPart, runToEnd, type Steps } from './lib/steps.ts';
import { sumByNode } from './measure/traffic.ts';
import { checkInput } from './model/check-input.ts';
import { compile } from './model/compile.ts';
import { readAssignments } from './model/read-assignments.ts';
import { entryOf } from './model/read-cluster.ts';
import { planSteps } from './plan.ts';
import type { PlanContext } from './report/answer.ts';

/** Jobs of higher `priority` (default 0) are planned first, and equal ones in the order given. */
export type BatchJob = Omit<PlanRequest, 'cluster'> & { readonly priority?: number };

export interface BatchRequest {
  readonly cluster: Cluster;
  readonly jobs: readonly BatchJob[];
}

export interface BatchOutcome {
  /** What the job was planned from: the cluster has the earlier jobs as `busy`. */
  readonly request: PlanRequest;
  readonly plan: Plan | null;
  /** Why it has no plan. The pointers are into `request`. */
  readonly refusal: { readonly kind: RefusalKind; readonly faults: readonly Fault[] } | null;
}

/**
 * Plans several jobs onto one cluster. An invalid job refuses the whole batch, and one that does not fit fails alone.
 * Outcomes and contexts are in the order of `jobs`.
 */
export const planBatch = (batch: BatchRequest, contexts: readonly PlanContext[] = []): BatchOutcome[] =>
  runToEnd(planBatchSteps(batch, contexts));

export function* planBatchSteps(batch: BatchRequest, contexts: readonly PlanContext[] = []): Steps<BatchOutcome[]> {
  const { jobs } = batch;
  refuseInvalidJobs(batch);
  const order = [...jobs.keys()].sort((a, b) => (jobs[b].priority ?? 0) - (jobs[a].priority ?? 0) || a - b);
  const outcomes = new Array<BatchOutcome>(jobs.length);
  let { cluster } = batch;
  for (const [turn, index] of order.entries()) {
    const request = requestOf(jobs[index], cluster);
    try {
      const plan = yield* asPart(planSteps(request, contexts[index]), turn, jobs.length);
      outcomes[index] = { request, plan, refusal: null };
      cluster = occupied(request, plan);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outcomes[index] = { request, plan: null, refusal: { kind: error.kind, faults: error.faults } };
    }
  }
  return outcomes;
}

const requestOf = ({ priority: _, ...job }: BatchJob, cluster: Cluster): PlanRequest => ({ ...job, cluster });

function refuseInvalidJobs({ cluster, jobs }: BatchRequest): void {
  checkInput({ cluster });
  const faults: Fault[] = [];
  let kind: RefusalKind | undefined;
  for (const [index, job] of jobs.entries()) {
    try {
      checkRequest(requestOf(job, cluster));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.kind === 'impossible' || error.kind === 'none-found') continue;
      kind ??= error.kind;
      for (const { pointer, detail } of error.faults) faults.push({ pointer: `/jobs/${index}${pointer}`, detail });
    }
  }
  if (kind) throw new Refusal(kind, faults);
}

/** The request's cluster, with the slots that the plan uses and all that its tasks reserve added to `busy`. */
function occupied(request: PlanRequest, plan: Plan): Cluster {
  const { cluster } = request;
  const model = compile(request);
  const slotOf = readAssignments(model, cluster.nodes, plan.assignments);
  const reserved = model.resources.map(({ name, demand }) => ({ name, byNode: sumByNode(model, slotOf, demand) }));
  const slotsOn = new Map(cluster.nodes.map(({ id }) => [id, [] as number[]]));
  for (const { node, slot, tasks } of plan.workers) if (tasks > 0) slotsOn.get(node)?.push(slot);
  const nodes = cluster.nodes.map((node, index) => {
    const slots = slotsOn.get(node.id) ?? [];
    if (slots.length === 0) return node;
    const busy = { ...node.busy, slots: [...(node.busy?.slots ?? []), ...slots].sort((a, b) => a - b) };
    return reserved.reduce<Node>((held, { name, byNode }) => reserve(held, name, byNode[index]), { ...node, busy });
  });
  return { ...cluster, nodes };
}

/** Sums may pass a capacity by the tolerance, and `busy` may not. */
function reserve(node: Node, name: string, amount: number): Node {
  if (amount === 0) return node;
  const { busy = {} } = node;
  const added = (taken = 0, capacity = Infinity): number => Math.min(taken + amount, capacity);
  if (name === 'cpu') return { ...node, busy: { ...busy, cores: added(busy.cores, node.cores) } };
  if (name === 'memoryMb') return { ...node, busy: { ...busy, memoryMb: added(busy.memoryMb, node.memoryMb) } };
  const taken = added(entryOf(busy.resources, name), entryOf(node.resources, name));
  return { ...node, busy: { ...busy, resources: { ...busy.resources, [name]: taken } } };
}
