import type { Model } from '../model/model.ts';
import { slotCountOf } from '../model/network.ts';

/** Tells which slots and nodes could trade places without changing any plan's rank. */
export class Symmetry {
  /** The slots that `current` or a pin singles out. */
  readonly special: ReadonlySet<number>;
  private readonly model: Model;
  private readonly kinds = new Map<string, number>();
  private readonly kindOfNode = new Map<number, number>();

  constructor(model: Model) {
    const pinned = model.rules.flatMap((rule) => (rule.kind === 'allow' ? (rule.slot ?? []) : []));
    this.model = model;
    this.special = new Set([...pinned, ...(model.current?.slotOf ?? [])]);
  }

  /** Equal for nodes that are alike but for their slots and racks. */
  classOf(node: number): number {
    const known = this.kindOfNode.get(node);
    if (known !== undefined) return known;
    const { nodes, resources, rules, settings } = this.model;
    const traits = [
      nodes.cores[node],
      settings.placement === 'pack' ? nodes.busy[node] : 0,
      ...resources.map(({ capacity }) => capacity[node]),
    ];
    for (const rule of rules) {
      if (rule.kind === 'allow') traits.push(rule.nodes[node]);
      if (rule.kind === 'link') traits.push(rule.mbps[node]);
      // Failover fills the nodes in their order.
      if (rule.kind === 'failover' && resources.length > 0) traits.push(node);
    }
    const kind = this.kinds.get(traits.join()) ?? this.kinds.size;
    this.kinds.set(traits.join(), kind);
    this.kindOfNode.set(node, kind);
    return kind;
  }

  slotsOf(node: number): { special: number[]; plain: number[] } {
    const first = this.model.nodes.firstSlot[node];
    const slots = Array.from({ length: slotCountOf(this.model, node) }, (_, offset) => first + offset);
    return {
      special: slots.filter((slot) => this.special.has(slot)),
      plain: slots.filter((slot) => !this.special.has(slot)).slice(0, this.model.workerCount),
    };
  }
}
