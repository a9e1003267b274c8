import type { BatchReport } from '../schemas/batch-report.ts';
import type { Plan } from '../schemas/plan.ts';
import type { PlanRequest } from '../schemas/plan-request.ts';
import { type Fault, Refusal, type RefusalKind } from '../schemas/refusal.ts';
import { consolidatedOutcome, isMovable } from './batch/consolidated.ts';
import { growthOf, whatIfAnswerOf } from './batch/limits.ts';
import { loadByNode } from './batch/load.ts';
import { safeOrderOf } from './batch/order.ts';
import { type BatchOutcome, isApplied, isComplete } from './batch/outcome.ts';
import { consolidate } from './batch/packing/consolidate.ts';
import { rankingOf } from './batch/ranking.ts';
import { repredicted } from './batch/repredict.ts';
import { type BatchRequest, requestsOf, supposing } from './batch/requests.ts';
import { Member } from './batch/state/member.ts';
import { Occupancy } from './batch/state/occupancy.ts';
import { onNodes } from './batch/state/restrict.ts';
import { Site } from './batch/state/site.ts';
import { rackLossesOf } from './batch/survival.ts';
import { totalsOf } from './batch/totals.ts';
import { type Planning, takeTurn } from './batch/turn.ts';
import { checkRequest } from './check-request.ts';
import { evaluateSteps } from './evaluate.ts';
import { descending } from './lib/collections.ts';
import { asPart, mapProgress, runToEnd, type Steps } from './lib/steps.ts';
import { checkInput } from './model/check-input.ts';
import { planSteps } from './plan.ts';
import type { PlanContext } from './report/answer.ts';

export type { BatchOutcome } from './batch/outcome.ts';
export type { BatchJob, BatchRequest } from './batch/requests.ts';

export interface ClusterPlan {
  /** In the order of `jobs`. */
  readonly outcomes: BatchOutcome[];
  readonly report: BatchReport;
}

/** The share of the progress that the jobs' own turns take. */
const TURNS = 0.8;

/**
 * Plans several jobs onto one cluster, each beside all the others, and says what that makes of the cluster. An invalid
 * job refuses the whole batch, and one that does not fit fails alone. `contexts` is in the order of `jobs`.
 */
export const planCluster = (batch: BatchRequest, contexts: readonly PlanContext[] = []): ClusterPlan =>
  runToEnd(planClusterSteps(batch, contexts));

/** `planCluster`, for the outcomes alone. */
export const planBatch = (batch: BatchRequest, contexts: readonly PlanContext[] = []): BatchOutcome[] =>
  runToEnd(planBatchSteps(batch, contexts));

export function* planBatchSteps(batch: BatchRequest, contexts: readonly PlanContext[] = []): Steps<BatchOutcome[]> {
  return (yield* planClusterSteps(batch, contexts)).outcomes;
}

export function* planClusterSteps(batch: BatchRequest, contexts: readonly PlanContext[] = []): Steps<ClusterPlan> {
  const requests = checkBatch(batch);
  const site = new Site(requests[0]?.cluster ?? batch.cluster, requests);
  const jobs = requests.map((request, index) => new Member(site, index, request, contexts[index]));
  const inTurn = descending(jobs, ({ index }) => batch.jobs[index].priority ?? 0);
  const before = new Occupancy(site);
  for (const job of inTurn) before.place(job, job.request.current ?? []);
  const after = before.copy();
  const planning = { planner: { plan: planSteps, evaluate: evaluateSteps }, before, now: after };
  const { settled, packed } = yield* planAll(planning, inTurn);
  const outcomes = jobs.map((job): BatchOutcome => {
    const plan = repredicted(after, job, settled[job.index]);
    return { ...settled[job.index], plan: plan && withNodesFreed(planning, job, plan) };
  });
  const order = safeOrderOf(
    before,
    after,
    inTurn.filter(({ index }) => isApplied(outcomes[index].plan)),
  );
  const growth = growthOf(after, outcomes);
  const report = {
    totals: totalsOf({ before, after, jobs, packed, outcomes, order }),
    load: loadByNode(before, after),
    order,
    ranking: rankingOf(before, after, jobs, outcomes),
    growth,
    racks: yield* mapProgress(rackLossesOf(after, before), () => 1),
    ...(batch.whatIf && { whatIf: whatIfAnswerOf(after, inTurn, outcomes, growth) }),
  };
  return { outcomes, report };
}

