import type { UsableNodes } from '../../constraints/usable-nodes.ts';
import type { Model, Placement } from '../../model/model.ts';
import type { ConstraintSet } from '../../state/constraint-set.ts';
import type { Migration } from '../../state/migration.ts';

/** One point of the order of preference: a number that is never negative, of which less is better. */
export type Term = WorkersTerm | PlacementTerm;

interface TermBase {
  /** A value that is equal for the nodes that the term treats alike. The exact search tries only one of such nodes. */
  nodeTrait(model: Model, node: number): number | string;
  /** Two values above 0 that are nearer than this are a tie, as are any that only rounding tells apart. */
  readonly resolution?: number;
  /** The same, as a share of the larger value. */
  readonly tie?: number;
}

/** A term that the choice of workers decides, so that a choice can be dismissed before any search. */
export interface WorkersTerm extends TermBase {
  readonly of: 'workers';
  measure(choice: ChosenWorkers): number;
}

export interface PlacementTerm extends TermBase {
  readonly of: 'placement';
  measure(placed: ScoredPlacement): number;
}

export interface ChosenWorkers {
  readonly model: Model;
  readonly usable: UsableNodes;
  /** By node that has any: its number of workers. */
  readonly workersOn: ReadonlyMap<number, number>;
}

export interface ScoredPlacement extends Placement {
  /** Without the load and the traffic of the tasks that the placement leaves out. */
  readonly model: Model;
  readonly usable: UsableNodes;
  /** These two follow this placement. */
  readonly constraints: ConstraintSet;
  readonly migration: Migration;
}

export const allNodesAlike = (): number => 0;
