import type { Steps } from '../../lib/steps.ts';
import type { Model, Placement } from '../../model/model.ts';
import { tasksIn } from '../../model/task-range.ts';
import { BEYOND_GREEDY, type Scheduler } from '../contract/scheduler.ts';
import { CITATION, DEFAULTS, spreadSlots, workerCap } from './aniello/limits.ts';
import { Board } from './greedy/board.ts';
import { finish } from './greedy/finish.ts';
import { Turns } from './greedy/turns.ts';
import { dagOf, topologicalOrder } from './traffic/shape.ts';

const EMPTY_AFTER = 0.5;

export const anielloOffline: Scheduler = {
  id: 'aniello-offline',
  name: 'Adaptive scheduler, offline',
  summary: 'Visits components from the sources down, and deals the tasks of each onto the workers that feed it.',
  citation: CITATION,
  aspects: ['topologyAware'],
  parameters: { ...DEFAULTS, emptyAfter: EMPTY_AFTER },
  unsupported: BEYOND_GREEDY,
  run,
};

function* run(model: Model): Steps<Placement> {
  const board = new Board(model);
  const workers = spreadSlots(model);
  board.capWorkers(workers, workerCap(model));
  const rankOf = new Map(workers.map((slot, rank) => [slot, rank]));
  const emptyWorkers = survivors(workers, (slot) => board.size[slot] === 0);
  const openWorkers = survivors(workers, (slot) => board.size[slot] < board.maxTasks[slot]);
  const dag = dagOf(model);
  const firstToFillEmpty = Math.floor((model.settings.parameters.emptyAfter ?? EMPTY_AFTER) * model.components.length);
  const slotsOfComponent: number[][] = model.components.map(() => []);
  for (const [visited, component] of topologicalOrder(dag).entries()) {
    const feeding = [...new Set(dag.parents[component].flatMap((parent) => slotsOfComponent[parent]))];
    feeding.sort((one, other) => (rankOf.get(one) ?? 0) - (rankOf.get(other) ?? 0));
    const tasks = tasksIn(model.components[component]);
    const left = yield* deal(board, tasks, visited >= firstToFillEmpty ? [emptyWorkers(), feeding] : [feeding]);
    yield* deal(board, left, [openWorkers()]);
    slotsOfComponent[component] = [
      ...new Set(tasks.filter((task) => board.isPlaced(task)).map((task) => board.slotOf[task])),
    ];
  }
  return yield* finish(board);
}

/** Walks the slots that pass a test. One that fails it never passes again, so those at the front are not asked twice. */
function survivors(slots: readonly number[], passes: (slot: number) => boolean): () => Iterable<number> {
  let first = 0;
  return function* walk() {
    while (first < slots.length && !passes(slots[first])) first++;
    for (let at = first; at < slots.length; at++) if (passes(slots[at])) yield slots[at];
  };
}

/** Deals one component's tasks in turn onto the slots of the lists, and returns those that found no place. */
function* deal(board: Board, tasks: readonly number[], lists: readonly Iterable<number>[]): Steps<number[]> {
  if (tasks.length === 0) return [];
  const turns = new Turns(board, slotsInReach(board, tasks, lists));
  const left: number[] = [];
  for (const task of tasks) {
    if (!turns.deal(task)) left.push(task);
    if (board.isDue()) yield board.progress;
  }
  return left;
}

/** Tasks that are alike never get past as many willing slots as there are tasks, so the rest are not listed. */
function slotsInReach(board: Board, tasks: readonly number[], lists: readonly Iterable<number>[]): number[] {
  if (board.guards.of(tasks[0]).length > 0 || board.guards.hasOwnRules(board.model.tasks.component[tasks[0]]))
    return lists.flatMap((list) => [...list]);
  const slots: number[] = [];
  for (const list of lists)
    for (const slot of list) if (board.fits(tasks[0], slot) && slots.push(slot) === tasks.length) return slots;
  return slots;
}
