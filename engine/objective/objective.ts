import { UsableNodes } from '../constraints/usable-nodes.ts';
import { placedOnly } from '../measure/placed.ts';
import type { Model, Placement } from '../model/model.ts';
import { workersByNode } from '../model/network.ts';
import type { Rule } from '../model/rule.ts';
import { ConstraintSet } from '../state/constraint-set.ts';
import { Migration } from '../state/migration.ts';
import { type Score, scoreFrom } from './order.ts';
import type { ChosenWorkers } from './terms/term.ts';

export interface Solution extends Placement {
  readonly score: Score;
}

/** Scores the placements of one model by the order of preference. */
export class Objective {
  readonly model: Model;
  readonly usable: UsableNodes;
  private tracked: ConstraintSet | undefined;

  constructor(model: Model, usable: UsableNodes = new UsableNodes(model)) {
    this.model = model;
    this.usable = usable;
  }

  /** No placement on these workers is better than this. */
  bound(workers: Iterable<number>): Score {
    const choice = this.choiceOf(workers);
    return scoreFrom((term) => (term.of === 'workers' ? term.measure(choice) : 0));
  }

  score({ slotOf, workers }: Placement): Score {
    const choice = this.choiceOf(workers);
    const placed = {
      model: placedOnly(this.model, slotOf),
      usable: this.usable,
      slotOf,
      workers,
      constraints: this.constraintsAt(slotOf),
      migration: Migration.to(this.model, slotOf),
    };
    return scoreFrom((term) => (term.of === 'workers' ? term.measure(choice) : term.measure(placed)));
  }

  /** Null when the placement breaks a hard limit. */
  solution({ slotOf, workers }: Placement): Solution | null {
    const score = this.score({ slotOf, workers });
    return score.hardExcess === 0 ? { slotOf, workers, score } : null;
  }

  brokenRules(slotOf: Int32Array): Rule[] {
    return this.constraintsAt(slotOf).broken();
  }

  private choiceOf(workers: Iterable<number>): ChosenWorkers {
    return { model: this.model, usable: this.usable, workersOn: workersByNode(this.model, workers) };
  }

  private constraintsAt(slotOf: Int32Array): ConstraintSet {
    this.tracked ??= new ConstraintSet(this.model);
    return this.tracked.placeAll(slotOf);
  }
}
