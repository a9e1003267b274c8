import type { Steps } from '../../../lib/steps.ts';
import type { Board } from './board.ts';

/** A slot that has had no room for this many tasks in a row counts as full. */
const PATIENCE = 32;

/** Puts the tasks in the first slot until it reaches its cap, then in the next. One that does not fit goes on ahead. */
export function* fillInOrder(board: Board, tasks: readonly number[], slots: readonly number[]): Steps<void> {
  // Slots only fill, so a kind of task need not ask again where it was refused.
  const firstUntried = new Map<number, number>();
  let open = 0;
  let refusals = 0;
  for (const task of tasks) {
    while (open < slots.length && (refusals >= PATIENCE || board.size[slots[open]] >= board.maxTasks[slots[open]])) {
      open++;
      refusals = 0;
    }
    if (open === slots.length) return;
    const kind = board.guards.kindOf(task);
    let at = Math.max(open, firstUntried.get(kind) ?? 0);
    while (at < slots.length && !board.tryPlace(task, slots[at])) at++;
    firstUntried.set(kind, at);
    if (at === open) refusals = 0;
    else if (!board.objector(task, slots[open])) refusals++;
    if (board.isDue()) yield board.progress;
  }
}
