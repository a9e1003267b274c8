import { range } from 'd3-array';
import { groupedBy } from '../../lib/collections.ts';
import type { Steps } from '../../lib/steps.ts';
import type { Model } from '../../model/model.ts';
import { tasksIn } from '../../model/task-range.ts';
import type { Objective, Solution } from '../../objective/objective.ts';
import { isBetter } from '../../objective/order.ts';
import { homesOf } from '../../state/migration.ts';
import { trialsFor } from '../select/trials.ts';

/**
 * Plateau moves: under `spread`, gives tasks to the workers that have none, wherever the score is no worse. The searches
 * have no reason to, since the order of preference calls it a tie. Moves are tried in batches, halved on failure.
 */
export function* fillEmptyWorkers(objective: Objective, found: Solution): Steps<Solution> {
  const { model } = objective;
  const { workers } = found;
  const sizes = new Int32Array(model.slots.count);
  for (const slot of found.slotOf) sizes[slot]++;
  let empty = [...workers].filter((slot) => sizes[slot] === 0);
  if (empty.length === 0 || model.settings.placement === 'pack') return found;
  const waiting = movableGroupsOf(model, found.slotOf);
  let best = found;
  let batch = empty.length;
  /** The empty workers that the first waiting group has been offered alone. */
  let offered = 0;
  for (let trials = trialsFor(model); trials > 0 && empty.length > 0 && waiting.length > 0; trials--) {
    const slotOf = best.slotOf.slice();
    const left = sizes.slice();
    let filled = 0;
    let taken = 0;
    for (; taken < waiting.length && filled < Math.min(batch, empty.length); taken++) {
      const group = waiting[taken];
      const from = slotOf[group[0]];
      if (left[from] <= group.length || group.some((task) => slotOf[task] !== from)) continue;
      const to = empty[offered + filled++];
      for (const task of group) slotOf[task] = to;
      left[from] -= group.length;
      left[to] += group.length;
    }
    if (filled === 0) break;
    const rival = objective.solution({ slotOf, workers });
    if (rival && !isBetter(best.score, rival.score)) {
      best = rival;
      sizes.set(left);
      empty = empty.filter((slot) => sizes[slot] === 0);
    } else if (filled > 1) {
      batch = filled >> 1;
      continue;
    } else if (++offered < empty.length) {
      batch = 1;
      continue;
    }
    waiting.splice(0, taken);
    offered = 0;
    yield 0;
  }
  return best;
}

/**
 * What might leave a worker at no cost: the connected components of the traffic within it, those without any traffic
 * first, and then single tasks. A task that is where `current` has it stays, since its move would count.
 */
function movableGroupsOf(model: Model, slotOf: Int32Array): number[][] {
  const tasks = range(slotOf.length);
  const parent = Int32Array.from(tasks);
  const talks = new Uint8Array(tasks.length);
  const rootOf = (task: number): number => {
    let root = task;
    while (parent[root] !== root) root = parent[root] = parent[parent[root]];
    return root;
  };
  const connect = (ends: readonly number[]): void => {
    const firstIn = new Map<number, number>();
    for (const task of ends) {
      talks[task] = 1;
      const first = firstIn.get(slotOf[task]);
      if (first === undefined) firstIn.set(slotOf[task], task);
      else parent[rootOf(task)] = rootOf(first);
    }
  };
  for (const { pairs, flows } of model.snapshots) {
    for (let at = 0; at < pairs.count; at++) connect([pairs.from[at], pairs.to[at]]);
    for (const { from, to } of flows) connect([...tasksIn(from), ...tasksIn(to)]);
  }
  const homes = homesOf(model);
  const components = groupedBy(tasks, rootOf).sort((a, b) => talks[a[0]] - talks[b[0]]);
  const singles = components.flatMap((component) => (component.length > 1 ? component.map((task) => [task]) : []));
  return [...components, ...singles].filter((group) => group.every((task) => homes[task] !== slotOf[task]));
}
