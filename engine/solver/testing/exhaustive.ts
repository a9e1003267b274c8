import { sum } from 'd3-array';
import { check } from '../../check/check.ts';
import { layoutOf } from '../../measure/layout.ts';
import { skewsOf } from '../../measure/routes.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import { Objective } from '../../objective/objective.ts';
import { isBetter, type Score } from '../../objective/order.ts';
import { withSettings } from '../variants.ts';

const over = (amount: number, limit: number) => (amount > limit * (1 + 1e-9) ? amount - limit : 0);

export function skewExcessOf(model: Model, slotOf: Int32Array): number {
  const layout = layoutOf(model, slotOf);
  const sticky = model.snapshots.flatMap(({ flows }) => flows.filter(({ routing }) => routing === 'sticky'));
  return sum(sticky.flatMap((flow) => [...skewsOf(layout, flow)].map((skew) => over(skew, model.settings.maxSkew))));
}

/** Every way to give each task one of these slots. The array is reused. */
export function* everyPlacement(
  tasks: number,
  slots: readonly number[],
  slotOf = new Int32Array(tasks),
  task = 0,
): Generator<Int32Array> {
  if (task === tasks) yield slotOf;
  else
    for (const slot of slots) {
      slotOf[task] = slot;
      yield* everyPlacement(tasks, slots, slotOf, task + 1);
    }
}

const allSlots = (model: Model) => Array.from({ length: model.slots.count }, (_, slot) => slot);

export const isValid = (model: Model, slotOf: Int32Array) => check(model, slotOf).violations.length === 0;

export function canBePlaced(model: Model): boolean {
  for (const slotOf of everyPlacement(model.tasks.count, allSlots(model))) if (isValid(model, slotOf)) return true;
  return false;
}

/** The most tasks that any valid placement holds. */
export function mostPlaceable(model: Model): number {
  let most = 0;
  for (const slotOf of everyPlacement(model.tasks.count, [...allSlots(model), NOWHERE])) {
    const placed = slotOf.filter((slot) => slot !== NOWHERE).length;
    if (placed > most && isValid(model, slotOf)) most = placed;
  }
  return most;
}

function* supersets(chosen: number[], others: number[], size: number): Generator<number[]> {
  if (chosen.length === size) yield chosen;
  else for (const [at, slot] of others.entries()) yield* supersets([...chosen, slot], others.slice(at + 1), size);
}

/** The best score that `auto` may reach, with only the fewest restarts free. Undefined when there is no placement. */
export function bestScoreOf(model: Model): Score | undefined {
  const { maxRestarts } = model.settings;
  if (maxRestarts === Infinity || !model.current?.forced.includes(1)) return bestScoreWithin(model, Infinity);
  for (const budget of new Set([0, maxRestarts]))
    for (let free = 0; free <= model.slots.count; free++) {
      if (!bestScoreWithin(withSettings(model, { maxRestarts: budget }), free)) continue;
      const still = maxRestarts === 0 ? bestScoreWithin(withSettings(model, { maxMoves: 0 }), free) : undefined;
      return still ?? bestScoreWithin(model, free);
    }
  return undefined;
}

/** Of the placements that the checker passes, on any workers, with at most `free` restarts beyond `maxRestarts`. */
function bestScoreWithin(model: Model, free: number): Score | undefined {
  const objective = new Objective(model);
  let best: Score | undefined;
  for (const slotOf of everyPlacement(model.tasks.count, allSlots(model))) {
    const used = [...new Set(slotOf)];
    if (used.length > model.workerCount || !isValid(model, slotOf)) continue;
    const size = model.settings.placement === 'pack' ? used.length : model.workerCount;
    const unused = allSlots(model).filter((slot) => !used.includes(slot));
    for (const workers of supersets(used, unused, size)) {
      const score = objective.score({ slotOf, workers: Int32Array.from(workers).sort() });
      if (score.restarts <= model.settings.maxRestarts + free && isBetter(score, best)) best = score;
    }
  }
  return best;
}
