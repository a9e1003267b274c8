import { sum } from 'd3-array';
import { Random } from '../../lib/random.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { NOWHERE } from '../../model/model.ts';
import type { PartialPlacement, Unit } from '../../state/partial-placement.ts';
import { Evictor } from './eviction.ts';

const EVICTION_CHOICES = 12;
const REOPENING_ODDS = 16;
const SHAKES = 8;

/** The moves of the ejection search, for when a unit finds no room. */
export class Ejector {
  private readonly placement: PartialPlacement;
  private readonly random: Random;
  private readonly evictor: Evictor;
  private readonly slotsBeside: (slot: number) => number[];

  constructor(placement: PartialPlacement, slotsBeside: (slot: number) => number[]) {
    this.placement = placement;
    this.random = new Random(placement.model.settings.seed);
    this.evictor = new Evictor(placement, this.random);
    this.slotsBeside = slotsBeside;
  }

  /** Puts the unit where that evicts the least, of a few slots, and returns the evicted. Null when none would do. */
  forceIn(unit: Unit, slots: readonly number[], isCandidate: Uint8Array): Unit[] | null {
    const { placement, evictor } = this;
    evictor.noteFailure(unit);
    const homes = unit.map((task) => placement.homes[task]).filter((home) => isCandidate[home]);
    let best: number[] | null = null;
    let leastPenalty = Infinity;
    for (const slot of new Set([...this.sample(this.slotsThatCouldHold(unit, slots)), ...homes])) {
      const { mark } = placement;
      const near = unit.length > 1 ? this.slotsBeside(slot) : [slot];
      const evicted = evictor.force(unit, near);
      placement.rollBackTo(mark);
      const penalty = evicted ? sum(evicted, (other) => evictor.penaltyOf(other)) : Infinity;
      if (penalty >= leastPenalty) continue;
      best = near;
      leastPenalty = penalty;
    }
    return best && evictor.force(unit, best);
  }

  /** Random moves and swaps that keep every limit. They gather scraps of room, and disturb no task that is at home. */
  shake(): void {
    const { placement, random } = this;
    const { slotOf, homes } = placement;
    const isLoose = (task: number): boolean => slotOf[task] !== NOWHERE && slotOf[task] !== homes[task];
    for (let shake = 0; shake < SHAKES; shake++) {
      const task = random.below(slotOf.length);
      const other = random.below(slotOf.length);
      if (!isLoose(task) || slotOf[other] === NOWHERE || slotOf[task] === slotOf[other]) continue;
      const [from, to, { mark }] = [slotOf[task], slotOf[other], placement];
      placement.put(task, NOWHERE);
      const swaps = !placement.fits(task, to);
      if (swaps && isLoose(other)) placement.put(other, NOWHERE);
      if (placement.fits(task, to)) placement.put(task, to);
      if (slotOf[other] === NOWHERE && placement.fits(other, from)) placement.put(other, from);
      if (slotOf[task] === NOWHERE || slotOf[other] === NOWHERE) placement.rollBackTo(mark);
    }
  }

  /** The slots on nodes where the unit may run, and would fit alone. */
  private slotsThatCouldHold(unit: Unit, slots: readonly number[]): number[] {
    const { model, domains } = this.placement;
    const needs = model.resources.map(({ demand }) => sum(unit, (task) => demand[task]));
    const distinct = [...new Set(unit.map((task) => domains.of(task)))];
    this.placement.work += slots.length + 1;
    return slots.filter((slot) => {
      const node = model.slots.node[slot];
      return (
        domains.allows(unit[0], slot) &&
        distinct.every((domain) => domain.nodes[node]) &&
        model.resources.every(({ capacity }, at) => !exceeds(needs[at], capacity[node]))
      );
    });
  }

  /** A few of the slots at random, those in use first: on a large cluster, few may be. */
  private sample(slots: readonly number[]): number[] {
    const draw = (from: number[], count: number): number[] =>
      Array.from({ length: Math.min(count, from.length) }, () => from.splice(this.random.below(from.length), 1)[0]);
    const { taskCounts, workers, model } = this.placement;
    const inUse = draw(
      slots.filter((slot) => taskCounts[slot] > 0),
      EVICTION_CHOICES,
    );
    const empty = draw(
      slots.filter((slot) => taskCounts[slot] === 0),
      EVICTION_CHOICES / 3,
    );
    // Closing a worker evicts so many that it never looks best, yet the open ones may be the wrong ones.
    const mustReopen = workers >= model.workerCount && this.random.below(REOPENING_ODDS * workers) === 0;
    return mustReopen && empty.length > 0 ? empty : [...inUse, ...empty];
  }
}
