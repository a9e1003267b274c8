import { largestOf } from '../lib/collections.ts';
import { exceeds } from '../lib/tolerance.ts';
import { linkLimitsOf } from '../measure/links.ts';
import { cpuLimitOf } from '../measure/overload.ts';
import { sumByNode, sumBySlot } from '../measure/traffic.ts';
import type { Model, Placement } from '../model/model.ts';
import { ORDER, type TermName } from '../objective/order.ts';

/** " within A and B": the limits that come before the term in the order of preference and may bind here. Empty if none. */
export function withinWhatOutranks(term: TermName, model: Model, placement: Placement): string {
  const { settings, rules } = model;
  const limits: [TermName, string, boolean][] = [
    ['hardExcess', '`maxMoves`', settings.maxMoves < Infinity],
    ['hardExcess', '`maxRestarts`', settings.maxRestarts < Infinity],
    ['hardExcess', 'the hard constraints', rules.some(({ soft }) => !soft)],
    ['hardExcess', 'the reserved resources', isShortOfRoom(model, placement)],
    ['overload', '`maxUtilisation`', isNearOverload(model, placement)],
    ['packedNodes', 'the fewest nodes', settings.placement === 'pack'],
    ['balanceExcess', 'the balance limit', settings.imbalance !== null],
  ];
  const binding = limits.filter(([own, , binds]) => binds && ORDER.indexOf(own) < ORDER.indexOf(term));
  return binding.length > 0 ? ` within ${binding.map(([, words]) => words).join(' and ')}` : '';
}

/** Whether reservations leave some worker no room for the largest task. */
function isShortOfRoom(model: Model, { slotOf, workers }: Placement): boolean {
  const { memoryMb } = model.tasks;
  if (exceeds(largestOf(sumBySlot(model, slotOf, memoryMb)) + largestOf(memoryMb), model.workerMemoryMb)) return true;
  const nodes = Array.from(workers, (slot) => model.slots.node[slot]);
  return model.resources.some(({ demand, capacity }) => {
    const [used, more] = [sumByNode(model, slotOf, demand), largestOf(demand)];
    return nodes.some((node) => exceeds(used[node] + more, capacity[node]));
  });
}

/** Whether some worker's node has no CPU to spare for the busiest task, or a link that the job could fill. */
function isNearOverload(model: Model, { slotOf, workers }: Placement): boolean {
  const nodes = Array.from(workers, (slot) => model.slots.node[slot]);
  if (nodes.some((node) => linkLimitsOf(model, node))) return true;
  return model.snapshots.some(({ cpu }) => {
    if (!cpu) return false;
    const [used, more] = [sumByNode(model, slotOf, cpu), largestOf(cpu)];
    return nodes.some((node) => exceeds(used[node] + more, cpuLimitOf(model, node)));
  });
}