/** Each job's turn, then the consolidation, and then a second turn for any that room was short for. */
function* planAll(
  planning: Planning,
  inTurn: readonly Member[],
): Steps<{ settled: BatchOutcome[]; packed: Set<Member> }> {
  const { before, now } = planning;
  const own = new Map<Member, BatchOutcome | null>();
  const roomAt = new Map<Member, number>();
  const late = <Result>(steps: Steps<Result>): Steps<Result> => mapProgress(steps, () => TURNS);
  for (const [turn, job] of inTurn.entries()) {
    own.set(job, yield* asPart(takeTurn(planning, job), turn, inTurn.length / TURNS));
    roomAt.set(job, now.mark());
    yield ((turn + 1) * TURNS) / inTurn.length;
  }
  const movable = (): Set<Member> => new Set(inTurn.filter((job) => isMovable(job, own.get(job) ?? null)));
  const count = movable().size;
  yield* late(consolidate(now, before, movable()));
  for (const job of inTurn) {
    const outcome = own.get(job);
    if (outcome && !isComplete(outcome) && now.hasFreedSince(roomAt.get(job) ?? 0, job))
      own.set(job, yield* late(takeTurn(planning, job)));
  }
  const packed = movable();
  if (packed.size > count) yield* late(consolidate(now, before, packed));
  const settled = new Array<BatchOutcome>(inTurn.length);
  for (const [turn, job] of inTurn.entries()) {
    const outcome = own.get(job) ?? null;
    const progress = TURNS + ((1 - TURNS) * turn) / inTurn.length;
    settled[job.index] =
      outcome && !packed.has(job)
        ? outcome
        : yield* mapProgress(consolidatedOutcome(planning, job, outcome), () => progress);
    yield progress;
  }
  return { settled, packed };
}

/** A job that leaves a node frees it only if the others leave it too. */
function withNodesFreed({ now }: Planning, job: Member, plan: Plan): Plan {
  if (plan.metrics.nodesFreed === undefined) return plan;
  const freed = job.homeNodes().filter((node) => !now.isInUse(node)).length;
  const nodesFreed = job.request.current ? freed : now.site.nodes.length - plan.metrics.nodes;
  return { ...plan, metrics: { ...plan.metrics, nodesFreed } };
}

/** Throws the `Refusal` that planning would for an invalid batch. Gives each job's request, under `whatIf` if there is one. */
export function checkBatch(batch: BatchRequest): PlanRequest[] {
  checkInput({ cluster: batch.cluster });
  const requests = requestsOf(batch);
  const faults = new Map<string, Fault>();
  const checkedGoals = new Set<string | undefined>();
  let kind: RefusalKind | undefined;
  for (const [index, request] of requests.entries()) {
    // What else could be wrong with a job shows on any one node, and a large cluster takes long to read.
    const needsCluster =
      request.constraints?.length || request.options?.goal === 'price' || !checkedGoals.has(request.options?.goal);
    checkedGoals.add(request.options?.goal);
    try {
      checkRequest(needsCluster ? request : onNodes(request, [batch.cluster.nodes[0]]));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.kind === 'impossible' || error.kind === 'none-found') continue;
      kind ??= error.kind;
      for (const fault of error.faults) {
        const pointer = fault.pointer.startsWith('/cluster') ? fault.pointer : `/jobs/${index}${fault.pointer}`;
        faults.set(`${pointer} ${fault.detail}`, { pointer, detail: fault.detail });
      }
    }
  }
  if (kind) throw new Refusal(kind, [...faults.values()]);
  return batch.whatIf && requests.length > 0 ? supposing(requests, batch.whatIf) : requests;
}
