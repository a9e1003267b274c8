import { range, sum } from 'd3-array';
import type { Node } from '../../schemas/cluster.ts';
import type { Plan } from '../../schemas/plan.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import type { Steps } from '../lib/steps.ts';
import { exceeds } from '../lib/tolerance.ts';
import { compile } from '../model/compile.ts';
import { judgeCurrent } from '../report/current.ts';
import { verdictBetween } from '../report/given.ts';
import { asPlan, attempt, type BatchOutcome, isApplied, isComplete, type Planner } from './outcome.ts';
import { roomOf, shortlistOf } from './shortlist.ts';
import type { Member } from './state/member.ts';
import type { Occupancy } from './state/occupancy.ts';
import { onNodes } from './state/restrict.ts';
import { TRANSFER } from './state/site.ts';

/** A batch while it is planned. */
export interface Planning {
  readonly planner: Planner;
  /** With every job at `current`. */
  readonly before: Occupancy;
  /** With every verdict so far followed. */
  readonly now: Occupancy;
}

const UNDISTURBED =
  'The job keeps every hard limit and is not overloaded. The plan only makes up for jobs that this batch brings onto its nodes, and a healthy job is not moved for another.';

/**
 * Plans one job beside all the others, and follows its verdict. Null for a job that packs and may stay where it is: what
 * it gains by moving is for the consolidation to say.
 */
export function* takeTurn(planning: Planning, job: Member): Steps<BatchOutcome | null> {
  const { now } = planning;
  const offered = shortlistOf(now, job);
  const request = now.requestFor(job, offered);
  if (isConsolidated(job) && runsWithinLimits(request)) {
    // A slot that another job claimed too may have become its own by now.
    now.place(job, request.current ?? []);
    return yield* cheaperTransfer(planning, job, request);
  }
  const first = yield* planWidening(planning, job, request);
  const relieved = yield* awayFromOverload(planning, job, first);
  const outcome = isMovedForOthers(planning, job, relieved) ? held(relieved) : relieved;
  now.place(job, isApplied(outcome.plan) ? outcome.plan.assignments : (job.request.current ?? []));
  return outcome;
}

/** `failover` needs the nodes that stand empty, so a job with that rule packs by itself. */
export const isConsolidated = ({ packs, request, rules }: Member): boolean =>
  packs && (request.scheduler ?? 'auto') === 'auto' && !rules.some(({ type }) => type === 'failover');

function runsWithinLimits(request: PlanRequest): boolean {
  if (!request.current) return false;
  const current = judgeCurrent(request, compile(request));
  return current?.checked.violations.length === 0 && current.model.current?.gone.length === 0;
}

/** Alone, a job would pay in full for nodes that are on anyway. So it only packs in its turn, and the consolidation weighs prices. */
function asStart(job: Member, request: PlanRequest): PlanRequest {
  const { goal, imbalance, maxMoves, maxRestarts } = job.model.settings;
  if (goal !== 'price' || !isConsolidated(job) || maxMoves === 0 || maxRestarts < Infinity) return request;
  return { ...request, options: { ...request.options, goal: undefined, placement: 'pack', imbalance } };
}

/** What does not fit on the shortlist may fit elsewhere, and a refusal should speak of the whole cluster. */
function* planWidening({ planner, now }: Planning, job: Member, request: PlanRequest): Steps<BatchOutcome> {
  const all = range(now.site.nodes.length);
  const near = yield* attempt(planner, job, asStart(job, request));
  if (isComplete(near) || request.cluster.nodes.length === all.length) return near;
  const wide = yield* attempt(planner, job, asStart(job, now.requestFor(job, all)));
  if (!wide.plan) return near.plan ? near : { ...wide, request };
  return wide.plan.assignments.length > (near.plan?.assignments.length ?? -1) ? wide : near;
}

/** What `measure` finds with the plan followed. */
function ifFollowed(now: Occupancy, job: Member, plan: Plan | null, measure: () => number): number {
  const mark = now.mark();
  if (isApplied(plan)) now.place(job, plan.assignments);
  const measured = measure();
  now.rollBack(mark);
  return measured;
}

