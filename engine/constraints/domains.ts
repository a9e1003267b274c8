import type { Model } from '../model/model.ts';
import type { AllowRule, Rule } from '../model/rule.ts';

/** A task's domain: where the hard `allow` rules let it run. */
export interface Domain {
  /** By node: 1 where it may run. */
  readonly nodes: Uint8Array;
  /** The one slot that it may use. */
  readonly slot: number | null;
  /** How many nodes with a free slot that leaves. */
  readonly size: number;
}

export const isHardAllow = (rule: Rule): rule is AllowRule & { soft: false } => rule.kind === 'allow' && !rule.soft;

/** The hard `allow` rules, folded into one domain for each task. Tasks with the same domain share it. */
export class Domains {
  readonly distinct: Domain[] = [];
  /** By task: an index into `distinct`. */
  readonly indexOf: Int32Array;
  private readonly model: Model;
  private readonly byHash = new Map<number, number[]>();

  constructor(model: Model) {
    this.model = model;
    this.indexOf = new Int32Array(model.tasks.count);
    const rules = model.rules.filter(isHardAllow);
    const coversAll = (rule: AllowRule): boolean => rule.tasks.count === model.tasks.count && rule.slot === null;
    const common = new Uint8Array(model.nodes.count).fill(1);
    for (const rule of rules.filter(coversAll))
      for (let node = 0; node < common.length; node++) common[node] &= rule.nodes[node];
    this.intern(common, null);
    for (const rule of rules) if (!coversAll(rule)) this.narrow(rule);
  }

  of(task: number): Domain {
    return this.distinct[this.indexOf[task]];
  }

  allows(task: number, slot: number): boolean {
    const domain = this.of(task);
    return domain.nodes[this.model.slots.node[slot]] === 1 && (domain.slot === null || domain.slot === slot);
  }

  private narrow(rule: AllowRule): void {
    const narrowed = new Map<number, number>();
    for (let task = rule.tasks.first; task < rule.tasks.first + rule.tasks.count; task++) {
      const index = narrowed.get(this.indexOf[task]) ?? this.intersect(this.of(task), rule);
      narrowed.set(this.indexOf[task], index);
      this.indexOf[task] = index;
    }
  }

  private intersect(domain: Domain, rule: AllowRule): number {
    const nodes = new Uint8Array(domain.nodes.length);
    const slotsClash = domain.slot !== null && rule.slot !== null && domain.slot !== rule.slot;
    if (!slotsClash)
      for (let node = 0; node < nodes.length; node++) nodes[node] = domain.nodes[node] & rule.nodes[node];
    return this.intern(nodes, domain.slot ?? rule.slot);
  }

  private intern(nodes: Uint8Array, slot: number | null): number {
    const { firstSlot } = this.model.nodes;
    let hash = slot ?? -1;
    let size = 0;
    for (let node = 0; node < nodes.length; node++) {
      if (firstSlot[node + 1] === firstSlot[node]) nodes[node] = 0;
      if (nodes[node] === 0) continue;
      hash = (Math.imul(hash, 0x01000193) + node + 1) | 0;
      size++;
    }
    const alike = this.byHash.get(hash) ?? [];
    const isSame = (other: Domain): boolean =>
      other.slot === slot && other.nodes.every((on, node) => on === nodes[node]);
    const known = alike.find((index) => isSame(this.distinct[index]));
    if (known !== undefined) return known;
    this.byHash.set(hash, [...alike, this.distinct.length]);
    return this.distinct.push({ nodes, slot, size }) - 1;
  }
}
