import { Domains } from '../constraints/domains.ts';
import type { PlacementTracker } from '../constraints/kind.ts';
import { byKind, kindOf } from '../constraints/kinds/registry.ts';
import { type Model, NOWHERE } from '../model/model.ts';
import type { Rule } from '../model/rule.ts';
import { SkewTracker } from './skew.ts';
import { groupsByTask, type TrackedGroup, type TrackedRule, trackRules } from './tracked-rules.ts';

/** Null when the model has no rule and no `sticky` flow. */
export function constraintSetOf(model: Model): ConstraintSet | null {
  const hasSticky = model.snapshots.some(({ flows }) => flows.some((flow) => flow.routing === 'sticky'));
  return model.rules.length > 0 || hasSticky ? new ConstraintSet(model) : null;
}

/** Follows a placement as it changes, and knows how far it is from the rules and `maxSkew`. Every task begins NOWHERE. */
export class ConstraintSet {
  readonly domains: Domains;
  private readonly slotOf: Int32Array;
  readonly counted: readonly TrackedRule[];
  private readonly groupsOf: (readonly TrackedGroup[])[];
  private readonly others: readonly PlacementTracker[];
  private readonly skew: SkewTracker;
  /** Sums over the domains and the rules that are tracked by counts. */
  private hard = 0;
  private soft = 0;
  private softRules = 0;

  constructor(model: Model) {
    this.slotOf = new Int32Array(model.tasks.count).fill(NOWHERE);
    this.domains = new Domains(model);
    this.counted = trackRules(model);
    this.groupsOf = groupsByTask(model, this.counted);
    for (const tracked of this.counted) this.note(tracked, 0);
    this.others = byKind(model.rules).flatMap((rules) => {
      const { tracking } = kindOf(rules[0]);
      return tracking.by === 'placement' ? tracking.create(rules, model, this.slotOf) : [];
    });
    this.skew = new SkewTracker(model);
  }

  /** Moves the task, from wherever it was. NOWHERE takes it out. */
  place(task: number, slot: number): void {
    const from = this.slotOf[task];
    if (from === slot) return;
    this.slotOf[task] = slot;
    if (from !== NOWHERE && !this.domains.allows(task, from)) this.hard--;
    if (slot !== NOWHERE && !this.domains.allows(task, slot)) this.hard++;
    for (const tracked of this.groupsOf[task]) {
      const { tracker, group } = tracked;
      const before = tracker.excess;
      if (from !== NOWHERE) tracker.apply(group, from, -1);
      if (slot !== NOWHERE) tracker.apply(group, slot, 1);
      if (tracker.excess !== before) this.note(tracked, before);
    }
    this.skew.move(task, from, slot);
    for (const tracker of this.others) tracker.move(task, from, slot);
  }

  placeAll(slotOf: Int32Array): this {
    for (let task = 0; task < slotOf.length; task++) this.place(task, slotOf[task]);
    return this;
  }

  /** Whether some limit can only be evaluated by making the move. */
  get needsTrial(): boolean {
    return this.others.length > 0 || this.skew.any;
  }

  /** Roughly how many tasks must move for the hard rules to hold; exactly 0 when they do. */
  get hardExcess(): number {
    let excess = this.hard;
    for (const tracker of this.others) excess += tracker.excess(false);
    return excess;
  }

  /** The same for the soft rules. It gives a search a slope to follow, where `softBroken` has none. */
  get softExcess(): number {
    let excess = this.soft;
    for (const tracker of this.others) excess += tracker.excess(true);
    return excess;
  }

  get softBroken(): number {
    let broken = this.softRules;
    for (const tracker of this.others) broken += tracker.softBroken();
    return broken;
  }

  /** Summed over the receivers of `sticky` flows: what each gets ÷ its share, beyond `maxSkew`. */
  get skewExcess(): number {
    return this.skew.excess();
  }

  /** Whether its domain and the rules that are tracked by counts let the task, which is nowhere, enter the slot. */
  admits(task: number, slot: number): boolean {
    return (
      this.domains.allows(task, slot) && this.groupsOf[task].every(({ tracker, group }) => tracker.admits(group, slot))
    );
  }

  /** Whether the task is in a block where a rule that is tracked by counts is broken, or only just holds. */
  isInViolation(task: number): boolean {
    const slot = this.slotOf[task];
    return this.groupsOf[task].some(({ tracker, group }) => tracker.excess > 0 && !tracker.admits(group, slot));
  }

  /** The rules that the placement breaks, apart from hard `allow` rules: no search leaves a task's domain. */
  broken(): Rule[] {
    const counted = this.counted.filter(({ tracker }) => tracker.excess > 0).map(({ rule }) => rule);
    return [...counted, ...this.others.flatMap((tracker) => tracker.broken())];
  }

  private note({ rule, tracker }: TrackedRule, before: number): void {
    if (!rule.soft) {
      this.hard += tracker.excess - before;
      return;
    }
    this.soft += tracker.excess - before;
    this.softRules += Math.sign(tracker.excess) - Math.sign(before);
  }
}
