import { range } from 'd3-array';
import type { Violation } from '../../schemas/plan.ts';
import { levelOf, scopeOf } from '../constraints/kinds/registry.ts';
import { exceeds } from '../lib/tolerance.ts';
import { MOST_SUBJECTS } from '../lib/words.ts';
import { layoutOf } from '../measure/layout.ts';
import { sumByNode, sumBySlot } from '../measure/traffic.ts';
import { NOWHERE } from '../model/model.ts';
import { blockId } from '../model/names.ts';
import { LEVEL_INDEX } from '../model/network.ts';
import { isIn } from '../model/task-range.ts';
import type { Judged } from './rating.ts';

type TaskTest = (task: number) => boolean;

/** The ids of the tasks that `current` runs within the hard limits, and that the plan leaves out. */
export function needlesslyStopped(current: Judged, { model, placement }: Judged): string[] {
  const stopped = range(model.tasks.count).filter(
    (task) => placement.slotOf[task] === NOWHERE && model.current?.forced[task] === 0,
  );
  if (stopped.length === 0) return [];
  const atFault = [overfills(current), ...current.checked.violations.map((each) => hasPartIn(current, each))];
  return stopped.filter((task) => !atFault.some((test) => test(task))).map((task) => model.tasks.ids[task]);
}

/** Whether the task reserves something of which its node or worker has too little. */
function overfills({ model, placement: { slotOf } }: Judged): TaskTest {
  const { resources, slots, tasks, workerMemoryMb } = model;
  const reserved = resources.map(({ demand }) => sumByNode(model, slotOf, demand));
  const memoryMb = sumBySlot(model, slotOf, tasks.memoryMb);
  return (task) => {
    const node = slots.node[slotOf[task]];
    return (
      (tasks.memoryMb[task] > 0 && exceeds(memoryMb[slotOf[task]], workerMemoryMb)) ||
      resources.some(({ demand, capacity }, at) => demand[task] > 0 && exceeds(reserved[at][node], capacity[node]))
    );
  };
}

/** For too many workers, and for broken rules. A task that an `allow` rule forbids is forced, and never asked about. */
function hasPartIn({ model, placement }: Judged, { code, pointer, subjects }: Violation): TaskTest {
  const rule = model.rules.find(({ index }) => pointer === `/constraints/${index}`);
  if (!rule || rule.kind === 'allow') return () => code === 'workers';
  const [scope, level] = [scopeOf(rule), levelOf(rule)];
  if (scope.length === 0) return () => true;
  const blockOf = layoutOf(model, placement.slotOf).blockOf[LEVEL_INDEX[level]];
  return (task) =>
    scope.some((tasks) => isIn(tasks, task)) &&
    (subjects.length === MOST_SUBJECTS || subjects.includes(blockId(model, level, blockOf[task])));
}
