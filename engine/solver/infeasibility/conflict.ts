import { range } from 'd3-array';
import type { Fault } from '../../../schemas/refusal.ts';
import type { Prover } from '../../constraints/proof.ts';
import type { Model } from '../../model/model.ts';
import { slotCountOf } from '../../model/network.ts';
import type { Drain, Rule } from '../../model/rule.ts';

/** The tasks, nodes and rules that the proofs may read, in all, while a conflict is narrowed. */
const WORK = 2e6;
export const MOST_NAMED = 50;

type Named = Pick<Rule, 'index' | 'label'>;

/** The proof, then each rule that it needs. Without any one of them, the proof no longer holds. */
export function conflictOf(model: Model, prove: Prover, proof: Fault): Fault[] {
  const hard = model.rules.filter((rule) => !rule.soft);
  const tries = Math.max(40, WORK / (model.tasks.count + model.nodes.count + hard.length));
  const rules = fewest(hard, tries, (some) => prove({ ...model, rules: some }) !== null);
  const narrowed = { ...model, rules };
  const drains = fewest(model.drains, tries, (some) => prove(withOnlyDrains(narrowed, some)) !== null);
  const named = [...rules, ...drains].sort((a, b) => a.index - b.index);
  return faultsOf((rules.length < hard.length && prove(narrowed)) || proof, named);
}

function faultsOf(proof: Fault, named: readonly Named[]): Fault[] {
  if (named.length === 0) return [proof];
  const shown = named.slice(0, 4).map(({ label }) => label);
  const rest = named.length > shown.length ? `; and ${named.length - shown.length} more` : '';
  const headline = `${named.length === 1 ? 'This rule cannot hold' : 'These rules clash'}: ${shown.join('; ')}${rest}.`;
  const faults = named.slice(0, MOST_NAMED).map(({ index, label }, position) => ({
    pointer: `/constraints/${index}`,
    detail:
      position === 0
        ? `${headline} ${proof.detail} Drop ${named.length === 1 ? 'the' : 'a'} rule, or mark it \`soft\`.`
        : `Part of the conflict: ${label}.`,
  }));
  return proof.pointer === '/constraints' ? faults : [...faults, proof];
}

/** Junker's QuickXplain: a subset for which the test passes and from which nothing can go, while the tries last. */
function fewest<Item>(items: readonly Item[], tries: number, test: (some: Item[]) => boolean): Item[] {
  let left = tries;
  const narrow = (kept: Item[], keptGrew: boolean, candidates: readonly Item[]): Item[] => {
    if (candidates.length === 0 || (keptGrew && left-- > 0 && test(kept))) return [];
    if (candidates.length === 1) return [...candidates];
    const first = candidates.slice(0, candidates.length >> 1);
    const ofSecond = narrow([...kept, ...first], true, candidates.slice(first.length));
    return [...narrow([...kept, ...ofSecond], ofSecond.length > 0, first), ...ofSecond];
  };
  return narrow([], true, items);
}

/** The model with the slots back that the other drains took. */
function withOnlyDrains(model: Model, drains: readonly Drain[]): Model {
  const { nodes, slots, tasks } = model;
  const all = range(nodes.count);
  const counts = all.map((node) => slotCountOf(model, node));
  for (const drain of model.drains) counts[drain.node] = Math.max(counts[drain.node], drain.slots);
  for (const drain of drains) counts[drain.node] = 0;
  const firstSlot = new Int32Array(nodes.count + 1);
  for (const node of all) firstSlot[node + 1] = firstSlot[node] + counts[node];
  const count = firstSlot[nodes.count];
  const node = new Int32Array(count);
  for (const each of all) node.fill(each, firstSlot[each], firstSlot[each + 1]);
  const renumber = (slot: number): number => slot + firstSlot[slots.node[slot]] - nodes.firstSlot[slots.node[slot]];
  return {
    ...model,
    nodes: { ...nodes, firstSlot },
    slots: { count, node, number: node.map((own, slot) => slot - firstSlot[own]) },
    workerCount: model.workerCount === slots.count ? Math.min(count, tasks.count) : model.workerCount,
    rules: model.rules.map((rule) =>
      rule.kind === 'allow' && rule.slot !== null ? { ...rule, slot: renumber(rule.slot) } : rule,
    ),
  };
}
