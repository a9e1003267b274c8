import { sum } from 'd3-array';
import type { Level } from '../../../schemas/primitives.ts';
import type { Fault } from '../../../schemas/refusal.ts';
import { firstOf, type ProofContext } from '../../constraints/proof.ts';
import { groupedBy } from '../../lib/collections.ts';
import { counted, listed, quote } from '../../lib/words.ts';
import type { TaskRange } from '../../model/model.ts';
import { LEVEL_INDEX, slotCountOf } from '../../model/network.ts';
import type { CountRule, GroupRule } from '../../model/rule.ts';
import { isIn, tasksIn } from '../../model/task-range.ts';
import type { ConfinedTasks } from './capacity.ts';

const pointer = '/constraints';

export function proveByCounting(context: ProofContext): Fault | null {
  const spanOf = leastSpans(context);
  return (
    firstOf(context.rules, (rule) => {
      if (rule.kind === 'count') return proveByCap(context, rule, tasksIn(rule.tasks)) ?? proveByFloor(context, rule);
      return rule.kind === 'apart' ? proveByApart(context, rule, spanOf) : null;
    }) ?? proveByWorkers(context)
  );
}

/** A cap on the whole job, held against the tasks that cannot leave a few nodes. */
export function proveByCapInPen(context: ProofContext, pen: ConfinedTasks): Fault | null {
  return firstOf(context.rules, (rule) => {
    if (rule.kind !== 'count' || rule.max >= pen.tasks.length || rule.tasks.count <= rule.max) return null;
    const penned = pen.tasks.filter((task) => isIn(rule.tasks, task));
    return penned.length > rule.max ? proveByCap(context, rule, penned) : null;
  });
}

function proveByCap(context: ProofContext, { level, max }: CountRule, tasks: readonly number[]): Fault | null {
  const blocks = usableBlocks(context, tasks, level);
  if (tasks.length <= max * blocks || tasks.length === 0) return null;
  const detail = `${counted(tasks.length, 'task')}, at most ${max} to a ${level}, need ${Math.ceil(tasks.length / max)} ${level}s, but can have only ${blocks}.`;
  return { pointer, detail };
}

function proveByFloor(context: ProofContext, { tasks, level, atLeast }: CountRule): Fault | null {
  if (atLeast === 0) return null;
  const most = Math.min(tasks.count, usableBlocks(context, tasksIn(tasks), level));
  const detail = `${counted(tasks.count, 'task')} can be on ${counted(most, level)} at most, ${atLeast - most} short of ${atLeast}.`;
  return atLeast > most ? { pointer, detail } : null;
}

type SpanOf = (component: TaskRange, level: Level) => number;

/** The fewest blocks of a level that the caps and floors leave a component. So many racks are as many nodes, and workers. */
function leastSpans({ model, rules }: ProofContext): SpanOf {
  const counts = rules.filter((rule): rule is CountRule => rule.kind === 'count' && rule.tasks.count > 0);
  const byFirst = new Map(groupedBy(counts, ({ tasks }) => tasks.first).map((same) => [same[0].tasks.first, same]));
  const ofJob = (byFirst.get(0) ?? []).filter(({ tasks }) => tasks.count === model.tasks.count);
  const tightest = ofJob.sort((a, b) => a.max - b.max).slice(0, 1);
  return ({ first, count }, level) =>
    [...tightest, ...(byFirst.get(first) ?? [])]
      .filter((rule) => LEVEL_INDEX[rule.level] >= LEVEL_INDEX[level] && rule.tasks.count >= count)
      .reduce(
        (most, { tasks, max, atLeast }) => Math.max(most, Math.ceil(count / max), tasks.count === count ? atLeast : 0),
        Math.min(1, count),
      );
}

function proveByApart(context: ProofContext, { groups, level }: GroupRule, spanOf: SpanOf): Fault | null {
  const tasksOf = groups.filter(({ count }) => count > 0).map(tasksIn);
  const blocks = usableBlocks(context, tasksOf.flat(), level);
  if (tasksOf.length > blocks)
    return {
      pointer,
      detail: `${tasksOf.length} components each need a ${level} of their own, but can have only ${blocks}.`,
    };
  const needed = sum(groups, (group) => (group.count > 0 ? spanOf(group, level) : 0));
  if (needed > blocks)
    return {
      pointer,
      detail: `Kept apart and spread as they must be, the components need ${needed} ${level}s, but can have only ${blocks}.`,
    };
  const { ids } = context.model.tasks;
  const owners = new Map<number, { group: number; task: number }>();
  for (const [group, tasks] of tasksOf.entries())
    for (const task of tasks) {
      const block = onlyBlock(context, task, level);
      if (block === null) continue;
      const owner = owners.get(block) ?? { group, task };
      owners.set(block, owner);
      if (owner.group !== group)
        return {
          pointer,
          detail: `Tasks ${quote(ids[owner.task])} and ${quote(ids[task])} must be apart, but can each run in only one ${level}, the same.`,
        };
    }
  return null;
}

/** Tasks whose ranges do not meet each need a worker. */
function proveByWorkers({ model, domains }: ProofContext): Fault | null {
  const taskOf = new Map<number, number>();
  domains.indexOf.forEach((range, task) => void (taskOf.has(range) || taskOf.set(range, task)));
  const width = (task: number): number => (domains.of(task).slot === null ? domains.of(task).size : 0);
  const taken = new Uint8Array(model.nodes.count);
  const apart = [...taskOf.values()]
    .sort((a, b) => width(a) - width(b))
    .filter((task) => {
      const { nodes, slot } = domains.of(task);
      if (slot === null && nodes.some((allowed, node) => allowed && taken[node])) return false;
      for (let node = 0; node < nodes.length; node++) taken[node] |= nodes[node];
      return true;
    });
  if (apart.length <= model.workerCount) return null;
  const detail = `Tasks ${listed(apart.map((task) => model.tasks.ids[task]))} can share no worker, so they need ${apart.length}, ${apart.length - model.workerCount} more than the job may have.`;
  return { pointer: '/topology/workers', detail };
}

/** The most blocks that the tasks could be in at once. */
function usableBlocks({ model, domains }: ProofContext, tasks: readonly number[], level: Level): number {
  const open = new Uint8Array(model.nodes.count);
  const pinned = new Set<number>();
  for (const { nodes, slot } of new Set(tasks.map((task) => domains.of(task)))) {
    if (slot !== null && level === 'worker') pinned.add(slot);
    else for (let node = 0; node < nodes.length; node++) open[node] |= nodes[node];
  }
  const racks = new Set<number>();
  const usable = { worker: [...pinned].filter((slot) => !open[model.slots.node[slot]]).length, node: 0, rack: 0 };
  for (let node = 0; node < open.length; node++) {
    if (!open[node]) continue;
    usable.worker += slotCountOf(model, node);
    usable.node++;
    usable.rack = racks.add(model.nodes.rack[node]).size;
  }
  return Math.min(usable[level], model.workerCount);
}

function onlyBlock({ model, domains, blocks }: ProofContext, task: number, level: Level): number | null {
  const { nodes, slot, size } = domains.of(task);
  if (size !== 1) return null;
  const node = nodes.indexOf(1);
  if (slot === null && level === 'worker' && slotCountOf(model, node) > 1) return null;
  return blocks[level].of[slot ?? model.nodes.firstSlot[node]];
}
