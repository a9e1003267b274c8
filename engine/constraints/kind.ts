import type { TaskRange } from '../model/model.ts';

/** Follows one rule as tasks come and go. */
export interface Watch {
  readonly soft: boolean;
  /** The tasks that it must hear of. No two ranges overlap. */
  readonly ranges: readonly TaskRange[];
  /** A whole number: roughly how many tasks must move for the rule to hold. Taking a task out never raises it from 0. */
  readonly excess: number;
  /** `sign` is 1 when the task enters the slot and -1 when it leaves. */
  count(task: number, slot: number, sign: number): void;
  /** Whether the task, which is nowhere, could enter the slot without breaking the rule further. */
  admits(task: number, slot: number): boolean;
  /** Whether taking `other` out of `otherSlot` would bring the rule nearer to admitting the task to the slot. */
  isInTheWay(other: number, otherSlot: number, task: number, slot: number): boolean;
}
