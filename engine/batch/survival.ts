import { range, sum } from 'd3-array';
import type { RackLoss } from '../../schemas/batch-report.ts';
import type { Constraint } from '../../schemas/constraint.ts';
import { descending, groupedBy } from '../lib/collections.ts';
import type { Steps } from '../lib/steps.ts';
import { exceeds } from '../lib/tolerance.ts';
import { counted, listed } from '../lib/words.ts';
import { type MoveRules, Mover } from './packing/mover.ts';
import { checkPlaced, needsChecker } from './packing/rules.ts';
import { isEvenSpread, type Member } from './state/member.ts';
import type { Occupancy } from './state/occupancy.ts';
import type { Worker } from './state/workers.ts';

const EJECTIONS = 30;
const CHOICES = 32;
/** Stands for no limit on observed load. Infinity would not do, since some capacities are 0. */
const ANY_LOAD = 1e18;

/** For each rack: whether its tasks would find room on the others, idle nodes included, with no other task moving. */
export function* rackLossesOf(given: Occupancy, before: Occupancy): Steps<RackLoss[]> {
  const { nodes } = given.site;
  const racks = groupedBy(range(nodes.length), (node) => nodes[node].rack);
  if (racks.length < 2) return [];
  const occupancy = given.copy();
  const mover = new Mover(occupancy, given);
  const saturated = occupancy.nodesInUse().filter((node) => exceeds(given.site.peak(node, given.used[node]), 1));
  const losses: RackLoss[] = [];
  for (const lost of racks) {
    const { rack = '' } = nodes[lost[0]];
    const workers = lost.flatMap((node) => occupancy.workersOn[node]);
    const open = workers.length > 0 ? racks.filter((other) => other !== lost).flat() : [];
    const attempt = (on: readonly number[]): ReturnType<typeof rehoused> => {
      const mark = occupancy.mark();
      const outcome = rehoused(occupancy, mover, workers, rulesOf(occupancy, workers, on, racks.length - 1));
      occupancy.rollBack(mark);
      return outcome;
    };
    const { status, stranded } = attempt(open);
    const staying = open.filter((node) => given.isInUse(node) || !before.isInUse(node));
    const needsFreedNodes = keepsUp(status) && staying.length < open.length && !keepsUp(attempt(staying).status);
    const caveat = needsFreedNodes ? ' That counts on nodes that this batch frees: keep some of them ready.' : '';
    const stillFull = saturated.filter((node) => !lost.includes(node)).map((node) => nodes[node].id);
    const tasks = sum(workers, (worker) => worker.tasks.length);
    const jobs = [...new Set(stranded.map(({ job }) => job.index))].sort((a, b) => a - b);
    const already = stillFull.length > 0 ? ` Even with the rack, ${listed(stillFull)} cannot keep up.` : '';
    const detail =
      tasks === 0 ? 'It runs no task.' : DETAILS[status](counted(tasks, 'task'), counted(jobs.length, 'job'));
    const survives = keepsUp(status) && stillFull.length === 0;
    losses.push({ rack, survives, status, needsFreedNodes, tasks, jobs, detail: detail + caveat + already });
    yield 0;
  }
  return losses;
}

const keepsUp = (status: RackLoss['status']): boolean => status === 'fits' || status === 'overloaded';

const DETAILS: Record<RackLoss['status'], (tasks: string, jobs: string) => string> = {
  fits: (tasks) => `There is room elsewhere for its ${tasks}.`,
  overloaded: (tasks) => `There is room elsewhere for its ${tasks}, but only above \`maxUtilisation\`.`,
  saturated: (tasks) =>
    `Its ${tasks} can be placed elsewhere, but no way was found in which every node and link keeps up.`,
  'no-room': (tasks, jobs) => `No room was found for some of its ${tasks}, in ${jobs}.`,
};

function rehoused(
  occupancy: Occupancy,
  mover: Mover,
  workers: readonly Worker[],
  rules: MoveRules,
): { status: RackLoss['status']; stranded: Worker[] } {
  for (const [status, utilisation] of [
    ['fits', undefined],
    ['overloaded', 1],
    ['saturated', ANY_LOAD],
  ] as const)
    if (mover.rehouse(workers, { ...rules, utilisation })) return { status, stranded: [] };
  const easy = { ...rules, utilisation: ANY_LOAD, ejections: 0 };
  for (const worker of workers) occupancy.remove(worker);
  const stranded = descending(workers, (worker) => mover.sizeOf(worker)).filter((worker) => {
    occupancy.add(worker);
    if (mover.rehouse([worker], easy)) return false;
    occupancy.remove(worker);
    return true;
  });
  return { status: stranded.length > 0 ? 'no-room' : 'saturated', stranded };
}

function rulesOf(occupancy: Occupancy, lost: readonly Worker[], open: readonly number[], racks: number): MoveRules {
  const displaced = new Set(lost.flatMap(({ tasks }) => tasks));
  return {
    open,
    ejections: EJECTIONS,
    choices: CHOICES,
    mayEject: ({ tasks }) => tasks.length > 0 && tasks.every((task) => displaced.has(task)),
    isValid: (job) =>
      !needsChecker(job) || checkPlaced(occupancy, job, hardRulesOf(job, racks), false).violations.length === 0,
  };
}

/** An even spread is then over the racks that are left, and `failover` has done its part. */
function hardRulesOf({ rules, request, model }: Member, racks: number): Constraint[] {
  return rules.flatMap((rule, at): Constraint[] => {
    if (rule.soft || rule.type === 'failover') return [];
    if (rule.type !== 'spread' || rule.over !== 'rack' || !isEvenSpread(request.constraints?.[at] ?? rule))
      return [rule];
    const tasks = model.components.find(({ id }) => id === rule.component)?.count ?? 1;
    return [{ ...rule, max: Math.max(rule.max ?? 1, Math.ceil(tasks / racks)) }];
  });
}
