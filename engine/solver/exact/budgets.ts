import { sum } from 'd3-array';
import { kindOf, levelOf, scopeOf } from '../../constraints/kinds/registry.ts';
import { setWhere, sizeOf } from '../../lib/bit-set.ts';
import { tasksIn } from '../../model/task-range.ts';
import { type ExactInput, runningIn } from './block-terms.ts';
import type { Branch } from './tree.ts';

/** A limit on a sum over blocks, which is spent as the tasks are split down the tree. */
export interface SharedBudget {
  readonly limit: number;
  /** What is spent whatever the placement. */
  readonly fixed: number;
  /** The least that holding the set adds, in this branch. */
  ownOf(branch: Branch, set: number): number;
  /** Whether that covers the branch's halves, so that theirs replaces it when the set is split. */
  readonly coversHalves: boolean;
}

export function budgetsOf(input: ExactInput, workers: Int32Array): SharedBudget[] {
  const { maxMoves, maxRestarts } = input.model.settings;
  const { tasks } = input.model;
  // If n tasks must span k blocks, at most n − k of them can be a second or later one in their block.
  const spans = input.rules.flatMap((rule): SharedBudget[] => {
    const scope = scopeOf(rule).flatMap(tasksIn);
    const blocks = kindOf(rule).leastBlocks(rule, scope);
    const members = setWhere(tasks.count, (task) => scope.includes(task));
    const level = levelOf(rule);
    const doubledUp = (branch: Branch, set: number): number =>
      branch.levels.includes(level) ? Math.max(0, sizeOf(set & members) - 1) : 0;
    return blocks > 1 ? [{ limit: scope.length - blocks, fixed: 0, ownOf: doubledUp, coversHalves: false }] : [];
  });
  return [
    ...(maxMoves < Infinity ? [movesOf(input)] : []),
    ...(maxRestarts < Infinity ? [restartsOf(input, workers)] : []),
    ...spans,
  ];
}

/** The running workers that are not among these, and so stop. */
export const stoppedBy = (input: ExactInput, workers: Int32Array): number =>
  sum(input.tables.tasksAtHome.keys(), (slot) => Number(!workers.includes(slot) && runningIn(input, slot) !== 0));

function movesOf({ model, tables }: ExactInput): SharedBudget {
  const homesIn = byBranch((branch) => sum(branch.slots, (slot) => tables.tasksAtHome.get(slot) ?? 0));
  const ownOf = (branch: Branch, set: number): number => tables.moveCosts?.[set & ~homesIn(branch)] ?? 0;
  return { limit: model.settings.maxMoves, fixed: 0, ownOf, coversHalves: true };
}

function restartsOf(input: ExactInput, workers: Int32Array): SharedBudget {
  const runningOf = byBranch((branch) => branch.slots.map((slot) => runningIn(input, slot)));
  const ownOf = (branch: Branch, set: number): number => {
    let losingTasks = 0;
    let incoming = set;
    let hasFreeWorker = false;
    for (const running of runningOf(branch)) {
      if (running & ~set) losingTasks++;
      incoming &= ~running;
      hasFreeWorker ||= running === 0;
    }
    const restarts = Math.max(losingTasks, incoming !== 0 && !hasFreeWorker ? 1 : 0);
    // Each forced task can excuse the worker that takes it in.
    return Math.max(0, restarts - Math.min(sizeOf(set & input.tables.forced), input.model.settings.freeRestarts));
  };
  return { limit: input.model.settings.maxRestarts, fixed: stoppedBy(input, workers), ownOf, coversHalves: true };
}

function byBranch<Value>(work: (branch: Branch) => Value): (branch: Branch) => Value {
  const known = new Map<Branch, Value>();
  return (branch) => {
    const value = known.get(branch) ?? work(branch);
    known.set(branch, value);
    return value;
  };
}
