import type { Level } from '../../schemas/primitives.ts';
import type { Fault } from '../../schemas/refusal.ts';
import type { Model, TaskRange } from '../model/model.ts';
import type { Blocks } from '../model/network.ts';
import type { Rule } from '../model/rule.ts';
import type { ProofContext } from './proof.ts';

/**
 * All that the solver knows of one kind of rule. Every part is required, and each says what to return when it has
 * nothing to offer. The checker, in `check/`, has its own reading of each kind.
 */
export interface ConstraintKind<R extends Rule> {
  /** The groups of tasks that the rule is about. They do not overlap. Empty for a rule about the whole placement. */
  scope(rule: R): readonly TaskRange[];
  /** The smallest blocks that the rule can tell apart. */
  level(rule: R): Level;
  /** The rule for the job without some of its tasks, as `partial` needs. `map` gives what is left of a range. */
  restrict(rule: R, map: (range: TaskRange) => TaskRange): R;
  /** A number that is equal for the nodes that the rule treats alike: 0 if it treats all alike. */
  nodeTrait(rule: R, node: number, model: Model): number;

  /** False only if every placement within the capacities keeps the rule, so that presolve may drop it. */
  canBind(rule: R, model: Model): boolean;
  /** A proof, without search, that these hard rules cannot hold. Null when it has none. */
  disprove(rules: readonly R[], context: ProofContext): Fault | null;
  /** A lower bound on the moves that make `current` keep the rule; 0 is always valid. */
  leastMoves(rule: R, staying: StayingTasks): number;
  /** A lower bound on the blocks of its level over which the rule forces these tasks; 0 is always valid. */
  leastBlocks(rule: R, tasks: readonly number[]): number;

  /** How the searches follow the rule as tasks move. */
  readonly tracking: CountTracking<R> | PlacementTracking<R>;
  /**
   * For the exact search: which sets of tasks, as bit sets, the block must not hold, whatever the others hold. Null is
   * always valid, only slower, since each complete placement is also put to the tracker.
   */
  forbiddenSets(rule: R, block: ExactBlock): ((set: number) => boolean) | null;
}

/**
 * For a rule that depends only on how many tasks of each group each block holds, and that taking a task out never
 * breaks. The packer and the published schedulers can keep such a rule as they place tasks one by one.
 */
export interface CountTracking<R> {
  readonly by: 'counts';
  /** `blocks` are those of the rule's level. */
  create(rule: R, blocks: Blocks, model: Model): ConstraintTracker;
}

/** For any other rule. Only `auto`'s searches keep these, and they try a move by making it. */
export interface PlacementTracking<R> {
  readonly by: 'placement';
  /** One tracker follows all rules of the kind. `slotOf` begins with every task NOWHERE, and changes in place. */
  create(rules: readonly R[], model: Model, slotOf: Int32Array): PlacementTracker;
}

/** Follows one rule as tasks come and go. A group is an index into the rule's scope. */
export interface ConstraintTracker {
  /** A whole number: roughly how many tasks must move for the rule to hold, and 0 exactly when it does. */
  readonly excess: number;
  /** `count` tasks of the group enter the slot, or leave it if `count` is negative. */
  apply(group: number, slot: number, count: number): void;
  /** What the move would add to `excess`. It changes nothing. */
  delta(move: GroupMove): number;
  /** Whether one more task of the group could enter the slot without breaking the rule further. */
  admits(group: number, slot: number): boolean;
  /** Whether taking a task of `otherGroup` out of `otherSlot` would bring the rule nearer to admitting that task. */
  conflicts(group: number, slot: number, otherGroup: number, otherSlot: number): boolean;
}

/** Tasks that go from one slot to another. Those that come the other way, in a swap, count as negative. */
export interface GroupMove {
  readonly from: number;
  readonly to: number;
  /** The tasks of all groups. */
  readonly count: number;
  /** The groups that have tasks in the move, and by group how many. */
  readonly groups: readonly number[];
  readonly counts: Int32Array;
}

export interface PlacementTracker {
  /** Called after `slotOf` has changed. Either slot may be NOWHERE, and a task that is nowhere breaks no rule. */
  move(task: number, from: number, to: number): void;
  /** Roughly how many tasks must move for the soft rules, or the hard ones, to hold. 0 exactly when they do. */
  excess(soft: boolean): number;
  softBroken(): number;
  broken(): readonly Rule[];
}

/** The tasks that could stay where `current` has them. */
export interface StayingTasks {
  /** Those in the ranges, in a list for each block of the level. */
  byBlock(ranges: readonly TaskRange[], level: Level): number[][];
}

export interface ExactBlock {
  readonly level: Level;
  /** One of the block's slots, and that slot's node. */
  readonly slot: number;
  readonly node: number;
  /** By set: a lower bound on the most megabits a second that a node holding it sends or receives. */
  linkUse(): Float64Array;
}
