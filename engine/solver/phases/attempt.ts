import type { Steps } from '../../lib/steps.ts';
import type { Model } from '../../model/model.ts';
import { betterOf, OVERLOAD, ranked, type Solution } from '../../objective/objective.ts';
import type { UsableNodes } from '../../objective/usable-nodes.ts';
import { ConstraintSet } from '../../state/constraint-set.ts';
import { pack } from '../construct/packer.ts';
import { scoreOf, search } from '../improve/search.ts';
import type { Found } from '../problem/input.ts';
import { withUtilisationCap } from '../variants.ts';
import { briefOf } from './briefing.ts';
import { withHeadroom } from './failover.ts';

/** Up to this many tasks × nodes, the search can afford to replay every node's loss after each move. */
const JUDGED_FAILOVER = 1000;

/** Workers to try, and a placement on them within the hard limits if one is known. */
export interface WorkerSelection {
  readonly workers: Int32Array;
  readonly start: Int32Array | null;
}

/** Searches one choice of workers. The search sees the limits that it handles well, and the result is judged by all. */
export class Attempt {
  private readonly model: Model;
  private readonly usable: UsableNodes;
  private readonly choice: WorkerSelection;
  private readonly workShare: number;

  constructor(model: Model, usable: UsableNodes, choice: WorkerSelection, workShare: number) {
    this.model = model;
    this.usable = usable;
    this.choice = choice;
    this.workShare = workShare;
  }

  /** Null when it finds no placement within the hard limits. */
  *run(): Steps<Solution | null> {
    const { model, usable } = this;
    if (!usable.weighsUtilisation) return yield* this.withFailover(model);
    const capped = withUtilisationCap(model, usable);
    const [first, second] = model.settings.placement === 'pack' ? [capped, model] : [model, capped];
    const best = yield* this.withFailover(first);
    return best?.rank[OVERLOAD] === 0 ? best : betterOf(best, yield* this.withFailover(second));
  }

  /** `view` is the model, or a stricter one. Failover is left out of the search until a result turns out to break it. */
  private *withFailover(view: Model): Steps<Solution | null> {
    const { model, choice } = this;
    const rules = model.rules.filter(({ kind }) => kind !== 'failover');
    if (rules.length === model.rules.length) return this.judged(view, yield* this.searched(view, choice.start));
    const loose = yield* this.searched({ ...view, rules }, choice.start);
    let best = this.judged(null, loose);
    if (!loose || this.survivesLoss(loose.slotOf)) return best;
    for (const roomy of withHeadroom({ ...view, rules })) {
      const start = yield* pack(roomy, [...choice.workers], ['even']);
      if (!start || !this.survivesLoss(start)) continue;
      const found = yield* this.searched(roomy, start);
      best = betterOf(betterOf(best, this.judged(null, { slotOf: start })), this.judged(null, found));
      if (found && this.survivesLoss(found.slotOf)) break;
    }
    if (model.tasks.count * model.nodes.count > JUDGED_FAILOVER) return best;
    const input = briefOf(model, choice.workers, best?.slotOf ?? loose.slotOf, this.workShare / 16);
    return betterOf(best, this.judged(model, yield* search(input)));
  }

  /** The search's own start serves unless rules are soft or tie tasks to each other, or it has failed. */
  private *searched(view: Model, known: Int32Array | null): Steps<Found | null> {
    const { workers } = this.choice;
    const isTangled = view.rules.some((rule) => 'level' in rule || (rule.kind === 'allow' && rule.soft));
    const isSuspect = isTangled || view.settings.placement === 'pack' || view.workerCount < view.slots.count;
    const packed = (): Steps<Int32Array | null> => pack(view, [...workers], known ? ['even'] : ['even', 'tight']);
    const hasLimits =
      view.rules.length + view.resources.length > 0 || view.workerMemoryMb < Infinity || view.current !== null;
    let start = isSuspect && hasLimits ? ((yield* packed()) ?? known) : undefined;
    if (start === null) return null;
    let found: Found | null = null;
    if (!isTangled) {
      found = yield* search(briefOf(view, workers, null, this.workShare));
      if (found.score.hardExcess === 0) return found;
    }
    start ??= (yield* packed()) ?? known;
    if (!start) return found;
    return yield* search(briefOf(view, workers, start, this.workShare));
  }

  /** A score holds only for the model that it was found on. */
  private judged(foundOn: Model | null, found: (Pick<Found, 'slotOf'> & Partial<Found>) | null): Solution | null {
    if (!found) return null;
    const { model, usable } = this;
    const { slotOf } = found;
    const workers = model.settings.placement === 'pack' ? Int32Array.from(new Set(slotOf)).sort() : this.choice.workers;
    const holds = foundOn === model && workers.length === this.choice.workers.length;
    const score = (holds && found.score) || scoreOf(briefOf(model, workers), slotOf);
    return score.hardExcess === 0 ? ranked(model, usable, { slotOf, workers }, score) : null;
  }

  private survivesLoss(slotOf: Int32Array): boolean {
    return !new ConstraintSet(this.model)
      .placeAll(slotOf)
      .broken()
      .some(({ kind }) => kind === 'failover');
  }
}