/** `auto` would rather give each worker a node of its own than avoid overload, so it gets a try without the crowded nodes. */
function* awayFromOverload({ planner, now }: Planning, job: Member, outcome: BatchOutcome): Steps<BatchOutcome> {
  const { request, plan } = outcome;
  if (!plan || (request.scheduler ?? 'auto') !== 'auto') return outcome;
  const overloadOn = (nodes: readonly number[]): number => sum(nodes, (node) => now.overloadOf(node));
  if (ifFollowed(now, job, plan, () => overloadOn(now.nodesOf(job))) === 0) return outcome;
  const offered = request.cluster.nodes.map(({ id }) => now.site.indexOf.get(id) ?? 0);
  const room = roomOf(now, job);
  const isShared = (node: number): boolean =>
    now.site.isHeld(node) || now.workersOn[node].some((each) => each.job !== job);
  const roomy = request.cluster.nodes.filter((_, at) => room[offered[at]] >= 1 || !isShared(offered[at]));
  if (roomy.length === 0 || roomy.length === offered.length) return outcome;
  const tried = yield* attempt(planner, job, onNodes(request, roomy));
  if (!tried.plan || tried.plan.assignments.length < plan.assignments.length) return outcome;
  // Without those nodes, the moves off them were free. On the whole offer they count against the budgets again.
  const rival = yield* asPlan(planner, job, { ...request, assignments: tried.plan.assignments });
  if (!isApplied(rival)) return outcome;
  const [before, after] = [plan, rival].map((each) => ifFollowed(now, job, each, () => overloadOn(offered)));
  return exceeds(before, after) ? { request, plan: rival, refusal: null } : outcome;
}

/** Whether the verdict would be `keep`, had the batch brought nothing onto the nodes of a job that still runs well. */
function isMovedForOthers({ before, now }: Planning, job: Member, { request, plan }: BatchOutcome): boolean {
  const homes = job.homeNodes();
  if (!request.current || !isApplied(plan) || homes.some((node) => now.overloadOf(node) > 0)) return false;
  const hasArrivals = (node: number): boolean => now.workersOn[node].some(({ isIntact }) => !isIntact);
  if (!homes.some(hasArrivals) || !runsWithinLimits(request)) return false;
  const earlier = new Map(homes.map((node) => [now.site.nodes[node].id, before.nodeFor(job, node).busy]));
  const nodes = request.cluster.nodes.map((node): Node => {
    if (!earlier.has(node.id) || !node.busy) return node;
    const busy = { ...node.busy };
    for (const field of ['cores', 'observedCores', 'sentMbps', 'receivedMbps'] as const)
      busy[field] = Math.min(busy[field] ?? 0, earlier.get(node.id)?.[field] ?? 0);
    return { ...node, busy };
  });
  return verdictBetween(onNodes(request, nodes), request.current, plan.assignments, job.context).action === 'keep';
}

const held = ({ plan, ...outcome }: BatchOutcome): BatchOutcome => ({
  ...outcome,
  plan: plan && { ...plan, verdict: { action: 'keep', reason: UNDISTURBED } },
});

/** A job's own plan may cut what it pays for bytes between racks. That stands if the whole cluster's price falls by it. */
function* cheaperTransfer({ planner, now }: Planning, job: Member, request: PlanRequest): Steps<BatchOutcome | null> {
  const { goal, minGain } = job.model.settings;
  const transfer = sum(now.workersOf(job), ({ demand }) => demand[TRANSFER]);
  if (goal !== 'price' || transfer === 0) return null;
  const offered = request.cluster.nodes.map(({ id }) => now.site.indexOf.get(id) ?? 0);
  // A node that another job keeps on costs this one nothing more.
  const nodes = request.cluster.nodes.map((node) =>
    node.busy?.slots?.length && node.pricePerHour ? { ...node, pricePerHour: 0 } : node,
  );
  const tried = (yield* attempt(planner, job, onNodes(request, nodes))).plan;
  if (!isApplied(tried) || tried.unplaced?.length) return null;
  const overload = (): number => sum(offered, (node) => now.overloadOf(node));
  const saving = now.monthlyPrice() - ifFollowed(now, job, tried, () => now.monthlyPrice());
  const bill = transfer + sum(now.nodesOf(job), (node) => now.site.monthlyPrice[node] / now.workersOn[node].length);
  if (saving > minGain * bill && !exceeds(ifFollowed(now, job, tried, overload), overload()))
    now.place(job, tried.assignments);
  return null;
}
