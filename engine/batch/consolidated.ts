import { sum } from 'd3-array';
import type { Verdict } from '../../schemas/plan.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import type { Steps } from '../lib/steps.ts';
import { exceeds } from '../lib/tolerance.ts';
import { counted, listed } from '../lib/words.ts';
import { attempt, type BatchOutcome, isComplete } from './outcome.ts';
import { type Member, placeOf } from './state/member.ts';
import { onNodes } from './state/restrict.ts';
import { TRANSFER } from './state/site.ts';
import { assignmentsOf } from './state/workers.ts';
import { isConsolidated, type Planning } from './turn.ts';

/** Whether the consolidation may move the job, given the outcome of its own turn if it had one. */
export function isMovable(job: Member, outcome: BatchOutcome | null): boolean {
  const { maxMoves, maxRestarts } = job.model.settings;
  if (!isConsolidated(job) || job.model.tasks.count === 0 || maxMoves === 0 || maxRestarts === 0) return false;
  // How many restarts a repair gets for free is for the job's own plan to settle.
  return (
    outcome === null || (isComplete(outcome) && outcome.plan?.verdict?.action !== 'keep' && maxRestarts === Infinity)
  );
}

/** The outcome of a job that packs, for the place that it has in the end. `own` is that of its turn, if it had one. */
export function* consolidatedOutcome(planning: Planning, job: Member, own: BatchOutcome | null): Steps<BatchOutcome> {
  const { planner, now } = planning;
  const assignments = assignmentsOf(now.site, now.workersOf(job));
  if (own && JSON.stringify(own.plan?.assignments) === JSON.stringify(assignments)) return own;
  const request = requestAround(planning, job);
  const { valid, violations: _, ...plan } = yield* planner.evaluate({ ...request, assignments }, job.context);
  // An even spread asks for more once others leave slots free, which is no fault of a job that has not moved.
  if (!valid && (!request.current || plan.metrics.moves > 0))
    throw new Error(`The consolidation broke a hard limit of job ${job.index}.`);
  if (!request.current) return (yield* regrouped(planning, job, plan.metrics.cost)) ?? { request, plan, refusal: null };
  return { request, plan: { ...plan, verdict: verdictOf(planning, job, plan.metrics.moves, own) }, refusal: null };
}

/** On the nodes that the job leaves and takes. What it holds now is its own until it moves, whoever gets that afterwards. */
function requestAround({ before, now }: Planning, job: Member): PlanRequest {
  const held = new Set(before.workersOf(job).map(({ node, slot }) => placeOf(node, slot)));
  const indices = [...new Set([...now.nodesOf(job), ...job.homeNodes()])].sort((a, b) => a - b);
  const nodes = (indices.length > 0 ? indices : [0]).map((index) => {
    const node = now.nodeFor(job, index);
    const slots = node.busy?.slots?.filter((slot) => !held.has(placeOf(index, slot)));
    return slots ? { ...node, busy: { ...node.busy, slots } } : node;
  });
  return onNodes(job.request, nodes);
}

/** Packing pays no heed to which tasks talk. A job that does not run yet is planned again on its nodes, at no restart. */
function* regrouped({ planner, now }: Planning, job: Member, cost: number): Steps<BatchOutcome | null> {
  if (cost === 0) return null;
  const nodes = now.nodesOf(job);
  const request = now.requestFor(job, nodes);
  const outcome = yield* attempt(
    planner,
    job,
    job.rules.length > 0 ? onNodes({ ...request, constraints: [...job.rules] }, request.cluster.nodes) : request,
  );
  if (!outcome.plan || !isComplete(outcome) || !exceeds(cost, outcome.plan.metrics.cost)) return null;
  const harm = (): number[] => [
    sum(nodes, (node) => now.overloadOf(node)),
    sum(nodes, (node) => now.used[node][TRANSFER]),
  ];
  const [mark, before] = [now.mark(), harm()];
  now.place(job, outcome.plan.assignments);
  if (!harm().some((amount, at) => exceeds(amount, before[at]))) return outcome;
  now.rollBack(mark);
  return null;
}

function verdictOf({ before, now }: Planning, job: Member, moves: number, own: BatchOutcome | null): Verdict {
  const apply = (reason: string): Verdict => ({ action: 'apply', reason });
  if (own)
    return apply(
      'The current placement is partial or breaks a hard limit. The plan mends that, packed with the other jobs.',
    );
  if (moves === 0)
    return { action: 'keep', reason: 'Moving this job would free no node, and lower no price or overload by enough.' };
  const left = before.workersOf(job).flatMap(({ node, slot }) => (now.holderOf(node, slot)?.isIntact ? [] : node));
  const named = (nodes: readonly number[]): string =>
    listed([...new Set(nodes)].map((node) => now.site.nodes[node].id));
  const freed = left.filter((node) => !now.isInUse(node));
  const eased = left.filter((node) => exceeds(before.overloadOf(node), now.overloadOf(node)));
  const plan = `With ${counted(moves, 'move')}, and together with the other jobs' plans, this one`;
  if (freed.length > 0) return apply(`${plan} frees ${named(freed)}.`);
  if (eased.length > 0) return apply(`${plan} relieves the overload on ${named(eased)}.`);
  const [paid, pays] = [before, now].map((each) => sum(each.workersOf(job), ({ demand }) => demand[TRANSFER]));
  return apply(
    exceeds(paid, pays)
      ? `${plan} lowers the price of bytes between racks.`
      : `${plan} makes room on ${named(left)} for workers that must leave other nodes.`,
  );
}
