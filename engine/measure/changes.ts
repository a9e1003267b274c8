import { type Current, type Model, NOWHERE } from '../model/model.ts';

/** How a placement differs from `current`. A task that it leaves unplaced is not a move. */
export interface Changes {
  readonly moves: number;
  readonly forcedMoves: number;
  /** What counts against `maxMoves`. */
  readonly movesSpent: number;
  readonly restarts: number;
  /** What counts against `maxRestarts`. */
  readonly restartsSpent: number;
}

export function changesOf(model: Model, current: Current, slotOf: Int32Array): Changes {
  const { slots, tasks, components } = model;
  const { heldGoneTask, lost } = departures(model, current);
  const held = heldGoneTask.slice();
  const changed = heldGoneTask.slice();
  const free = current.restartsAnyway.slice();
  const chosen = new Uint8Array(slots.count);
  let moves = 0;
  let forcedMoves = 0;
  let movesSpent = 0;
  for (let task = 0; task < tasks.count; task++) {
    const from = current.slotOf[task];
    const to = slotOf[task];
    if (from !== NOWHERE) held[from] = 1;
    if (from === to) continue;
    if (from !== NOWHERE) changed[from] = 1;
    if (to === NOWHERE) continue;
    changed[to] = 1;
    moves++;
    if (current.forced[task]) {
      forcedMoves++;
      free[to] = 1;
    } else {
      movesSpent += components[tasks.component[task]].moveCost;
      chosen[from] = chosen[to] = 1;
    }
  }
  let restarts = lost;
  let restartsSpent = 0;
  let receivers = 0;
  for (let slot = 0; slot < slots.count; slot++) {
    restarts += held[slot] & changed[slot];
    if (!free[slot]) restartsSpent += held[slot] & chosen[slot];
    else if (!current.restartsAnyway[slot]) receivers += held[slot];
  }
  restartsSpent += Math.max(0, receivers - model.settings.freeRestarts);
  return { moves, forcedMoves, movesSpent, restarts, restartsSpent };
}

/** By slot, 1 where a task that is gone ran; and how many workers of `current` have no slot left at all. */
function departures({ nodes, slots }: Model, current: Current): { heldGoneTask: Uint8Array; lost: number } {
  const slotless = current.entries.filter((entry, task) => entry && current.slotOf[task] === NOWHERE);
  const workers = new Set([...slotless, ...current.gone].map((entry) => `${entry?.slot}/${entry?.node}`));
  const heldGoneTask = new Uint8Array(slots.count);
  if (current.gone.length > 0)
    for (let slot = 0; slot < slots.count; slot++)
      if (workers.delete(`${slots.number[slot]}/${nodes.ids[slots.node[slot]]}`)) heldGoneTask[slot] = 1;
  return { heldGoneTask, lost: workers.size };
}
