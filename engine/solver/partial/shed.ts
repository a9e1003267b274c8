import { range } from 'd3-array';
import { type Model, NOWHERE } from '../../model/model.ts';
import { ConstraintSet } from '../../state/constraint-set.ts';
import { homesOf, Migration, moveCostOf, runningSlotsOf } from '../../state/migration.ts';
import { sizesOf } from '../construct/order.ts';

/** Reading the failover rule replays the loss of every node, so a large job sheds in this many batches. */
const BATCHES = 100;

/** Leaves tasks out, the largest first, until the budgets hold, and the rules that the packer does not follow. */
export function shed(model: Model, placed: Int32Array): Int32Array {
  const constraints = new ConstraintSet(model);
  const homes = homesOf(model);
  const migration = new Migration(model.settings, runningSlotsOf(model));
  const slotOf = placed.map(() => NOWHERE);
  const put = (tasks: readonly number[], isIn: boolean): void => {
    for (const task of tasks) {
      slotOf[task] = isIn ? placed[task] : NOWHERE;
      constraints.place(task, slotOf[task]);
      migration.add(homes[task], placed[task], moveCostOf(model, task), isIn ? 1 : -1);
    }
  };
  const excess = (): number => constraints.hardExcess + Number(migration.excess > 0);
  const batches = batchesOf(model, placed);
  for (const batch of batches) put(batch, true);

  const out = new Set<number[]>();
  for (const mustHelp of [true, false])
    for (const batch of batches) {
      const before = excess();
      if (before === 0 || out.has(batch)) continue;
      put(batch, false);
      if (mustHelp && excess() >= before) put(batch, true);
      else out.add(batch);
    }
  for (const batch of [...out].reverse()) {
    put(batch, true);
    if (excess() > 0) put(batch, false);
  }
  return slotOf;
}

function batchesOf(model: Model, slotOf: Int32Array): number[][] {
  const sizes = sizesOf(model);
  const runs = (task: number): number => Number((model.current?.slotOf[task] ?? NOWHERE) !== NOWHERE);
  const tasks = range(slotOf.length)
    .filter((task) => slotOf[task] !== NOWHERE)
    .sort((a, b) => runs(a) - runs(b) || sizes[b] - sizes[a] || b - a);
  const size = model.rules.some(({ kind }) => kind === 'failover') ? Math.ceil(tasks.length / BATCHES) : 1;
  return Array.from({ length: Math.ceil(tasks.length / (size || 1)) }, (_, at) =>
    tasks.slice(at * size, (at + 1) * size),
  );
}
