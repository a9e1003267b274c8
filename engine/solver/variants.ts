import { kindOf } from '../constraints/kinds/registry.ts';
import type { UsableNodes } from '../constraints/usable-nodes.ts';
import { linkLimitsOf } from '../measure/links.ts';
import { cpuLimitOf } from '../measure/overload.ts';
import { DEFAULT_IMBALANCE, type Model, NOWHERE, type Resource, type Settings } from '../model/model.ts';
import { byLevel } from '../model/network.ts';
import type { Rule } from '../model/rule.ts';

// Relaxed and tightened forms of a model. A search may run on one, but its result is always scored on the original.

export const withSettings = (model: Model, changed: Partial<Settings>): Model => ({
  ...model,
  settings: { ...model.settings, ...changed },
});

/** The phases know only the goal `traffic`, so the other goals search such variants. */
export const forTraffic = (model: Model, changed: Partial<Settings> = {}): Model =>
  model.settings.goal === 'traffic'
    ? withSettings(model, changed)
    : withSettings(model, {
        goal: 'traffic',
        placement: model.settings.placement === 'pack' ? 'pack' : 'spread',
        imbalance: model.settings.imbalance ?? DEFAULT_IMBALANCE,
        ...changed,
      });

/** With cost counting each message as `weigh` says from its bytes, which are 0 when not given. */
export function withMessageWeights(model: Model, weigh: (bytes: number) => number): Model {
  const snapshots = model.snapshots.map(({ pairs, flows, ...snapshot }) => ({
    ...snapshot,
    pairs: { ...pairs, weight: pairs.rate.map((rate, pair) => rate * weigh(pairs.bytes[pair] || 0)) },
    flows: flows.map((flow) => ({ ...flow, weight: flow.rate * weigh(flow.bytes || 0) })),
  }));
  return { ...model, snapshots };
}

/** As if nothing ran yet. */
export const withoutBudgets = (model: Model): Model => ({
  ...withSettings(model, { maxMoves: Infinity, maxRestarts: Infinity }),
  current: null,
});

/** The hard limits alone, for asking only whether any placement exists. */
export const withoutPreferences = (model: Model): Model => ({
  ...withSettings(model, { placement: 'spread', effort: 'fast', imbalance: null, maxSkew: Infinity }),
  levelCosts: byLevel(() => 0),
  rules: model.rules.filter((rule) => !rule.soft),
  snapshots: model.snapshots.map((snapshot) => ({ ...snapshot, cpu: null })),
});

/** With every rule hard, apart from those that are conceded. */
export function withRulesHard(model: Model, conceded: readonly Rule[] = []): Model {
  const stillSoft = new Set(conceded);
  return { ...model, rules: model.rules.map((rule) => ({ ...rule, soft: stillSoft.has(rule) })) };
}

/**
 * With observed CPU as a resource, of which a node has `stretch` times what `maxUtilisation` allows. A task
 * that is over the limit on any node counts as just filling the largest.
 */
export function withUtilisationCap(model: Model, usable: UsableNodes, stretch = 1): Model {
  const capacity = model.nodes.cores.map((_, node) => cpuLimitOf(model, node) * stretch);
  const largest = usable.nodes.reduce((most, node) => Math.max(most, capacity[node]), 0);
  const observed = model.snapshots.flatMap(({ cpu }): Resource[] =>
    cpu ? [{ name: 'observed cpu', demand: cpu.map((cores) => Math.min(cores, largest)), capacity }] : [],
  );
  return { ...model, resources: [...model.resources, ...observed] };
}

/** A rule has one cap for both directions, so this is the lower limit. Infinity for a link that cannot be overloaded. */
export function linkCapOf(model: Model, node: number): number {
  const limits = linkLimitsOf(model, node);
  return limits ? Math.min(limits.sent, limits.received) : Infinity;
}

/** With a `maxLink` rule that gives each link `stretch` times what `maxUtilisation` allows. */
export function withLinkCap(model: Model, stretch: number, soft: boolean): Model {
  const mbps = new Map<number, number>();
  for (let node = 0; node < model.nodes.count; node++) {
    const cap = linkCapOf(model, node);
    if (cap < Infinity) mbps.set(node, stretch * cap);
  }
  return { ...model, rules: [...model.rules, { kind: 'link', type: 'maxLink', index: -1, label: '', soft, mbps }] };
}

/** With a hard rule that keeps every task to these nodes. */
export function confinedTo(model: Model, chosen: Iterable<number>): Model {
  const nodes = new Uint8Array(model.nodes.count);
  for (const node of chosen) nodes[node] = 1;
  const tasks = { first: 0, count: model.tasks.count };
  const rule: Rule = { kind: 'allow', type: 'require', index: -1, label: '', soft: false, tasks, nodes, slot: null };
  return { ...model, rules: [...model.rules, rule] };
}

/** With this placement as `current`, so that the packer moves its tasks only to make room. */
export const startingFrom = (model: Model, slotOf: Int32Array): Model => ({
  ...model,
  current: {
    slotOf,
    forced: Uint8Array.from(slotOf, (slot) => Number(slot === NOWHERE)),
    restartsAnyway: new Uint8Array(model.slots.count),
    entries: [],
    gone: [],
  },
});

/** Without the rules that no placement within the capacities can break. */
export function withoutRedundantRules(model: Model): Model {
  const rules = model.rules.filter((rule) => kindOf(rule).canBind(rule, model));
  return rules.length < model.rules.length ? { ...model, rules } : model;
}
