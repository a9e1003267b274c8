import type { Plan } from '../../schemas/plan.ts';
import { exceeds } from '../lib/tolerance.ts';
import { figure } from '../lib/words.ts';
import { sumByNode, sumBySlot } from '../measure/traffic.ts';
import { hardAllowsOf } from '../model/allowed.ts';
import { isBudgeted, type Model, NOWHERE, type Placement, type Resource } from '../model/model.ts';
import { nodesWithSlots } from '../model/network.ts';
import type { AllowRule } from '../model/rule.ts';

interface ReservedAmounts {
  readonly workers: Int32Array;
  /** By resource, then by node. */
  readonly reserved: readonly Float64Array[];
  /** By slot. */
  readonly memoryMb: Float64Array;
}

/** The tasks that a scheduler left out, each with the first thing that stands in its way. */
export function unplacedOf(model: Model, { slotOf, workers }: Placement): NonNullable<Plan['unplaced']> {
  const { tasks, resources } = model;
  const allowsOf = hardAllowsOf(model);
  const reserved = resources.map(({ demand }) => sumByNode(model, slotOf, demand));
  const usage = { workers, reserved, memoryMb: sumBySlot(model, slotOf, tasks.memoryMb) };
  let last: { component: number; allows: readonly AllowRule[]; reason: string } | undefined;
  return tasks.ids.flatMap((id, task) => {
    if (slotOf[task] !== NOWHERE) return [];
    const component = tasks.component[task];
    const allows = allowsOf(task);
    if (last?.component !== component || last.allows !== allows)
      last = { component, allows, reason: neverFits(model, task, allows) ?? noRoomLeft(model, task, allows, usage) };
    return { task: id, reason: last.reason };
  });
}

function neverFits(model: Model, task: number, allows: readonly AllowRule[]): string | null {
  const { slots, resources, tasks, workerMemoryMb } = model;
  if (slots.count === 0) return 'The cluster has no free slot.';
  if (exceeds(tasks.memoryMb[task], workerMemoryMb))
    return `It reserves ${figure(tasks.memoryMb[task])} MB, and a worker has ${figure(workerMemoryMb)}.`;
  const open = nodesWithSlots(model).filter((node) => allows.every((rule) => rule.nodes[node]));
  if (open.length === 0) return `Its constraints allow no free slot: ${allows.map(({ label }) => label).join('; ')}.`;
  const scarce = resources.find(({ demand, capacity }) => open.every((node) => exceeds(demand[task], capacity[node])));
  if (!scarce) return null;
  return `It reserves ${figure(scarce.demand[task])} of \`${scarce.name}\`, more than any node that it may use has.`;
}

function noRoomLeft(model: Model, task: number, allows: readonly AllowRule[], usage: ReservedAmounts): string {
  const { slots, resources, tasks, workerMemoryMb } = model;
  const open = usage.workers.filter((slot) =>
    allows.every((rule) => rule.nodes[slots.node[slot]] && (rule.slot ?? slot) === slot),
  );
  const lacking = (slot: number): Resource[] => {
    const node = slots.node[slot];
    return resources.filter(({ demand, capacity }, i) =>
      exceeds(usage.reserved[i][node] + demand[task], capacity[node]),
    );
  };
  if (open.length === 0) return 'None of the workers that the job may have is on a node that can take it.';
  const roomy = open.filter((slot) => lacking(slot).length === 0);
  if (roomy.length === 0) {
    const short = new Set([...open].flatMap((slot) => lacking(slot).map(({ name }) => `\`${name}\``)));
    return `No worker that it may use is on a node with enough ${[...short].join(' and ')} left.`;
  }
  if (roomy.every((slot) => exceeds(usage.memoryMb[slot] + tasks.memoryMb[task], workerMemoryMb)))
    return 'No worker that it may use has enough of `workerMemoryMb` left.';
  const others = model.rules.filter((rule) => !rule.soft && rule.kind !== 'allow').map(({ label }) => label);
  const limits = [
    isBudgeted(model.settings) && 'the budget for moves and restarts',
    others.length > 0 && `the constraints: ${others.slice(0, 3).join('; ')}`,
  ].filter(Boolean);
  if (limits.length === 0) return 'There is room for it, but the scheduler found no way to use it within the limits.';
  return `There is room for it, but none was found within ${limits.join(' and ')}.`;
}
