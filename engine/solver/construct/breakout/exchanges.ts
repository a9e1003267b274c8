import type { Random } from '../../../lib/random.ts';
import type { PartialPlacement } from '../../../state/partial-placement.ts';
import type { Guide } from './guides.ts';
import { type Subsets, subsetsOf } from './subsets.ts';
import { chargeFor, type Violations } from './violations.ts';

/** Of the exchanges between two slots, this many with the best estimates are put to the rules' trackers. */
const SHORTLIST = 10;
const LEAST_GAIN = 1e-9;

/** `out` goes from one slot to the other, and `back` comes in return. */
interface SubsetExchange {
  readonly from: number;
  readonly to: number;
  readonly out: readonly number[];
  readonly back: readonly number[];
  /** What it adds to the weighted excess of the capacities, and an estimate of all that it adds. */
  readonly onCapacities: number;
  readonly estimate: number;
}

/** The neighbourhood of the breakout search: up to three tasks of one slot for up to three of another. */
export class Exchanges {
  guide: Guide | null = null;
  guideWeight = 1;
  private readonly placement: PartialPlacement;
  private readonly violations: Violations;
  private readonly random: Random;
  /** By slot, until its tasks change. */
  private readonly known = new Map<number, Subsets>();
  /** The task whose slot is being improved, and what its leaving takes off the weighted excess of rules. */
  private focus = { task: 0, relief: 0 };
  /** By task: scratch space. */
  private readonly alone: Float64Array;

  constructor(placement: PartialPlacement, violations: Violations, random: Random) {
    this.placement = placement;
    this.violations = violations;
    this.random = random;
    this.alone = new Float64Array(placement.slotOf.length);
  }

  /** Makes the best exchange between the task's slot and one of the others, if any gains. */
  improve(task: number, others: Iterable<number>): boolean {
    const { placement, known } = this;
    const from = placement.slotOf[task];
    known.set(from, subsetsOf(placement, this.violations.capacities, this.random, from, task));
    // Only this task is credited. Two tasks that clash would each claim the relief, and gain nothing by leaving together.
    this.focus = { task, relief: this.violations.reliefOf(task) };
    let best: SubsetExchange | undefined;
    let least = -LEAST_GAIN;
    for (const to of others)
      for (const exchange of to === from ? [] : this.shortlist(from, to, least)) {
        if (exchange.estimate >= least) break;
        const delta = this.make(exchange);
        placement.rollBackTo(0);
        if (delta < least) [best, least] = [exchange, delta];
      }
    if (!best) return false;
    this.make(best);
    placement.commit();
    known.delete(from);
    known.delete(best.to);
    return true;
  }

  /** Returns what the exchange adds to the weighted sum. */
  private make({ from, to, out, back, onCapacities }: SubsetExchange): number {
    let delta = onCapacities;
    for (const task of out) delta += this.guided(task, to) + this.violations.move(task, to);
    for (const task of back) delta += this.guided(task, from) + this.violations.move(task, from);
    return delta;
  }

  private guided(task: number, slot: number): number {
    return this.guide ? this.guideWeight * this.guide.delta(task, slot) : 0;
  }

  /** The exchanges whose estimates are below the bar, the best first. An estimate hopes that no rule objects. */
  private shortlist(from: number, to: number, bar: number): SubsetExchange[] {
    const { capacities, sharedRelief } = this.violations;
    const [ours, theirs] = [this.subsetsAt(from), this.subsetsAt(to)];
    const [outs, backs] = [this.estimatesOf(ours, to), this.estimatesOf(theirs, from)];
    const width = capacities.length;
    // For each capacity: the excess and the weight at `from`, then at `to`. Slots of one node share its capacities.
    const cells: number[] = [];
    let before = 0;
    for (const { cellOf, room, scale, weights } of capacities)
      for (const cell of [cellOf[from], cellOf[to]]) {
        const weight = cellOf[from] === cellOf[to] ? 0 : weights[cell];
        cells.push(-room[cell] * scale, weight);
        before += weight * chargeFor(-room[cell] * scale);
      }
    const list: SubsetExchange[] = [];
    let limit = bar + before + sharedRelief;
    for (let one = 0; one < outs.length; one++)
      for (let other = one === 0 ? 1 : 0; other < backs.length; other++) {
        const apart = outs[one] + backs[other];
        let total = apart;
        for (let at = 0; at < width && total < limit; at++) {
          const net = ours.demands[one * width + at] - theirs.demands[other * width + at];
          total += cells[4 * at + 1] * chargeFor(cells[4 * at] - net);
          total += cells[4 * at + 3] * chargeFor(cells[4 * at + 2] + net);
        }
        if (!(total < limit)) continue;
        const [out, back, estimate] = [ours.members[one], theirs.members[other], total - before - sharedRelief];
        let at = Math.min(list.length, SHORTLIST - 1);
        for (; at > 0 && list[at - 1].estimate > estimate; at--) list[at] = list[at - 1];
        list[at] = { from, to, out, back, onCapacities: total - apart - before, estimate };
        if (list.length === SHORTLIST) limit = list[SHORTLIST - 1].estimate + before + sharedRelief;
      }
    this.placement.work += 20 + ((outs.length * backs.length) >> 2);
    return list;
  }

  /** By set: what sending it to the slot adds apart from capacities, if each task counts as it would alone. */
  private estimatesOf({ tasks, members }: Subsets, slot: number): number[] {
    const { alone, placement, focus } = this;
    for (const task of tasks)
      alone[task] = placement.domains.allows(task, slot)
        ? this.guided(task, slot) - (task === focus.task ? focus.relief : 0)
        : Infinity;
    placement.work += tasks.length + (members.length >> 1);
    const estimates: number[] = [];
    for (const set of members) {
      let total = 0;
      for (const task of set) total += alone[task];
      estimates.push(total);
    }
    return estimates;
  }

  private subsetsAt(slot: number): Subsets {
    const subsets = this.known.get(slot) ?? subsetsOf(this.placement, this.violations.capacities, this.random, slot);
    this.known.set(slot, subsets);
    return subsets;
  }
}
