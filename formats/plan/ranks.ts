// Files that know a task only by its number: METIS partitions and Open MPI rankfiles.
import type { Plan } from '../../schemas/plan.ts';
import { quote, unreadable } from '../input/refuse.ts';

type Assignment = Plan['assignments'][number];

/** Tasks that are named by numbers from 0 or 1, perhaps after one prefix, go by them. Others keep the plan's order. */
function inRankOrder({ assignments, unplaced = [] }: Plan): readonly Assignment[] {
  if (unplaced.length > 0)
    throw unreadable(`This format needs a place for every task, and ${quote(unplaced[0].task)} has none. Use csv.`);
  const prefix = assignments[0]?.task.replace(/\d+$/, '') ?? '';
  const numberOf = ({ task }: Assignment): number =>
    task.startsWith(prefix) && /^\d+$/.test(task.slice(prefix.length)) ? Number(task.slice(prefix.length)) : NaN;
  if (assignments.some((assignment) => Number.isNaN(numberOf(assignment)))) return assignments;
  const sorted = assignments.toSorted((a, b) => numberOf(a) - numberOf(b));
  const first = sorted.length > 0 && numberOf(sorted[0]) === 1 ? 1 : 0;
  const gap = sorted.findIndex((assignment, rank) => numberOf(assignment) !== first + rank);
  if (gap < 0) return sorted;
  throw unreadable(
    `This format numbers tasks without gaps, and the plan has no ${quote(prefix + (first + gap))}. ` +
      'Add it to the traffic with a rate of 0, or use csv.',
  );
}

const workerKey = ({ node, slot }: Omit<Assignment, 'task'>): string => `${slot} ${node}`;

/** A part is a worker, numbered in the order of the plan's `workers`. */
export function writePartition(plan: Plan): string {
  const parts = new Map(plan.workers.map((worker, part) => [workerKey(worker), part]));
  return inRankOrder(plan)
    .map((assignment) => `${parts.get(workerKey(assignment))}\n`)
    .join('');
}

/** Open MPI's slot is a core. Where workers hold several ranks, a node's ranks take a core each, worker by worker. */
function coresOf(ranks: readonly Assignment[]): Map<Assignment, number> {
  const next = new Map<string, number>();
  const cores = new Map<Assignment, number>();
  for (const rank of ranks.toSorted((a, b) => a.slot - b.slot)) {
    const core = Math.max(rank.slot, next.get(rank.node) ?? 0);
    next.set(rank.node, core + 1);
    cores.set(rank, core);
  }
  return cores;
}

export function writeRankfile(plan: Plan): string {
  const ranks = inRankOrder(plan);
  const odd = ranks.find(({ node }) => !/^\w[\w.-]*$/.test(node));
  if (odd) throw unreadable(`A rankfile names hosts, and the node ${quote(odd.node)} is no host name. Rename it.`);
  const cores = coresOf(ranks);
  return ranks.map((each, rank) => `rank ${rank}=${each.node} slot=${cores.get(each)}\n`).join('');
}
