import type { Steps } from '../../../lib/steps.ts';
import type { CappedPlacement } from './capped-placement.ts';

const MOST_REMEMBERED = 256;

/** Round robin: assigns tasks to slots in turn. A slot that cannot take a task is passed over. */
export class RoundRobin {
  private readonly placement: CappedPlacement;
  private readonly slots: readonly number[];
  /** Classes of task that no slot would take. Slots only fill, so they need not be asked again. */
  private readonly refused = new Set<number>();
  /** The smallest tasks without rules that no slot would take. No larger one will fit either. */
  private tooLarge: number[] = [];
  private turn = 0;

  constructor(placement: CappedPlacement, slots: readonly number[]) {
    this.placement = placement;
    this.slots = slots;
  }

  /** Returns the tasks that found no slot. */
  *assignAll(tasks: Iterable<number>): Steps<number[]> {
    const left: number[] = [];
    for (const task of tasks) {
      if (!this.assign(task)) left.push(task);
      if (this.placement.isDue()) yield this.placement.progress;
    }
    return left;
  }

  /** Says whether the task found a slot. */
  assign(task: number): boolean {
    const { placement, slots } = this;
    const taskClass = placement.classOf(task);
    if (this.refused.has(taskClass) || this.tooLarge.some((other) => placement.needsAsMuch(task, other))) return false;
    for (let passed = 0; passed < slots.length; passed++) {
      if (!placement.tryPut(task, slots[(this.turn + passed) % slots.length])) continue;
      // A pinned task must not drag the turn to its slot, or the slots that follow it would get more than their share.
      const isPinned = passed > 0 && placement.rulesOf[task].some(({ kind }) => kind === 'allow');
      if (!isPinned) this.turn = (this.turn + passed + 1) % slots.length;
      return true;
    }
    this.refused.add(taskClass);
    if (placement.rulesOf[task].length === 0)
      this.tooLarge = [task, ...this.tooLarge.filter((other) => !placement.needsAsMuch(other, task))].slice(
        0,
        MOST_REMEMBERED,
      );
    return false;
  }
}
