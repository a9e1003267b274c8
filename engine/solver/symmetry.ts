import { sum } from 'd3-array';
import { kindOf } from '../constraints/kinds/registry.ts';
import { groupedBy } from '../lib/collections.ts';
import type { WorkerHierarchy } from '../model/hierarchy.ts';
import type { Model } from '../model/model.ts';
import { LEVEL_COUNT, NODE, slotsOf, WORKER } from '../model/network.ts';
import { ORDER, TERMS } from '../objective/order.ts';

// Which nodes are interchangeable is decided here alone. A missed difference makes the exact search "prove" a wrong
// optimum, so every objective term and every constraint kind must say what it sees in a node.

const PLACEMENT_TERMS = ORDER.map((name) => TERMS[name]).filter((term) => term.of === 'placement');

/** Numbers lists of traits, so that equal lists get equal numbers. */
function classifier(): (traits: readonly unknown[]) => number {
  const classes = new Map<string, number>();
  return (traits) => {
    const key = traits.join();
    return classes.get(key) ?? classes.set(key, classes.size).size - 1;
  };
}

/** The slots and nodes that could trade places without changing any placement's score. */
export class Symmetry {
  /** The slots that `current` or a pin singles out. */
  readonly special: ReadonlySet<number>;
  private readonly model: Model;
  private readonly classify = classifier();
  private readonly classOfNode: number[] = [];
  private readonly placementClassOfNode: number[] = [];
  /** By resource: what the whole job reserves. Capacities beyond that are all alike. */
  private readonly demands: readonly number[];
  /** By rule. */
  private readonly traitsOfFirstNode: readonly number[];

  constructor(model: Model) {
    const pinned = model.rules.flatMap((rule) => (rule.kind === 'allow' ? (rule.slot ?? []) : []));
    this.model = model;
    this.demands = model.resources.map(({ demand }) => sum(demand));
    this.traitsOfFirstNode = model.rules.map((rule) => kindOf(rule).nodeTrait(rule, 0, model));
    this.special = new Set([...pinned, ...(model.current?.slotOf ?? [])]);
  }

  /** Equal for nodes that are alike but for their slots and racks. */
  classOf(node: number): number {
    const { model } = this;
    this.classOfNode[node] ??= this.classify([
      this.placementClassOf(node),
      ...ORDER.map((name) => TERMS[name].nodeTrait(model, node)),
    ]);
    return this.classOfNode[node];
  }

  /** A coarser class, for when the workers are chosen: it leaves out the terms that this choice alone decides. */
  placementClassOf(node: number): number {
    const { model } = this;
    this.placementClassOfNode[node] ??= this.classify([
      model.settings.imbalance === null ? 0 : model.nodes.weight[node],
      ...model.resources.map(({ capacity }, at) => Math.min(capacity[node], this.demands[at])),
      ...PLACEMENT_TERMS.map((term) => term.nodeTrait(model, node)),
      ...this.ruleTraitsOf(node),
    ]);
    return this.placementClassOfNode[node];
  }

  /** Only the traits that differ from the first node's: with a rule for each node, all of them would fill the memory. */
  private ruleTraitsOf(node: number): number[] {
    const { model, traitsOfFirstNode } = this;
    const traits: number[] = [];
    for (let at = 0; at < model.rules.length; at++) {
      const trait = kindOf(model.rules[at]).nodeTrait(model.rules[at], node, model);
      if (trait !== traitsOfFirstNode[at]) traits.push(at, trait);
    }
    return traits;
  }

  /** A canonical form: equal for sets of workers on which placing the tasks is the same problem. */
  signatureOf(workers: Iterable<number>): string {
    const { nodes, slots } = this.model;
    const bag = (parts: readonly string[]): string => `(${parts.toSorted().join()})`;
    const ofNode = (own: readonly number[]): string =>
      this.placementClassOf(slots.node[own[0]]) + bag(own.map((slot) => (this.special.has(slot) ? `${slot}` : '-')));
    const ofRack = (own: readonly number[]): string => bag(groupedBy(own, (slot) => slots.node[slot]).map(ofNode));
    return bag(groupedBy(workers, (slot) => nodes.rack[slots.node[slot]]).map(ofRack));
  }

  slotsOf(node: number): { special: number[]; plain: number[] } {
    const slots = slotsOf(this.model, node);
    return {
      special: slots.filter((slot) => this.special.has(slot)),
      plain: slots.filter((slot) => !this.special.has(slot)).slice(0, this.model.workerCount),
    };
  }
}

/**
 * By block of chosen workers: a number that is equal for blocks that could trade their tasks at no change in cost or in
 * any limit. `limitsOf` gives the limits that bind. Rules and `current` are left out, since meeting them is the reason
 * to trade.
 */
export function blockClassesOf(
  model: Model,
  hierarchy: WorkerHierarchy,
  limitsOf: (block: number) => number[],
): Int32Array {
  const classify = classifier();
  const classes = new Int32Array(hierarchy.blocks);
  for (let level = 0; level < LEVEL_COUNT; level++)
    for (const block of hierarchy.blocksAt(level)) {
      const workers = hierarchy.workersIn[block];
      const node = model.slots.node[hierarchy.slots[workers[0]]];
      const traits = level === NODE ? PLACEMENT_TERMS.map((term) => term.nodeTrait(model, node)) : [];
      const parts = level === WORKER ? [] : workers.map((worker) => classes[hierarchy.blockAt(worker, level - 1)]);
      classes[block] = classify([level, limitsOf(block), traits, parts.sort((a, b) => a - b)]);
    }
  return classes;
}
