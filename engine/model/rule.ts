import type { Constraint } from '../../schemas/constraint.ts';
import type { Level } from '../../schemas/primitives.ts';
import type { TaskRange } from './model.ts';

interface RuleBase {
  /** Its position in the request's `constraints`. */
  readonly index: number;
  /** The constraint that it was compiled from. Several types share one kind of rule. */
  readonly type: Constraint['type'];
  readonly soft: boolean;
  /** The rule in words, for messages: `pin "db" to node "a"`. */
  readonly label: string;
}

/** `pin`, `require`, `avoid` and a soft `drain`. A hard `drain` takes the node's slots out of the model. */
export interface AllowRule extends RuleBase {
  readonly kind: 'allow';
  readonly tasks: TaskRange;
  /** By node: 1 where the tasks may run. */
  readonly nodes: Uint8Array;
  /** The one slot that they may use, as an index into the model's slots. */
  readonly slot: number | null;
}

/** `together`: all tasks of the groups share one block. `apart`: no block holds tasks of two groups. */
export interface GroupRule<Kind extends 'together' | 'apart' = 'together' | 'apart'> extends RuleBase {
  readonly kind: Kind;
  readonly groups: readonly TaskRange[];
  readonly level: Level;
}

/** `spread` and `maxTasks`. */
export interface CountRule extends RuleBase {
  readonly kind: 'count';
  readonly tasks: TaskRange;
  readonly level: Level;
  /** The most of the tasks in one block; Infinity for no cap. */
  readonly max: number;
  /** The fewest blocks that hold one; 0 for no floor. */
  readonly atLeast: number;
}

/** `minHeap`. A task that is not placed could still join any worker, so its heap counts against what they lack. */
export interface HeapRule extends RuleBase {
  readonly kind: 'heap';
  /** Every task, in runs that each add the same whole number of MB to their worker's heap. */
  readonly groups: readonly (TaskRange & { readonly mb: number })[];
  readonly workerMb: number;
  /** The heap of the tasks that `partial` has taken out of the job. */
  readonly leftOutMb: number;
}

export interface LinkRule extends RuleBase {
  readonly kind: 'link';
  /** By capped node: the most that it may send, and the most that it may receive, in each snapshot. */
  readonly mbps: ReadonlyMap<number, number>;
}

/**
 * Holds when the tasks of each node can be housed elsewhere by first fit: taken by descending reserved `cpu`, then
 * `memoryMb`, then by index, each goes to the first other node that has a free slot in the model, room in every resource,
 * and no hard `allow` rule against it. Tasks that the rules allow on no other node are left out.
 */
export interface FailoverRule extends RuleBase {
  readonly kind: 'failover';
}

/** A hard `drain`. It is no rule, since the model simply lacks the node's slots, but a conflict may have to name it. */
export interface Drain {
  readonly index: number;
  readonly label: string;
  readonly node: number;
  /** How many free slots it took away. */
  readonly slots: number;
}

export type Rule =
  AllowRule | GroupRule<'together'> | GroupRule<'apart'> | CountRule | HeapRule | LinkRule | FailoverRule;
