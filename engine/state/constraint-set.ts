import { Domains } from '../constraints/domains.ts';
import type { Watch } from '../constraints/kind.ts';
import { FailoverGauge } from '../constraints/kinds/failover.ts';
import { LinkGauge } from '../constraints/kinds/link.ts';
import { isHardAllow, watchOf } from '../constraints/kinds/registry.ts';
import { type Model, NOWHERE } from '../model/model.ts';
import { blocksOf } from '../model/network.ts';
import type { LinkRule, Rule } from '../model/rule.ts';
import { listsByTask } from '../model/task-range.ts';
import type { RuleKeeper } from '../solver/problem/input.ts';
import { SkewTracker } from './skew.ts';
import { taskClassesOf } from './task-classes.ts';

/** Null when there is nothing to keep. */
export function keeperOf(model: Model): ConstraintSet | null {
  const hasSticky = model.snapshots.some(({ flows }) => flows.some((flow) => flow.routing === 'sticky'));
  return model.rules.length > 0 || hasSticky ? new ConstraintSet(model) : null;
}

export class ConstraintSet implements RuleKeeper {
  readonly kinds: Int32Array;
  private readonly slotOf: Int32Array;
  private readonly domains: Domains;
  private readonly watches = new Map<Rule, Watch>();
  private readonly watchesOf: (readonly Watch[])[];
  private readonly skews: SkewTracker;
  private readonly links: LinkGauge | null;
  private readonly failover: FailoverGauge | null;
  private readonly failoverRules: readonly Rule[];
  private readonly softFailovers: number;
  private watchedHard = 0;
  private watchedSoft = 0;
  private watchedBroken = 0;

  constructor(model: Model) {
    const blocks = blocksOf(model);
    const slotOf = new Int32Array(model.tasks.count).fill(NOWHERE);
    this.slotOf = slotOf;
    this.domains = new Domains(model);
    this.kinds = taskClassesOf(model, this.domains);

    for (const rule of model.rules) {
      const watch = isHardAllow(rule) ? null : watchOf(rule, model, blocks);
      if (!watch) continue;
      this.watches.set(rule, watch);
      this.note(watch, 0);
    }
    this.watchesOf = listsByTask(slotOf.length, [...this.watches.values()], (watch) => watch.ranges);

    this.skews = new SkewTracker(model, blocks);
    const linkRules = model.rules.filter((rule): rule is LinkRule => rule.kind === 'link');
    this.links = linkRules.length > 0 ? new LinkGauge(model, linkRules, blocks, slotOf) : null;
    this.failoverRules = model.rules.filter((rule) => rule.kind === 'failover');
    this.softFailovers = this.failoverRules.filter((rule) => rule.soft).length;
    this.failover = this.failoverRules.length > 0 ? new FailoverGauge(model, this.domains, slotOf) : null;
  }

  allows(task: number, slot: number): boolean {
    return this.domains.allows(task, slot);
  }

  place(task: number, slot: number): void {
    const from = this.slotOf[task];
    if (from === slot) return;
    this.slotOf[task] = slot;
    if (from !== NOWHERE && !this.domains.allows(task, from)) this.watchedHard--;
    if (slot !== NOWHERE && !this.domains.allows(task, slot)) this.watchedHard++;
    for (const watch of this.watchesOf[task]) {
      const before = watch.excess;
      if (from !== NOWHERE) watch.count(task, from, -1);
      if (slot !== NOWHERE) watch.count(task, slot, 1);
      if (watch.excess !== before) this.note(watch, before);
    }
    this.skews.move(task, from, slot);
    this.links?.move(task, from, slot);
    this.failover?.move(from, slot);
  }

  placeAll(slotOf: Int32Array): this {
    for (let task = 0; task < slotOf.length; task++) this.place(task, slotOf[task]);
    return this;
  }

  get hardExcess(): number {
    const stranded = this.failoverRules.length > this.softFailovers ? this.stranded() : 0;
    return this.watchedHard + (this.links?.excess(false) ?? 0) + stranded;
  }

  get softExcess(): number {
    return this.watchedSoft + (this.links?.excess(true) ?? 0) + (this.softFailovers > 0 ? this.stranded() : 0);
  }

  get softBroken(): number {
    const failovers = this.softFailovers > 0 && this.stranded() > 0 ? this.softFailovers : 0;
    return this.watchedBroken + (this.links?.softBroken() ?? 0) + failovers;
  }

  get skewExcess(): number {
    return this.skews.excess();
  }

  /** The rules that the placement breaks, apart from hard `allow` rules, which no search ever tries to. */
  broken(): Rule[] {
    const watched = [...this.watches].filter(([, watch]) => watch.excess > 0).map(([rule]) => rule);
    return [...watched, ...(this.links?.broken() ?? []), ...(this.stranded() > 0 ? this.failoverRules : [])];
  }

  private stranded(): number {
    return this.failover?.excess() ?? 0;
  }

  private note(watch: Watch, before: number): void {
    if (!watch.soft) {
      this.watchedHard += watch.excess - before;
      return;
    }
    this.watchedSoft += watch.excess - before;
    this.watchedBroken += Math.sign(watch.excess) - Math.sign(before);
  }
}
