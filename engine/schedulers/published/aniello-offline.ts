import type { Steps } from '../../lib/steps.ts';
import type { Model, Placement } from '../../model/model.ts';
import { tasksIn } from '../../model/task-range.ts';
import { BEYOND_GREEDY, type Scheduler } from '../contract/scheduler.ts';
import { CITATION, DEFAULTS, spreadSlots, workerCap } from './aniello/limits.ts';
import { CappedPlacement } from './greedy/capped-placement.ts';
import { finish } from './greedy/finish.ts';
import { RoundRobin } from './greedy/round-robin.ts';
import { dagOf, topologicalOrder } from './traffic/topology.ts';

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
  const placement = new CappedPlacement(model);
  const workers = spreadSlots(model);
  placement.capWorkers(workers, workerCap(model));
  const rankOf = new Map(workers.map((slot, rank) => [slot, rank]));
  const emptyWorkers = survivors(workers, (slot) => placement.taskCounts[slot] === 0);
  const openWorkers = survivors(workers, (slot) => placement.taskCounts[slot] < placement.maxTasks[slot]);
  const dag = dagOf(model);
  const firstToFillEmpty = Math.floor((model.settings.parameters.emptyAfter ?? EMPTY_AFTER) * model.components.length);
  const slotsOfComponent: number[][] = model.components.map(() => []);
  for (const [visited, component] of topologicalOrder(dag).entries()) {
    const feeding = [...new Set(dag.parents[component].flatMap((parent) => slotsOfComponent[parent]))];
    feeding.sort((one, other) => (rankOf.get(one) ?? 0) - (rankOf.get(other) ?? 0));
    const tasks = tasksIn(model.components[component]);
    const left = yield* assignInTurn(
      placement,
      tasks,
      visited >= firstToFillEmpty ? [emptyWorkers(), feeding] : [feeding],
    );
    yield* assignInTurn(placement, left, [openWorkers()]);
    slotsOfComponent[component] = [
      ...new Set(tasks.filter((task) => placement.isPlaced(task)).map((task) => placement.slotOf[task])),
    ];
  }
  return yield* finish(placement);
}

/** Walks the slots that pass a test. One that fails it never passes again, so those at the front are not asked twice. */
function survivors(slots: readonly number[], passes: (slot: number) => boolean): () => Iterable<number> {
  let first = 0;
  return function* walk() {
    while (first < slots.length && !passes(slots[first])) first++;
    for (let at = first; at < slots.length; at++) if (passes(slots[at])) yield slots[at];
  };
}

/** Assigns one component's tasks in turn to the slots of the lists, and returns those that found no place. */
function* assignInTurn(
  placement: CappedPlacement,
  tasks: readonly number[],
  lists: readonly Iterable<number>[],
): Steps<number[]> {
  if (tasks.length === 0) return [];
  return yield* new RoundRobin(placement, candidateSlots(placement, tasks, lists)).assignAll(tasks);
}

/** For n tasks without rules, round robin needs only the first n slots that have room. */
function candidateSlots(
  placement: CappedPlacement,
  tasks: readonly number[],
  lists: readonly Iterable<number>[],
): number[] {
  if (placement.rulesOf[tasks[0]].length > 0 || placement.hasOwnRules(placement.model.tasks.component[tasks[0]]))
    return lists.flatMap((list) => [...list]);
  const slots: number[] = [];
  for (const list of lists)
    for (const slot of list) if (placement.fits(tasks[0], slot) && slots.push(slot) === tasks.length) return slots;
  return slots;
}
