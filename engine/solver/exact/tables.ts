import type { Level } from '../../../schemas/primitives.ts';
import { scopeOf } from '../../constraints/kinds/registry.ts';
import { setWhere, sumsOf } from '../../lib/bit-set.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import { shareOf } from '../../model/task-range.ts';
import { homesOf, moveCostOf } from '../../state/migration.ts';
import { addSkew, leavingOf, linkUseOf } from './crossing.ts';

/** What any set of a small model's tasks adds up to. Each array is by set. */
export interface Tables {
  readonly all: number;
  readonly leaving: Float64Array;
  /** By snapshot. */
  readonly loads: readonly Float64Array[];
  /** For each snapshot that has it. */
  readonly observedCpu: readonly Float64Array[];
  /** By resource. */
  readonly demands: readonly Float64Array[];
  readonly memoryMb: Float64Array | null;
  /** See `linkUseOf`. It is worked out when first asked for. */
  readonly linkUse: () => Float64Array;
  readonly skew: Partial<Record<Level, Float64Array>>;
  /** Forced moves count 0. */
  readonly moveCosts: Float64Array | null;
  /** By slot: the tasks that it costs a move to take from it. */
  readonly tasksAtHome: ReadonlyMap<number, number>;
  /** The tasks whose move is free. */
  readonly forced: number;
  /** The tasks at either end of a `sticky` flow. */
  readonly sticky: number;
  /** The tasks that are interchangeable with the task before them. */
  readonly twins: number;
}

export function tablesOf(model: Model): Tables {
  const { tasks, snapshots, resources } = model;
  const homes = homesOf(model);
  const tasksAtHome = new Map<number, number>();
  for (const [task, home] of homes.entries())
    if (home !== NOWHERE) tasksAtHome.set(home, (tasksAtHome.get(home) ?? 0) | (1 << task));
  const skew: Tables['skew'] = {};
  const sticky = snapshots.flatMap(({ flows }) => flows.filter(({ routing }) => routing === 'sticky'));
  for (const flow of sticky) {
    const [level] = flow.within;
    const sums = skew[level] ?? new Float64Array(1 << tasks.count);
    addSkew(model, flow, sums);
    skew[level] = sums;
  }
  const moveCosts = Float64Array.from(homes, (home, task) => (home === NOWHERE ? 0 : moveCostOf(model, task)));
  let linkUse: Float64Array | undefined;
  return {
    all: (1 << tasks.count) - 1,
    leaving: leavingOf(model),
    loads: snapshots.map(({ load }) => sumsOf(load)),
    observedCpu: snapshots.flatMap(({ cpu }) => (cpu ? [sumsOf(cpu)] : [])),
    demands: resources.map(({ demand }) => sumsOf(demand)),
    memoryMb: model.workerMemoryMb < Infinity ? sumsOf(tasks.memoryMb) : null,
    linkUse: () => {
      linkUse ??= linkUseOf(model);
      return linkUse;
    },
    skew,
    moveCosts: model.current ? sumsOf(moveCosts) : null,
    tasksAtHome,
    forced: setWhere(tasks.count, (task) => homes[task] === NOWHERE),
    sticky: setWhere(tasks.count, (task) => sticky.some(({ from, to }) => shareOf(from, task) + shareOf(to, task) > 0)),
    twins: setWhere(
      tasks.count,
      (task) => task > 0 && homes[task] === homes[task - 1] && areTwins(model, task - 1, task),
    ),
  };
}

function areTwins({ tasks, snapshots, rules }: Model, a: number, b: number): boolean {
  const isEither = (task: number): boolean => task === a || task === b;
  return (
    tasks.component[a] === tasks.component[b] &&
    !rules.flatMap(scopeOf).some(({ first, count }) => count === 1 && isEither(first)) &&
    snapshots.every(
      ({ load, pairs, flows }) =>
        load[a] === load[b] &&
        !pairs.from.some(isEither) &&
        !pairs.to.some(isEither) &&
        flows.every(({ from, to }) => shareOf(from, a) === shareOf(from, b) && shareOf(to, a) === shareOf(to, b)),
    )
  );
}
