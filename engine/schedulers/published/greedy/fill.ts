import type { Steps } from '../../../lib/steps.ts';
import type { CappedPlacement } from './capped-placement.ts';

/** A slot that has had no room for this many tasks in a row counts as full. */
const PATIENCE = 32;

/** Next fit: fills the first slot to its cap, then the next. A task that does not fit takes the first later slot that it can. */
export function* fillInOrder(
  placement: CappedPlacement,
  tasks: readonly number[],
  slots: readonly number[],
): Steps<void> {
  // Slots only fill, so a class of task need not ask again where it was refused.
  const firstUntried = new Map<number, number>();
  let open = 0;
  let refusals = 0;
  for (const task of tasks) {
    while (
      open < slots.length &&
      (refusals >= PATIENCE || placement.taskCounts[slots[open]] >= placement.maxTasks[slots[open]])
    ) {
      open++;
      refusals = 0;
    }
    if (open === slots.length) return;
    const taskClass = placement.classOf(task);
    let at = Math.max(open, firstUntried.get(taskClass) ?? 0);
    while (at < slots.length && !placement.tryPut(task, slots[at])) at++;
    firstUntried.set(taskClass, at);
    if (at === open) refusals = 0;
    else if (placement.admits(task, slots[open])) refusals++;
    if (placement.isDue()) yield placement.progress;
  }
}
