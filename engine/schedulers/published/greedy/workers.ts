import { sum } from 'd3-array';
import { descending, interleave } from '../../../lib/collections.ts';
import type { Model } from '../../../model/model.ts';
import { nodesWithSlots, slotCountOf, slotsOf } from '../../../model/network.ts';
import type { AllowRule } from '../../../model/rule.ts';

/** Storm's order: one slot of each node in turn, the node with most free slots first, and ties by node id. */
export function evenSlots(model: Model): number[] {
  const { ids } = model.nodes;
  const byId = nodesWithSlots(model).sort((a, b) => (ids[a] < ids[b] ? -1 : 1));
  return slotsInTurn(
    model,
    descending(byId, (node) => slotCountOf(model, node)),
  );
}

export const slotsInTurn = (model: Model, nodes: readonly number[]): number[] =>
  interleave(nodes.map((node) => slotsOf(model, node)));

export const slotsByNode = (model: Model, nodes: readonly number[]): number[] =>
  nodes.flatMap((node) => slotsOf(model, node));

/** The first W of the slots, in their order, except that each pin or label rule is given a slot that it allows. */
export function chooseWorkers(model: Model, preferred: readonly number[]): number[] {
  if (preferred.length <= model.workerCount) return [...preferred];
  const chosen = new Set(slotsForRules(model, preferred).slice(0, model.workerCount));
  for (const slot of preferred) if (chosen.size < model.workerCount) chosen.add(slot);
  return preferred.filter((slot) => chosen.has(slot));
}

/** A few of the slots, among which each pin or label rule finds one that it allows. Those for hard rules come first. */
export function slotsForRules(model: Model, preferred: readonly number[]): number[] {
  const rules = model.rules.filter((rule): rule is AllowRule => rule.kind === 'allow' && rule.tasks.count > 0);
  const narrowestFirst = descending(rules, (rule) => (rule.slot === null ? -sum(rule.nodes) : 0));
  const needed: number[] = [];
  for (const rule of descending(narrowestFirst, ({ soft }) => (soft ? 0 : 1))) {
    const isAllowed = (slot: number): boolean => allows(model, rule, slot);
    const slot = needed.some(isAllowed) ? undefined : preferred.find(isAllowed);
    if (slot !== undefined) needed.push(slot);
  }
  return needed;
}

export const allows = (model: Model, rule: AllowRule, slot: number): boolean =>
  rule.nodes[model.slots.node[slot]] === 1 && (rule.slot === null || rule.slot === slot);

/** ⌈E/W⌉: the fewest tasks to a worker with which W workers hold them all. */
export const tasksPerWorker = (model: Model): number => Math.ceil(model.tasks.count / Math.max(1, model.workerCount));

/** How many of the nodes, taken in their order, it takes to have W slots. */
export function nodesNeeded(model: Model, nodes: readonly number[]): number {
  let count = 0;
  for (let slots = 0; slots < model.workerCount; count++) slots += slotCountOf(model, nodes[count]);
  return count;
}
