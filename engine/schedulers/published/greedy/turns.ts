import type { Board } from './board.ts';

const MOST_REMEMBERED = 256;

/** Deals tasks onto slots in turn. A slot that cannot take a task is passed over. */
export class Turns {
  private readonly board: Board;
  private readonly slots: readonly number[];
  /** Kinds of task that no slot would take. Slots only fill, so they need not be asked again. */
  private readonly refused = new Set<number>();
  /** The smallest tasks without rules that no slot would take. No larger one will fit either. */
  private tooLarge: number[] = [];
  private turn = 0;

  constructor(board: Board, slots: readonly number[]) {
    this.board = board;
    this.slots = slots;
  }

  /** Says whether the task found a slot. */
  deal(task: number): boolean {
    const { board, slots } = this;
    const kind = board.guards.kindOf(task);
    if (this.refused.has(kind) || this.tooLarge.some((other) => board.needsAsMuch(task, other))) return false;
    for (let passed = 0; passed < slots.length; passed++) {
      if (!board.tryPlace(task, slots[(this.turn + passed) % slots.length])) continue;
      // A pinned task must not drag the turn to its slot, or the slots that follow it would get more than their share.
      const isPinned = passed > 0 && board.guards.of(task).some(({ rule }) => rule.kind === 'allow');
      if (!isPinned) this.turn = (this.turn + passed + 1) % slots.length;
      return true;
    }
    this.refused.add(kind);
    if (board.guards.of(task).length === 0)
      this.tooLarge = [task, ...this.tooLarge.filter((other) => !board.needsAsMuch(other, task))].slice(
        0,
        MOST_REMEMBERED,
      );
    return false;
  }
}
