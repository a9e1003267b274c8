import { descending } from '../../../lib/collections.ts';
import { Random } from '../../../lib/random.ts';
import type { Steps } from '../../../lib/steps.ts';
import { type Model, NOWHERE } from '../../../model/model.ts';
import type { PartialPlacement } from '../../../state/partial-placement.ts';
import { presetOf } from '../../presets.ts';
import { Packer } from '../packer.ts';
import { Exchanges } from './exchanges.ts';
import type { Guide } from './guides.ts';
import { type Culprit, Violations } from './violations.ts';

/** The slots that one step looks at: those with most room out of a sample, and some at random. */
const SAMPLED_SLOTS = 64;
const ROOMY_SLOTS = 3;
const RANDOM_SLOTS = 3;
/** What the guide's weight is multiplied by when the weights decay, and after a placement within the limits. */
const GUIDE_FALL = 0.85;
const GUIDE_RISE = 3;
const MOST_GUIDE_WEIGHT = 8;
/** For each worker. */
const RAISES_PER_DECAY = 2;
const WORK_BETWEEN_YIELDS = 1e6;

/**
 * Morris's breakout method, a local search with constraint weighting, for clusters with almost no room to spare. Every
 * task has a slot and limits may be broken. Each step takes a task that breaks one and makes the best exchange of
 * subsets with another slot; where none gains, the limit's weight rises. Ours lets the weights decay, and can go on from
 * the first valid placement by strategic oscillation: a guide pulls towards better ones, harder whenever the limits hold.
 */
export class BreakoutSearch {
  private readonly placement: PartialPlacement;
  private readonly slots: readonly number[];
  private readonly isCandidate: ReadonlySet<number>;
  private readonly random: Random;
  private readonly violations: Violations;
  private readonly exchanges: Exchanges;
  private raises = 0;

  /** The placement may break any limit but the domains. Tasks that it lacks go home, or else to any of the slots. */
  constructor(placement: PartialPlacement, slots: readonly number[], seed = placement.model.settings.seed) {
    this.placement = placement;
    this.slots = slots;
    this.isCandidate = new Set(slots);
    this.random = new Random(seed);
    this.violations = new Violations(placement, this.random);
    this.exchanges = new Exchanges(placement, this.violations, this.random);
  }

  /**
   * The first placement within the limits, or with a guide the one that it measures least, stopping early at `floor`.
   * Null if this much work finds none.
   */
  *run(work: number, guide: Guide | null = null, floor = 0): Steps<Int32Array | null> {
    const { placement, violations, exchanges, random } = this;
    if (!this.complete()) return null;
    exchanges.guide = guide;
    const limit = placement.work + work;
    let best: Int32Array | null = null;
    let least = Infinity;
    let culprit: Culprit | null = null;
    for (let pause = placement.work + WORK_BETWEEN_YIELDS, hasMoved = true; ; ) {
      if (hasMoved || culprit) culprit = violations.nextCulprit();
      if (!culprit && hasMoved) {
        const measure = guide?.measure() ?? 0;
        if (measure < least) [best, least] = [placement.slotOf.slice(), measure];
      }
      if (least <= floor || placement.work > limit) return best;
      const focus = culprit ?? { task: random.below(placement.slotOf.length), limit: null };
      hasMoved = exchanges.improve(focus.task, this.partnersOf(focus));
      if (!hasMoved) this.reweigh(culprit);
      if (placement.work < pause) continue;
      pause = placement.work + WORK_BETWEEN_YIELDS;
      yield 0;
    }
  }

  /** False when some task may use none of the slots. */
  private complete(): boolean {
    const { placement, random } = this;
    for (const [task, slot] of placement.slotOf.entries()) {
      if (slot !== NOWHERE) continue;
      const home = placement.homes[task];
      const allowed = this.isCandidate.has(home)
        ? [home]
        : this.slots.filter((to) => placement.domains.allows(task, to));
      const open = allowed.filter((to) => placement.taskCounts[to] > 0);
      const choices = open.length > 0 ? open : allowed;
      if (choices.length === 0) return false;
      placement.put(task, choices[random.below(choices.length)]);
    }
    placement.commit();
    return true;
  }

  /** At a local minimum. Without a culprit the limits hold, and the guide may pull harder. */
  private reweigh(culprit: Culprit | null): void {
    const { violations, exchanges } = this;
    if (culprit) violations.raise(culprit);
    else exchanges.guideWeight = Math.min(MOST_GUIDE_WEIGHT, exchanges.guideWeight * GUIDE_RISE);
    if (++this.raises < RAISES_PER_DECAY * this.placement.workers) return;
    this.raises = 0;
    violations.decay();
    exchanges.guideWeight *= GUIDE_FALL;
  }

  private partnersOf({ task, limit }: Culprit): Iterable<number> {
    const { placement, random, slots } = this;
    const { slotOf, homes, domains, taskCounts } = placement;
    const anyOf = (items: ArrayLike<number>): number => items[random.below(items.length)];
    const sample = slots.length <= SAMPLED_SLOTS ? slots : Array.from({ length: SAMPLED_SLOTS }, () => anyOf(slots));
    const mayOpen = placement.workers < placement.model.workerCount;
    const allowed = sample.filter((slot) => domains.allows(task, slot) && (mayOpen || taskCounts[slot] > 0));
    placement.work += 2 * sample.length;
    const partners = [
      homes[task],
      limit ? slotOf[anyOf(limit.tasks)] : anyOf(slots),
      this.exchanges.guide?.slotFor(task, random) ?? NOWHERE,
      ...descending(allowed, (slot) => this.roomFor(task, slot) * random.fraction()).slice(0, ROOMY_SLOTS),
      ...Array.from({ length: RANDOM_SLOTS }, () => anyOf(slotOf)),
    ];
    return new Set(partners.filter((slot) => this.isCandidate.has(slot)));
  }

  /** In tasks, up to 1 for each capacity: the slot's room in those of which the task's own slot has too little. */
  private roomFor(task: number, slot: number): number {
    const own = this.placement.slotOf[task];
    let total = 0.01;
    for (const { cellOf, room, scale } of this.violations.capacities)
      if (room[cellOf[own]] < 0) total += Math.min(1, Math.max(0, room[cellOf[slot]] * scale));
    return total;
  }
}

/** The work that one hard problem is worth. */
export const breakoutWorkFor = (model: Model): number =>
  Math.min(4e4 * model.tasks.count, 4e6 + 1e3 * model.tasks.count) * presetOf(model).breakoutWork;

/** A placement on these slots, from `current` as far as it fits, that keeps the limits that the packer does. Or null. */
export function breakOut(model: Model, slots: readonly number[]): Steps<Int32Array | null> {
  const packer = new Packer(model, slots, 'even');
  packer.firstFit(true);
  return new BreakoutSearch(packer.placement, slots).run(breakoutWorkFor(model));
}
