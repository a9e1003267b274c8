import { min } from 'd3-array';
import { exceeds } from '../../lib/tolerance.ts';
import { totalMbpsOf } from '../../measure/links.ts';
import type { Model } from '../../model/model.ts';
import { blocksOf } from '../../model/network.ts';
import type { LinkRule } from '../../model/rule.ts';
import type { ConstraintKind, PlacementTracker } from '../kind.ts';
import { LinkUse } from './link-use.ts';

/** `maxLink`: caps on what each node sends and receives. */
export const link: ConstraintKind<LinkRule> = {
  scope: () => [],
  level: () => 'node',
  restrict: (rule) => rule,
  nodeTrait: (rule, node) => rule.mbps.get(node) ?? Infinity,
  canBind: ({ mbps }, { snapshots }) =>
    snapshots.some((traffic) => totalMbpsOf(traffic) > (min(mbps.values()) ?? Infinity)),
  disprove: () => null,
  leastMoves: () => 0,
  leastBlocks: () => 0,
  tracking: { by: 'placement', create: (rules, model, slotOf) => new LinkTracker(rules, model, slotOf) },
  forbiddenSets(rule, { level, node, linkUse }) {
    const mbps = rule.mbps.get(node);
    if (level !== 'node' || mbps === undefined) return null;
    const used = linkUse();
    return (set) => exceeds(used[set], mbps);
  },
};

/** How far the links are over the caps of all the hard rules, or all the soft ones. */
interface Overuse {
  /** Counted apart from the amount, so that rounding cannot leave a trace once every link is within its cap. */
  links: number;
  rules: number;
  amount: number;
}

interface Cap {
  readonly rule: LinkRule;
  linksOver: number;
}

/** Follows every `maxLink` rule of a model, from one count of the links' use for each snapshot. */
class LinkTracker implements PlacementTracker {
  private readonly hard: Overuse = { links: 0, rules: 0, amount: 0 };
  private readonly soft: Overuse = { links: 0, rules: 0, amount: 0 };
  private readonly caps: readonly Cap[];
  /** By node. */
  private readonly capsOf: readonly Cap[][];
  private readonly uses: readonly LinkUse[];
  private readonly tasksPerNode: number;

  constructor(rules: readonly LinkRule[], model: Model, slotOf: Int32Array) {
    const blocks = blocksOf(model);
    this.caps = rules.map((rule) => ({ rule, linksOver: 0 }));
    this.capsOf = model.nodes.ids.map(() => []);
    for (const cap of this.caps) for (const node of cap.rule.mbps.keys()) this.capsOf[node].push(cap);
    this.tasksPerNode = Math.max(1, model.tasks.count / model.nodes.count);
    this.uses = model.snapshots.map((traffic) => {
      const sent = new Float64Array(model.nodes.count);
      const received = new Float64Array(model.nodes.count);
      return new LinkUse(model, blocks, slotOf, traffic, (node, moreSent, moreReceived) => {
        this.change(sent, node, moreSent);
        this.change(received, node, moreReceived);
      });
    });
  }

  move(task: number, from: number, to: number): void {
    for (const use of this.uses) use.move(task, from, to);
  }

  excess(soft: boolean): number {
    this.flush();
    const { links, amount } = soft ? this.soft : this.hard;
    // The floor keeps a link that is barely over from looking like one that is within its cap.
    return 0.1 * links + this.tasksPerNode * Math.max(0, amount);
  }

  softBroken(): number {
    this.flush();
    return this.soft.rules;
  }

  broken(): LinkRule[] {
    this.flush();
    return this.caps.filter(({ linksOver }) => linksOver > 0).map(({ rule }) => rule);
  }

  private flush(): void {
    for (const use of this.uses) use.flush();
  }

  private change(used: Float64Array, node: number, more: number): void {
    const before = used[node];
    used[node] += more;
    for (const cap of this.capsOf[node]) {
      this.tally(cap, node, before, -1);
      this.tally(cap, node, used[node], 1);
    }
  }

  private tally(cap: Cap, node: number, used: number, sign: number): void {
    const mbps = cap.rule.mbps.get(node) ?? Infinity;
    if (!exceeds(used, mbps)) return;
    const overuse = cap.rule.soft ? this.soft : this.hard;
    overuse.rules += Math.sign(cap.linksOver + sign) - Math.sign(cap.linksOver);
    cap.linksOver += sign;
    overuse.links += sign;
    // Less than 1 for each link, so that a cap far below the use cannot drown every other rule.
    overuse.amount = overuse.links === 0 ? 0 : overuse.amount + sign * (1 - mbps / used);
  }
}
